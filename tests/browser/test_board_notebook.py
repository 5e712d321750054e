"""The board in JupyterLab, where Python reads and sets it."""

from playing import Player, gap
from playwright.sync_api import expect

import tangram_lib as tg

TRIANGLE = "tg.Puzzle([(0, 0), (8, 0), (4, 4)])"

# Holds the kernel until the test makes a file, without making the page wait for it.
OCCUPY = """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({
  code: "import os, time\\nwhile not os.path.exists('go-on'): time.sleep(0.05)"
}) }"""


def test_python_and_the_player_share_one_board(lab, page):
    lab.run(page, f"import tangram_lib as tg\nboard = tg.play({TRIANGLE})\nboard")
    you = Player(page, tg.Puzzle([(0, 0), (8, 0), (4, 4)]))
    lab.python(page, "board.puts = 'put(2,4,4,6).'")
    you.says("1 of 7 pieces placed")
    assert gap(you.vertices(2), you.on_screen([(4, 4), (4, 0), (6, 2)])) < 0.01

    page.evaluate(OCCUPY)
    you.lay(1, you.on_screen([(4, 0), (8, 0), (6, 2)]))
    you.says("2 of 7 pieces placed.")
    page.keyboard.press("r")  # JupyterLab would make the cell raw
    you.says("2 of 7 pieces placed, but")
    you.press("Undo", "Hint")
    you.says("This can still be finished")
    (lab.folder / "go-on").touch()
    python_says(lab, page, "print(board.puts)", "put(1,4,0,0).\nput(2,4,4,6).")
    expect(page.locator(".jp-RawCell")).to_have_count(0)

    you.press("Let the solver go on from here")
    expect(page.locator(".tg-board-debugger")).to_contain_text("Place the large triangle")

    lab.python(page, "board.puzzle = tg.load('cat'); board.placements = tg.solve(board.puzzle)")
    you.says("Solved")
    you.press("Undo", "Undo")
    python_says(lab, page, "print(board.puzzle.area, len(board.placements))", "16.0 2")


def python_says(lab, page, code, expected):
    """Widget messages are throttled, so the last move may arrive just after the question."""
    for _ in range(100):
        if (printed := lab.python(page, code)) == expected:
            break
    assert printed == expected
