"""A puzzle traced from a picture."""

from typing import Any, NamedTuple

from shapely import MultiPolygon, Polygon

from .puzzle import Puzzle

# As in `puzzle.TOLERANCES`, these are for a figure of area 16.
TRACED_TOLERANCES = (0.005, 0.02, 0.035, 0.05, 0.07, 0.1, 0.14)


class Backdrop(NamedTuple):
    """The picture itself, to draw on."""

    pixels: Any  # rows of RGBA bytes, top row first
    extent: tuple[float, float, float, float]  # left, right, bottom, top


class TracedPuzzle(Puzzle):
    """Its outline is only as good as the picture: it can be fitted, but never proved impossible.

    `blur` is the size of the smallest detail that the picture can show.
    """

    def __init__(
        self, outline: Polygon | MultiPolygon, backdrop: Backdrop, blur: float, name: str = ""
    ) -> None:
        super().__init__(outline, name=name)
        self.backdrop, self.blur = backdrop, blur

    def tolerances(self) -> list[float]:
        return [tolerance * self.unit for tolerance in TRACED_TOLERANCES]
