"""tangram animate FIGURE -o FILE"""

import argparse

from ..views.animation import MODES, USUAL_MOVES, animate
from ..views.animation.player import kind_of
from ..views.animation.stage import WIDTH
from .common import FIGURE_HELP, add_rules, positive, read_puzzle, say, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("figure", metavar="FIGURE", help=FIGURE_HELP)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="a .gif or .html")
    parser.add_argument(
        "--mode", choices=MODES, default=MODES[0], help="what to show (default: %(default)s)"
    )
    parser.add_argument(
        "--max-moves",
        type=positive,
        default=USUAL_MOVES,
        metavar="N",
        help="leave out the middle of a longer search (default: %(default)s)",
    )
    parser.add_argument(
        "--width", type=positive, default=WIDTH, metavar="PIXELS", help="(default: %(default)s)"
    )
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    kind_of(args.output)  # refuse a wrong name before the work, not after it
    with writing(args.output, args.figure, args.pieces) as path:
        puzzle = read_puzzle(args.figure, args)
        animation = animate(puzzle, args.mode, max_moves=args.max_moves, width=args.width)
        animation.save(path, overwrite=True)
    for caption in animation.captions:
        if caption.startswith(("Skipping", "Impossible")):
            say(caption)
    if animation.solution is None:
        print("impossible")
