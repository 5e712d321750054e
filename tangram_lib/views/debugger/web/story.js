// The words: the heading, the sentence, the running counts and any notice.

import { html } from "../../web/dom.js";
import { formatted } from "./controls.js";

export function heading(title, detail) {
  const attributes = { class: "tg-heading", title: `${title} ${detail}` };
  return html("div", attributes, html("strong", {}, title), " ", detail);
}

export function notice(text, ...buttons) {
  return html(
    "div",
    { class: "tg-notice", role: "alert", hidden: !text },
    html("span", {}, text),
    ...buttons,
  );
}

export class Story {
  constructor(search, ...extras) {
    // A learner's solver reports only what it places.
    const knowsTries = search.totals.tries[search.last] || !search.totals.placements[search.last];
    const names = [...(knowsTries ? ["tries"] : []), "placements", "backtracks"];
    this.numbers = names.map((name) => [name, html("b", { "data-count": name })]);
    this.sentence = html("p", { class: "tg-sentence", role: "status" });
    const counts = this.numbers.map(([name, number]) => html("span", {}, number, " ", name));
    this.element = html(
      "div",
      { class: "tg-story" },
      this.sentence,
      ...extras,
      html("div", { class: "tg-counts" }, ...counts),
    );
  }

  paint({ kind, sentence, counts }, isPlaying) {
    this.element.dataset.kind = kind;
    this.sentence.setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.sentence.textContent = sentence;
    for (const [name, number] of this.numbers) number.textContent = formatted(counts[name]);
  }
}
