"""Every lesson: what its file holds, and what it does in a fresh kernel."""

import copy
import re

import nbformat
import pytest

from tangram_lib.course import exercises, running

pytestmark = pytest.mark.parametrize("path", running.lessons(), ids=lambda path: path.name[:2])


def exercises_of(path):
    """By the ending of their cells' ids, such as "1-2"."""
    found = exercises.of_lesson(int(path.name[:2]))
    return {number.replace(".", "-"): exercise for number, exercise in found.items()}


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", ())]


def said(cell):
    return cell.outputs[-1].data["text/plain"]


def test_it_has_the_parts_of_a_lesson(path):
    cells = running.read(path).cells
    text = "\n".join(cell.source for cell in cells)
    assert re.match(rf"# {int(path.name[:2])}\. .*\n\n\*\*.*\?\*\*", text), "title and question"
    assert any("image/png" in output.get("data", {}) for output in outputs(cells[:3]))
    assert 30 <= int(re.search(r"In about (\d+) minutes", text)[1]) <= 50
    for part in ("**Predict, then run.**", "## Recap", "## Glossary"):
        assert part in text
    assert re.search(r"course\.(slider|drag)\(|tg\.play\(", text), "something to drag or slide"
    assert len(exercises_of(path)) >= 4 or path.name.startswith("00")
    for cell in cells:
        assert cell.metadata.slideshow.slide_type
        assert cell.cell_type != "code" or len(cell.source.splitlines()) <= 25


def test_each_exercise_has_its_cells_and_current_help(path):
    cells = {cell.id: cell for cell in running.read(path).cells}
    wanted = [f"{kind}-{tag}" for tag in exercises_of(path) for kind in ("answer", "check", "help")]
    assert [id for id in cells if re.match("(answer|check|help)-", id)] == wanted
    for tag, exercise in exercises_of(path).items():
        assert cells[f"help-{tag}"].source == exercise.help(), "run tools/refresh_lessons.py"


def test_the_file_reads_well_with_no_kernel(path):
    text, notebook = path.read_text(encoding="utf-8"), running.read(path)
    nbformat.validate(notebook)
    assert path.stat().st_size < 500_000
    assert "application/vnd.jupyter.widget" not in text
    assert not re.search(r"/(home|tmp|work|Users)/|site-packages| at 0x[0-9a-f]+", text)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "$" not in prose, "formulas are plain text, since the exported pages have no MathJax"
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
        assert path.with_name(target) in running.lessons()


def test_it_runs_unanswered_and_then_with_the_worked_answers(path):
    stored, notebook = running.read(path), running.read(path)
    blank, answered = list(notebook.cells), copy.deepcopy(notebook.cells)
    for cell in answered:
        if exercise := exercises_of(path).get(cell.id.removeprefix("answer-")):
            cell.source = exercise.worked()
        cell.id += "-again"
    notebook.cells = [*blank, nbformat.v4.new_code_cell("%reset -f"), *answered]
    running.run(notebook)

    assert [
        output.text for output in outputs(notebook.cells) if output.get("name") == "stderr"
    ] == []
    for old, first, second in zip(stored.cells, blank, answered, strict=True):
        assert pictures(old) == pictures(first), f"run tools/refresh_lessons.py:\n{old.source}"
        if exercise := exercises_of(path).get(old.id.removeprefix("check-")):
            assert any(text in said(first) for text in ["Your turn", *exercise.mistakes])
            assert "Right." not in said(first)
            assert "Right." in said(second)


def pictures(cell):
    """How many figures and widgets a cell shows. Each widget must have a picture."""
    bundles = [output.get("data", {}) for output in outputs([cell])]
    assert all("image/png" in data for data in bundles if running.WIDGET in data), cell.source
    return sum("image/png" in data for data in bundles)
