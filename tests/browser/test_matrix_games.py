from playwright.sync_api import expect

EDITOR = """
import triadlib as tl
tl.explore(tl.matrices.prisoners_dilemma())
"""
STEPPER = """
game = tl.MatrixGame(
    [[(3, 1), (0, 2), (0, 0)], [(0, 2), (3, 1), (0, 0)], [(1, 1), (1, 1), (9, 0)]],
    strategies=[["$1", "$2", "<i>3</i>"], ["Left", "Centre", "Right"]])
tl.explore(game.eliminate())
"""
PATH = """
small = tl.MatrixGame([[3, 3], [2, 5], [0, 6]], [[3, 2], [2, 6], [3, 1]])
tl.explore(small.find_equilibrium("R2"))
"""


def test_equilibria_and_pictures_follow_the_payoffs_and_elimination_steps(lab):
    lab.run(EDITOR, STEPPER, "game.equilibria()", PATH)
    editor = lab.page.locator(".tl-editor")
    answers, stars = (
        editor.locator(".tl-answers tr:has(td)"),
        editor.locator(".scatterlayer .point"),
    )
    expect(answers).to_have_count(1)
    expect(stars).to_have_count(1)

    reward = editor.get_by_label("Row's payoff at Cooperate, Cooperate")
    reward.fill("6")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.type("11/2\n")
    expect(answers).to_have_count(3)
    expect(answers.last).to_contain_text("2/3 Cooperate + 1/3 Defect")
    expect(editor.locator(".tl-nash")).to_have_count(2)
    expect(stars).to_have_count(3)
    lab.photograph("matrix-editor", editor)

    reward.fill("lots")
    reward.press("Enter")
    expect(editor.get_by_role("alert").first).to_contain_text("'lots' is not a number")
    expect(answers).to_have_count(3)
    lab.click(editor.get_by_text("Undo"))
    expect(answers).to_have_count(1)
    expect(reward).to_have_value("lots")
    reward.press("Escape")
    expect(reward).to_have_value("6")

    lab.click(editor.get_by_label("Add a column"))
    expect(editor.locator(".gtitle")).to_have_text("Column's replies")
    lab.photograph("matrix-editor-envelope", editor)
    editor.get_by_label("Game", exact=True).select_option(label="Rock, paper, scissors")
    expect(answers).to_contain_text(["1/3 Rock + 1/3 Paper + 1/3 Scissors"])
    labels = editor.locator(".annotation-text")
    for picture, count in [("Payoffs", 3), ("Fictitious play", 0), ("Replicator", 3)]:
        lab.click(editor.get_by_role("button", name=picture))
        expect(editor.locator(".gtitle")).to_contain_text(picture)
        expect(labels).to_have_count(count)
        lab.photograph(f"matrix-editor-{picture}", editor)
    expect(labels).to_have_text(["Rock", "Paper", "Scissors"])
    expect(editor.locator(".y2title")).to_have_count(0)  # nothing stays of the picture before

    stepper = lab.page.locator(".tl-stepper:not(.tl-path)")
    verdict = stepper.get_by_role("status")
    expect(verdict).to_have_text("For Column, Right is strictly dominated by Left.")
    lab.click(stepper.get_by_text("Remove →"))
    expect(verdict).to_have_text("For Row, <i>3</i> is strictly dominated by 1/2 ($1) + 1/2 ($2).")
    lab.photograph("elimination", stepper)
    lab.page.keyboard.press("ArrowRight")
    expect(verdict).to_contain_text("In the 2×2 game that is left")
    expect(lab.page.locator(".jp-RenderedHTML .tl-answers")).to_contain_text("1/2 ($1) + 1/2 ($2)")

    path = lab.page.locator(".tl-path")
    lab.click(path.get_by_text("Next →"))
    expect(path.locator(".tl-twice")).to_contain_text("4 C2")
    path.get_by_label("Pivots made").press("End")
    expect(path).to_contain_text("Row plays 1/3 R2 + 2/3 R3")
    expect(path.locator(".held")).to_have_count(5)
    lab.photograph("path", path)
    path.get_by_label("First label").select_option("0")
    expect(path).to_contain_text("Pivot 0 of 2")

    lab.darken()
    stepper.get_by_text("← Back").press("ArrowLeft")
    lab.settle()
    lab.photograph("elimination-dark", stepper)
    lab.photograph("matrix-editor-dark", editor)
