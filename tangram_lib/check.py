"""The coverage check. It uses shapely and shares no logic with the solvers, so it can judge them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from .errors import BadInput
from .geometry.pieces import Piece
from .geometry.polygons import point_text
from .puzzle import Pictured, Placement, Puzzle, Solution

Arrangement = Solution | Iterable[Placement | Polygon | Sequence[Sequence[float]]]


class Fault(NamedTuple):
    kind: Literal["wrong piece", "missing piece", "overlap", "overhang", "gap"]
    text: str
    region: BaseGeometry  # the part of the plane to blame


@dataclass(frozen=True, repr=False)
class Report(Pictured):
    """What the check found. It is true if nothing is wrong."""

    puzzle: Puzzle
    polygons: tuple[Polygon, ...]
    pieces: tuple[Piece | None, ...]  # which piece each polygon is, if any
    faults: tuple[Fault, ...]

    def __bool__(self) -> bool:
        return not self.faults

    def __repr__(self) -> str:
        lines = [f"{fault.kind}: {fault.text}" for fault in self.faults]
        return "\n".join(lines) or "correct: the pieces cover the figure"


def check(puzzle: Puzzle, arrangement: Arrangement, *, tolerance: float | None = None) -> Report:
    """Do these polygons use each piece once and cover the figure?

    Faults thinner than `tolerance` (by default the puzzle's loosest) are put down to rounding.
    """
    slack = puzzle.tolerances()[-1] if tolerance is None else tolerance
    polygons = _polygons(arrangement)
    pieces = identify(puzzle, polygons, slack)
    names = [_name(piece, i) for i, piece in enumerate(pieces)]
    shapes = [
        p if piece else shapely.make_valid(p) for p, piece in zip(polygons, pieces, strict=True)
    ]
    faults = (
        *_piece_faults(puzzle, polygons, pieces, slack),
        *_overlaps(shapes, names, slack),
        *_overhangs(puzzle.geometry, shapes, names, slack),
        *_gaps(puzzle.geometry, shapes, slack),
    )
    return Report(puzzle, tuple(polygons), tuple(pieces), faults)


def identify(puzzle: Puzzle, polygons: Sequence[Polygon], slack: float) -> list[Piece | None]:
    """Which piece each polygon is. No piece is used twice."""
    unused = list(puzzle.pieces)
    pieces = []
    for polygon in polygons:
        points = _corners(polygon, slack)
        piece = next(
            (p for p in unused if _is_shape(points, p, puzzle.scale, puzzle.flip, slack)), None
        )
        if piece:
            unused.remove(piece)
        pieces.append(piece)
    return pieces


def _polygons(arrangement: Arrangement) -> list[Polygon]:
    polygons = []
    items = arrangement.placements if isinstance(arrangement, Solution) else arrangement
    for number, item in enumerate(items, 1):
        points: Any = item.points if isinstance(item, Placement) else item
        try:
            polygon = points if isinstance(points, Polygon) else shapely.polygons(points)
        except (TypeError, ValueError, shapely.GEOSException):
            polygon = None
        if not isinstance(polygon, Polygon) or not 0 < polygon.length < 1e100:
            raise BadInput(f"shape {number} is not a polygon of three or more x, y points")
        polygons.append(polygon)
    return polygons


def _corners(polygon: Polygon, slack: float) -> list[complex]:
    """The polygon's vertices, without doubled ones or those that lie along a side."""
    points = [complex(x, y) for x, y in shapely.get_coordinates(polygon).tolist()]
    points = [p for i, p in enumerate(points[1:]) if p != points[i]]
    bends = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return [b for a, b, c in bends if abs(a - b) + abs(b - c) - abs(a - c) > 1e-6 * slack]


def _is_shape(points: list[complex], piece: Piece, scale: float, flip: bool, slack: float) -> bool:
    """Can the piece be turned and moved so that each vertex is within `slack` of a point?"""
    count = len(points)
    if count != len(piece.vertices):
        return False
    model = [complex(x, y) * scale for x, y in piece.vertices]
    model, points = ([p - sum(ring) / count for p in ring] for ring in (model, points))
    if abs(sum(map(abs, model)) - sum(map(abs, points))) > count * slack:
        return False
    faces = [model, [p.conjugate() for p in model]] if flip else [model]
    return any(
        _misfit(ring[i:] + ring[:i], face) <= slack
        for face in faces
        for ring in (points, points[::-1])
        for i in range(count)
    )


def _misfit(points: list[complex], model: list[complex]) -> float:
    """The worst distance between partners, once the model is turned to match best."""
    pairs = list(zip(points, model, strict=True))
    turn = sum(p * q.conjugate() for p, q in pairs)
    return max(abs(p - q * turn / abs(turn)) for p, q in pairs) if turn else math.inf


def _piece_faults(
    puzzle: Puzzle, polygons: list[Polygon], pieces: list[Piece | None], slack: float
) -> Iterator[Fault]:
    for i, polygon in enumerate(polygons):
        if pieces[i] is None:
            if piece := identify(puzzle, [polygon], slack)[0]:
                why = f"is one {piece.name} too many"
            elif piece := identify(puzzle.using(flip=True), [polygon], slack)[0]:
                why = f"is the {piece.name} flipped, and flipping is not allowed"
            else:
                why = "does not have the shape and size of any piece"
            place = point_text(shapely.get_coordinates(polygon)[0])
            yield Fault("wrong piece", f"shape {i + 1}, at {place}, {why}", polygon)
    for piece in puzzle.pieces:
        if piece not in pieces:
            yield Fault("missing piece", f"{_name(piece, 0)} is not used", Polygon())


def _overlaps(shapes: list[Any], names: list[str], slack: float) -> Iterator[Fault]:
    cores = shapely.buffer(shapes, -slack / 2)
    touching = shapely.intersects(cores[:, None], cores).tolist()
    for i, j in combinations(range(len(shapes)), 2):
        if touching[i][j]:
            shared = shapes[i].intersection(shapes[j])
            yield Fault("overlap", f"{names[i]} and {names[j]} share {_extent(shared)}", shared)


def _overhangs(figure: Any, shapes: list[Any], names: list[str], slack: float) -> Iterator[Fault]:
    inside = shapely.covers(figure.buffer(slack, quad_segs=2), shapes)
    for shape, name, fine in zip(shapes, names, inside, strict=True):
        if not fine:
            outside = shape.difference(figure)
            yield Fault("overhang", f"{name} sticks out by {_extent(outside)}", outside)


def _gaps(figure: Any, shapes: list[Any], slack: float) -> Iterator[Fault]:
    grown = shapely.buffer(shapes, slack, join_style="mitre")
    missed = figure.difference(shapely.union_all(grown))
    if not missed.is_empty:
        for gap in shapely.get_parts(figure.difference(shapely.union_all(shapes))):
            if gap.intersects(missed):
                yield Fault("gap", f"nothing covers {_extent(gap)}", gap)


def _name(piece: Piece | None, index: int) -> str:
    return f"block {piece.number} ({piece.name})" if piece else f"shape {index + 1}"


def _extent(region: BaseGeometry) -> str:
    if region.is_empty:
        return "a sliver"
    point = region.representative_point()
    return f"an area of {region.area:.3g} around {point_text((point.x, point.y))}"
