"""On a small laptop and on a projector, the answer to a click can be seen."""

from playwright.sync_api import expect

CELLS = (
    """
import random
import triadlib as tl
from triadlib.games import macao
ann = {"blue": ["croupier-jade", "sailor-cash", "widow"], "red": ["singer-cash"]}
tl.table(macao.position([ann, {}, {}], centre=["casino"], stacks=[["singer-jade"], [], [], []]))
""",
    """
names = ["Maximiliane-Theodora", "Bartholomew Kuznetsov", "Oluwadamilola", "Anastasiya-Victoria"]
match = tl.Match(macao.new_game(names, seed=1), seed=1)
rng = random.Random(1)
while not match.state.is_over:
    match.play(tl.bots.greedy(match.state, rng))
tl.table(match)
""",
    """
blue = ["croupier-jade", "sailor-cash", "singer-cash", "singer-dice", "widow"]
full = macao.position([{"blue": blue}, {}], centre=["casino"], stacks=[["singer-jade"], [], [], []])
tl.table(full.play("take 1"))
""",
    """
plans = ["Cooperate with everyone", "Defect at once", "Wait and see what happens"]
payoffs = [[(row, -column) for column in (0, 5, 100)] for row in (3, 20, 1)]
sides = ["The Northern Syndicate", "Harbour Authority"]
tl.explore(tl.MatrixGame(payoffs, players=sides, strategies=[plans, plans]))
""",
    "tl.position_editor()",
    "tl.explore(tl.matrices.rock_paper_scissors())",
)
CUT_OFF = """(panel) => [panel, ...panel.querySelectorAll("div, table, input")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.closest(".tl-macao, .tl-plot-box"))
  .map((box) => box.className)"""


def test_answers_appear_in_sight_and_nothing_is_cut_off(lab):
    lab.run(*CELLS)
    table, ended, discard, wordy, editor, matrix = lab.panels()
    for size in (lab.as_laptop, lab.as_projector):
        size()
        for clicked, answer in [
            ("[data-try='recruit croupier-jade']", ".tl-ways"),
            ("[data-try='open casino']", ".tl-remark"),
            ("[data-act=hint]", ".tl-hint"),
            ("[data-value=save]", ".tl-dialog"),
            ("[data-value=load]", ".tl-dialog"),
            ("[data-value=new]", ".tl-dialog"),
        ]:
            lab.scroll_to(table)
            lab.click(table.locator(clicked))
            expect(table.locator(f"{answer} button").first).to_be_visible()
            lab.photograph(f"{size.__name__}-{clicked[-6:-2]}")
            assert lab.in_sight(table.locator(answer))
            lab.page.keyboard.press("Escape")
            expect(table.locator(answer)).to_be_hidden()
        assert lab.in_sight(table.get_by_role("status"))

        lab.scroll_to(discard)
        prompt = discard.locator(".strip")
        unhovered = prompt.screenshot()
        discard.locator("[data-move='discard widow']").hover()
        lab.photograph(f"{size.__name__}-discard")
        assert prompt.screenshot() == unhovered

        lab.click(editor.get_by_role("button", name="casino", exact=True))
        lab.photograph(f"{size.__name__}-editor")
        assert lab.in_sight(editor.locator(".tl-places"))
        lab.click(editor.get_by_text("Cancel"))

        for name, panel in {"result": ended, "matrix": matrix}.items():
            lab.scroll_to(panel.locator("table").first)
            lab.photograph(f"{size.__name__}-{name}")
            assert panel.evaluate(CUT_OFF) == []
        lab.scroll_to(wordy)
        assert lab.in_sight(wordy.locator(".tl-payoffs td").last)


def test_widgets_share_a_users_row_and_work_in_a_tab_that_was_hidden(lab):
    lab.run(
        "import ipywidgets\nimport triadlib as tl",
        "game = tl.TreeGame({'left': [1, 2], 'right': 3})",
        "ipywidgets.HBox([tl.explore(game), tl.explore(tl.minimax(game, trace=True))])",
        "ipywidgets.Tab([ipywidgets.HTML('first'), tl.explore(game, depth=1)])",
    )
    tree, stepper, hidden = lab.panels()
    assert tree.bounding_box()["width"] == stepper.bounding_box()["width"] > 500
    expect(tree.locator(".point").first).to_be_visible()
    lab.as_laptop()
    assert lab.page.locator(".widget-hbox").evaluate("row => row.scrollWidth == row.clientWidth")
    lab.page.locator(".widget-tab [role=tab]").last.click()
    hidden.locator(".point").last.click(force=True)
    expect(hidden.get_by_label("The way here")).to_have_text("Startright")
