"""Lists of numbers. Line breaks mean nothing, unless the rows are plainly a table."""

import re

from ..errors import BadInput
from ..geometry.polygons import Point
from ..puzzle import Solution
from .rows import Row, read_rows, words_in
from .text import line_at, number_text


def read_outline(text: str) -> list[Point]:
    header, rows = read_rows(text)
    if not rows:
        raise BadInput("there are no numbers; expected x, y pairs, ASP facts, WKT or GeoJSON")
    points = pairs(_coordinates(header, rows))
    _require_lists_of_two(text)
    return points


def pairs(rows: list[Row]) -> list[Point]:
    values = [value for row in rows for value in row.numbers()]
    if len(values) % 2:
        odd = [row for row in rows if len(row.words) % 2]
        raise BadInput(
            f"line {odd[0 if len(odd) == 1 else -1].line}: an x has no y "
            f"(there is an odd count of numbers, {len(values)})"
        )
    return list(zip(values[::2], values[1::2], strict=True))


def _require_lists_of_two(text: str) -> None:
    """[[x, y], ...] is a list of points, but [[x, x, ...], [y, y, ...]] would be misread."""
    if re.search(r"\[\s*+\[", text) and re.search(r"\]\s*+,?\s*+\[", text):
        for inner in re.finditer(r"\[[^\[\]]*+\]", text):
            if (count := len(words_in(inner[0]))) != 2:
                line = line_at(text, inner.start())
                raise BadInput(f"line {line}: an inner list has {count} numbers, but a point has 2")


def _coordinates(header: list[str], rows: list[Row]) -> list[Row]:
    """The rows with only their x and y: by column name, or else without an index column."""
    if "x" in header and "y" in header and len(header) <= len(rows[0].words) <= len(header) + 1:
        width = len(rows[0].words)
        for row in rows:
            if len(row.words) != width:
                raise BadInput(
                    f"line {row.line}: expected {width} cells, but found {len(row.words)}"
                )
        x, y = (header.index(name) - len(header) for name in "xy")
        return [Row(row.line, [row.words[x], row.words[y]]) for row in rows]
    if rows[0].words == ["0", "1"] and _is_indexed(rows[1:]):  # pandas names columns 0 and 1
        rows = rows[1:]
    return [Row(row.line, row.words[1:]) for row in rows] if _is_indexed(rows) else rows


def _is_indexed(rows: list[Row]) -> bool:
    if len(rows) < 3 or any(len(row.words) != 3 for row in rows):
        return False
    firsts = [row.words[0].rstrip(".:") for row in rows]
    return any(firsts == [str(start + i) for i in range(len(rows))] for start in (0, 1))


def write_tans(solution: Solution) -> str:
    """One piece a line, as x y x y ..."""
    size = solution.puzzle.unit
    return "\n".join(
        " ".join(number_text(value, size) for point in placement.points for value in point)
        for placement in solution.placements
    )
