"""Where things go on the stage, whose units are pixels at the default width."""

from collections.abc import Iterable
from typing import NamedTuple

from ...geometry.pieces import Piece, PieceSet
from ...geometry.polygons import Point, Ring
from ..tray import in_rows, middle, ring_of, size
from .flight import at_rest

WIDTH, HEIGHT = 720, 450


class Box(NamedTuple):
    centre: complex
    size: complex


TRAY_BOX = Box(complex(140, 240), complex(224, 324))
FIGURE_BOX = Box(complex(486, 240), complex(412, 324))


class Fit(NamedTuple):
    """A move and a change of scale that take the point `anchor` to `spot`."""

    anchor: complex
    spot: complex
    zoom: float

    def __call__(self, points: Iterable[Point]) -> Ring:
        return ring_of(self.spot + (complex(*point) - self.anchor) * self.zoom for point in points)


def fitted(rings: Iterable[Ring], box: Box, padding: float = 0) -> Fit:
    """The fit that shows the rings in the middle of the box, as large as may be."""
    points = [complex(*point) for ring in rings for point in ring]
    room, needed = box.size - 2 * complex(padding, padding), size(points)
    return Fit(middle(points), box.centre, min(room.real / needed.real, room.imag / needed.imag))


def homes(pieces: PieceSet) -> dict[Piece, Ring]:
    """Each piece's place in the tray. Rows of many lengths are tried, to show the pieces largest."""
    shapes = [at_rest(piece) for piece in pieces]
    widest = max(size(shape).real for shape in shapes)
    trays = [in_rows(shapes, widest * tenths / 10, widest / 10) for tenths in range(10, 50)]
    best = max(trays, key=lambda tray: fitted(tray, TRAY_BOX).zoom)
    return dict(zip(pieces, map(fitted(best, TRAY_BOX, padding=20), best), strict=True))
