// Drawing the game. The pieces are there twice: painted in the order of the pile, and as clear
// shapes on top, in a fixed order, for the keyboard and for screen readers.

import { pathData, svg, uniqueId } from "../web/dom.js";
import { distance, isInBox, least, leftOver, minus, overlap, plus, times } from "./plane.js";

const COLOURS = 8;

export class Stage {
  isDragging = false;
  toolsAt = [0, 0]; // where the selected piece's buttons are

  constructor(game) {
    this.game = game;
    this.id = uniqueId("board");
    this.element = svg("svg", {
      class: "stage",
      role: "application",
      "aria-label": "Board",
      tabindex: -1,
    });
  }

  /** A pointer event's place on the board, and how many board units a pixel is. */
  locate({ clientX, clientY }) {
    const matrix = this.world.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return { point: [x, y], pixel: matrix.a };
  }

  draw() {
    const { game } = this;
    if (this.figure !== game.figure) this.build(game.figure);
    game.order.forEach((index) => this.drawPiece(index));
    if (game.order.some((index, i) => this.pile.children[i] !== this.tiles[index])) {
      this.pile.append(...game.order.map((index) => this.tiles[index]));
    }
    this.marks.replaceChildren(...this.faults(), ...this.hints(), ...this.sketch(), ...this.knob());
    this.element.classList.toggle("solved", !game.held && game.isSolved);
    this.element.classList.toggle("dragging", this.isDragging);
    this.element.classList.toggle("sketching", Boolean(game.state.sketch));
    this.element.setAttribute("tabindex", game.state.sketch ? 0 : -1);
  }

  build(figure) {
    const { box, tray } = figure.table;
    const outline = pathData(figure.rings);
    this.figure = figure;
    this.angles = figure.shapes.map(() => 0);
    this.tiles = figure.shapes.map((shape, i) =>
      svg("path", { class: "tile", d: pathData([shape]), fill: this.colour(i) }),
    );
    this.grips = figure.names.map((name, i) => gripFor(name, i));
    this.clips = figure.shapes.map(() => svg("path"));
    this.pile = svg("g", { class: "pile" }, ...this.tiles);
    this.marks = svg("g", { class: "marks" });
    this.world = svg(
      "g",
      { class: "world", transform: "scale(1 -1)" },
      svg("path", { class: "tray", d: boxPath(tray) }),
      svg("path", { class: "dots", d: figure.isBlank ? dotsPath(figure.table.mat) : "" }),
      svg("path", { class: "figure", d: outline }),
      svg("path", {
        class: "rim",
        d: pathData(figure.edges.map(({ start, end }) => [start, end])),
      }),
      this.pile,
      ...this.grips,
      this.marks,
    );
    this.element.setAttribute("viewBox", `${box.left} ${-box.top} ${box.width} ${box.height}`);
    this.element.replaceChildren(this.definitions(boxPath(box) + outline), this.world);
  }

  definitions(outside) {
    const stripes = {
      id: `${this.id}-hatch`,
      width: 0.16,
      height: 0.16,
      patternUnits: "userSpaceOnUse",
    };
    return svg(
      "defs",
      {},
      svg(
        "pattern",
        { ...stripes, patternTransform: "rotate(30)" },
        svg("path", { class: "wash", d: "M0 0H1V1H0Z" }),
        svg("path", { class: "stripe", d: "M0 0H.06V1H0Z" }),
      ),
      svg(
        "clipPath",
        { id: `${this.id}-outside` },
        svg("path", { d: outside, "clip-rule": "evenodd" }),
      ),
      ...this.clips.map((clip, i) => svg("clipPath", { id: `${this.id}-${i}` }, clip)),
    );
  }

  colour(index) {
    const { block } = this.figure.saved.pieces[index];
    return `var(--tg-piece-${(((block - 1) % COLOURS) + COLOURS) % COLOURS})`;
  }

  drawPiece(index) {
    const { game } = this;
    const [{ at, angle, flipped }, d] = [game.pose(index), pathData([game.polygon(index)])];
    const shown = (this.angles[index] += leftOver(angle - this.angles[index], 360)); // the short way
    const [tile, grip] = [this.tiles[index], this.grips[index]];
    const shift = `translate(${at[0]}px, ${at[1]}px)`;
    tile.style.transform = `${shift} rotate(${shown}deg) scaleX(${flipped ? -1 : 1})`;
    tile.classList.toggle("held", game.held?.index === index);
    grip.classList.toggle("selected", game.selected === index);
    grip.setAttribute("aria-description", description(game, index));
    grip.setAttribute("d", d);
    this.clips[index].setAttribute("d", d);
  }

  /** Hatching on whatever overlaps or overhangs. Clip paths work out its shape. */
  faults() {
    const { figure } = this;
    const polygons = figure.shapes.map((_, i) => this.game.polygon(i));
    const hatch = (kind, polygon, clip) =>
      svg("path", {
        class: kind,
        d: pathData([polygon]),
        fill: `url(#${this.id}-hatch)`,
        "clip-path": `url(#${this.id}-${clip})`,
      });
    return polygons.flatMap((polygon, i) => [
      ...(figure.isCrossedBy(polygon) ? [hatch("overhang", polygon, "outside")] : []),
      ...polygons
        .slice(0, i)
        .flatMap((other, j) =>
          overlap(polygon, other, figure.slack) ? [hatch("overlap", polygon, j)] : [],
        ),
    ]);
  }

  hints() {
    const { ghost, blame } = this.game.note;
    if (ghost)
      return [
        svg("path", {
          class: "ghost",
          d: pathData([ghost.polygon]),
          fill: this.colour(ghost.index),
        }),
      ];
    return blame === undefined
      ? []
      : [svg("path", { class: "blame", d: pathData([this.game.polygon(blame)]) })];
  }

  sketch() {
    const { cursor, state } = this.game;
    if (!state.sketch) return [];
    const points = cursor ? [...state.sketch, cursor] : state.sketch;
    const corner = ([cx, cy], i) =>
      svg("circle", { class: i ? "corner" : "corner first", cx, cy, r: i ? 0.1 : 0.18 });
    return [svg("polyline", { class: "sketch", points: points.join(" ") }), ...points.map(corner)];
  }

  /** The handle for turning freely: beyond a vertex, on the board, and away from the buttons. */
  knob() {
    const { game } = this;
    if (game.selected === null || game.state.sketch) return [];
    const { at } = game.pose(game.selected);
    const beyond = (tip) => plus(tip, times(minus(tip, at), 0.3 / distance(tip, at)));
    const stalks = game.polygon(game.selected).map((tip) => [tip, beyond(tip)]);
    const room = ([, end]) =>
      isInBox(end, this.figure.table.box) ? distance(end, this.toolsAt) : 0;
    if (!this.isDragging) this.knobIndex = stalks.indexOf(least(stalks, (stalk) => -room(stalk)));
    const stalk = stalks[this.knobIndex];
    const [cx, cy] = stalk[1];
    return [
      svg("path", { class: "stalk", d: pathData([stalk]) }),
      svg("circle", { class: "knob-face", cx, cy, r: 0.14 }),
      svg("circle", { class: "knob", cx, cy, r: 0.3 }, svg("title", {}, "Drag to turn freely")),
    ];
  }
}

function gripFor(name, index) {
  const label = name.charAt(0).toUpperCase() + name.slice(1);
  return svg("path", {
    class: "piece",
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "data-index": index,
  });
}

function description(game, index) {
  const { at, angle, flipped } = game.pose(index);
  const place = game.state.poses[index]
    ? `at ${at.map((value) => value.toFixed(1)).join(", ")} from the middle`
    : "in the tray";
  return `${place}, turned ${Math.round(angle + 360) % 360}°${flipped ? ", flipped" : ""}`;
}

function boxPath({ left, right, bottom, top }) {
  return `M${left} ${bottom}H${right}V${top}H${left}Z`;
}

function dotsPath({ left, right, bottom, top }) {
  let path = "";
  for (let x = Math.ceil(left + 0.3); x < right - 0.3; x++) {
    for (let y = Math.ceil(bottom + 0.3); y < top - 0.3; y++) path += `M${x} ${y}h0`;
  }
  return path;
}
