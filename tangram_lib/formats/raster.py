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
SAMPLE = 40  # the background is judged from a grid of this many pixels each way
MAX_BLOBS = 200  # only so many of the longest contours are kept; the rest are specks

Array = Any


def is_raster(content: bytes) -> bool:
    return content.startswith((b"\x89PNG", b"\xff\xd8\xff"))


def read_raster(content: bytes) -> tuple[Any, Backdrop, float]:
    """The figure's ragged silhouette, the picture, and the size of a pixel as we saw it."""
    image, (width, height) = _decoded(content)
    ink = _ink(image)
    step = np.array([width / image.width, height / image.height])
    silhouette = shapely.transform(_above(ink, _threshold(ink)), lambda points: points * step)
    return silhouette, Backdrop(np.asarray(image), (0, width, 0, height)), float(step.max())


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


def _ink(image: Image.Image) -> Array:
    """How much each pixel differs from the background, from 0 to about 1."""
    *colours, opacity = np.moveaxis(np.asarray(image), -1, 0) / np.float32(255)
    if np.mean(opacity < 0.5) > 0.03:
        return opacity
    ink = np.zeros_like(opacity)
    for colour, paper in zip(colours, _paper(image), strict=True):
        light = (paper + 0.2) / (paper.mean() + 0.2)  # dim light lessens every contrast
        ink = np.maximum(ink, np.abs(colour - paper) / light)
    return ink * (opacity > 0.5)


def _paper(image: Image.Image) -> list[Array]:
    """The background's red, green and blue at each pixel: smooth, but not even in a photo."""
    sample = np.asarray(image.resize((SAMPLE, SAMPLE), Image.Resampling.NEAREST))[..., :3] / 255
    y, x = np.mgrid[-1 : 1 : SAMPLE * 1j, -1 : 1 : SAMPLE * 1j]
    terms = np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=-1)
    blank = (np.maximum(abs(x), abs(y)) == 1) & _alike(sample, _paper_colour(sample), 0.25)
    for _ in range(4):  # fit a cubic to the blank pixels, which shows more of them to be blank
        paper = (terms @ np.linalg.lstsq(terms[blank], sample[blank], rcond=1e-3)[0]).clip(0, 1)
        blank = _alike(sample, paper, 0.05)
    layers = [Image.fromarray(layer) for layer in np.moveaxis(paper, -1, 0).astype(np.float32)]
    return [np.asarray(layer.resize(image.size, Image.Resampling.BILINEAR)) for layer in layers]


def _paper_colour(sample: Array) -> Array:
    """A figure may run along the border, but paper is commoner there than it is further in."""
    border = _border(sample)

    def score(colour: Array) -> float:
        outside, inside = _alike(border, colour, 0.25).mean(), _alike(sample, colour, 0.25).mean()
        return float(outside - 0.9 * inside + 0.02 * colour.mean())  # in a tie, the lighter

    return max(border[::4], key=score)


def _alike(colours: Array, other: Array, within: float) -> Array:
    return np.abs(colours - other).max(axis=-1) < within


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
