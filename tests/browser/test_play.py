import re

from playwright.sync_api import expect

import triadlib as tl
from tests.browser.jupyter import IN_SIGHT
from triadlib.games import classics


def test_a_game_is_played_reviewed_and_a_mistake_tried_again(lab):
    lab.page.set_viewport_size({"width": 1440, "height": 900})
    lab.open("play.ipynb")
    (board,) = lab.panels()
    status, log = board.get_by_role("status"), board.locator(".tl-log")
    table, tree = board.locator(".tl-board"), board.locator(".tl-lines")

    def click(element):
        lab.click(element)
        expect(status).to_contain_text(re.compile("Ann to move|Game over"))
        lab.settle()

    def press(name):
        lab.click(board.get_by_role("button", name=name, exact=True))

    # After Run All, with no scrolling.
    lab.page.wait_for_function(IN_SIGHT, arg=board.element_handle())
    expect(table).to_contain_text("Stand-in deck")
    lab.click(tree.get_by_text("37 outcomes").first)
    expect(table).to_contain_text("Chance reveals a card")
    expect(tree).to_contain_text("matters little")
    lab.page.keyboard.press("Escape")
    click(table.locator("[data-move='take 1']"))
    expect(log).to_contain_text("Bob takes")

    payments_chosen = 0
    while "Game over" not in status.inner_text():
        if (ways := board.locator(".tl-priced:not([data-marks='[]'])")).count():
            way = board.locator(f".tl-priced[data-move='{ways.last.get_attribute('data-move')}']")
            way.hover()
            expect(table.locator(".tl-marked").first).to_be_visible()
            if not payments_chosen:  # the marks outlast a redraw, as when the values are refined
                coach = board.get_by_role("button", name="Coach", exact=True)
                for pressed in ("true", "false"):
                    coach.dispatch_event("click")  # which leaves the pointer where it is
                    expect(coach).to_have_attribute("aria-pressed", pressed)
                    expect(table.locator(".tl-marked").first).to_be_visible()
            click(way)
            payments_chosen += 1
        else:
            click(table.locator("[data-move]").last)
    assert payments_chosen
    expect(board.locator(".tl-result")).to_contain_text("Coins on red cards")

    expect(board.locator(".tl-mark.mistake").first).to_be_visible()
    lab.slow_down()
    press("Next mistake")
    expect(board.locator(".tl-verdict")).to_contain_text("Better was")
    expect(tree).to_contain_text("played")
    lab.photograph("play-mistake")
    better = board.get_by_text("Play the better move").get_attribute("data-value")
    press("Try again")
    expect(board.locator(".tl-curve")).to_have_count(0)
    lab.click(board.locator(f"[data-move='{better}']").first)
    expect(board.locator(".tl-coach")).to_contain_text(re.compile("the best|as good|A little"))
    press("Play on")
    press("◀ Back to the game")
    expect(board.locator(".tl-branches button")).to_have_count(2)
    lab.click(board.locator(".tl-stop").nth(1))
    expect(board).to_contain_text("move 1 of")

    expect(lab.page.locator(".tl-error:visible")).to_have_count(0)
    for resize in (lab.as_projector, lab.as_laptop):
        resize()
        assert board.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    lab.darken()
    lab.photograph("play-dark", board)


def test_an_exported_review_needs_no_kernel(page, tmp_path):
    match = tl.Match(classics.tic_tac_toe())
    match.play(1, 2, 5, 9, 4, 6, 7)
    tl.review(match).save(tmp_path / "game.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "game.html").as_uri())
    page.wait_for_load_state("networkidle")
    page.get_by_text("Next mistake").click()
    expect(page.locator("main")).to_contain_text("Better was “5” (0)")
    page.keyboard.press("ArrowRight")
    expect(page.locator("h2")).to_have_text("Move 3: X")
    page.locator(".tl-stop").last.click()
    expect(page.locator("main")).to_contain_text("X wins")


SLOW_BOT = """
import pathlib, time, triadlib as tl
from triadlib.games import classics

def dreamer(state, rng):
    pathlib.Path("dreaming").touch()
    while True:
        time.sleep(0.01)

tl.table(classics.tic_tac_toe(), bots={1: dreamer})
"""


def test_an_interrupt_stops_a_bot_and_leaves_the_match_whole(lab):
    lab.run(SLOW_BOT)
    table = lab.page.locator(".tl-panel")
    table.locator("[data-move]").first.click()
    expect(table.get_by_role("status")).to_contain_text("is thinking")
    lab.page.wait_for_function(
        "jupyterapp.serviceManager.contents.get('').then(folder => "
        "window.begun = folder.content.some(file => file.name == 'dreaming')) && window.begun",
        polling=200,
    )
    lab.command("notebook:interrupt-kernel")
    expect(table.get_by_role("alert")).to_contain_text("Interrupted")
    lab.click(table.get_by_text("Undo"))
    expect(table.locator("[data-move]")).to_have_count(9)
