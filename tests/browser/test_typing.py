"""What is typed while the kernel lags."""

from playwright.sync_api import expect

CELLS = (
    "import triadlib as tl\nfrom triadlib.games import classics\ntl.cove_score_pad()",
    "tl.position_editor()",
    "tl.explore(tl.matrices.prisoners_dilemma())",
    "tl.cove_setup(seed=1)",
    "tl.Match(classics.nim()).save('kept.json')\ntl.table(classics.tic_tac_toe())",
)
KINDS = "jupyterapp.shell.currentWidget.model.toJSON().cells.map((cell) => cell.cell_type)"


def test_nothing_that_is_typed_is_lost_or_taken_for_a_command(lab):
    lab.run(*CELLS)
    pad, editor, matrix, setup, table = lab.panels()
    lab.slow_down()
    keyboard = lab.page.keyboard

    def type_from(field, *texts):
        """Slowly enough that answers arrive in the middle of later entries."""
        field.select_text()
        for text in texts:
            keyboard.type(text, delay=90)
            keyboard.press("Tab")
        lab.settle()

    type_from(pad.get_by_label("Gold of Ann"), "71", "64", "3", "2")
    fields = pad.locator("table input[type=number]").all()[:4]
    assert [field.input_value() for field in fields] == ["71", "64", "3", "2"]
    expect(pad.locator("tr.total td")).to_have_text(["74", "66"])  # a red icon earns 1 here

    editor.get_by_label("Players").select_option("3")
    type_from(editor.get_by_label("Round", exact=True), "12")
    expect(editor.locator(".strip")).to_contain_text("Round 12,")
    editor.get_by_label("Round", exact=True).select_text()
    keyboard.type("3\n14\n")
    expect(editor.locator(".strip")).to_contain_text("Round 14,")

    payoffs, alert = matrix.locator("td input"), matrix.get_by_role("alert")
    type_from(payoffs.first, "5", "5o", "7")
    assert [field.input_value() for field in payoffs.all()[:3]] == ["5", "5o", "7"]
    expect(matrix.locator("[aria-invalid]")).to_have_value("5o")
    expect(alert).to_contain_text("Column's payoff at Cooperate, Cooperate: ")
    lab.photograph("typo")
    type_from(payoffs.nth(1), "50")
    expect(alert).to_be_hidden()
    expect(matrix.locator("[aria-invalid]")).to_have_count(0)

    for control in (setup.get_by_label("Rogue"), table.get_by_label("Move", exact=True)):
        control.focus()
        keyboard.type("mddx")
    lab.settle()
    assert lab.page.evaluate(KINDS) == ["code"] * len(CELLS)

    kept, name = (lab.folder / "kept.json").read_bytes(), table.get_by_label("File name")
    lab.click(table.get_by_role("button", name="Save"))
    keyboard.type("kept.json\n")
    expect(table.get_by_text("Replace it")).to_be_visible()
    name.fill("play.ipynb")
    lab.click(table.get_by_text("Replace it"))
    expect(table.get_by_role("alert")).to_contain_text(
        "play.ipynb exists, and is not a saved match"
    )
    name.fill("new.json")
    keyboard.press("Enter")
    expect(table).to_contain_text("Saved.")
    assert (lab.folder / "kept.json").read_bytes() == kept and (lab.folder / "new.json").exists()
