"""From a picture's ragged silhouette to the straight, sharp outline that was meant."""

from cmath import phase
from math import sqrt, tan
from typing import Any

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from ..errors import BadInput
from ..geometry.polygons import sides
from .straighten import straightened

# Lengths here are for a figure of area 16, whose smallest tan has sides √2, √2 and 2.
SEAM = 0.06  # a narrower gap is a seam between two pieces
WOBBLE = 0.02  # how far a straight edge may stray
SPECK = 0.02  # a part this much smaller than the largest is dirt or lettering
RIMS = np.linspace(-0.12, 0.12, 97)  # how much too fat or too thin a figure may be drawn
LENGTHS = np.array([2 * a + sqrt(2) * b for a in range(-1, 5) for b in range(-1, 6)])


def outline_of(silhouette: Any, blur: float) -> Polygon | MultiPolygon:
    unit = sqrt(silhouette.area / 16)
    if not unit > 0:
        raise BadInput("the picture shows no figure")
    seam, wobble = max(SEAM * unit, 2 * blur), max(WOBBLE * unit, 0.8 * blur)
    figure = _without_specks(_closed(silhouette, seam))
    rings = [straightened(ring, wobble, max(seam, 2 * blur)) for ring in _rings(figure)]
    figure = _enclosed([ring for ring in rings if len(ring) > 2])
    rim = _rim(figure)
    figure = _grown(figure, -rim)
    return _without_specks(figure)


def _grown(figure: Any, distance: float) -> Any:
    return figure.buffer(distance, join_style="mitre", mitre_limit=10)


def _closed(figure: Any, seam: float) -> Any:
    return figure.buffer(seam / 2, quad_segs=2).buffer(-seam / 2, join_style="mitre", mitre_limit=2)


def _without_specks(figure: Any) -> Any:
    parts = shapely.get_parts(figure)
    largest = max(shapely.area(parts), default=0)
    return MultiPolygon(
        [
            Polygon(p.exterior, [h for h in p.interiors if Polygon(h).area > largest / 2000])
            for p in parts
            if p.area > SPECK * largest
        ]
    )


def _rings(figure: Any) -> list[Any]:
    parts = [shapely.geometry.polygon.orient(part) for part in shapely.get_parts(figure)]
    return [shapely.get_coordinates(ring)[:-1] @ [1, 1j] for ring in shapely.get_rings(parts)]


def _enclosed(rings: list[Any]) -> Any:
    figure: Any = Polygon()
    polygons = [Polygon([(p.real, p.imag) for p in ring]) for ring in rings]
    for polygon in sorted(polygons, key=lambda polygon: -polygon.area):
        valid = polygon.buffer(0) | polygon.reverse().buffer(0)
        figure = figure | valid if polygon.exterior.is_ccw else figure - valid
    return figure


def _rim(figure: Any) -> float:
    unit = sqrt(figure.area / 16)
    lengths, growths = [], []
    for ring in _rings(figure):
        steps = [b - a for a, b in sides(list(ring))]
        bends = [tan(phase(after / before) / 2) for before, after in sides(steps)]
        lengths += [abs(step) / unit for step in steps]
        growths += [bends[i - 1] + bends[i] for i in range(len(steps))]
    trimmed = np.array(lengths) - RIMS[:, None] * growths
    areas = 16 - RIMS * (np.array(lengths) + trimmed).sum(axis=1) / 2
    scaled = trimmed / np.sqrt(areas.clip(1) / 16)[:, None]
    misses = np.abs(scaled[..., None] - LENGTHS).min(axis=-1).clip(max=0.05)
    score = (misses * np.minimum(lengths, 2)).sum(axis=1) / np.minimum(lengths, 2).sum()
    return float(RIMS[(score + 0.05 * np.abs(RIMS)).argmin()]) * unit
