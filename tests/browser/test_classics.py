import inspect

from playwright.sync_api import expect

from tests.core.contract.test_check_game import Sticks
from tests.games.classics.trees import beer_and_quiche

SETUP = f"""
from dataclasses import dataclass
import triadlib as tl
from triadlib.games import classics

{inspect.getsource(Sticks)}
{inspect.getsource(beer_and_quiche)}
"""
KUHN = 'classics.kuhn_poker().play("K", "J")'
LEDUC = 'classics.leduc_poker().play("Ks", "Jh", "bet", "call", "Js")'
GAMES = {  # a start, the moves to click, and words of the last picture
    "tic_tac_toe": ("classics.tic_tac_toe()", [5, 1, 3, 2, 7], "X wins"),
    "connect_four": ("classics.connect_four()", [4, 4, 3, 3, 5, 5, 6], "Blue wins"),
    "nim": ("classics.nim(2, 3)", ["take 2 from 2", "take 2 from 1", "take 1 from 2"], "Ann wins"),
    "centipede": ("classics.centipede(6)", ["pass", "pass", "take"], "Ann gets 4, Bob gets 2"),
    "kuhn_poker": (KUHN, ["check", "bet", "call"], "Ann wins 2 chips"),
    "leduc_poker": (LEDUC, ["call", "raise", "call"], "Bob wins 7 chips"),
    "random_tree": ("classics.random_tree(3, 3, 0)", [1, 1, 2], "Max gets 8"),
    "tree": ('beer_and_quiche().play("weak")', ["beer", "leave"], "Sender gets 2"),
    "sticks": ("Sticks()", [3, 1, 3], "left=0"),
}


def test_every_classic_and_a_game_of_ones_own_is_played_to_its_end_by_clicks(lab):
    starts = [start for start, _, _ in GAMES.values()] + ["classics.pig(8)"]
    lab.run(SETUP, *(f"tl.table(tl.Match({start}, seed=1))" for start in starts))
    tables = lab.page.locator(".tl-panel")
    expect(tables).to_have_count(len(starts))
    for number, (name, (_, moves, ending)) in enumerate(GAMES.items()):
        table = tables.nth(number)
        clickable = table if name == "sticks" else table.locator(".tl-game")
        for left, move in zip(reversed(range(len(moves))), moves, strict=True):
            if not left:
                lab.photograph(name, table)
            lab.click(clickable.locator(f'[data-move="{move}"]').first)
        expect(table.get_by_role("status")).to_have_text("Game over")
        expect(table.locator(".tl-board")).to_contain_text(ending)
    lab.darken()
    pig = tables.last
    for _ in range(40):
        if pig.locator('[data-move="roll"]').count():
            lab.click(pig.locator('.tl-game [data-move="roll"]'))
    expect(pig.locator(".tl-game")).to_contain_text("wins")
    for number, name in enumerate([*GAMES, "pig"]):
        lab.photograph(f"{name}-dark", tables.nth(number))


def test_the_poker_table_keeps_the_other_card_off_the_page(lab):
    bots = "{1: lambda state, rng: 'fold'}"
    lab.run(SETUP, f"tl.table(tl.Match({LEDUC}), bots={bots})", f"{LEDUC}")
    table = lab.page.locator(".tl-panel")
    lab.click(table.locator('.tl-game [data-move="raise"]'))
    expect(table.locator(".tl-game")).to_contain_text("Ann wins 3 chips")
    assert "K♠" in table.inner_html()
    assert "J♥" not in table.inner_html()
    expect(lab.page.locator(".tl-game").last).to_contain_text("J♥")
    lab.photograph("fold")
