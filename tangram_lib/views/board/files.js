// Saved figures and games, in the format that formats/game.py describes.

import { html } from "../web/dom.js";
import { isSound } from "./design.js";
import { Figure } from "./figure.js";
import { freshState } from "./game.js";
import { depth, edgesOf } from "./plane.js";
import { confined, polygonOf, poseOnto } from "./pose.js";

const [FIGURE_FORMAT, GAME_FORMAT, VERSION] = ["tangram-figure", "tangram-game", 1];
const [MAX_BYTES, MAX_CORNERS, MAX_PIECES, MAX_SIDES] = [2_000_000, 1000, 32, 16];

/** The pieces that are out of the tray, in the figure's own coordinates. */
export function placementsOf({ figure, poses }) {
  return poses.flatMap((pose, i) => {
    const polygon = pose && polygonOf(figure.shapes[i], pose);
    if (!polygon || (figure.isBlank && !figure.isUnder(polygon))) return [];
    return [{ block: figure.saved.pieces[i].block, points: figure.fromBoard(polygon) }];
  });
}

/** The state with these placements. A piece that they leave out, or get wrong, is in the tray. */
export function stateOf(figure, placements) {
  const poses = figure.shapes.map((shape, i) => {
    const entry = placements.find(({ block }) => block === figure.saved.pieces[i].block);
    const pose =
      entry && poseOnto(shape, figure.polygon(entry.points), figure.table.homes[i], figure);
    return pose ? confined(shape, pose, figure.table.box) : null;
  });
  return { ...freshState(figure), poses };
}

export function saveFigure(game) {
  download(game, "figure", {});
}

export function saveGame(game) {
  download(game, "game", { format: GAME_FORMAT, placements: placementsOf(game.state) });
}

/** The browser does the saving, and it renames or asks rather than overwrite a file. */
function download(game, kind, extra) {
  const { known, ...saved } = game.figure.saved;
  const stem = saved.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
  const name = `${stem || "tangram"}.${kind}.json`;
  const blob = new Blob([JSON.stringify({ ...saved, ...extra })], { type: "application/json" });
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
  game.say({ text: `The ${kind} goes to your browser's downloads, as ${name}.` });
}

export async function loadFile(game, file) {
  try {
    insist(file.size <= MAX_BYTES, `it is larger than the limit of ${MAX_BYTES / 1e6} MB`);
    game.commit(readState(await file.text(), game.figure));
    game.say({ text: `Loaded ${file.name}. ${game.note.text}`, tone: game.note.tone });
  } catch (error) {
    game.say({
      text: `Cannot load ${file.name}: ${error.message}. The board is as it was.`,
      tone: "fault",
    });
  }
}

function readState(text, present) {
  const { format, version, placements = [], known, ...fields } = parsed(text) ?? {};
  insist(
    [FIGURE_FORMAT, GAME_FORMAT].includes(format),
    "it is not a saved figure or game (other formats need Python's tg.load)",
  );
  insist(
    version === VERSION,
    `it has format version ${version}, and this board reads version ${VERSION}`,
  );
  const saved = { format: FIGURE_FORMAT, version, name: "", flip: true, outline: null, ...fields };
  const figure = isSameFigure(saved, present.saved) ? present : checkedFigure(saved);
  insist(
    isList(placements, (entry) => isRing(entry?.points)),
    "its placements are not lists of points",
  );
  const state = stateOf(figure, placements);
  insist(
    state.poses.filter(Boolean).length === placements.length,
    "a placement does not match its piece",
  );
  return state;
}

function isSameFigure(saved, { known, ...other }) {
  const text = (figure) => JSON.stringify(Object.entries(figure).sort());
  return text(saved) === text(other);
}

function checkedFigure(saved) {
  const { name, flip, fixed_scale = false, traced = false, tolerance = 0, pieces, outline } = saved;
  const isFlag = (value) => typeof value === "boolean";
  insist(
    typeof name === "string" && [flip, fixed_scale, traced].every(isFlag),
    "its name or rules are damaged",
  );
  insist(
    isList(pieces, isPiece) && pieces.length > 0 && pieces.length <= MAX_PIECES,
    "its pieces are damaged",
  );
  insist(
    new Set(pieces.map(({ block }) => block)).size === pieces.length,
    "a block is given twice",
  );
  insist(
    outline === null || isOutline(outline),
    `its outline is not a MultiPolygon of at most ${MAX_CORNERS} corners`,
  );
  const figure = new Figure(saved);
  insist(figure.shapes.every(isConvex), "a piece is not convex");
  insist(
    figure.isBlank || isSound(figure.rings, figure.slack),
    "its outline crosses itself or has no area",
  );
  insist(
    isNumber(tolerance) && tolerance >= 0 && figure.tolerance < 0.5,
    "its tolerance is out of range",
  );
  return figure;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function insist(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

const isNumber = (value) => typeof value === "number" && Math.abs(value) <= 1e100;
const isList = (value, isItem) => Array.isArray(value) && value.every(isItem);
const isPoint = (value) => isList(value, isNumber) && value.length === 2;
const isRing = (value) =>
  isList(value, isPoint) && value.length >= 3 && value.length <= MAX_CORNERS;

function isPiece(piece) {
  const isNamed = Number.isInteger(piece?.block) && typeof piece.name === "string";
  return isNamed && isRing(piece.vertices) && piece.vertices.length <= MAX_SIDES;
}

function isOutline({ type, coordinates }) {
  const isPart = (part) => isList(part, isRing) && part.length > 0;
  return (
    type === "MultiPolygon" &&
    isList(coordinates, isPart) &&
    coordinates.length > 0 &&
    coordinates.flat(2).length <= MAX_CORNERS
  );
}

function isConvex(shape) {
  return edgesOf(shape).every(
    (edge) => shape.filter((point) => depth(point, edge) > 1e-9).length === shape.length - 2,
  );
}
