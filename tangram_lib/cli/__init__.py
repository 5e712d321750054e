"""The commands. Each is a module with `add_arguments(parser)` and `run(args)`, imported on use."""

import argparse
import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import BadInput, GaveUp

COMMANDS = {
    "solve": "print a solution, all of them, or their number",
    "check": "say whether a solution is right, and if not, what is wrong",
    "judge": "give a program each figure, and check what it prints",
    "convert": "print a figure as numbers, ASP facts, WKT or GeoJSON",
    "view": "draw a puzzle or a solution",
    "list": "list the gallery's figures",
    "generate": "make a new solvable figure from a seed",
    "trace": "write the debugger for a figure as one offline page",
    "play": "write a board to play on as one offline page",
    "animate": "write an animation of the placements or the search",
    "worksheet": "write a PDF with pieces to cut out, outlines and answers",
    "dominoes": "print or count the loops of a double-N domino set",
    "lab": "copy the lessons into a folder and open JupyterLab",
    "export": "write the course as linked pages that work offline",
    "assignment": "write a programming assignment's statement and starter file",
    "homework": "write lessons as an assignment for nbgrader to mark",
}

# The reader, such as `head`, has seen enough. Windows reports that as an invalid argument.
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit 0 with an answer, 1 if a check finds fault, 2 on bad input, 3 on giving up."""
    words = [*(sys.argv[1:] if argv is None else argv)]  # here `list` can be the command
    parser = argparse.ArgumentParser(
        prog="tangram", description="Learn backtracking with tangrams."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    chosen = [name for name in COMMANDS if words[:1] == [name]]
    for name in chosen or COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if chosen:
            module = import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    cut = words.index("--") if chosen == ["judge"] and "--" in words else len(words)
    program = argparse.Namespace(program=words[cut + 1 :])  # its flags are not ours to read
    return _run(parser.parse_args(words[:cut] or ["--help"], program))


def tg_solver() -> int:
    atexit.register(gc.freeze)  # a last garbage collection would be a tenth of the whole run
    return main(["solve", *sys.argv[1:]])


def tg_viewer() -> int:
    return main(["view", *sys.argv[1:]])


def _run(args: argparse.Namespace) -> int:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # an old Windows code page has no √
    try:
        status = args.run(args)
        sys.stdout.flush()
    except (BadInput, GaveUp) as error:
        print(f"tangram: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 3
    except OSError as error:
        if error.errno in (*CLOSED_PIPE, *FULL_DISK) and not error.filename:
            # Drop what is still unwritten, or Python would try again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if error.errno in CLOSED_PIPE:
                return 0
        place = error.filename or "input or output failed"
        print(f"tangram: {place}: {error.strerror or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return int(status or 0)
