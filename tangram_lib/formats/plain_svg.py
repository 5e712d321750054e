"""Cutting an untrusted SVG down to its shapes, before the SVG library sees it.

What is left names no file, address or entity, and is small enough to be read quickly.
"""

import re
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, tostring
from xml.parsers import expat

from ..errors import BadInput
from ..geometry.outline import MAX_POINTS

MAX_ELEMENTS = 20_000  # in the file
MAX_DRAWN = 1_000  # shapes and groups, counting each copy that <use> makes
MAX_DEPTH = 50
MAX_VALUE = 1_000  # characters in a setting or a style rule; no longer one is about shape or colour
MAX_RULES = 200

GROUPS = {"svg", "g", "a", "switch", "use"}
SHAPES = {"path", "polygon", "polyline", "rect", "line", "circle", "ellipse"}

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
NOT_POINTS = re.compile(r"[^\s,]")
NOT_PATH = re.compile(r"[^\s,MLHVCSQTAZmlhvcsqtaz]")


def plain_svg(content: bytes) -> bytes:
    """The same drawing as groups and shapes only, with each <use> replaced by what it shows."""
    root = _parsed(content)
    if root.tag != "svg":
        raise BadInput(f"this is not an SVG picture: it starts with <{root.tag:.40}>")
    page = Element("svg", _settings(root))
    SubElement(page, "style").text = _style_sheet(root)
    copier = _Copier(root)
    for child in root:
        copier.copy(child, page, depth=1, inherited=0)
    return bytes(tostring(page))


def _parsed(content: bytes) -> Element:
    """The XML tree, with no namespace prefixes on tags, and with each element's line."""
    parser, tree = expat.ParserCreate(), TreeBuilder()
    room = iter(range(MAX_ELEMENTS))

    def start(tag: str, settings: dict[str, str]) -> None:
        if next(room, None) is None:
            raise BadInput(f"the SVG has more than the limit of {MAX_ELEMENTS:,} elements")
        tree.start(tag.removeprefix("svg:"), settings | {"line": str(parser.CurrentLineNumber)})

    def refuse(*_: object) -> None:
        line = parser.CurrentLineNumber
        raise BadInput(f"line {line}: XML entities and defaults are not read; save as plain SVG")

    parser.StartElementHandler, parser.EndElementHandler = start, tree.end
    parser.CharacterDataHandler, parser.buffer_text = tree.data, True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(_as_text(content), True)
    except expat.ExpatError as error:
        raise BadInput(f"the SVG is broken: {error}") from None
    return tree.close()


def _as_text(content: bytes) -> str:
    """Editors re-encode a file without changing what it declares, so go by the bytes."""
    if b"\0" in content[:4]:
        big_endian = content.startswith((b"\xfe\xff", b"\0"))
        text = content.decode("utf-16-be" if big_endian else "utf-16-le", "replace")
    else:
        text = content.decode("utf-8", "replace")
    return text.lstrip("\ufeff \t\r\n")


def _settings(element: Element) -> dict[str, str]:
    return {
        name: value
        for name, value in element.items()
        if name.isascii() and ":" not in name and name not in ("href", "xmlns", "clip-path")
        if len(value) <= MAX_VALUE or _is_needed(element, name)
    }


def _is_needed(element: Element, name: str) -> bool:
    if name in ("transform", "style") and len(element.attrib[name]) > 5 * MAX_VALUE:
        raise BadInput(
            f"{_place(element)} has a {name} over the limit of {5 * MAX_VALUE:,} letters"
        )
    return name in ("d", "points", "transform", "style")


def _style_sheet(root: Element) -> str:
    text = "".join(style.text or "" for style in root.iter("style"))
    rules = [rule for rule in text.split("}", MAX_RULES)[:-1] if len(rule) <= MAX_VALUE]
    return "".join(rule + "}" for rule in rules if "{" in rule)


def _place(element: Element) -> str:
    return f"line {element.get('line')}: the <{element.tag}>"


class _Copier:
    """Copies what is drawn, and keeps count."""

    def __init__(self, root: Element) -> None:
        self.by_id = {f"#{e.get('id')}": e for e in root.iter() if e.get("id")}
        self.drawn = self.numbers = 0

    def copy(self, element: Element, parent: Element, depth: int, inherited: int) -> None:
        """`inherited` counts the numbers in the transforms above, which each shape must apply."""
        if element.tag not in GROUPS | SHAPES and (element.tag, parent.tag) != ("symbol", "use"):
            return
        settings = _settings(element)
        inherited += len(NUMBER.findall(settings.get("transform", "")))
        self._count(element, depth, inherited)
        twin = SubElement(parent, "svg" if _is_viewport(element) else element.tag, settings)
        for child in self._children(element):
            self.copy(child, twin, depth + 1, inherited)
        if twin.tag in ("a", "switch", "symbol"):
            twin.tag = "g"

    def _children(self, element: Element) -> list[Element]:
        if element.tag != "use":
            return [] if element.tag in SHAPES else list(element)
        links = [value for name, value in element.items() if name.split(":")[-1] == "href"]
        if not links or links[0] not in self.by_id:
            raise BadInput(f"{_place(element)} names no part of this file, and no other is read")
        return [self.by_id[links[0]]]

    def _count(self, element: Element, depth: int, inherited: int) -> None:
        self.drawn += 1
        if depth > MAX_DEPTH:
            raise BadInput(f"{_place(element)} is nested deeper than the limit of {MAX_DEPTH}")
        if self.drawn > MAX_DRAWN:
            raise BadInput(f"the SVG draws more than the limit of {MAX_DRAWN:,} shapes and groups")
        self.numbers += inherited + _numbers_in(element)
        if self.numbers > 2 * MAX_POINTS:
            raise BadInput(f"the SVG has more than the limit of {MAX_POINTS:,} points")


def _is_viewport(element: Element) -> bool:
    return element.tag == "symbol" and "viewBox" in element.attrib


def _numbers_in(shape: Element) -> int:
    """How many numbers outline the shape. The library would skip a faulty one in silence."""
    is_path = shape.tag == "path"
    text = shape.get("d" if is_path else "points", "")
    if len(text) > 50 * MAX_POINTS:
        return len(text)
    rest, count = NUMBER.subn(" ", text)
    if stray := (NOT_PATH if is_path else NOT_POINTS).search(rest):
        raise BadInput(f"{_place(shape)} has {stray[0]!r} among its numbers")
    if count % 2 and not is_path:
        raise BadInput(f"{_place(shape)} has an odd count of numbers, {count}")
    return max(count, len(rest.strip()) // 8)
