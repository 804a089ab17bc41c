from playwright.sync_api import expect

from tests.browser.jupyter import IDLE

CELLS = (
    "import triadlib as tl\nfrom triadlib.games import classics\n"
    "table = tl.table(classics.tic_tac_toe(), bots={1: tl.bots.greedy})\ntable",
    "tl.explore(table)",
)


def test_a_table_and_its_tree_work_in_jupyter_notebook(lab, errors):
    page, server = lab.page, lab.server
    page.goto(f"{server.url}/notebooks/{lab.write(*CELLS)}?token={server.token}")
    page.wait_for_function(IDLE)
    assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    lab.command("notebook:run-all-cells")
    table, tree = page.locator(".tl-table"), page.locator(".tl-explorer")
    expect(tree.locator(".scatterlayer .point").first).to_be_attached()
    expect(page.get_by_text("Run the cell to use it")).to_have_count(0)

    lab.click(table.locator("[data-move='5']"))
    expect(table.locator(".tl-log li")).to_have_count(2)
    expect(tree).to_contain_text("8 positions")
    page.get_by_label("Move", exact=True).press("m")
    lab.click(page.get_by_role("button", name="◀ Undo"))
    expect(table.locator("[data-move]")).to_have_count(9)
    lab.photograph("notebook-7")
    errors[:] = [error for error in errors if "'schema'" not in error]  # an empty notebook has it
