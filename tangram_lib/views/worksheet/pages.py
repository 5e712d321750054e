"""The three kinds of page. They are drawn in millimetres from the bottom left corner."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from shapely import affinity

from ...geometry.pieces import PieceSet
from ...puzzle import Placement, Puzzle, Solution
from .. import palette
from ..arranging import Box, fitted, in_tray
from ..canvas import Picture, fill, fill_piece
from ..lettering import write
from .paper import MARGIN, Paper

MM_PER_INCH = 25.4
KEY_COLUMNS, KEY_ROWS = 2, 3
ANSWERS_PER_PAGE = KEY_COLUMNS * KEY_ROWS
RULER = 50
TINT = "#f3f4f6"  # tells inside from outside, with little ink


class Task(NamedTuple):
    number: int
    puzzle: Puzzle
    answer: Solution | str  # or why there is none

    @property
    def title(self) -> str:
        return f"{self.number}. {self.puzzle.name}" if self.puzzle.name else f"Figure {self.number}"


class Page:
    def __init__(self, paper: Paper, title: str, advice: str) -> None:
        width, height = paper.sheet.real, paper.sheet.imag
        self.figure = Picture((width / MM_PER_INCH, height / MM_PER_INCH), layout="none")
        self.ax = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        self.ax.set_axis_off()
        self.right, self.top = width - MARGIN, height - MARGIN
        write(self.ax, MARGIN, self.top - 4, title, 105, size=22)
        write(self.ax, MARGIN, self.top - 14, advice, self.right - MARGIN, size=11)

    def line(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self.ax.plot(xs, ys, color=palette.INK, linewidth=0.7)

    def add_ruler(self, size: float) -> None:
        """It shows up a printer that shrinks the page."""
        self.line([MARGIN, MARGIN + RULER], [MARGIN, MARGIN])
        for x in range(MARGIN, MARGIN + RULER + 1, 10):
            self.line([x, x], [MARGIN, MARGIN + 2.5])
        note = f"This ruler is {RULER} mm long if the page is printed at 100%."
        write(self.ax, MARGIN + RULER + 4, MARGIN + 1, note, 100, size=8)
        write(self.ax, self.right, MARGIN + 1, f"size {size:g} mm", 30, size=8, ha="right")

    def add_name_line(self) -> None:
        write(self.ax, self.right - 62, self.top - 4.5, "Name", 15, size=11, ha="right")
        self.line([self.right - 60, self.right], [self.top - 6, self.top - 6])


def pieces_page(paper: Paper, pieces: PieceSet, only_for: Sequence[Task]) -> Page:
    """The pieces lie apart. Packed into a square, they would give away an answer."""
    numbers = ", ".join(str(task.number) for task in only_for)
    use = f"figure{'s' * (len(only_for) > 1)} {numbers}" if only_for else "the outlines that follow"
    page = Page(paper, "Pieces", f"Cut along the lines. This set is for {use}.")
    rings = in_tray(pieces, paper.body)
    on_page = fitted(rings, paper.body)._replace(zoom=paper.zoom(pieces))
    for piece, ring in zip(pieces, rings, strict=True):
        fill_piece(page.ax, Placement(piece, on_page(ring)), linewidth=0.8)
    page.add_ruler(paper.size)
    return page


def outline_page(paper: Paper, task: Task, some_impossible: bool) -> Page:
    """If any figure is impossible, every page allows for that, so as not to tell which."""
    puzzle = task.puzzle
    goal = "Cover the figure with all the pieces" + ", or say why you cannot" * some_impossible
    rule = "Pieces may be turned over." if puzzle.flip else "Keep the printed sides up."
    page = Page(paper, task.title, f"{goal}. {rule}")
    on_page = fitted(puzzle.rings, paper.body)._replace(
        zoom=paper.zoom(puzzle.pieces, puzzle.scale)
    )
    outline: Any = on_page.geometry(puzzle.geometry)
    if paper.size > paper.largest_upright(puzzle):
        outline = affinity.rotate(outline, 90)
        write(page.ax, MARGIN, page.top - 19, "It lies on its side, to fit the page.", 99, size=11)
    fill(page.ax, outline, TINT, linewidth=1.4)
    page.add_name_line()
    page.add_ruler(paper.size)
    return page


def key_page(paper: Paper, tasks: Sequence[Task]) -> Page:
    page = Page(paper, "Answer key", "One answer for each figure, not to scale.")
    middle, room = paper.body
    cell = complex(room.real / KEY_COLUMNS, room.imag / KEY_ROWS)
    top_left = middle - room.conjugate() / 2
    for i, task in enumerate(tasks):
        row, column = divmod(i, KEY_COLUMNS)
        centre = top_left + complex((column + 0.5) * cell.real, -(row + 0.5) * cell.imag)
        _draw_answer(page, task, Box(centre, cell))
    return page


def _draw_answer(page: Page, task: Task, cell: Box) -> None:
    """A title, a picture and any remark, from the top down."""
    puzzle, answer, room = task.puzzle, task.answer, cell.size.real - 8
    remark = answer.remark if isinstance(answer, Solution) else f"Impossible: {answer}."
    lines = textwrap.wrap(remark, 52, max_lines=3)
    x, top = cell.centre.real, cell.centre.imag + cell.size.imag / 2
    picture = Box(cell.centre + 2j * len(lines), cell.size - complex(14, 18 + 4 * len(lines)))
    on_page = fitted(puzzle.rings, picture)
    write(page.ax, x, top - 4, task.title, room, size=13, ha="center")
    fill(page.ax, on_page.geometry(puzzle.geometry), palette.SHADE, linewidth=0.8)
    for piece, points in answer.placements if isinstance(answer, Solution) else ():
        fill_piece(page.ax, Placement(piece, on_page(points)), linewidth=0.8)
    bottom = picture.centre.imag - picture.size.imag / 2
    for i, line in enumerate(lines, 1):
        write(page.ax, x, bottom - 1 - 4 * i, line, room, size=9, ha="center")
