from playwright.sync_api import expect

import tangram_lib as tg
from tangram_lib.dominoes import DominoProblem


def test_the_debugger_shows_pips_and_reasons(offline, tmp_path):
    tg.debug(DominoProblem(2)).save_html(tmp_path / "dominoes.html")
    page = offline(tmp_path / "dominoes.html")
    for _ in range(6):
        page.get_by_role("button", name="Step forward").click()
    expect(page.get_by_text("it has no 1 to match")).to_be_visible()
    page.get_by_role("button", name="Last step").click()
    expect(page.get_by_role("img", name="Figure").locator("circle")).to_have_count(12)
