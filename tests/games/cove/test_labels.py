"""The few words that stand for a move on an edge or a button."""

from random import Random

import pytest

import triadlib as tl
from tests.games.cove.helpers import (
    MODULES,
    PACKS,
    ROGUES,
    effect,
    line,
    market,
    new_game,
    position,
)
from triadlib.games import cove


def labels(state):
    return [state.label(move) for move in state.moves()]


def test_a_label_names_the_card_and_tells_twins_apart():
    square = {"square": ("baker", "veteran", "veteran", "")}
    assert labels(position(effect("recruit"), board=square)) == [
        *("hire the baker", "hire the veteran (2)", "hire the veteran (3)")
    ]


def test_a_label_says_what_a_staff_space_does_or_whom_it_costs():
    state = position(
        effect("recruit"), ann={"staff": ("", "piper", "", "")}, board={"square": ("baker",) * 4}
    )
    assert labels(state.play("hire 1")) == [
        *("space 1: gain small", "space 2: replace the piper"),
        *("space 3: gold 5", "space 4: gold 3 + draw & seat"),
    ]


def test_a_label_says_what_a_sale_earns():
    state = market(ann={"goods": "large-blue large-red"}, at={"bazaar": "blue blue red"})
    assert labels(state) == [
        *("sell large blue for 16 gold", "sell large red for 6 gold"),
        *("sell all for 22 gold", "done at the bazaar"),
    ]


def test_a_move_that_is_not_legal_keeps_its_text():
    assert cove.new_game(seed=0).label("hire 9") == "hire 9"


@pytest.mark.parametrize("number", range(12))
def test_labels_are_short_and_distinct_and_rest_on_no_secret(number):
    players, packs = 1 + number % 2, (PACKS[number % 7], PACKS[(number + 3) % 7])
    modules = {MODULES[-1 - number], "festival"}
    start, rng = new_game(players, number, ROGUES[number], packs, sorted(modules)), Random(0)
    for state, _ in line(start, number):
        words = labels(state)
        assert len(set(words)) == len(words)
        assert all(len(state.label(move)) <= max(32, len(move)) for move in state.moves())
        if state.to_move != tl.CHANCE:
            assert labels(state.resample(state.to_move, rng)) == words
