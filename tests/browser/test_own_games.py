"""The games of `docs/own-game.md`, as the manual prints them, and two small steppers."""

import doctest

from playwright.sync_api import expect

from tests.browser.jupyter import ROOT

EXAMPLES = doctest.DocTestParser().get_examples((ROOT / "docs/own-game.md").read_text("utf-8"))
SETUP = "".join(each.source for each in EXAMPLES if not each.want)


def test_the_manuals_games_are_played_by_clicks(lab):
    lab.run(
        SETUP,
        "tl.table(Hexapawn())",
        "tl.table(tl.Match(Goofspiel(), seed=1), bots={0: lambda state, rng: max(state.moves())})",
        "tl.explore(tl.sweep(lambda cost: tl.matrices.hawk_dove(value=2, cost=cost), 1, 7))",
        "tl.explore(tl.stable_matching({'a': ['X', 'Y'], 'b': ['X']}, {'X': [*'ba'], 'Y': ['a']}))",
        "tl.analysis_board(Hexapawn())",
    )
    pawns, bids, sweep, matching, board = lab.panels()
    squares = pawns.locator(".grid [data-move]:visible")
    lab.slow_down()
    expect(squares).to_have_count(0)
    pawns.get_by_label("pick row 3, column 1").click()
    pawns.get_by_label("pick row 3, column 2").click()
    expect(squares).to_have_attribute("data-move", "(7, 4)")
    lab.click(squares)
    expect(pawns.get_by_role("status")).to_have_text("Red to move")
    expect(squares).to_have_count(0)

    piece = pawns.get_by_label("pick row 1, column 1")
    piece.press("Enter")
    expect(squares).to_have_count(2)
    lab.photograph("hexapawn", pawns)
    lab.page.keyboard.press("Escape")
    expect(squares).to_have_count(0)
    for key in "Enter", "Tab", "Enter":
        lab.page.keyboard.press(key)
    expect(pawns.locator(".tl-log li").first).to_have_text("Red: (0, 4)")

    expect(bids.locator(".tl-log")).to_contain_text("Ann has chosen")
    lab.click(bids.locator('.tl-game [data-move="1"]'))
    expect(bids.locator(".tl-log")).to_contain_text("Bob: 1, while Ann chose 3")
    expect(bids.get_by_role("status")).to_have_text("Bob to move")
    lab.photograph("goofspiel", bids)

    sweep.get_by_role("slider").fill("4")
    expect(sweep.locator("output")).to_have_text("cost = 2")
    expect(sweep.locator(".tl-here")).to_contain_text("3 extreme equilibria")
    lab.photograph("sweep", sweep)
    lab.click(matching.get_by_role("button", name="Finish round"))
    expect(matching.locator(".tl-told")).to_contain_text("X prefers b to a, who is rejected")
    lab.photograph("matching", matching)

    lab.as_laptop()
    lab.darken()
    board.locator(".tl-board").get_by_label("pick row 3, column 3").click()
    lab.click(board.get_by_role("button", name="Save"))  # a click elsewhere puts the piece down
    expect(board.locator(".tl-picked")).to_have_count(0)
    board.locator(".tl-board").get_by_label("pick row 3, column 3").click()
    lab.photograph("hexapawn-board-dark", board)
    lab.click(board.locator(".tl-board .grid [data-move]:visible"))
    expect(board.get_by_role("status").first).to_have_text("Red to move")
