import re

from playwright.sync_api import expect


def test_the_poker_notebook_steps_through_regrets_and_plays_the_policy(lab):
    lab.open("poker.ipynb")
    regrets = lab.page.locator(".tl-regrets")
    counter, call = regrets.locator("output"), regrets.locator("tbody tr", has_text="call")
    expect(counter).to_have_text("Iteration 1 of 1,000")
    lab.click(regrets.get_by_role("button", name="Next"))
    lab.page.keyboard.press("ArrowRight")
    expect(counter).to_have_text("Iteration 3 of 1,000")
    lab.photograph("regrets", regrets)
    regrets.get_by_label("Iteration", exact=True).press("End")
    expect(call.locator("td").last).to_contain_text("0.33")
    regrets.get_by_label("Information set").select_option(label="Bob: K bet")
    expect(call.locator("td").last).to_have_text("1")
    regrets.get_by_role("button", name="Play").click()
    expect(counter).to_have_text(re.compile(r"Iteration ([3-9]|\d\d+) of"))
    lab.click(regrets.get_by_role("button", name="First"))
    expect(regrets.get_by_role("button", name="Play")).to_be_visible()

    table = lab.page.locator(".tl-table").first
    lab.click(table.locator("[data-move=bet]").first)
    expect(table.locator(".tl-log")).to_contain_text("Bob: ")
    expect(lab.page.locator(".tl-error:not(:empty)")).to_have_count(0)

    plot = lab.page.locator(".js-plotly-plot")
    plot.scroll_into_view_if_needed()
    expect(plot.locator(".legendtext")).to_have_text(["CFR", "CFR+", "DCFR"])
    lab.photograph("convergence", plot)
    lab.darken()
    regrets.get_by_label("Information set").select_option(label="Bob: Q bet")
    lab.page.set_viewport_size({"width": 1030, "height": 900})
    lab.click(regrets.locator("summary"))
    lab.photograph("regrets-dark", regrets)
    lab.photograph("convergence-dark", plot)


def test_an_openspiel_game_is_played_on_the_table_and_explored(lab):
    lab.run(
        "import triadlib as tl\nfrom triadlib.interop import from_openspiel\n"
        "game = from_openspiel('matrix_rps', players=('Ann', 'Bob'))",
        "tl.table(game, bots={0: tl.bots.mcts(20)})",
        "tl.explore(from_openspiel('kuhn_poker'))",
    )
    table = lab.page.locator(".tl-table")
    expect(table.locator(".tl-log")).to_contain_text("(hidden)")
    lab.click(table.locator("[data-move=Paper]"))
    expect(table.locator(".tl-log")).to_contain_text("Paper, while Ann chose")
    expect(lab.page.locator(".tl-panel", has_text="Deal:2").first).to_be_visible()
    expect(lab.page.locator(".tl-error:not(:empty)")).to_have_count(0)
    lab.photograph("openspiel")
