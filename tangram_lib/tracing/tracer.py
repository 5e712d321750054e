"""Recording a learner's own solver, from its calls of place and undo."""

import sys
import traceback
from types import TracebackType
from typing import Any, Self

from ..errors import BadInput
from ..puzzle import Puzzle
from ..search import Reason
from ..search.trace import MAX_EVENTS
from .listing import Listing, Site
from .recording import Move, Recording, Scene, Step
from .referee import Placed, Referee
from .watchdog import Watchdog

MAX_SECONDS = 20


class _TooManySteps(BaseException):
    """Not an Exception, so that a solver's own `except Exception` lets it through."""


class _TooSlow(BaseException):
    """Raised by the watchdog."""


class Tracer:
    """Watches your own solver, so that `debug(tracer)` can replay it.

        with Tracer(puzzle) as t:
            my_solver()  # calls t.place(block, x, y, angle) and t.undo()

    If the solver raises, or runs past `limit` steps or `seconds`, the block ends there and the
    steps are kept. `fault` is the first illegal step's reason, and `error` is what was raised.
    """

    def __init__(
        self, puzzle: Puzzle, *, limit: int = MAX_EVENTS, seconds: float = MAX_SECONDS
    ) -> None:
        if not isinstance(puzzle, Puzzle):
            raise BadInput(f"a Tracer needs a Puzzle, not a {type(puzzle).__name__}")
        self._puzzle, self._limit, self._seconds = puzzle, limit, seconds
        self.fault: Reason | None = None
        self.error: BaseException | None = None
        self._steps: list[Step] = []
        self._running = False

    def __enter__(self) -> Self:
        if self._running:
            raise BadInput("this Tracer is already recording; use one `with` block at a time")
        self.fault, self.error, self._notice, self._running = None, None, "", True
        self._steps = [Step("start", "Your solver starts, with nothing placed.")]
        self._referee, self._listing = Referee(self._puzzle), Listing(sys._getframe(1))
        self._watchdog = Watchdog(self._seconds, _TooSlow)
        return self

    def place(self, *placement: Any, angle: int | None = None, flipped: bool = False) -> None:
        """Say that a piece is placed: (block, x, y, angle), a Placement, or (block, polygon)."""
        stack = self._caller()
        if angle is not None:
            placement = (*placement, angle)
        if flipped:
            placement = (*placement, 0)[:4] + (True,)  # noqa: RUF005
        move, board = self._referee.read(*placement), self._referee.board
        name = f"block {move.piece}, {move.label}"
        if not self.fault:
            self._judge(self._referee.objection(move, stack), f"placing {name}", stack, move)
        self._steps.append(Step("place", f"Place {name}.", self._listing.index(stack), move))
        board.append(Placed(move, stack))
        if not self.fault and len(board) == len(self._puzzle.pieces) and not self._referee.gap():
            sentence = "Solved: the pieces cover the figure."
            self._steps.append(Step("solution", sentence, self._listing.index(stack)))

    def undo(self, *placement: Any) -> None:
        """Say that the last piece is taken back. To have that checked, say which piece it is."""
        stack, board = self._caller(), self._referee.board
        if not board:
            self._judge(Reason("extra undo", "no piece is on the board"), "an undo", stack)
            return
        move = board[-1].move
        if placement and not self._referee.means(move, *placement):
            text = f"{move.label} was placed later and never taken back"
            self._judge(Reason("forgotten undo", text, move.points), "an undo", stack)
        sentence = f"Backtrack: take back block {move.piece}, {move.label}."
        self._steps.append(Step("undo", sentence, self._listing.index(stack), move))
        board.pop()

    def solved(self) -> None:
        """Claim that the placed pieces are a solution. Ending with pieces placed claims it too."""
        stack = self._caller()
        if not self.fault:
            self._judge(self._referee.gap(), "claiming a solution", stack)

    def _caller(self) -> tuple[Site, ...]:
        if not self._running:
            raise BadInput("call this inside the block of `with Tracer(puzzle) as t:`")
        if len(self._steps) > self._limit:
            raise _TooManySteps
        return self._listing.stack(sys._getframe(2))

    def _judge(
        self, reason: Reason | None, act: str, stack: tuple[Site, ...], move: Move | None = None
    ) -> None:
        """Record the first illegal step. Whatever goes wrong later may only follow from it."""
        if reason and not self.fault:
            self.fault = reason
            sentence = f"Illegal step ({reason.rule}), {act}: {reason.text}."
            line, where = self._listing.index(stack), tuple(reason.where)
            self._steps.append(Step("illegal", sentence, line, move, (), reason.rule, where))

    def __exit__(
        self, kind: object, error: BaseException | None, trail: TracebackType | None
    ) -> bool:
        self._watchdog.cancel()
        self._running, self._listing.home = False, None
        if error is None:
            self._finish()
            return False
        self.error = None if isinstance(error, _TooManySteps | _TooSlow) else error
        self._notice = self._why_stopped(error)
        self._steps.append(Step("end", self._notice, self._listing.index_of_error(trail)))
        print(f"{self._notice} The steps so far are kept.", file=sys.stderr)
        return isinstance(error, Exception | _TooManySteps | _TooSlow)

    def _finish(self) -> None:
        """Pieces that are left on the board should be a solution."""
        board, last = self._referee.board, self._steps[-1]
        if board and not self.fault:
            move, stack = board[-1]
            if last.kind == "undo":
                text = f"the solver backed out but never took back {move.label}"
                self._judge(Reason("forgotten undo", text, move.points), "at the end", stack)
            else:
                self._judge(self._referee.gap(), "finishing as if solved", stack)
        if self._steps[-1].kind not in ("solution", "illegal"):
            called = "" if len(self._steps) > 1 else " without ever calling place"
            self._steps.append(Step("end", f"Your solver has finished{called}."))

    def _why_stopped(self, error: BaseException) -> str:
        if isinstance(error, _TooManySteps):
            return f"Recording stopped at the limit of {self._limit:,} steps."
        if isinstance(error, _TooSlow):
            return f"Your solver was stopped at the limit of {self._seconds:g} seconds."
        return f"Your solver raised {traceback.format_exception_only(error)[-1].strip():.300}."

    def _recording(self) -> Recording:
        if not self._steps:
            raise BadInput("this Tracer has recorded nothing; run your solver in its `with` block")
        title, source = self._puzzle.name or "Tangram", tuple(self._listing.lines)
        scene, steps = Scene.of(self._puzzle), tuple(self._steps)
        return Recording(title, "your own solver", scene, source, steps, self._notice)

    def __repr__(self) -> str:
        verdict = next((step.sentence for step in self._steps if step.kind == "illegal"), None)
        return f"<Tracer of {len(self._steps):,} steps. {verdict or 'None is illegal.'}>"
