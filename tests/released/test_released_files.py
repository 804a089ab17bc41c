"""Files as releases saved them. Never rewrite one: every later release must open it."""

import json
import shutil
from pathlib import Path

import pytest

import triadlib as tl
from triadlib.games import macao

HERE = Path(__file__).parent
ENDINGS = {  # the number of moves, and the payoffs
    "cove": (220, "1 0"),
    "tree": (3, "1 0"),
    "repeated": (12, "471/100 471/100"),
    "repeated-in-brief": (24, "11 16"),
    "centipede": (1, "2 0"),
    "connect_four": (30, "-1 1"),
    "kuhn_poker": (4, "-1 1"),
    "leduc_poker": (7, "1 -1"),
    "nim": (2, "-1 1"),
    "pig": (10, "1 -1"),
    "random_tree": (3, "10 -10"),
    "tic_tac_toe": (9, "1 -1"),
}


@pytest.mark.parametrize("game", ENDINGS)
def test_a_saved_match_opens_and_ends_as_it_did(game):
    match = tl.Match.load(HERE / f"match-1-{game}.json")
    assert (len(match.history), " ".join(map(str, match.state.payoffs()))) == ENDINGS[game]


@pytest.mark.parametrize("name", ["deck.csv", "deck.xlsx"])
def test_a_saved_deck_opens(name):
    deck = macao.load_deck(HERE / name)
    assert len(deck) == 51 and deck["trader-cash"].effect == ("cash", "jade")


@pytest.mark.parametrize("name", ["chicken.nfg", "chicken.csv", "chicken.xlsx"])
def test_a_saved_matrix_opens(name):
    game, chicken = tl.read_game(HERE / name), tl.matrices.chicken()
    assert game.strategies == chicken.strategies
    assert [table.tolist() for table in game.payoffs] == [t.tolist() for t in chicken.payoffs]


def test_a_checkpoint_of_macao_resumes(tmp_path):
    """It holds moves by their place in moves(), so the deals and that order must stay too."""
    path = Path(shutil.copy(HERE / "checkpoint-1-macao.jsonl", tmp_path))
    saved = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
    bots = {"greedy": tl.bots.greedy, "random": tl.bots.random}
    results = tl.tournament(macao.new_game, bots, games=6, workers=1, checkpoint=path)
    assert (len(saved), len(results.games), len(path.read_bytes().splitlines())) == (4, 6, 7)
    for game in saved:
        end = results.match(game["number"]).state
        assert end.is_over and list(end.payoffs()) == game["payoffs"]


def test_a_saved_tree_opens():
    assert tl.read_game(HERE / "entry.efg").play("In", "Yield").payoffs() == (1, 1)
