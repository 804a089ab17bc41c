"""A widget is alive, or says that it is not."""

from playwright.sync_api import expect

CELLS = (
    "import triadlib as tl\nfrom triadlib.games import macao\n"
    "table = tl.table(tl.Match(macao.new_game(2, seed=7), seed=7))\ntable",
    "tl.explore(table)",
    "tl.position_editor()",
    "table.match",
)
STORED = "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON()).includes('Ann takes')"
RESTART = "jupyterapp.shell.currentWidget.sessionContext.restartKernel()"
NOTE = "Run the cell to use it."


def glows(box):
    return box.locator(".usable").first.evaluate("e => getComputedStyle(e).boxShadow") != "none"


def test_without_its_kernel_a_widget_says_so_and_shows_what_was_last_seen(lab, errors):
    name = lab.run(*CELLS)
    page, table = lab.page, lab.panels()[0]
    expect(page.get_by_text(NOTE)).to_have_count(0)
    assert glows(table) and not glows(page.locator(".jp-OutputArea").last)
    lab.slow_down()
    lab.click(table.locator("[data-move='take 1']"))
    page.wait_for_function(STORED, polling=100)

    lab.slow_down(0)
    page.evaluate(RESTART)
    expect(page.get_by_text(NOTE)).to_have_count(3)
    table.locator("[data-move='take 2']").click()
    assert lab.in_sight(table.get_by_text(NOTE)) and not glows(table)
    lab.photograph("restarted")

    lab.command("docmanager:save")
    lab.reopen(name)
    stills = page.locator(".tl-still")
    expect(stills.get_by_text(NOTE)).to_have_count(3)
    expect(stills.first.locator(".tl-log")).to_contain_text("Ann takes")
    expect(stills.nth(1).locator("svg")).to_be_visible()
    complaints = page.get_by_text("model not found")
    expect(complaints).to_have_count(3)
    expect(complaints.filter(visible=True)).to_have_count(0)
    assert not glows(stills.first)
    lab.photograph("reopened")
    errors[:] = [error for error in errors if "widget model not found" not in error]  # JupyterLab's
