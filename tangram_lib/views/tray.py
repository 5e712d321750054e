"""Laying pieces out side by side, in rows."""

from collections.abc import Iterable, Sequence

from ..geometry.polygons import Ring

Shape = Sequence[complex]


def ring_of(points: Iterable[complex]) -> Ring:
    return tuple((point.real, point.imag) for point in points)


def size(shape: Shape) -> complex:
    """The width and height of the box around the points."""
    return 2 * (_far_corner(shape) - middle(shape))


def middle(shape: Shape) -> complex:
    """The centre of the box around the points."""
    return (_far_corner(shape) - _far_corner([-point for point in shape])) / 2


def _far_corner(shape: Shape) -> complex:
    return complex(max(point.real for point in shape), max(point.imag for point in shape))


def in_rows(shapes: Sequence[Shape], width: float, gap: float) -> list[Ring]:
    """The shapes moved into centred rows, from the top down, each row at most `width` if it can."""
    laid, top = [], 0.0
    for row in _rows(shapes, width, gap):
        height, left = max(size(shape).imag for shape in row), -_length(row, gap) / 2
        for shape in row:
            spot = complex(left + size(shape).real / 2, top - height / 2)
            laid.append(ring_of(point - middle(shape) + spot for point in shape))
            left += size(shape).real + gap
        top -= height + gap
    return laid


def _rows(shapes: Sequence[Shape], width: float, gap: float) -> list[list[Shape]]:
    rows: list[list[Shape]] = []
    for shape in shapes:
        if rows and _length([*rows[-1], shape], gap) <= width:
            rows[-1].append(shape)
        else:
            rows.append([shape])
    return rows


def _length(row: Sequence[Shape], gap: float) -> float:
    return sum(size(shape).real + gap for shape in row) - gap
