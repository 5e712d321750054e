// Predict mode: each try asks the class whether it will fit, and the next step gives the answer.

import { html } from "../../web/dom.js";

export class Quiz {
  guesses = new Map(); // for each step that gave an answer, whether the guess was right

  constructor(search, controls) {
    this.search = search;
    this.player = controls.player;
    this.controls = controls;
    this.question = html(
      "span",
      { class: "tg-group" },
      html("strong", {}, "Will this fit?"),
      controls.button("Yes", "y", () => this.guess(true)),
      controls.button("No", "n", () => this.guess(false)),
    );
    this.score = html("span", { class: "tg-score" });
    this.element = html("div", { class: "tg-quiz" }, this.question, this.score);
  }

  asksAt(step) {
    const isAnswered = ["place", "reject"].includes(this.search.kind(step + 1));
    return this.player.model.get("predict") && this.search.kind(step) === "try" && isAnswered;
  }

  guess(fits) {
    if (!this.asksAt(this.player.step)) return;
    const answer = this.player.step + 1;
    this.guesses.set(answer, fits === (this.search.kind(answer) === "place"));
    this.controls.visit(answer);
  }

  paint(step) {
    const right = [...this.guesses.values()].filter(Boolean).length;
    const verdict = this.guesses.get(step) ? "✓ Right." : "✗ Not so.";
    this.question.hidden = !this.asksAt(step);
    this.score.hidden = !this.guesses.has(step);
    this.score.textContent = `${verdict} Score: ${right} of ${this.guesses.size}`;
    this.element.hidden = !this.player.model.get("predict");
  }
}
