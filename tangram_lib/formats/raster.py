"""PNG and JPEG: telling the figure's pixels from the background's."""

import io
import warnings
from typing import Any

import contourpy
import numpy as np
import shapely
from PIL import Image, ImageOps

from ..errors import BadInput
from ..traced import Backdrop

MAX_PIXELS = 64_000_000
WORKING_SIZE = 1000  # a larger picture is shrunk until its longer side is about this
MAX_BLOBS = 200  # only so many of the longest contours are kept; the rest are specks

Array = Any


def read_raster(content: bytes) -> tuple[Any, Backdrop, float]:
    """The figure's ragged silhouette, the picture, and the size of a pixel as we saw it."""
    image, (width, height) = _decoded(content)
    pixels = np.asarray(image)
    ink = _ink(pixels)
    step = np.array([width / image.width, height / image.height])
    silhouette = shapely.transform(_above(ink, _threshold(ink)), lambda points: points * step)
    return silhouette, Backdrop(pixels, (0, width, 0, height)), float(step.max())


def _decoded(content: bytes) -> tuple[Image.Image, tuple[int, int]]:
    """The picture upright, in RGBA and at the working size; and its full width and height."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
            size = image.size
            if size[0] * size[1] > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (WORKING_SIZE // 2, WORKING_SIZE // 2))
            upright = ImageOps.exif_transpose(image) or image
            rgba = _eight_bit(upright).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadInput(
            f"the picture is over the limit of {MAX_PIXELS / 1e6:g} megapixels"
        ) from None
    except Exception as error:  # a damaged file can make a decoder raise almost anything
        raise BadInput(f"the picture is broken: {error}") from None
    rgba.thumbnail((WORKING_SIZE, WORKING_SIZE), Image.Resampling.BOX)
    return rgba, size if upright.size == image.size else size[::-1]


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey rather than scale it."""
    if not image.mode.startswith("I"):
        return image
    return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))


def _ink(pixels: Array) -> Array:
    """How much each pixel differs from the background, from 0 to about 1."""
    opacity = pixels[..., 3] / np.float32(255)
    if np.median(_border(opacity)) < 0.5:
        return opacity
    colours = np.moveaxis(pixels[..., :3], -1, 0) / np.float32(255)
    paper = np.array([np.median(_border(c)) for c in colours], np.float32)[:, None, None]
    return np.abs(colours - paper).max(axis=0) * opacity


def _border(values: Array) -> Array:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def _threshold(ink: Array) -> float:
    """Half the contrast of the faintest piece, but above the background's noise."""
    strongest = float(np.percentile(ink, 99.8))
    if strongest < 0.04:
        raise BadInput("the picture shows no figure: it is all one colour")
    floor = min(max(0.12 * strongest, 2 * float(np.percentile(_border(ink), 70))), strongest / 2)
    solid = ink > floor
    for _ in range(3):
        solid = solid & np.roll(solid, 1, 0) & np.roll(solid, -1, 0)
        solid = solid & np.roll(solid, 1, 1) & np.roll(solid, -1, 1)
    faintest = float(np.percentile(ink[solid], 3)) if solid.any() else strongest
    return max(floor, faintest / 2)


def _above(ink: Array, threshold: float) -> Any:
    """Where the ink is above the threshold, to a fraction of a pixel."""
    padded = np.pad(ink[::-1], 1)
    lines: Any = contourpy.contour_generator(z=padded, line_type="Separate").lines(threshold)
    longest = sorted((line for line in lines if len(line) > 3), key=len)[-MAX_BLOBS:]
    rings = [shapely.linearrings(line - 0.5) for line in longest]
    return shapely.build_area(shapely.multilinestrings(shapely.simplify(rings, 0.1)))
