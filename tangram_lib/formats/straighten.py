"""Fitting straight lines to a ragged ring. Points are complex numbers, as in `geometry.region`."""

from typing import Any, NamedTuple

import numpy as np
import shapely

from ..geometry.polygons import sides


class Line(NamedTuple):
    """The best line through a run of the ring's points."""

    points: Any
    centre: complex
    direction: complex

    def foot(self, point: complex) -> complex:
        return self.centre + ((point - self.centre) / self.direction).real * self.direction

    def stray(self, points: Any) -> float:
        return float(np.abs(((points - self.centre) / self.direction).imag).max())


def straightened(ring: Any, wobble: float, blunt: float) -> list[complex]:
    points = _evenly_spaced(ring, wobble / 2)
    trim = round(blunt / wobble * 1.5)
    runs = _runs(points, wobble)
    runs = _merged(runs, wobble, trim)
    lines = [_line(run, trim) for run in runs if abs(run[-1] - run[0]) > 2 * blunt]
    if len(lines) < 3:
        return []
    return [p for before, after in sides(lines) for p in _joint(before, after, wobble, blunt)]


def _evenly_spaced(ring: Any, step: float) -> Any:
    ring = np.roll(ring, -np.abs(ring - ring.mean()).argmax())  # start at a sure corner
    ring = np.append(ring, ring[0])
    walked = np.append(0, np.abs(np.diff(ring)).cumsum())
    return np.interp(np.linspace(0, walked[-1], int(walked[-1] / step) + 4), walked, ring)


def _runs(points: Any, wobble: float) -> list[Any]:
    numbered = shapely.linestrings(points.real, points.imag, np.arange(len(points)))
    simple = shapely.simplify(numbered, wobble, preserve_topology=False)
    cuts = shapely.get_coordinates(simple, include_z=True)[:, 2].astype(int)
    return [points[a : b + 1] for a, b in zip(cuts, cuts[1:], strict=False)]


def _merged(runs: list[Any], wobble: float, trim: int) -> list[Any]:
    kept = runs[:1]
    for run in runs[1:]:
        both = np.append(kept[-1], run[1:])
        if _line(both, trim).stray(both) < wobble:
            kept[-1] = both
        else:
            kept.append(run)
    return kept


def _line(run: Any, trim: int) -> Line:
    trim = min(trim, len(run) // 4)
    middle = run[trim : len(run) - trim]
    centre = complex(middle.mean())
    direction = complex(np.exp(0.5j * np.angle(((middle - centre) ** 2).sum())))
    forward = ((run[-1] - run[0]) / direction).real > 0
    return Line(run, centre, direction if forward else -direction)


def _joint(before: Line, after: Line, wobble: float, blunt: float) -> list[complex]:
    end, start = before.foot(before.points[-1]), after.foot(after.points[0])
    turn = after.direction / before.direction
    if abs(turn.imag) > 0.05:
        offset = ((before.centre - after.centre) / after.direction).imag
        crossing = before.centre + before.direction * offset / turn.imag
        reach = 4 * blunt if turn.real > -0.8 else 12 * blunt
        if max(abs(crossing - end), abs(crossing - start)) < reach:
            return [crossing]
    if turn.real > 0.99 and abs(((start - end) / after.direction).imag) < wobble:
        return [(start + end) / 2]
    if turn.real > 0.9:
        middle = (start + end) / 2
        return [before.foot(middle), after.foot(middle)]
    return [end, start]
