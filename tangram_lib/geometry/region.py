"""What is still uncovered, kept as directed edges with the region on their left.

Covering a piece adds its sides, reversed; whatever then runs both ways cancels. Holes, pinches and
separate parts need no special case.

Points here are complex numbers x + yj. Subtracting two gives a vector, abs() gives its length, and
dividing by a direction (a vector of length 1) turns the plane until that direction points along x.
"""

from __future__ import annotations

from cmath import phase
from collections.abc import Collection, Iterator, Sequence
from math import inf, pi, tau
from typing import NamedTuple

from .polygons import sides

Edge = tuple[complex, complex]  # start, end
Edges = dict[Edge, complex]  # each edge's direction, which is surer than its ends are


class Corner(NamedTuple):
    """A convex wedge of the region. It opens counter-clockwise from its outgoing edge."""

    point: complex
    direction: complex  # of the outgoing edge
    angle: float
    doubt: float  # how wrong the angle may be: a short edge points less surely than a long one
    ahead: float  # how far the outgoing edge runs to another convex corner; inf if it meets none
    behind: float  # the same, back along the incoming edge
    edge: Edge  # outgoing


class Region:
    """Points closer than `tolerance` count as one. A region never changes."""

    def __init__(self, edges: Edges, tolerance: float) -> None:
        self.tolerance = tolerance
        self.edges, self.before = _straightened(edges, _linked(edges))
        self.corners = self._convex_corners()
        self._views: dict[Edge, list[Edge]] = {}

    def without(self, polygon: Sequence[complex]) -> Region:
        """What is left when a counter-clockwise polygon is covered."""
        reverse = {(b, a): (a - b) / abs(a - b) for a, b in sides(polygon)}
        return Region(combined(self.edges, reverse, self.tolerance), self.tolerance)

    def seen_from(self, corner: Corner) -> list[Edge]:
        """The edges above the x axis, once the corner is moved to 0 and turned to lie along it."""
        if corner.edge not in self._views:
            origin, turn, low = corner.point, corner.direction, self.tolerance
            moved = [((start - origin) / turn, (end - origin) / turn) for start, end in self.edges]
            self._views[corner.edge] = [(a, b) for a, b in moved if a.imag > low or b.imag > low]
        return self._views[corner.edge]

    def loops(self) -> Iterator[list[Edge]]:
        """Each closed path of edges: round a pocket, or (clockwise) round an island in one."""
        before = dict(self.before)
        while before:
            loop, edge = [], next(iter(before))
            while edge in before:
                loop.append(edge)
                edge = before.pop(edge)
            yield loop[::-1]

    def _convex_corners(self) -> list[Corner]:
        convex = {}  # by outgoing edge
        for edge, last in self.before.items():
            angle = phase(-self.edges[last] / self.edges[edge])
            if angle > 0:
                ahead, behind = abs(edge[1] - edge[0]), abs(last[1] - last[0])
                doubt = 2 * self.tolerance / (ahead if ahead < behind else behind)
                if angle < pi - doubt or angle < 0.9 * pi:
                    convex[edge] = last, angle, doubt, ahead, behind
        incoming = {facts[0] for facts in convex.values()}
        return [
            Corner(
                edge[0],
                self.edges[edge],
                angle,
                doubt,
                ahead if edge in incoming else inf,
                behind if last in convex else inf,
                edge,
            )
            for edge, (last, angle, doubt, ahead, behind) in convex.items()
        ]


def loop_area(loop: Sequence[Edge]) -> float:
    """The shoelace formula, in complex numbers."""
    return sum([(start.conjugate() * end).imag for start, end in loop]) / 2


def combined(old: Edges, new: Edges, tolerance: float) -> Edges:
    """Both sets of edges, cut where they touch, less whatever runs both ways."""
    old_points = [start for start, _ in old]
    moved = {start: snapped(start, old_points, tolerance) for start, _ in new}
    new = {(moved[a], moved[b]): direction for (a, b), direction in new.items()}
    edges: Edges = {}
    add_edges(edges, new, old_points, tolerance)
    add_edges(edges, old, [start for start, _ in edges], tolerance)
    return edges


def snapped(point: complex, others: Collection[complex], tolerance: float) -> complex:
    """One of the others, if it is as good as the same point; else the point itself."""
    for other in others:
        if abs(other - point) <= tolerance:
            return other
    return point


def add_edges(edges: Edges, new: Edges, cuts: Collection[complex], tolerance: float) -> None:
    """Add each new edge, cut at the points that lie on it. An edge cancels its reverse."""
    for (start, end), direction in new.items():
        if start == end:
            continue
        length = abs(end - start)
        along = length / (end - start)
        stops = {}
        for point in cuts:
            seen = (point - start) * along
            if -tolerance < seen.imag < tolerance and 0 < seen.real < length and point != end:
                stops[seen.real] = point
        for stop in [*map(stops.__getitem__, sorted(stops)), end] if stops else (end,):
            if edges.pop((stop, start), None) is None:
                edges[start, stop] = direction
            start = stop


def _linked(edges: Edges) -> dict[Edge, Edge]:
    """The edge that comes before each edge. At a pinch, that is the one across the same wedge."""
    arriving: dict[complex, list[Edge]] = {}
    for edge in edges:
        arriving.setdefault(edge[1], []).append(edge)
    before = {}
    for edge, direction in edges.items():
        if choices := arriving.get(edge[0]):
            if len(choices) > 1:
                choices.sort(key=lambda last: (1e-9 - phase(-edges[last] / direction)) % tau)
            before[edge] = choices.pop()
    return before


def _straightened(edges: Edges, before: dict[Edge, Edge]) -> tuple[Edges, dict[Edge, Edge]]:
    """The same boundary, with edges that run straight on joined into one."""
    straight = {
        last: edge for edge, last in before.items() if abs(edges[edge] - edges[last]) < 1e-4
    }
    if not straight:
        return edges, before
    joined, renamed = {}, {}
    followers = set(straight.values())
    for first, direction in edges.items():
        if first not in followers:
            last = first
            while last in straight:
                last = straight[last]
            if first[0] != last[1]:
                renamed[first] = renamed[last] = (first[0], last[1])
                joined[first[0], last[1]] = direction
    links = before.items()
    return joined, {
        renamed[edge]: renamed[last]
        for edge, last in links
        if edge not in followers and edge in renamed and last in renamed
    }
