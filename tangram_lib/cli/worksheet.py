"""tangram worksheet FIGURE... -o FILE"""

import argparse

from ..views.worksheet import worksheet
from ..views.worksheet.paper import SHEETS, USUAL_SIZE
from .common import FIGURE_HELP, add_rules, positive, read_puzzle, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("figures", nargs="+", metavar="FIGURE", help=FIGURE_HELP)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="a .pdf")
    parser.add_argument(
        "--paper", type=str.lower, choices=SHEETS, default="a4", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--size",
        type=positive,
        metavar="MM",
        help=f"the side of the square that the pieces make (default: {USUAL_SIZE}, or what fits)",
    )
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    with writing(args.output, *args.figures, args.pieces) as path:
        puzzles = (read_puzzle(figure, args) for figure in args.figures)
        worksheet(puzzles, path, paper=args.paper, size=args.size, overwrite=True)
