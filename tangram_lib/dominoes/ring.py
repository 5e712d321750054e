"""Tiles laid clockwise in a ring, as marks that the debugger and matplotlib can both draw."""

from cmath import rect
from math import pi, tan

from ..search import Mark
from .tiles import Tile

GAP = 0.06  # between tiles; a tile is 2 long and 1 wide
SQUARE = (-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j)
PIP_RADIUS, PIP_SPACING = 0.095, 0.27
PIP_PAIRS = (1 + 1j, 1 - 1j, 1j, 1)  # each pip here has a partner opposite
MOST_PIPS = 9  # a larger number is written in digits


def empty_places(size: int) -> list[Mark]:
    outline = [complex(2 * corner.real, corner.imag) for corner in SQUARE]
    return [Mark(_laid(outline, place, size), "shade") for place in range(size)]


def tile_marks(tile: Tile, place: int, size: int) -> list[Mark]:
    """Each number has its own colour too, so that a match can be seen from the back of a room."""
    marks = []
    for number, middle in zip(tile, (-0.5, 0.5), strict=True):
        marks.append(Mark(_laid([middle + corner for corner in SQUARE], place, size), int(number)))
        if number > MOST_PIPS:
            marks.append(Mark(_laid([middle], place, size), radius=0.28, text=str(number)))
        else:
            spots = _laid([middle + PIP_SPACING * pip for pip in _pips(number)], place, size)
            marks += [Mark([spot], radius=PIP_RADIUS) for spot in spots]
    return marks


def _pips(number: int) -> list[complex]:
    pairs = [side * pip for pip in PIP_PAIRS[: number // 2] for side in (1, -1)]
    return [*pairs, 0] if number % 2 else pairs


def _laid(points: list[complex], place: int, size: int) -> list[tuple[float, float]]:
    """Points of a tile, moved out to one side of a regular polygon with `size` sides."""
    distance = 0.5 + (1 + GAP) / tan(pi / max(2, size))
    moved = [(point + distance * 1j) * rect(1, -2 * pi * place / size) for point in points]
    return [(point.real, point.imag) for point in moved]
