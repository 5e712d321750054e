"""What a recorded search looks like after each of its steps."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from ..geometry.pieces import Piece, PieceSet
from ..search import Counts
from .recording import Kind, Move, Recording, Step

Board = tuple["Board", Move] | None  # the earlier moves and the last one, so that states can share


@dataclass(slots=True, repr=False)
class State:
    """The search just after one step. Its geometry is shapely's, worked out when asked for."""

    step: int
    counts: Counts
    _board: Board = field(compare=False)
    _recording: Recording = field(compare=False)

    @property
    def kind(self) -> Kind:
        return self._step.kind

    @property
    def reason(self) -> str:
        """The rule that this step breaks, such as "overlap"; or "" if it breaks none."""
        return self._step.reason

    @property
    def sentence(self) -> str:
        return self._step.sentence

    @property
    def depth(self) -> int:
        """How many moves are made and not taken back."""
        return self.counts.placements - self.counts.backtracks

    @property
    def piece(self) -> Piece | None:
        """The piece that this step tries, places or takes back."""
        move = self._step.move
        return next((p for p in self._pieces if move and p.number == move.piece), None)

    @property
    def remaining(self) -> list[Piece]:
        """The pieces that are not placed."""
        used = {move.piece for move in self.moves}
        return [piece for piece in self._pieces if piece.number not in used]

    @property
    def placed(self) -> list[Polygon]:
        """The placed pieces, oldest first."""
        return [Polygon(move.points) for move in self.moves if move.points]

    @property
    def uncovered(self) -> BaseGeometry:
        return self._cut(shapely.difference, self._recording.figure, self.placed)

    @property
    def focus(self) -> Polygon:
        """The cell or corner being filled; empty if there is none."""
        return Polygon(self._step.focus)

    @property
    def candidate(self) -> Polygon:
        """The piece being tried or refused; empty if there is none."""
        move, hovering = self._step.move, self.kind in ("try", "reject", "illegal")
        return Polygon(move.points) if move and hovering else Polygon()

    @property
    def overlap(self) -> BaseGeometry:
        """The part of the candidate that lies on placed pieces."""
        return self._cut(shapely.intersection, self.candidate, self.placed)

    @property
    def overhang(self) -> BaseGeometry:
        """The part of the candidate that is outside the figure."""
        return self._cut(shapely.difference, self.candidate, [self._recording.figure])

    def _cut(
        self, how: Callable[..., Any], shape: BaseGeometry, others: Iterable[BaseGeometry]
    ) -> BaseGeometry:
        """Works on a fine grid, for shapely can lose a whole piece where two edges nearly meet."""
        reach = max(map(abs, self._recording.figure.bounds))
        if not reach > 0:  # there is no figure
            return Polygon()
        grid = 2.0 ** (math.frexp(reach)[1] - 36)
        union = shapely.union_all([_areas(other) for other in set(others)], grid_size=grid)
        return _areas(how(_areas(shape), _areas(union), grid_size=grid), least=100 * grid * reach)

    @property
    def _step(self) -> Step:
        return self._recording.steps[self.step]

    @property
    def _pieces(self) -> PieceSet:
        return self._recording.scene.pieces

    @property
    def moves(self) -> list[Move]:
        """The moves that are made and not taken back, oldest first."""
        moves, board = [], self._board
        while board:
            board, move = board
            moves.append(move)
        return moves[::-1]

    def __repr__(self) -> str:
        return f"<Step {self.step:,}, depth {self.depth}. {self.sentence}>"


def _areas(shape: BaseGeometry, least: float = 0) -> BaseGeometry:
    """A valid shape, without its points, lines and slivers."""
    members = shapely.get_parts(shapely.get_parts(shapely.make_valid(shape)))
    parts = [part for part in members if part.area > least]
    return parts[0] if len(parts) == 1 else MultiPolygon(parts)


def replay(recording: Recording) -> Iterator[State]:
    board: Board = None
    kinds: Counter[str] = Counter()
    for number, step in enumerate(recording.steps):
        kinds[step.kind] += 1
        if step.kind == "place" and step.move:
            board = (board, step.move)
        elif step.kind == "undo" and board:
            board = board[0]
        counts = Counts(kinds["try"], kinds["place"], kinds["undo"], kinds["solution"])
        yield State(number, counts, board, recording)
