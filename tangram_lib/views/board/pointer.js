// Mouse, touch and pen.

import { addCorner, sketchPoint } from "./design.js";
import { REACH } from "./hand.js";
import { edgesOf, encloses, heading, minus } from "./plane.js";
import { shifted, turned } from "./pose.js";

const WOBBLE = 3; // pixels that a click may move without becoming a drag
const PIXEL_REACH = 12; // on a small screen, snapping still reaches this far

export function listenToPointer(game, hand, stage) {
  const { element } = stage;
  let drag = null; // the press that is under way

  /** The topmost piece that the point is really in. */
  const pieceAt = (point) => game.order.findLast((i) => encloses(edgesOf(game.polygon(i)), point));

  function press(event) {
    if (drag || event.button !== 0) return;
    const { point } = stage.locate(event);
    if (game.state.sketch) return addCorner(game, sketchPoint(game, point));
    const onKnob = event.target.matches(".knob");
    const index = onKnob ? game.selected : (pieceAt(point) ?? null);
    if (game.held?.index !== index) hand.letGo();
    game.select(index);
    if (index === null) return;
    drag = {
      pointerId: event.pointerId,
      start: event,
      index,
      onKnob,
      from: game.pose(index),
      grab: point,
    };
    element.setPointerCapture(event.pointerId);
    stage.grips[index].focus({ preventScroll: true });
  }

  function move(event) {
    const { point, pixel } = stage.locate(event);
    if (game.state.sketch) return showCursor(point);
    if (drag?.pointerId !== event.pointerId) return;
    const { index, start, from, grab, onKnob } = drag;
    drag.moved ||=
      Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > WOBBLE;
    if (!drag.moved) return;
    drag.reach = event.altKey ? 0 : Math.max(REACH, PIXEL_REACH * pixel);
    if (onKnob) hand.hold(index, hand.aligned(index, turned(from, swing(from.at, grab, point))), 0);
    else hand.hold(index, shifted(from, minus(point, grab)), drag.reach);
    element.classList.add("dragging");
    game.redraw();
  }

  function release(event) {
    if (drag?.pointerId !== event.pointerId) return;
    const { index, moved, reach } = drag;
    drag = null;
    element.classList.remove("dragging");
    if (!moved || !game.held) return;
    if (event.type === "pointerup") {
      hand.hold(index, game.held.aim, reach);
      hand.put("drag");
    }
    hand.letGo();
    if (game.figure.isUnder(game.polygon(index)) && !game.objection(index)) game.select(null);
  }

  function showCursor(point) {
    game.cursor = sketchPoint(game, point);
    game.redraw();
  }

  /** Pressing a piece must not scroll the page or move the focus. Pressing elsewhere still does. */
  const claim = (event) =>
    (drag || event.target.matches(".piece, .knob")) && event.preventDefault();

  element.addEventListener("pointerdown", press);
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("mousedown", claim);
  element.addEventListener("touchstart", claim, { passive: false });
}

/** The angle through which the pointer has gone round a centre. */
function swing(centre, from, to) {
  return heading(minus(to, centre)) - heading(minus(from, centre));
}
