"""Fitting straight lines to a ragged ring. Points are complex numbers, as in `geometry.region`.

Blur rounds off corners but leaves the middle of an edge where it was. So we fit a line to the
middle of each edge, and put the corners back where those lines cross.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from ...geometry.polygons import sides

Points = Any  # a numpy array of complex numbers

MAX_SAMPLES = 20_000


class Line(NamedTuple):
    start: complex
    direction: complex

    def seen(self, points: Points) -> Points:
        """How far the points are along the line (real part), and to its left (imaginary part)."""
        return (points - self.start) / self.direction

    def foot(self, point: complex) -> complex:
        """The nearest point on the line."""
        return complex(self.start + self.seen(point).real * self.direction)


def straightened(ring: Points, wobble: float, blunt: float) -> list[complex]:
    """The ring's corners. Its edges stray by `wobble`, and `blunt` is lost from each corner."""
    runs = _joined(_runs(_evenly_spaced(ring, wobble / 2), wobble), wobble, blunt)
    edges = [run for run in runs if abs(run[-1] - run[0]) > 2 * blunt]
    lines = [_line_through(run, blunt) for run in edges]
    return [
        corner
        for (run, before), (_, after) in sides(list(zip(edges, lines, strict=True)))
        for corner in _joint(before, before.foot(run[-1]), after, wobble, blunt)
    ]


def _evenly_spaced(ring: Points, step: float) -> Points:
    ring = np.roll(ring, -np.abs(ring - ring.mean()).argmax())  # the furthest point is a corner
    ring = np.append(ring, ring[0])
    walked = np.append(0, np.abs(np.diff(ring)).cumsum())
    samples = min(int(walked[-1] / step) + 4, MAX_SAMPLES)
    return np.interp(np.linspace(0, walked[-1], samples), walked, ring)


def _runs(points: Points, wobble: float) -> list[Points]:
    """The points in nearly straight runs. Each carries its index through `simplify` as a height."""
    numbered = shapely.linestrings(points.real, points.imag, np.arange(len(points)))
    simple = shapely.simplify(numbered, wobble, preserve_topology=False)
    cuts = shapely.get_coordinates(simple, include_z=True)[:, 2].astype(int)
    return [points[first : last + 1] for first, last in pairwise(cuts)]


def _joined(runs: list[Points], wobble: float, blunt: float) -> list[Points]:
    """Simplifying may cut an edge in two. Join the runs that one line will do for."""
    joined = runs[:1]
    for run in runs[1:]:
        both = np.append(joined[-1], run[1:])
        if np.abs(_line_through(both, blunt).seen(both).imag).max() < wobble:
            joined[-1] = both
        else:
            joined.append(run)
    return joined


def _line_through(run: Points, blunt: float) -> Line:
    """The least-squares line through the middle of the run."""
    is_middle = np.minimum(abs(run - run[0]), abs(run - run[-1])) > 0.75 * blunt
    middle = run[is_middle] if is_middle.sum() > 2 else run
    centre = middle.mean()
    axis = np.exp(0.5j * np.angle(((middle - centre) ** 2).sum()))  # squaring doubles each angle
    line = Line(centre, axis if ((run[-1] - run[0]) / axis).real > 0 else -axis)
    return Line(line.foot(run[0]), complex(line.direction))


def _joint(before: Line, end: complex, after: Line, wobble: float, blunt: float) -> list[complex]:
    """How to get from one line, which stops at `end`, to the next: by a corner or a short step."""
    turn = after.direction / before.direction
    if abs(turn.imag) > 0.05:
        crossing = end + before.direction * after.seen(end).imag / turn.imag
        reach = 4 * blunt if turn.real > -0.8 else 12 * blunt  # a thin wedge loses a long tip
        if max(abs(crossing - end), abs(crossing - after.start)) < reach:
            return [crossing]
    if turn.real < 0.9:
        return [end, after.start]
    middle = (end + after.start) / 2
    in_line = abs(after.seen(end).imag) < wobble
    return [middle] if in_line else [before.foot(middle), after.foot(middle)]
