"""Running the search on a budget."""

import math
from collections.abc import Generator
from types import SimpleNamespace
from typing import cast

from ..errors import GaveUp
from .backtrack import backtrack
from .problem import Move, Problem


def search(
    problem: Problem[Move], budget: int | None = None
) -> Generator[tuple[Move, ...], None, None]:
    """`backtrack`, but raise GaveUp past `budget` placements, and leave the problem as it was."""
    path: list[Move] = []
    left = math.inf if budget is None else budget

    def place(move: Move) -> None:
        nonlocal left
        if (left := left - 1) < 0:
            raise GaveUp(f"gave up after {budget:,} placements; a larger budget may finish")
        problem.place(move)
        path.append(move)

    def undo(move: Move) -> None:
        problem.undo(path.pop())

    try:
        yield from backtrack(_stand_in(problem, place=place, undo=undo))
    finally:
        while path:
            problem.undo(path.pop())


def _stand_in(problem: Problem[Move], **replaced: object) -> Problem[Move]:
    """The problem with some methods replaced. The search cannot tell the difference."""
    asked = ("is_solved", "dead_end", "moves", "objection", "place", "undo")
    methods = {name: getattr(problem, name) for name in asked}
    return cast("Problem[Move]", SimpleNamespace(**methods | replaced))
