"""A piece's way from the tray to its place. With complex numbers, a turn is a product."""

from cmath import phase, rect
from collections.abc import Iterator
from math import cos, degrees, pi, sin, sqrt
from typing import NamedTuple

from ...geometry.polygons import Ring, area, centre
from ...puzzle import Placement
from ..arranging import at_rest, ring_of, spokes


class Twist(NamedTuple):
    """A left-right flip, or none, and then a turn about the piece's centre."""

    flip: bool
    turn: float  # in radians, counter-clockwise

    def __str__(self) -> str:
        angle = round(degrees(self.turn))
        way = "" if abs(angle) == 180 else " counter-clockwise" if angle > 0 else " clockwise"
        done = ["flips over"] * self.flip + [f"turns {abs(angle)}°{way}"] * (angle != 0)
        return " and ".join(done) or "slides straight in"


def least_twist(placement: Placement) -> Twist:
    """The twist from the tray to this place: no flip if none is needed, and the shortest turn."""
    fits = list(_fits(spokes(at_rest(placement.piece)), spokes(placement.points)))
    best = max(score for score, _ in fits)
    twists = [twist for score, twist in fits if score > best * (1 - 1e-5)]
    return min(twists, key=lambda twist: (twist.flip, round(abs(twist.turn), 6), -twist.turn))


def _fits(start: list[complex], end: list[complex]) -> Iterator[tuple[float, Twist]]:
    """Pair the vertices off in every way. The more the pairs agree on a turn, the better."""
    mirrored = [-spoke.conjugate() for spoke in reversed(start)]
    for flip, shape in ((False, start), (True, mirrored)):
        for i in range(len(end)):
            pairs = zip(shape, end[i:] + end[:i], strict=False)
            agreement = sum(after * before.conjugate() for before, after in pairs)
            yield abs(agreement), Twist(flip, phase(agreement))


class Flight(NamedTuple):
    """A piece under way. The time t runs from 0, in the tray, to 1, in place."""

    home: Ring
    place: Ring
    twist: Twist

    def face(self, t: float) -> float:
        """1 when the front is up, 0 when the piece is on edge, -1 when the back is up."""
        return cos(pi * _eased(t)) if self.twist.flip else 1

    def height(self, t: float) -> float:
        return sin(pi * _eased(t))

    def outline(self, t: float) -> Ring:
        start, end, done = complex(*centre(self.home)), complex(*centre(self.place)), _eased(t)
        growth = sqrt(area(self.place) / area(self.home))  # the tray has a scale of its own
        turn = rect(growth**done, self.twist.turn * done)
        tipped = [complex(spoke.real * self.face(t), spoke.imag) for spoke in spokes(self.home)]
        return ring_of(start + (end - start) * done + turn * spoke for spoke in tipped)


def _eased(t: float) -> float:
    """Start and stop gently."""
    return t * t * (3 - 2 * t)
