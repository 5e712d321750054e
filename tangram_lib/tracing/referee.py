"""Judging a learner's moves: what they mean, and whether they are legal."""

from collections.abc import Sequence
from functools import cache
from numbers import Real
from typing import Any, NamedTuple

from shapely import Polygon

from ..check import check
from ..errors import BadInput
from ..geometry.congruence import identify
from ..geometry.pieces import Piece
from ..geometry.polygons import Ring
from ..puzzle import Puzzle
from ..search import Reason
from .collisions import Collisions
from .listing import Site
from .recording import Move

USAGE = "give (block, x, y, angle), a Placement, or a polygon with or without its piece"


class Placed(NamedTuple):
    move: Move
    stack: tuple[Site, ...]  # the calls that were in progress


class Referee:
    """Keeps the board as the calls of place and undo say that it is."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.slack = puzzle, puzzle.tolerances()[-1]
        self.board: list[Placed] = []
        self.collisions = Collisions(puzzle, self.slack)
        self.shaped_like = cache(self._shaped_like)
        self.put = cache(self._put)

    def read(self, *given: Any) -> Move:
        """The move that the arguments of `place` describe."""
        match given:
            case (block, Real(), Real()) | (block, Real(), Real(), _) | (block, Real(), _, _, _):
                piece, points = self.piece(block), self.put(self.piece(block), *given[1:])
            case (block, shape):
                piece, points = self.piece(block), _outline(shape)
            case [(Piece() | Real() | str(), *_) as packed]:
                return self.read(*packed)
            case [shape]:
                points = _outline(shape)
                piece = self._first_unused(self.shaped_like(points, True))
            case _:
                raise BadInput(f"cannot place {given!r:.60}; {USAGE}")
        return Move(f"the {piece.name}", piece.number, points)

    def means(self, move: Move, *given: Any) -> bool:
        """Do the arguments of `undo`, a block or all that `place` takes, describe this move?"""
        match given:
            case [Piece() | Real() | str() as block]:
                piece = self.piece(move.piece)
                return block in (piece, piece.number, piece.name)
        return self.read(*given).points == move.points

    def piece(self, block: Any) -> Piece:
        """A piece, given as itself, its number or its name."""
        key = block.number if isinstance(block, Piece) else block
        if pieces := [p for p in self.puzzle.pieces if key in (p.number, p.name)]:
            return self._first_unused(pieces)
        numbers = ", ".join(str(piece.number) for piece in self.puzzle.pieces)
        raise BadInput(f"there is no block {block!r:.40}; the blocks are {numbers}")

    def _first_unused(self, pieces: Sequence[Piece]) -> Piece:
        if not pieces:
            raise BadInput("the polygon does not have the shape and size of any piece")
        used = {placed.move.piece for placed in self.board[-len(self.puzzle.pieces) :]}
        return min(pieces, key=lambda piece: piece.number in used)

    def _put(self, piece: Piece, x: float, y: float, angle: Any = 0, flipped: Any = False) -> Ring:
        if angle not in range(-8, 9):
            raise BadInput(f"an angle counts turns of 45°, from 0 to 7, so cannot be {angle!r:.40}")
        scale, turned = self.puzzle.scale, piece.at(0, 0, int(angle), bool(flipped))
        return _outline([(x + dx * scale, y + dy * scale) for dx, dy in turned])

    def _shaped_like(self, points: Ring, flip: bool) -> list[Piece]:
        pieces, scale = self.puzzle.pieces, self.puzzle.scale
        return [p for p in pieces if identify([points], [p], scale, flip, self.slack)[0]]

    def objection(self, move: Move, stack: tuple[Site, ...]) -> Reason | None:
        """Why it is illegal to place this now, if it is."""
        moves = [placed.move for placed in self.board]
        return (
            self._left_behind(stack)
            or self._used_twice(move, moves)
            or self._misshapen(move)
            or self.collisions.reason(move, moves)
        )

    def _left_behind(self, stack: tuple[Site, ...]) -> Reason | None:
        """A recursion that is back at the same line and depth has moved on to its next choice."""
        for earlier, its_stack in self.board:
            if its_stack == stack and _is_recursive(stack):
                text = f"the solver has moved on from {earlier.label} but never took it back"
                return Reason("forgotten undo", text, earlier.points)
        return None

    def _used_twice(self, move: Move, moves: list[Move]) -> Reason | None:
        for earlier in moves:
            if earlier.piece == move.piece:
                return Reason("used twice", "that block is already on the board", earlier.points)
        return None

    def _misshapen(self, move: Move) -> Reason | None:
        piece = self.piece(move.piece)
        if piece in self.shaped_like(move.points, self.puzzle.flip):
            return None
        if piece in self.shaped_like(move.points, True):
            return Reason("wrong piece", "it is flipped, and flipping is not allowed")
        return Reason("wrong piece", "these points do not have its shape and size")

    def gap(self) -> Reason | None:
        """What the placed pieces leave uncovered, if anything."""
        faults = check(self.puzzle, [placed.move.points for placed in self.board]).faults
        area = sum(fault.region.area for fault in faults if fault.kind == "gap")
        return Reason("gap", f"an area of {area:.3g} is not covered") if area else None


def _is_recursive(stack: tuple[Site, ...]) -> bool:
    """Is a function in progress twice, or does one mention its own name?"""
    codes = [code for code, _ in stack[1:]]
    return len(set(codes)) < len(codes) or any(
        code.co_name in (*code.co_names, *code.co_freevars)
        for code in codes
        if code.co_name != "place"  # a helper of that name mentions the tracer's method
    )


def _outline(shape: Any) -> Ring:
    try:
        given = shape.exterior.coords if isinstance(shape, Polygon) else shape
        points = tuple([(float(x), float(y)) for x, y in given])
    except (TypeError, ValueError):
        points = ()
    if len(set(points)) < 3 or not all(abs(x) + abs(y) < 1e100 for x, y in points):
        raise BadInput(f"{shape!r:.60} is not a polygon; {USAGE}")
    return points[:-1] if points[0] == points[-1] else points
