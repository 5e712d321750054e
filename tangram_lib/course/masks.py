"""Pictures of the masks in lessons 3 and 4, where bit i stands for the cell at `centres[i]`."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.cells import cells_of
from ..geometry.pieces import TANGRAM
from ..geometry.polygons import Point, Ring, sides
from .sketch import Sketch


def cell_at(centre: Point) -> Ring:
    """The quarter of a grid square that holds this point."""
    x, y = map(math.floor, centre)
    edges = sides([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
    nearest = min(edges, key=lambda edge: sum(math.dist(end, centre) for end in edge))
    return (*nearest, (x + 0.5, y + 0.5))


def region(mask: int, centres: Sequence[Point]) -> BaseGeometry:
    """The mask's cells, joined into one shape."""
    return shapely.union_all([shapely.Polygon(cell_at(centres[i])) for i in cells_of(abs(mask))])


def painted(
    figure: Sequence[Point], centres: Sequence[Point], masks: Sequence[int], caption: str = ""
) -> Sketch:
    """The figure with a mask for block 1, block 2 and so on. Cells covered twice are hatched."""
    sketch, once, twice = Sketch(caption).polygon(figure), 0, 0
    for block, mask in zip(TANGRAM, masks, strict=False):
        sketch.polygon(region(mask, centres), block)
        once, twice = once | mask, twice | once & mask
    return sketch.polygon(region(twice, centres), "fault")
