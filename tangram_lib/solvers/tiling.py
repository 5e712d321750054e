"""What the two tangram problems have in common: the pieces, and which of them are unused."""

from abc import abstractmethod
from cmath import phase
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..geometry.pieces import Piece, PieceSet, are_twins, corner_poses, total_area
from ..geometry.polygons import Ring
from ..puzzle import Placement, Puzzle, Solution
from ..search.problem import Move, Problem, Reason
from .sums import Sums


class Stock:
    """The unused pieces, and what they can add up to. Each stock is worked out once and kept."""

    def __init__(self, pieces: PieceSet, flip: bool, skip_twins: bool) -> None:
        self.pieces, self.flip, self.skip_twins = pieces, flip, skip_twins
        self._smaller: dict[int, Stock] = {}

    def without(self, piece: Piece) -> "Stock":
        if piece.number not in self._smaller:
            rest = tuple(other for other in self.pieces if other.number != piece.number)
            self._smaller[piece.number] = stock_of(rest, self.flip, self.skip_twins)
        return self._smaller[piece.number]

    @cached_property
    def choices(self) -> list[Piece]:
        """The pieces worth trying, largest first: they have the fewest places to go."""
        largest_first = sorted(self.pieces, key=lambda piece: -piece.area)
        return [
            piece
            for i, piece in enumerate(largest_first)
            if not (
                self.skip_twins and any(are_twins(piece, p, self.flip) for p in largest_first[:i])
            )
        ]

    @cached_property
    def areas(self) -> Sums:
        return Sums([piece.area] for piece in self.pieces)

    @cached_property
    def sides(self) -> Sums:
        return Sums([abs(pose[1]) for pose in corner_poses(p, False)] for p in self.pieces)

    @cached_property
    def angles(self) -> Sums:
        return Sums([phase(pose[-1]) for pose in corner_poses(p, False)] for p in self.pieces)


stock_of = lru_cache(maxsize=4096)(Stock)


class Tiling(Problem[Move]):
    """Covering a puzzle's figure with its pieces."""

    tolerance = 0.0  # in the figure's coordinates

    def __init__(self, puzzle: Puzzle, order: str, rules: frozenset[str]) -> None:
        self.puzzle, self.order, self.rules = puzzle, order, rules
        self.stock = stock_of(puzzle.pieces, puzzle.flip, "twins" in rules)
        self.flaw = _wrong_area(puzzle)  # a reason not to start at all

    @abstractmethod
    def placement(self, move: Move) -> Placement:
        """The piece that a move lays, and where."""

    @abstractmethod
    def focus(self, move: Move) -> Ring:
        """The cell or corner that a move is meant to fill, as a small polygon; or no points."""

    def describe(self, move: Move) -> str:
        return f"the {self.placement(move).piece.name}"

    def solution(self, path: Iterable[Move]) -> Solution:
        placed = {placement.piece.number: placement for placement in map(self.placement, path)}
        in_order = tuple(placed[piece.number] for piece in self.puzzle.pieces)
        return Solution(self.puzzle, in_order, self.tolerance)


def _wrong_area(puzzle: Puzzle) -> Reason | None:
    needed = total_area(puzzle.pieces)
    if puzzle.fixed_scale and abs(puzzle.area - needed) > 0.005 * needed:
        return Reason(
            "area", f"the figure has area {puzzle.area:g}, but the pieces have {needed:g}"
        )
    return None
