"""The upload button, clicked in JupyterLab."""

import shapely
from painting import silhouette
from playwright.sync_api import expect

from tangram_lib.files import DATA


def test_each_file_chosen_is_read_solved_and_shown(lab, page):
    lab.run(page, "import tangram_lib as tg\nbutton = tg.upload()\nbutton")
    output = page.locator(".jp-OutputArea")

    def choose(name, content, verdict):
        with page.expect_file_chooser() as chooser:
            output.get_by_role("button", name="Upload a figure").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
        expect(output.get_by_role("status")).to_contain_text(f"{name}: {verdict}")
        return lab.python(
            page, "print(button.puzzle and button.puzzle.name, bool(button.solution))"
        )

    swan = (DATA / "examples" / "swan.jpg").read_bytes()
    assert choose("swan.jpg", swan, "solved; the pieces cover 99.") == "swan True"
    expect(output.get_by_alt_text("the traced outline")).to_be_visible()

    circle, _ = silhouette(shapely.Point(0, 0).buffer(1))
    assert choose("circle.png", circle, "no fit found, the best covers") == "circle False"
    assert choose("<b>swan.jpg", swan[:900], "the picture is broken") == "None False"
    expect(output.locator("img, b")).to_have_count(0)

    assert choose("mine.txt", b"0 0 8 0 8 2 0 2", "impossible") == "mine False"
    assert choose("mine.txt", b"0 0 8 0 4 4", "solved") == "mine True"
