"""A user's text in matplotlib: as plain text, in a font that has it, in the room given."""

import unicodedata
from functools import cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import fontManager, get_font
from matplotlib.text import Text

from . import palette

HOUSE_FONT = "DejaVu Sans"  # comes with matplotlib
MISSING = "□"
LONGEST = 140


def write(ax: Axes, x: float, y: float, text: str, room: float, **style: Any) -> Text:
    """One line, at most `room` wide in the axes' units: a little smaller if need be, then cut."""
    line, families = printable(text)
    style = {"color": palette.INK, "va": "center", "family": families} | style
    label = ax.text(x, y, line, parse_math=False, **style)

    def excess() -> float:
        return label.get_window_extent().transformed(ax.transData.inverted()).width / room

    if excess() > 1:
        label.set_fontsize(float(label.get_fontsize()) * max(0.7, 0.97 / excess()))
    while line and excess() > 1:
        line = line[: int(len(line) / excess()) - 1 or -1]
        label.set_text(line + "…")
    return label


def printable(text: str) -> tuple[str, list[str]]:
    """The text on one line, with a box for what no installed font has; and the fonts to use."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    line = line if len(line) <= LONGEST else line[:LONGEST] + "…"
    fonts = {letter: _family_with(letter) for letter in line if letter.isprintable()}
    families = dict.fromkeys([HOUSE_FONT, *filter(None, fonts.values())])
    return "".join(letter if fonts.get(letter) else MISSING for letter in line), list(families)


@cache
def _family_with(letter: str) -> str | None:
    plain = [font for font in fontManager.ttflist if (font.style, font.weight) == ("normal", 400)]
    plain.sort(key=lambda font: (font.name != HOUSE_FONT, font.name))
    real = [font for font in plain if "Last Resort" not in font.name]
    return next((font.name for font in real if ord(letter) in _letters_in(font.fname)), None)


@cache
def _letters_in(font_file: str) -> frozenset[int]:
    try:
        return frozenset(get_font(font_file).get_charmap())
    except (OSError, RuntimeError):  # it is gone, broken, or made of bitmaps
        return frozenset()
