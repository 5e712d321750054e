"""Lists of numbers, as people type them and as spreadsheets, pandas and Python save them.

Nothing is skipped silently but comments, a title and a header. Line breaks mean nothing, unless
the rows are plainly a table.
"""

import re
from typing import NamedTuple

from ..errors import BadInput
from ..geometry.outline import MAX_POINTS
from ..geometry.polygons import Point
from ..puzzle import Solution
from .text import number_at, number_text, to_number

MAX_NUMBERS = 4 * MAX_POINTS

_COMMENT = re.compile(r"(?:#|//|^[ \t]*+%)[^\n]*+|^sep=.$", re.MULTILINE)
_PYTHON = re.compile(
    r"^[ \t]*+[A-Za-z_]\w*+[ \t]*+=(?=[ \t]*+[\[(A-Za-z])|\bdtype=[\w.'\"]++|\bshape=\([\d, ]*+\)"
    r"|\b(?:np\.|numpy\.)?(?:array|float\d\d|int\d\d|Polygon)(?=\()",
    re.MULTILINE,
)
_SPACED_OPERATOR = re.compile(r"(?<! ) *+([*/]) *+|(?<=[\d)]) ++([-+]) ++(?=[\d.(√snm])")
# A word runs to the next separator. Brackets belong to it only as in sqrt(2) or (1+√2)/2.
_WORD = re.compile(
    r"(?:(?<=[tT√])\([^\s(),;]*+\)|\((?:[^\s(),;]|\([\d.]*+\))++\)(?=[*/])"
    r"|(?<=[-*/])\((?:[^\s(),;]|\([\d.]*+\))++\)|[^\s,;|\[\](){}\"'])++"
)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_TWO_COMMAS = re.compile(r"\d,\d++,\d|,\s|,$")
_FIRST_NUMBER = re.compile(r"[-+(]*+(?:\.?\d|√|sqrt|(?:nan|inf|infinity)$)", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    words: list[str]

    def numbers(self) -> list[float]:
        return [number_at(word, self.line) for word in self.words]


def read_outline(text: str) -> list[Point]:
    header, rows = read_rows(text)
    if not rows:
        raise BadInput("there are no numbers; expected x, y pairs, ASP facts, WKT or GeoJSON")
    return pairs(_coordinates(header, rows))


def pairs(rows: list[Row]) -> list[Point]:
    values = [value for row in rows for value in row.numbers()]
    if len(values) % 2:
        odd = [row for row in rows if len(row.words) % 2]
        raise BadInput(
            f"line {odd[0 if len(odd) == 1 else -1].line}: an x has no y "
            f"(there is an odd count of numbers, {len(values)})"
        )
    return list(zip(values[::2], values[1::2], strict=True))


def read_rows(text: str) -> tuple[list[str], list[Row]]:
    """The column names, if any, and the words of each row of numbers."""
    text = _SPACED_OPERATOR.sub(r"\1\2", _PYTHON.sub("", _COMMENT.sub("", text)))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if (
        len(lines) > MAX_NUMBERS
        or len(text.replace(",", " ").replace(";", " ").split(None, 2 * MAX_NUMBERS))
        > 2 * MAX_NUMBERS
    ):
        raise BadInput(f"there are more numbers than the limit of {MAX_POINTS:,} points allows")
    header: list[str] = []
    first = 0
    while first < len(lines) and _is_heading(words := _WORD.findall(lines[first][1])):
        header, first = words or header, first + 1
    body = _with_decimal_points(lines[first:], len(header) > 1)
    rows = [Row(number, _WORD.findall(line)) for number, line in body]
    if sum(len(row.words) for row in rows) > MAX_NUMBERS:
        raise BadInput(f"there are more numbers than the limit of {MAX_POINTS:,} points allows")
    _require_no_empty_cell(body)
    return [name.lower() for name in header], [row for row in rows if row.words]


def _is_heading(words: list[str]) -> bool:
    """A title or a header starts with a word. "O 0" or "x1 2" is a slip, and is reported later."""
    if not words:
        return True
    if _FIRST_NUMBER.match(words[0]) or to_number(words[0]) is not None:
        return False
    numbers = sum(bool(_FIRST_NUMBER.match(word)) for word in words)
    starts_with_word = len(words[0].rstrip(":")) > 2 and words[0].rstrip(":").isalpha()
    if numbers == 0:
        return not any(re.fullmatch(r"[OolI]?[\d.]+|[OolI]", word) for word in words[:1])
    return 2 * numbers < len(words) or (starts_with_word and len(words) == 2)


def _with_decimal_points(lines: list[tuple[int, str]], has_header: bool) -> list[tuple[int, str]]:
    """A comma between digits is a decimal comma if something else already separates x from y."""
    body = "\n".join(line for _, line in lines)
    if not _DECIMAL_COMMA.search(body) or re.search(r"\d\.\d", body):
        return lines
    if re.search(r'"-?\d+,\d+"', body) and all(
        re.search(r'",|,"', x) or '"' not in x for _, x in lines
    ):
        quoted = re.compile(r'"([^"]*)"')
        return [(n, quoted.sub(lambda cell: cell[1].replace(",", "."), line)) for n, line in lines]
    if _TWO_COMMAS.search(body) or re.search(r"[\[(]-?\d+,-?\d+[\])]", body):
        return lines
    rows = [cells for _, line in lines if (cells := re.findall(r"[^\s;|\[\]()]+", line))]
    cells = [cell for row in rows for cell in row]
    if all("," in cell for cell in cells):  # 5,0 3,0 ... are points; 1,41;2,83 is one point
        is_table = len(rows) > 2 and {len(row) for row in rows} == {2}
        is_decimal = is_table and not re.search(r",-", body)
        if is_decimal and not (has_header or re.search(r"[;\t]|,0\d|,\d{3}", body)):
            raise BadInput(
                f"line {lines[0][0]}: {' '.join(rows[0])[:40]!r} could be two points, or one with "
                "decimal commas; put one point on each line, with a semicolon between x and y"
            )
        if not (is_decimal or re.search(r",0\d", body)):
            return lines
    elif re.search(r",-", body):
        return lines
    elif {len(row) for row in rows} not in ({2}, {3}) and not re.search(r"[;\t]|,0\d|,\d{3}", body):
        line, cell = next((n, c) for n, text in lines for c in text.split() if "," in c)
        raise BadInput(
            f"line {line}: {cell[:40]!r} could be a point, or a number with a decimal comma; "
            "write decimals with a point, or separate all numbers with semicolons"
        )
    return [(number, _DECIMAL_COMMA.sub(".", line)) for number, line in lines]


def _require_no_empty_cell(lines: list[tuple[int, str]]) -> None:
    """In a table of pairs, two rows that each lack a cell would shift everything between them."""
    halves = [
        (n, line)
        for n, line in lines
        if re.fullmatch(r" *+(?:[,;\t] *+[^\s,;]++|[^\s,;]++ *+[,;\t]) *+", line)
    ]
    for number, line in halves:
        if (
            len(halves) < len(lines) / 2
            and len(_WORD.findall(line)) == 1
            and not re.search(r"[\[\]()]", line)
        ):
            raise BadInput(f"line {number}: a cell is empty, so the point lacks its x or its y")


def _coordinates(header: list[str], rows: list[Row]) -> list[Row]:
    """The rows with only their x and y: by column name, or else without an index column."""
    if "x" in header and "y" in header and len(header) <= len(rows[0].words) <= len(header) + 1:
        width = len(rows[0].words)
        for row in rows:
            if len(row.words) != width:
                row.numbers()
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
