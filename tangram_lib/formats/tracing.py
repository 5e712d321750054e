"""From a picture's ragged silhouette to the straight, sharp outline that was meant."""

from math import sqrt
from typing import Any

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from ..errors import BadInput
from ..traced import complex_rings
from .straighten import straightened

# Lengths here are for a figure of area 16, whose smallest tan has sides √2, √2 and 2.
SEAM = 0.06  # a narrower gap is a seam between two pieces
WOBBLE = 0.02  # how far a straight edge may stray
RIMS = np.linspace(-0.12, 0.12, 97)  # how much too fat or too thin a figure may be drawn
LENGTHS = np.array([2 * a + sqrt(2) * b for a in range(-1, 5) for b in range(-1, 6)])

SPECK = 0.02  # a part with less than this share of the largest one's area is dirt or lettering
WIRY = 0.003  # area over perimeter squared: a pen line has less, and a tangram at least 0.007
MAX_PARTS = 32

Figure = Any  # a shapely Polygon or MultiPolygon


def outline_of(silhouette: Figure, blur: float) -> Polygon | MultiPolygon:
    """`blur` is the size of the smallest detail that the silhouette can be trusted for."""
    if not silhouette.area > 0:
        raise BadInput("the picture shows no figure")
    seam = max(SEAM * _unit(silhouette), 2 * blur)
    rough = _solid(_closed(silhouette.simplify(blur / 4), seam))
    wobble = max(WOBBLE * _unit(rough), 0.8 * blur)
    straight = _enclosed([straightened(ring, wobble, seam) for ring in complex_rings(rough)])
    if not abs(straight.area - rough.area) < rough.area / 10:
        return rough  # it has no straight edges to speak of
    trimmed = straight.buffer(-_rim(straight), join_style="mitre", mitre_limit=10)
    return _without_specks(trimmed) or straight


def _unit(figure: Figure) -> float:
    return sqrt(figure.area / 16)


def _closed(figure: Figure, seam: float) -> Figure:
    """Growing a figure fills its seams, and shrinking it again does not open them."""
    grown = figure.buffer(seam / 2, quad_segs=2)
    return grown.buffer(-seam / 2, join_style="mitre", mitre_limit=2) or figure


def _solid(figure: Figure) -> Figure:
    """Without frames and rules; or, if it is all pen lines, what they enclose."""
    parts = _without_specks(figure).geoms
    if solid := [part for part in parts if part.area > WIRY * part.length**2]:
        if sum(part.area for part in solid) > figure.area / 4:
            return _without_specks(MultiPolygon(solid))
    filled: Figure = Polygon()
    for part in parts:
        filled ^= Polygon(part.exterior)
    return _without_specks(filled)


def _without_specks(figure: Figure) -> MultiPolygon:
    parts = sorted(shapely.get_parts(figure), key=lambda part: -part.area)[:MAX_PARTS]
    return MultiPolygon(
        [_without_pinholes(part) for part in parts if part.area > SPECK * parts[0].area]
    )


def _without_pinholes(part: Polygon) -> Polygon:
    holes = sorted(map(Polygon, part.interiors), key=lambda hole: -hole.area)[:8]
    return Polygon(part.exterior, [h.exterior for h in holes if h.area > part.area / 2000])


def _enclosed(rings: list[list[complex]]) -> Figure:
    """Sharpened corners may poke through each other, so each ring is mended before it is used."""
    polygons = [Polygon([(p.real, p.imag) for p in ring]) for ring in rings if len(ring) > 2]
    figure: Figure = Polygon()
    for polygon in sorted(polygons, key=lambda polygon: -polygon.area):
        mended = polygon.buffer(0)
        figure = figure | mended if polygon.exterior.is_ccw else figure - mended
    return figure


def _rim(figure: Figure) -> float:
    """How much too fat the figure is: a drawn border adds a rim, and seams take one away.

    Even a thin rim spoils the scale, which comes from the area. So try each width, and see which
    leaves the edges closest to lengths that sides of tans can make.
    """
    steps = [(np.roll(ring, -1) - ring) / _unit(figure) for ring in complex_rings(figure)]
    corners = [np.tan(np.angle(step / np.roll(step, 1)) / 2) for step in steps]
    growth = np.concatenate([corner + np.roll(corner, -1) for corner in corners])  # per unit of rim
    lengths = np.abs(np.concatenate(steps))
    trimmed = lengths - np.outer(RIMS, growth)
    areas = 16 - RIMS * (lengths + trimmed).sum(axis=1) / 2
    scaled = trimmed / np.sqrt(areas.clip(1) / 16)[:, None]
    misses = np.abs(scaled[..., None] - LENGTHS).min(axis=-1).clip(max=0.05)
    doubt = np.average(misses, axis=1, weights=lengths.clip(max=2)) + 0.05 * np.abs(RIMS)
    return float(RIMS[doubt.argmin()]) * _unit(figure)
