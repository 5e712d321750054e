"""Which piece is this polygon? Points here are complex numbers x + yj."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .pieces import Piece
from .polygons import Ring


def identify(
    polygons: Iterable[Ring], pieces: Sequence[Piece], scale: float, flip: bool, slack: float
) -> list[Piece | None]:
    """For each polygon, a piece that can be laid on it to within `slack`. None is used twice."""
    unused = list(pieces)
    found = []
    for polygon in polygons:
        points = _centred(_corners([complex(x, y) / scale for x, y in polygon], slack / scale))
        piece = next((p for p in unused if _is_shape(points, p, flip, slack / scale)), None)
        if piece:
            unused.remove(piece)
        found.append(piece)
    return found


def _corners(points: list[complex], slack: float) -> list[complex]:
    """The vertices, without doubled ones or those that lie along a side."""
    if len(points) == 3:
        return points
    points = [p for i, p in enumerate(points) if p != points[i - 1]]
    bends = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return [b for a, b, c in bends if abs(a - b) + abs(b - c) - abs(a - c) > 1e-6 * slack]


def _centred(points: list[complex]) -> list[complex]:
    centre = sum(points) / (len(points) or 1)
    return [point - centre for point in points]


def _is_shape(points: list[complex], piece: Piece, flip: bool, slack: float) -> bool:
    if len(points) != len(piece.vertices):
        return False
    reach = abs(points[0])
    for model in _models(piece, flip):
        if abs(abs(model[0]) - reach) <= slack and _misfit(points, model) <= slack:
            return True
    return False


@lru_cache(maxsize=256)
def _models(piece: Piece, flip: bool) -> list[list[complex]]:
    """The piece's vertices, from each start and either way round."""
    front = _centred([complex(x, y) for x, y in piece.vertices])
    faces = [front, [point.conjugate() for point in front]] if flip else [front]
    rings = [ring for face in faces for ring in (face, face[::-1])]
    return [ring[i:] + ring[:i] for ring in rings for i in range(len(ring))]


def _misfit(points: list[complex], model: list[complex]) -> float:
    """The worst distance between partners, once the model is turned to match best."""
    pairs = list(zip(points, model, strict=True))
    turn = sum([p * q.conjugate() for p, q in pairs])
    if not turn:
        return math.inf
    turn /= abs(turn)
    return max([abs(p - q * turn) for p, q in pairs])
