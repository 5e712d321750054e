"""Lesson 7: debugging a solver. The broken solvers are in the notebook; these are the cures."""

import io
import math
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from functools import partial
from typing import Any

from ...errors import BadInput
from ...formats.load import load
from ...geometry.pieces import TANGRAM
from ...puzzle import Puzzle
from ...solvers.solve import solve
from ...tracing.state import State, replay
from ...tracing.tracer import Tracer
from ..exercise import Exercise, Wrong, brief, explain
from ..sketch import Sketch
from ..workbench import Options, pockets, prepare, shape
from .lesson03 import fits

Masks = list[int] | None
Solver = Callable[[int, Options, Tracer], Masks]

FIGURES = ("house", "crown", "hexagon", "square", "needs-flip")  # the last has no solution
MAX_STEPS = 20_000

ADVICE = {
    "overlap": "Two blocks share cells. Which test should have stopped that?",
    "used twice": "A block is laid twice. Which list should it have left?",
    "forgotten undo": "A block stays down after its branch has failed.",
    "extra undo": "More blocks are taken back than were laid.",
    "gap": "The search stops with blocks down that are no solution.",
}
SILENT = "It never calls `t.place`, so there is nothing to replay."
MISSED = "No step is illegal, so it must drop a branch that holds a solution."
UNTOLD = "It must return the masks of a solution that the tracer saw on the board."
BARE_MASK = "The tracer wants a polygon: `t.place(shape(cells))`."
ENDLESS = "Does it try the same thing again and again?"
NO_PRUNING = "The answers are right, but the pruning is gone. Mend it instead."


def solve_a(free: int, options: Options, t: Tracer) -> Masks:
    if not options:
        return []
    for cells in options[0]:
        if fits(cells, free):  # all free, not just some
            t.place(shape(cells))
            rest = solve_a(free & ~cells, options[1:], t)
            if rest is not None:
                return [cells, *rest]
            t.undo()
    return None


def solve_b(free: int, options: Options, t: Tracer) -> Masks:
    if not options:
        return []
    left = [[cells for cells in masks if fits(cells, free)] for masks in options]
    i = left.index(min(left, key=len))
    for cells in left[i]:
        t.place(shape(cells))
        rest = solve_b(free ^ cells, left[:i] + left[i + 1 :], t)  # all but block i
        if rest is not None:
            return [cells, *rest]
        t.undo()
    return None


def solve_c(whole: int, options: Options, t: Tracer) -> Masks:
    laid: list[int] = []

    def finish(free: int) -> bool:
        if len(laid) == len(options):
            return True
        for cells in options[len(laid)]:
            if fits(cells, free):
                laid.append(cells)
                t.place(shape(cells))
                if finish(free ^ cells):
                    return True
                laid.pop()  # a shared list does not undo itself
                t.undo()
        return False

    return laid if finish(whole) else None


def near_miss(state: State) -> bool:
    return state.kind == "undo" and len(state.remaining) == 2


def solve_d(free: int, options: Options, t: Tracer) -> Masks:
    if not options:
        return []
    for cells in options[0]:
        if fits(cells, free):
            t.place(shape(cells))
            if any(size < 4 for size in pockets(free ^ cells)):  # 4 holds a small triangle
                t.undo()
                continue
            rest = solve_d(free ^ cells, options[1:], t)
            if rest is not None:
                return [cells, *rest]
            t.undo()
    return None


def my_solve(free: int, options: Options, t: Tracer) -> Masks:
    if not options:
        return []
    first = free & -free  # the first free cell: some block has to cover it
    for i, masks in enumerate(options):
        for cells in masks:
            if cells & first and fits(cells, free):
                t.place(shape(cells))
                rest = my_solve(free ^ cells, options[:i] + options[i + 1 :], t)
                if rest is not None:
                    return [cells, *rest]
                t.undo()
    return None


class _Caught(BaseException):
    """Not an Exception, so that a solver's own `except Exception` lets it through."""


class _StrictTracer(Tracer):
    """Ends the run at the first illegal step, since a broken search may go on for ever."""

    def place(self, *placement: Any, **named: Any) -> None:
        super().place(*placement, **named)
        if self.fault:
            raise _Caught


def _traced(solver: Solver, puzzle: Puzzle) -> tuple[Any, list[State]]:
    """What a solver returns, and its state after each step."""
    got, t = None, _StrictTracer(puzzle, limit=MAX_STEPS, seconds=math.inf)  # the check times it
    with redirect_stderr(io.StringIO()), t, suppress(_Caught):
        got = solver(*prepare(puzzle), t)
    if t.error:
        why = BARE_MASK if isinstance(t.error, BadInput) else ""
        raise Wrong(f"On the {puzzle.name} it raised {explain(t.error)}", why)
    recording = t._recording()
    if recording.notice:
        raise Wrong(f"On the {puzzle.name} it took over {MAX_STEPS:,} steps.", ENDLESS)
    return got, list(replay(recording))


def _picture(puzzle: Puzzle, state: State, caption: str) -> Sketch:
    sketch = Sketch(caption).polygon(puzzle.geometry)
    for move in state.moves:
        sketch.polygon(move.points, next(b for b in TANGRAM if b.number == move.piece))
    return sketch.polygon(state.overlap, "fault").outline(state.candidate)


def _require_right(solver: Solver, puzzle: Puzzle) -> None:
    got, states = _traced(solver, puzzle)
    if illegal := next((state for state in states if state.kind == "illegal"), None):
        picture = _picture(puzzle, illegal, f"Step {illegal.step}")
        what = f"On the {puzzle.name}: {illegal.sentence}"
        raise Wrong(what, ADVICE.get(illegal.reason, ""), picture)
    what, last = f"On the {puzzle.name} it gave `{brief(got)}`.", states[-1]
    if not last.counts.placements:
        raise Wrong(what, SILENT)
    solved = [state for state in states if state.kind == "solution"]
    if got is None and not solved:
        if witness := solve(puzzle):
            raise Wrong(what, MISSED, witness)
    elif not any(_is_on_board(got, state) for state in solved):
        raise Wrong(what, UNTOLD, _picture(puzzle, (solved or [last])[0], "What the tracer saw"))


def _is_on_board(got: Any, state: State) -> bool:
    if not (isinstance(got, list | tuple) and all(isinstance(m, int) and m > 0 for m in got)):
        return False
    laid = state.placed
    return len(got) == len(laid) and all(any(p.equals(shape(m)) for m in got) for p in laid)


def _judge_solver(solver: Solver) -> str:
    for name in FIGURES:
        _require_right(solver, load(name))
    return f"It got {len(FIGURES)} figures right, one of them impossible, with no illegal step."


def _judge_pruning(solver: Solver) -> str:
    praise = _judge_solver(solver)
    ours, plain = (_traced(s, load("square"))[1][-1].counts.placements for s in (solver, solve_a))
    if ours >= plain:
        raise Wrong(f"On the square it lays {ours} blocks, and solver A {plain}.", NO_PRUNING)
    return f"{praise} On the square it lays {ours} blocks, where solver A lays {plain}."


def _judge_breakpoint(attempt: Callable[[State], object]) -> str:
    puzzle = load("crown")
    states = _traced(solve_a, puzzle)[1]
    for state in states:
        if (stops := bool(attempt(state))) != near_miss(state):
            what = f"It {'stops' if stops else 'does not stop'} at step {state.step}, "
            what += f"where `kind` is `{state.kind!r}` and {len(state.remaining)} blocks remain."
            why = "A state shows the board just after its step, when the block is already off."
            why = why if state.kind == "undo" else "Stop only at an undo."
            raise Wrong(what, why, _picture(puzzle, state, state.sentence))
    return f"It stops at just the right {sum(map(near_miss, states))} of {len(states)} steps."


def _lay(blocks: list[int], free: int, options: Options, t: Tracer) -> Masks:
    """Lay the last placement of each of these blocks, come what may."""
    for i in blocks:
        t.place(TANGRAM[i], shape(options[i][-1]))
    return [options[i][-1] for i in blocks]


def _never_undoes(free: int, options: Options, t: Tracer) -> Masks:
    for cells in options[0]:
        if fits(cells, free):
            t.place(shape(cells))
            _never_undoes(free ^ cells, options[1:], t)
    return None


def _gives_up(free: int, options: Options, t: Tracer) -> Masks:
    t.place(shape(options[0][0]))
    t.undo()
    return None


def _mend(
    solver: Solver,
    hint: str,
    mistakes: dict[str, Solver],
    judge: Callable[[Solver], str] = _judge_solver,
) -> Exercise:
    return Exercise(answer=solver, hint=hint, judge=judge, mistakes=mistakes, seconds=15)


EXERCISES = [
    _mend(
        solve_a,
        "The line that lays the block is innocent. Look at the `if` above it. When is "
        "`cells & free` not 0?",
        {ADVICE["overlap"]: partial(_lay, [0, 1])},
    ),
    _mend(
        solve_b,
        "The solver lays a block from `left[i]`. Which list does `left[1:]` leave out?",
        {ADVICE["used twice"]: partial(_lay, [2, 2])},
    ),
    _mend(
        solve_c,
        "When `finish` fails, what is still in `laid`? Take it out, and tell the tracer that "
        "you did.",
        {
            ADVICE["forgotten undo"]: _never_undoes,
            UNTOLD: lambda free, options, t: (solve_c(free, options, t) or []) * 2,
        },
    ),
    Exercise(
        answer=near_miss,
        hint='Join two tests with `and`. One is `state.kind == "undo"`. For the other: once the '
        "sixth block is off again, how many are in `state.remaining`?",
        judge=_judge_breakpoint,
        mistakes={
            "just after its step": lambda state: state.kind == "undo" and state.depth == 6,
            "Stop only at an undo": lambda state: len(state.remaining) == 2,
        },
    ),
    _mend(
        solve_d,
        "Look at the pocket that the last right block cuts off. How many cells has it? Is there "
        "really no block that fits it?",
        {MISSED: _gives_up, NO_PRUNING: solve_a},
        judge=_judge_pruning,
    ),
    _mend(
        my_solve,
        "Put `t.place(shape(cells))` just before the recursive call, and pass `t` on. Put "
        "`t.undo()` where the call has failed and the loop goes on.",
        {
            SILENT: lambda free, options, t: None,
            BARE_MASK: lambda free, options, t: t.place(options[0][0]),
            ADVICE["forgotten undo"]: _never_undoes,
        },
    ),
]
