// Two searches of one figure, side by side. Each takes one step for each step of the clock.

import { html, widgetRoot } from "../../web/dom.js";
import { Controls, formatted } from "./controls.js";
import { extentOf, FigurePane } from "./figure.js";
import { Player } from "./player.js";
import { Search } from "./search.js";
import { heading, notice, Story } from "./story.js";
import { TreePane } from "./tree.js";

/** How a search that has ended did, beside its rival. */
function result(search, rival) {
  const steps = `${formatted(search.last)} steps`;
  if (search.notice) return `Not finished after ${steps}`;
  if (search.last === rival.last) return `A tie: ${steps}`;
  if (search.last < rival.last) return `Wins in ${steps}`;
  return `Done in ${steps}, ${(search.last / rival.last).toFixed(1)} times as many`;
}

function lane(name, search, rival, extent, player) {
  const story = new Story(search);
  const figure = new FigurePane(search, extent);
  const tree = new TreePane(search, (step) => player.jump(step));
  const flag = html("div", { class: "tg-flag" }, result(search, rival));
  flag.classList.toggle("won", search.last < rival.last);
  figure.element.append(flag);
  player.painters.push((step) => {
    const state = search.at(Math.min(step, search.last));
    flag.hidden = step < search.last;
    story.paint(state, player.playing);
    figure.paint(state);
    tree.paint(state, { rejected: player.model.get("show_rejected"), future: false });
  });
  const parts = [heading(name, search.method), story.element, figure.element, tree.element];
  return html("div", { class: "tg-lane", role: "group", "aria-label": name }, ...parts);
}

export default {
  render({ model, el }) {
    const [a, b] = model.get("traces").map((json) => new Search(json));
    const root = widgetRoot("tg-replay tg-race", `Race: ${a.title}`);
    const player = new Player(model, Math.max(a.last, b.last));
    player.speed = player.last > 1000 ? 250 : 16;
    player.painters.push((step) => (root.dataset.step = step));
    const controls = new Controls(root, player);
    const extent = extentOf(a).concat(extentOf(b));
    const row = (...children) => html("div", { class: "tg-row" }, ...children);
    const rejected = controls.toggle("Show rejected tries", "r", "show_rejected");
    const body = html(
      "div",
      { class: "tg-body" },
      row(heading(a.title, "two strategies race"), rejected, controls.fullScreen()),
      notice(a.notice || b.notice),
      html(
        "div",
        { class: "tg-panes" },
        lane("A", a, b, extent, player),
        lane("B", b, a, extent, player),
      ),
      row(controls.transport(), ...controls.scrubber(), controls.speed()),
    );
    root.append(body);
    el.append(root);
    return player.start("show_rejected");
  },
};
