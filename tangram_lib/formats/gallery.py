"""The gallery: one file a figure in data/figures, and an index of facts about them."""

import csv
import difflib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import BadInput
from ..files import DATA, read_file
from ..puzzle import Puzzle
from .parse import parse

FOLDER = DATA / "figures"
INDEX = FOLDER / "index.csv"


@dataclass(frozen=True)
class Entry:
    """A gallery figure, and what is known about it."""

    name: str
    category: str
    grade: str
    flip: bool
    solvable: bool
    features: tuple[str, ...]
    note: str
    path: Path

    @property
    def puzzle(self) -> Puzzle:
        return parse(read_file(self.path), self.name)


def gallery() -> list[Entry]:
    """The gallery's figures."""
    return list(_entries().values())


def gallery_figure(name: str) -> Puzzle:
    """The figure of that name. `load` asks only after it has found no such file."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key in _entries():
        return _entries()[key].puzzle
    if any(mark in name for mark in "./\\"):
        raise BadInput(f"cannot read {name}: there is no such file, or it is a folder")
    nearest = difflib.get_close_matches(key, _entries(), n=1, cutoff=0)
    raise BadInput(f"{name!r} is no file and no gallery figure; did you mean {nearest[0]!r}?")


@cache
def _entries() -> dict[str, Entry]:
    with INDEX.open(encoding="utf-8", newline="") as file:
        return {entry.name: entry for entry in map(_entry, csv.DictReader(file))}


def _entry(row: dict[str, str]) -> Entry:
    path = FOLDER / row["file"]
    return Entry(
        name=path.stem,
        category=row["category"],
        grade=row["grade"],
        flip=row["flip"] == "yes",
        solvable=row["solvable"] == "yes",
        features=tuple(row["features"].split()),
        note=row["note"],
        path=path,
    )
