"""tangram lab."""

import argparse
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ..errors import BadInput
from ..files import DATA, NOTEBOOKS, write_file
from .common import say

FIRST_LESSON = "00_start_here.ipynb"
STAY_OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        default="tangram-lessons",
        help="where your copies of the lessons live (default: %(default)s)",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder)
    copied, kept = copy_lessons(folder)
    if copied or args.copy_only:
        say(
            f"copied {copied} files into {folder}" + (f"; left {kept} as they were" if kept else "")
        )
    return 0 if args.copy_only else open_lab(folder)


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons that the folder lacks. Gives the numbers copied and kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {folder}: {error.strerror}") from None
    lessons = [path for path in sorted(NOTEBOOKS.glob("[!.]*")) if path.is_file()]
    missing = [path for path in lessons if not os.path.lexists(folder / path.name)]
    for lesson in missing:
        write_file(folder / lesson.name, lesson.read_bytes())
    return len(missing), len(lessons) - len(missing)


def open_lab(folder: Path) -> int:
    """Run JupyterLab on the first lesson until it is shut down."""
    command = [sys.executable, "-m", "jupyterlab", FIRST_LESSON, *STAY_OFFLINE]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=folder, env=lab_environment()) as lab:
        while lab.poll() is None:
            with suppress(KeyboardInterrupt):  # JupyterLab hears Ctrl+C too, and asks first
                lab.wait()
    return lab.returncode


def lab_environment() -> dict[str, str]:
    """This process's variables, with two folders put first in their search paths."""
    first = {
        "PATH": Path(sys.executable).parent,  # so that `!tangram` works in a cell
        "JUPYTER_CONFIG_PATH": DATA / "jupyter",  # so that no offer of news covers the lesson
    }
    return os.environ | {
        name: os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
        for name, folder in first.items()
    }
