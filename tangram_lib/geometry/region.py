"""What is still uncovered, kept as directed edges with the region on their left.

Covering a piece adds its sides, reversed; whatever then runs both ways cancels. Holes, pinches and
separate parts need no special case.

Points here are complex numbers x + yj. Subtracting two gives a vector, abs() gives its length, and
dividing by a direction (a vector of length 1) turns the plane until that direction points along x.
"""

from __future__ import annotations

from cmath import phase
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, pi, tau

from .polygons import sides

Edge = tuple[complex, complex]  # start, end
Edges = dict[Edge, complex]  # each edge's direction, which is surer than its ends are


@dataclass(slots=True, eq=False)
class Corner:
    """A convex wedge of the region. It opens counter-clockwise from its outgoing edge."""

    point: complex
    direction: complex  # of the outgoing edge
    angle: float
    doubt: float  # how wrong the angle may be: a short edge points less surely than a long one
    edge: Edge  # outgoing
    ahead: float = inf  # the length of the outgoing edge, if it ends in another convex corner
    behind: float = inf  # the same for the incoming edge


class Region:
    """Points closer than `tolerance` count as one. A region never changes."""

    def __init__(self, edges: Edges, tolerance: float) -> None:
        self.edges, self.tolerance = edges, tolerance
        self.before = _linked(edges)
        if _join_straight(edges, self.before):
            self.before = _linked(edges)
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
        corners = {}  # by outgoing edge
        for edge, last in self.before.items():
            direction = self.edges[edge]
            angle = phase(-self.edges[last] / direction)
            if angle > 0:
                start, end = edge
                doubt = 2 * self.tolerance / min(abs(end - start), abs(start - last[0]))
                if angle < pi - doubt or angle < 0.9 * pi:
                    corners[edge] = Corner(start, direction, angle, doubt, edge)
        for edge, corner in corners.items():
            if previous := corners.get(self.before[edge]):
                previous.ahead = corner.behind = abs(corner.point - previous.point)
        return list(corners.values())


def loop_area(loop: Sequence[Edge]) -> float:
    """The shoelace formula, in complex numbers."""
    return sum([(start.conjugate() * end).imag for start, end in loop]) / 2


def combined(old: Edges, new: Edges, tolerance: float) -> Edges:
    """Both sets of edges, cut where they touch, less whatever runs both ways."""
    old_points = [start for start, _ in old]
    moved = {start: snapped(start, old_points, tolerance) for start, _ in new}
    new = {(moved[a], moved[b]): new[a, b] for a, b in new if moved[a] != moved[b]}
    new = split(new, old_points, tolerance)
    old = split(old, [start for start, _ in new], tolerance)
    for (start, end), direction in new.items():
        add_edge(old, start, end, direction)
    return old


def add_edge(edges: Edges, start: complex, end: complex, direction: complex) -> None:
    """An edge cancels its reverse."""
    if edges.pop((end, start), None) is None:
        edges[start, end] = direction


def snapped(point: complex, others: Collection[complex], tolerance: float) -> complex:
    """One of the others, if it is as good as the same point; else the point itself."""
    for other in others:
        if abs(other - point) <= tolerance:
            return other
    return point


def split(edges: Edges, points: Collection[complex], tolerance: float) -> Edges:
    """The same edges, cut at the points that lie on them."""
    parts, cut = dict(edges), []
    for start, end in edges:
        length = abs(end - start)
        along, stops = length / (end - start), []
        for point in points:
            seen = (point - start) * along
            if abs(seen.imag) < tolerance and 0 < seen.real < length and point != end:
                stops.append(point)
        if stops:
            in_order = sorted(set(stops), key=lambda stop: abs(stop - start))
            cut.append((parts.pop((start, end)), [start, *in_order, end]))
    for direction, path in cut:
        for start, end in pairwise(path):
            add_edge(parts, start, end, direction)
    return parts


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


def _join_straight(edges: Edges, before: dict[Edge, Edge]) -> bool:
    """Make one edge of each run that goes straight on. Was there any?"""
    straight = {edge for edge, last in before.items() if abs(edges[edge] - edges[last]) < 1e-4}
    for last_of_run in straight - {before[edge] for edge in straight}:
        edge = last_of_run
        while edge in straight:
            del edges[edge]
            edge = before[edge]
        edges[edge[0], last_of_run[1]] = edges.pop(edge)
    return bool(straight)
