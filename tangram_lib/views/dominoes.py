"""A domino loop, drawn as a ring."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.patches import Circle, PathPatch
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ..dominoes import as_loop
from ..dominoes.notation import tiles_in
from ..dominoes.ring import tile_marks
from ..dominoes.tiles import MAX_N, Tile, dominoes
from ..errors import BadInput
from ..search import Mark
from . import palette
from .canvas import Picture, caption, fill, frame


def draw_loop(
    loop: str | Iterable[Tile], *, ax: Axes | None = None, title: str = ""
) -> Picture | None:
    """Draw tiles clockwise from the top: turned to match if they make a loop, else as they are.

    Gives a new matplotlib figure, unless there is an `ax` to draw on.
    """
    tiles, most = tiles_in(loop), len(dominoes(MAX_N))
    if not 1 <= len(tiles) <= most:
        raise BadInput(f"a ring needs 1 to {most} tiles, not {len(tiles)}")
    tiles, picture = as_loop(tiles) or tiles, None
    if ax is None:
        inches = min(12, 2.4 + len(tiles) / 8)
        picture = Picture((inches, inches))
        ax = picture.add_subplot()
    marks = [mark for i, tile in enumerate(tiles) for mark in tile_marks(tile, i, len(tiles))]
    for mark in marks:
        _draw_mark(ax, mark, linewidth=min(1.2, 50 / len(tiles)))
    frame(ax, [mark.points for mark in marks], margin=0.02)
    caption(ax, title)
    return picture


def _draw_mark(ax: Axes, mark: Mark, linewidth: float) -> None:
    colour = palette.mark_colour(mark.colour)
    if mark.text:  # as a shape, so that it grows and shrinks with its tile
        digits = TextPath((0, 0), mark.text, size=2 * mark.radius)
        move = Affine2D().translate(*(mark.points[0] - digits.get_extents().corners().mean(axis=0)))
        ax.add_artist(PathPatch(move.transform_path(digits), color=colour, linewidth=0))
    elif mark.radius:
        ax.add_artist(Circle(mark.points[0], mark.radius, color=colour, linewidth=0))
    else:
        fill(ax, mark.points, colour, linewidth=linewidth)
