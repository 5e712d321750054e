"""tangram check."""

import argparse

from ..check import check
from ..errors import BadInput
from ..files import blaming, read_file
from ..formats.answer import read_answer, says_impossible
from ..puzzle import Puzzle
from ..solvers.solve import why_impossible
from .common import FIGURE_HELP, add_rules, read_puzzle, read_stdin, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("figure", metavar="FIGURE", help=FIGURE_HELP)
    parser.add_argument("solution", metavar="SOLUTION", help="a path, or - for standard input")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="draw the faults: .png, .svg or .pdf"
    )
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.figure == args.solution == "-":
        raise BadInput("only one of FIGURE and SOLUTION can come from standard input")
    puzzle = read_puzzle(args.figure, args)
    content = read_stdin() if args.solution == "-" else read_file(args.solution)
    with blaming(args.solution):
        if says_impossible(content):
            return _check_impossible(puzzle)
        report = check(puzzle, read_answer(content, puzzle.pieces))
    if args.output:
        from ..views.canvas import save
        from ..views.drawing import draw

        with writing(args.output, args.figure, args.solution) as path:
            picture = draw(report)
            assert picture
            save(picture, path, overwrite=True)
    print(report)
    return 0 if report else 1


def _check_impossible(puzzle: Puzzle) -> int:
    reason = why_impossible(puzzle)
    print(f"correct: {reason}" if reason else "wrong: the figure has a solution")
    return 0 if reason else 1
