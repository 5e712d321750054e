"""tangram view, and tg-viewer."""

import argparse
import os
import tempfile
from itertools import count
from pathlib import Path

from matplotlib.axes import Axes

from ..errors import BadInput
from ..files import read_file
from ..formats.answer import read_puzzle_or_answer, says_impossible
from ..formats.load import is_file, is_picture, load, read_figure
from ..formats.piece_sets import load_pieces
from ..views.canvas import Picture, save
from ..views.drawing import Drawable, draw
from .common import FIGURE_HELP, read_stdin, say, writing

NO_WINDOW = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help=FIGURE_HELP)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help=".png, .svg or .pdf (default: a window)"
    )
    parser.add_argument("--pieces", metavar="SET", help="the set that a solution is made of")


def run(args: argparse.Namespace) -> None:
    thing = _read(args)
    if not args.output and _show_in_window(thing):
        return
    picture = Picture((5, 5))
    _paint(picture.add_subplot(), thing)
    if args.output:
        with writing(args.output, args.file) as path:
            save(picture, path, overwrite=True)
    else:
        say(f"no window can be opened here, so wrote {save(picture, _unused_name())}")


def _read(args: argparse.Namespace) -> Drawable | None:
    """What to draw; None stands for the answer "impossible"."""
    if args.file != "-" and not is_file(args.file):
        return load(args.file)
    pieces = load_pieces(args.pieces) if args.pieces else None
    content, name = (
        (read_stdin(), "") if args.file == "-" else (read_file(args.file), Path(args.file).stem)
    )
    try:
        if is_picture(content):
            return read_figure(content, name)
        return None if says_impossible(content) else read_puzzle_or_answer(content, pieces, name)
    except BadInput as error:
        raise BadInput(f"{args.file}: {error}" if name else str(error)) from None


def _paint(ax: Axes, thing: Drawable | None) -> None:
    if thing is None:
        ax.text(0.5, 0.5, "impossible", ha="center", va="center", fontsize=28)
        ax.set_axis_off()
    else:
        draw(thing, ax=ax)


def _show_in_window(thing: Drawable | None) -> bool:
    from matplotlib import pyplot

    try:
        window = pyplot.figure("tangram", figsize=(6, 6), layout="constrained")
    except Exception:  # each GUI toolkit has its own error for a display that it cannot reach
        return False
    backend = pyplot.get_backend().lower()
    if backend in NO_WINDOW or "inline" in backend:
        pyplot.close(window)
        return False
    _paint(window.add_subplot(), thing)
    pyplot.show()
    return True


def _unused_name() -> Path:
    folder = Path.cwd() if os.access(".", os.W_OK) else Path(tempfile.mkdtemp())
    names = (folder / f"tangram{f'-{n}' if n > 1 else ''}.png" for n in count(1))
    return next(name for name in names if not name.exists())
