"""Turning an answer in a live notebook back into code, with its helpers and imports."""

import ast
import inspect
import symtable
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pprint import pformat
from types import FunctionType, ModuleType
from typing import Any

from ...errors import BadInput
from ..checker import catalogue
from .saved import SavedAnswer

Names = dict[str, Any]  # a notebook's variables. IPython keeps the cells that were run in `In`.

LONGEST_VALUE = 20_000  # characters. A longer one is saved as the statement that made it.


def capture(name: str, names: Names, exercise_of: Callable[[Any], str | None]) -> SavedAnswer:
    """The code of a name, and of all that it uses but for the answers to other exercises."""
    answer, seen = SavedAnswer(name, {}, {}), {name}

    def define(name: str) -> None:
        code = _definition(name, names)
        for other in sorted(globals_in(code) & names.keys()):
            if other not in seen:
                seen.add(other)
                if number := exercise_of(names[other]):
                    answer.uses[other] = number
                else:
                    define(other)
        answer.definitions[name] = code

    define(name)
    return answer


def is_exact(answer: SavedAnswer) -> bool:
    """Only functions, imports and plain data? Anything else may have changed since it was made."""
    for node in ast.parse("\n".join(answer.definitions.values())).body:
        is_data = isinstance(node, ast.Assign) and not _names(node, ast.Load)
        if not (is_data or isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)):
            return False
    return True


def literal(name: str, value: Any) -> str | None:
    """An assignment, if the value is plain data."""
    with suppress(ValueError, TypeError, SyntaxError, RecursionError):
        if len(text := pformat(value, compact=True, sort_dicts=False)) <= LONGEST_VALUE:
            copy = ast.literal_eval(text)
            if type(copy) is type(value) and copy == value:
                return f"{name} = {text}"
    return None


def globals_in(code: str) -> set[str]:
    """The global names that code reads."""
    tables, found = [symtable.symtable(code, "<answer>", "exec")], set()
    for table in tables:
        tables += table.get_children()
        found |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return found


def borrows(number: str, code: str) -> bool:
    """Does this code ask for that exercise's answer, as in `course.best("1.2")`?"""
    return any(number in _borrowed_in(node) for _, node in _statements([code]))


def _borrowed_in(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Call(ast.Attribute(attr=called) | ast.Name(called), [ast.Constant(n), *_]):
                if called in ("best", "attempt"):
                    yield str(n)


def _definition(name: str, names: Names) -> str:
    value, cells = names[name], names.get("In", [])
    code = (
        _function(name, value)
        or literal(name, value)
        or _module(name, value, cells)
        or _last_statement(name, cells)
        or _import(name, value)
    )
    if not code:
        raise BadInput(f"the code that defines `{name}` cannot be found")
    return code


def _function(name: str, value: Any) -> str | None:
    """A `def` of the learner's, with its comments and decorators."""
    function = inspect.unwrap(value) if callable(value) else None
    is_own = isinstance(function, FunctionType) and function.__module__ == "__main__"
    if is_own and function and function.__qualname__ == name:
        with suppress(OSError):
            code = inspect.getsource(function).rstrip()
            is_decorated_there = code.startswith("@") or function is value
            return code if is_decorated_there and not code[0].isspace() else None
    return None


def _module(name: str, value: Any, cells: list[str]) -> str | None:
    if not isinstance(value, ModuleType):
        return None
    if value.__name__ != name:
        return f"import {value.__name__} as {name}"
    imports = [node for _, node in _statements(cells) if isinstance(node, ast.Import)]
    parts = {a.name for node in imports for a in node.names if a.name.startswith(f"{name}.")}
    return f"import {', '.join(sorted(parts & sys.modules.keys()) or [name])}"


def _last_statement(name: str, cells: list[str]) -> str | None:
    """The latest import, definition or assignment of a name, after any that it builds on."""
    code = ""
    for cell, node in reversed(list(_statements(cells))):
        match node:
            case ast.ImportFrom(module, aliases):
                if same := [alias for alias in aliases if name == (alias.asname or alias.name)]:
                    return f"from {module} import {ast.unparse(same[-1])}{code}"
            case ast.FunctionDef() | ast.ClassDef() if node.name == name:
                first = min(part.lineno for part in [node, *node.decorator_list])
                return "\n".join(cell.split("\n")[first - 1 : node.end_lineno]) + code
            case ast.Assign() | ast.AnnAssign() if name in _names(node, ast.Store):
                if _hands_back(name, node):
                    continue
                line = ast.get_source_segment(cell, node) or ""
                if name not in _names(node, ast.Load) or isinstance(node.value, ast.Lambda):
                    return line + code
                code = f"\n{line}{code}"  # as in `area = cache(area)`
    return None


def _hands_back(name: str, assignment: ast.stmt) -> bool:
    """A line such as `area = course.best("1.2")` only gives the name what it had."""
    if "course.best(" in ast.unparse(assignment) and name in _names(assignment, ast.Load):
        return True
    with suppress(BadInput):  # a mistyped number
        return any(catalogue.find(number).name == name for number in _borrowed_in(assignment))
    return False


def _import(name: str, value: Any) -> str | None:
    """For a name that came by `import *`."""
    module, known_as = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    if module != "__main__" and getattr(sys.modules.get(module), known_as, None) is value:
        return f"from {module} import {known_as}" + f" as {name}" * (name != known_as)
    return None


def _statements(cells: list[str]) -> Iterator[tuple[str, ast.stmt]]:
    for cell in cells:
        with suppress(SyntaxError, ValueError):
            yield from ((cell, node) for node in ast.parse(cell).body)


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
