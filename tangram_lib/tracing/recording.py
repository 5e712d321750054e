"""A search as plain data: what the debugger shows, and what a saved trace holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ..geometry.outline import enclosed, oriented_rings, parts_of
from ..geometry.pieces import Piece, PieceSet
from ..geometry.polygons import Ring
from ..puzzle import Puzzle
from ..search import Counts, Mark

Kind = Literal["start", "try", "reject", "place", "dead end", "undo", "solution", "illegal", "end"]


class Move(NamedTuple):
    """A move as it is shown. A tangram's has a piece and points; any other may have marks."""

    label: str
    piece: int | None = None
    points: Ring = ()
    marks: tuple[Mark, ...] = ()


class Step(NamedTuple):
    kind: Kind
    sentence: str
    line: int | None = None  # an index into the recording's source
    move: Move | None = None
    focus: Ring = ()  # the cell or corner being filled
    reason: str = ""  # the rule that was broken, such as "overlap"
    where: Ring = ()  # the point, edge or polygon to blame


class Line(NamedTuple):
    number: int
    text: str


class Scene(NamedTuple):
    """What is there before any move: a figure and its pieces, or another problem's marks."""

    rings: tuple[Ring, ...] = ()
    pieces: PieceSet = ()
    backdrop: tuple[Mark, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle) -> Scene:
        return cls(oriented_rings(parts_of(puzzle.geometry)), puzzle.pieces)


@dataclass(frozen=True, repr=False)
class Recording:
    """Step 0 is the start, and each later step is one thing that the search did."""

    title: str
    method: str  # how the search was set up, in words
    scene: Scene
    source: tuple[Line, ...]
    steps: tuple[Step, ...]
    notice: str = ""  # why the recording stopped early, if it did

    @cached_property
    def figure(self) -> BaseGeometry:
        return enclosed(self.scene.rings, hairline=0) if self.scene.rings else Polygon()

    @cached_property
    def first_illegal(self) -> int | None:
        return next((i for i, step in enumerate(self.steps) if step.kind == "illegal"), None)

    def states(self) -> Iterator[State]:
        """The state after each step, in order."""
        board: Board = None
        kinds: Counter[str] = Counter()
        for number, step in enumerate(self.steps):
            kinds[step.kind] += 1
            if step.kind == "place" and step.move:
                board = (board, step.move)
            elif step.kind == "undo" and board:
                board = board[0]
            counts = Counts(kinds["try"], kinds["place"], kinds["undo"], kinds["solution"])
            yield State(number, step.kind, step.reason, step.sentence, counts, self, board)


Board = tuple["Board", Move] | None  # the earlier moves and the last one, so that states can share


@dataclass(frozen=True)
class State:
    """The search just after one step. Its geometry is shapely's, worked out when asked for."""

    step: int
    kind: Kind
    reason: str
    sentence: str
    counts: Counts
    _recording: Recording = field(repr=False, compare=False)
    _board: Board = field(repr=False, compare=False)

    @property
    def depth(self) -> int:
        """How many moves are made and not taken back."""
        return self.counts.placements - self.counts.backtracks

    @property
    def path(self) -> list[str]:
        """Those moves, in words."""
        return [move.label for move in self._moves]

    @property
    def piece(self) -> Piece | None:
        """The piece that this step tries, places or takes back."""
        move = self._step.move
        return next((p for p in self._pieces if move and p.number == move.piece), None)

    @property
    def remaining(self) -> list[Piece]:
        """The pieces that are not placed."""
        used = {move.piece for move in self._moves}
        return [piece for piece in self._pieces if piece.number not in used]

    @property
    def placed(self) -> list[Polygon]:
        """The placed pieces, oldest first."""
        return [Polygon(move.points) for move in self._moves if move.points]

    @property
    def uncovered(self) -> BaseGeometry:
        return self._recording.figure.difference(self._covered)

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
        return shapely.make_valid(self.candidate).intersection(self._covered)

    @property
    def overhang(self) -> BaseGeometry:
        """The part of the candidate that is outside the figure."""
        return shapely.make_valid(self.candidate).difference(self._recording.figure)

    @property
    def _covered(self) -> BaseGeometry:
        return shapely.union_all(shapely.make_valid([Polygon(), *self.placed]))

    @property
    def _step(self) -> Step:
        return self._recording.steps[self.step]

    @property
    def _pieces(self) -> PieceSet:
        return self._recording.scene.pieces

    @property
    def _moves(self) -> list[Move]:
        moves, board = [], self._board
        while board:
            board, move = board
            moves.append(move)
        return moves[::-1]
