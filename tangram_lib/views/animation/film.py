"""Keeping frames small: all share one table of colours, and each holds only what has changed."""

import io
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from .. import palette
from .progress import with_progress
from .stage import MUTED, TRAY, Stage, mixed
from .story import Scene

UNCHANGED = 0  # the colour number of a pixel that lets the frame before show through


class Frame(NamedTuple):
    patch: Image.Image
    corner: tuple[int, int]  # of the patch, from the top left
    milliseconds: int
    scene: int


def shoot(stage: Stage, scenes: Sequence[Scene]) -> list[Frame]:
    frames, before = [], np.array(UNCHANGED)
    for number, scene in enumerate(with_progress(scenes)):
        for picture, milliseconds in stage.frames(scene):
            now = np.asarray(picture.quantize(palette=_colours(), dither=Image.Dither.NONE)) + 1
            changes = Image.fromarray(now * (now != before))
            box = changes.getbbox() or (0, 0, 1, 1)
            patch = changes.crop(box)
            patch.putpalette([255, 0, 255, *(_colours().getpalette() or ())])
            frames.append(Frame(patch, box[:2], milliseconds, number))
            before = now
    return frames


@cache
def _colours() -> Image.Image:
    """The palette, and the blends that smooth edges and shadows are made of."""
    fills = (palette.PAPER, TRAY, palette.SHADE, *palette.PIECES)
    inks = (palette.INK, MUTED, palette.FAULT, palette.GOOD, palette.FOCUS)
    colours = [mixed(fill, palette.INK, i / 5) for fill in fills for i in range(5)]
    colours += [mixed(ink, palette.PAPER, i / 4) for ink in inks for i in range(4)]
    table = Image.new("P", (1, 1))
    table.putpalette([value for colour in colours for value in ImageColor.getrgb(colour)])
    return table


def developed(frames: Sequence[Frame]) -> Image.Image:
    """The whole picture that the last of these frames shows."""
    picture = frames[0].patch.copy()
    for frame in frames[1:]:
        changed = Image.fromarray(np.asarray(frame.patch) != UNCHANGED)
        picture.paste(frame.patch, frame.corner, changed)
    return picture


def as_png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "png", transparency=UNCHANGED)
    return buffer.getvalue()


def as_gif(frames: Sequence[Frame]) -> bytes:
    """A GIF is a list of patches too, so no whole frame need be held in memory."""
    blocks, _ = GifImagePlugin.getheader(frames[0].patch.copy(), info={"loop": 0})
    for patch, corner, milliseconds, _ in frames:
        blocks += GifImagePlugin.getdata(
            patch.copy(), corner, duration=milliseconds, transparency=UNCHANGED, disposal=1
        )
    return b"".join([*blocks, b";"])
