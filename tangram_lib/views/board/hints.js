// Hints build on what the player has placed: can it stay, what must go, and what comes next.

import { coincide, least, reversed, signedArea } from "./plane.js";
import { polygonOf, poseOnto, turnBetween } from "./pose.js";
import { GaveUp, finish, newBudget } from "./search.js";

const STILL_GOOD = "This can still be finished.";

/** A note for the player. Asked again in the same position, it gives more away. */
export function hintFor(game) {
  if (game.isSolved) return game.remark();
  try {
    return faultHint(game) ?? searchHint(game, newBudget());
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    return {
      text: "The search gave up: there are too many ways to try. Place a piece and ask again.",
    };
  }
}

/** Why a figure has no solution. An outline traced from a picture is too rough for a proof. */
export function noSolution({ saved }) {
  const reason = saved.known?.reason ?? "every way to lay the pieces was tried";
  const text = saved.traced
    ? "No way was found to fit the pieces to this picture."
    : `This figure is impossible: ${reason}.`;
  return { text, tone: "fault" };
}

function faultHint(game) {
  for (const index of reversed([...game.placed.keys()])) {
    const others = [...game.placed].filter(([i]) => i !== index).map(([, polygon]) => polygon);
    const fault = game.figure.objection(game.polygon(index), others);
    if (fault) return takeBack(game, index, `The ${game.figure.names[index]} ${fault}.`);
  }
  return null;
}

function searchHint(game, budget) {
  const { figure, placed } = game;
  const rest = finish(figure, placed, budget);
  if (rest?.length === 0)
    return takeBack(game, [...placed.keys()].at(-1), "Something is a little off.");
  if (rest && game.note.canFinish) return nextPiece(game, rest);
  if (rest)
    return {
      text: `${STILL_GOOD} Press Hint again to see a piece.`,
      tone: "good",
      canFinish: true,
    };
  if (!finish(figure, new Map(), budget)) return noSolution(figure);

  const wrong = misplaced([...placed], (kept) => finish(figure, new Map(kept), budget));
  const verdict = placed.size > 1 ? "These pieces cannot all stay." : "This piece cannot stay.";
  const more = wrong.length > 1 ? " It is not the only one." : "";
  return takeBack(game, wrong.at(-1)[0], verdict, more);
}

/** The latest piece that is alone to blame; or else those that do not go with the earlier ones. */
function misplaced(pieces, canFinish) {
  const culprit = reversed(pieces).find((piece) => canFinish(pieces.filter((p) => p !== piece)));
  if (culprit) return [culprit];
  const kept = [];
  for (const piece of pieces) if (canFinish([...kept, piece])) kept.push(piece);
  return pieces.filter((piece) => !kept.includes(piece));
}

function takeBack(game, index, why, more = "") {
  return {
    text: `${why} Take this one back: the ${game.figure.names[index]}.${more}`,
    tone: "fault",
    blame: index,
    offer: { label: "Take it back", accept: () => game.lay(index, null) },
  };
}

function nextPiece(game, slots) {
  const { figure, placed } = game;
  const slot = least(slots, (polygon) => -signedArea(polygon).toFixed(3));
  const poses = figure.shapes.map(
    (shape, i) => !placed.has(i) && poseOnto(shape, slot, game.pose(i), figure),
  );
  const index = poses.findIndex(Boolean);
  const [from, to] = [game.pose(index), poses[index]];
  const first =
    from.flipped !== to.flipped
      ? " Flip it first."
      : turnBetween(from, to) > 1
        ? " Turn it first."
        : "";
  return {
    text: `${STILL_GOOD} The ${figure.names[index]} can go on the dashed shape.${first}`,
    tone: "good",
    canFinish: true,
    ghost: { index, polygon: polygonOf(figure.shapes[index], to) },
    offer: { label: "Place it", accept: () => game.lay(index, to) },
  };
}

/** A ghost stays in view while its piece is on the way there. */
export function outlives(note, game, moved) {
  const { ghost } = note;
  return (
    ghost &&
    ghost.index === moved &&
    !coincide(game.polygon(moved), ghost.polygon, game.figure.slack)
  );
}
