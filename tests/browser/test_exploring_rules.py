from playwright.sync_api import expect

SETUP = "import triadlib as tl\nfrom triadlib.games import macao"


def test_a_position_is_built_by_clicks_pasted_and_handed_on(lab):
    lab.run(SETUP, "tl.position_editor()")
    editor = lab.page.locator(".tl-panel").first
    text, alert = editor.get_by_label("Position", exact=True), editor.locator(".tl-refusal")

    def press(name):
        lab.click(editor.get_by_role("button", name=name, exact=True))

    press("Clear the table")
    for card, place in [
        ("croupier-cash", "Ann: blue"),
        ("trader-alcohol", "Ann: red"),
        ("trader-dice", "Ann: blue"),
        ("widow", "Bob: dead"),
        ("casino", "In the centre"),
        ("sailor-jade", "On stack 2"),
    ]:
        press(card)
        press(place)
    lab.click(editor.locator('.tl-wide [data-value$=":trader-dice"]'))
    lab.photograph("editor")
    press("Ann: red")
    built = text.input_value()
    assert '{"blue": ["croupier-cash"], "red": ["trader-alcohol", "trader-dice"]}' in built

    text.fill(built.replace("casino", "kasino"))
    press("Load the text")
    expect(alert).to_contain_text("the nearest is 'casino'")
    assert "kasino" in text.input_value()
    lab.photograph("editor-refused")
    text.fill(built.replace("casino", "bank"))
    press("Load the text")
    expect(alert).to_be_hidden()
    expect(editor.locator(".centre")).to_contain_text("Bank")

    press("Play it")
    table = lab.page.locator(".tl-table")
    lab.click(table.locator('[data-move="recruit croupier-cash"]'))
    expect(table.locator(".tl-log")).to_contain_text("Ann recruits croupier-cash")
    press("Explore its tree")
    expect(lab.page.locator(".tl-explorer .scatterlayer")).to_be_visible()
    expect(table).to_have_count(0)

    lab.darken()
    editor.get_by_label("Players").select_option("4")
    lab.settle()
    press("New deal")
    editor.get_by_text("Inside the stacks").click()
    editor.get_by_text("Names and house rules").click()
    editor.get_by_label("Chains of Traders").select_option("False")
    lab.settle()
    assert "macao.Rules(trader_chains=False)" in text.input_value()
    lab.click(editor.locator('.tl-wide [data-value$=":widow"]').first)  # in any deal, there is one
    press("Ann: dead")
    assert '"dead_widows": 1' in text.input_value()
    lab.photograph("editor-dark")


def test_a_puzzle_refutes_a_wrong_move_and_a_house_rule_changes_its_example(lab):
    lab.run(SETUP, "tl.puzzle(macao.puzzles())", "tl.house_rules()")
    puzzle, rules = lab.page.locator(".tl-panel").first, lab.page.locator(".tl-panel").last
    verdict = puzzle.locator(".tl-verdict")
    puzzle.get_by_label("Puzzle").select_option("7")
    lab.settle()
    for spent, words in [("widow", "Bob wins: Ann 26, Bob 27."), ("singer-dice", "Right")]:
        lab.click(puzzle.locator('[data-try="recruit politician-weapons"]'))
        lab.click(puzzle.locator(f'[data-move="recruit politician-weapons with {spent}"]'))
        expect(verdict).to_contain_text(words)
        expect(verdict.locator("h4")).to_be_in_viewport()
        lab.photograph(f"puzzle-{spent}")
        if spent == "widow":
            lab.click(verdict.get_by_text("Try again"))
    expect(puzzle.locator(".tl-log")).to_contain_text("Bob opens")
    lab.click(puzzle.locator('[data-try="recruit politician-cash"]'))
    lab.click(puzzle.locator('[data-move="recruit politician-cash with widow"]'))
    expect(puzzle.locator(".tl-result")).to_contain_text("Ann wins")
    expect(puzzle).to_contain_text("1 of 10 solved")

    rules.get_by_label("The Croupier").select_option("each")
    expect(rules.locator(".in-force")).to_contain_text("Ann may recruit politician-jade")
    lab.photograph("house-rules", rules)
    lab.darken()
    rules.get_by_label("Red cards to end").fill("3")
    rules.get_by_label("Red cards to end").press("Tab")
    expect(rules).to_contain_text("Rules(croupier='each', red_to_end=3)")
    lab.photograph("house-rules-dark", rules)
    lab.photograph("puzzle-dark", puzzle)
