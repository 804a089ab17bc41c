from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pandas as pd
import pytest

import triadlib as tl

HALF = Fraction(1, 2)
PRIOR = {("a", "meet"): HALF, ("a", "avoid"): HALF}
ACTIONS = [["B", "S"]] * 2


def unsure_battle(types, moves):
    together = moves[0] == moves[1]
    pleased = together == (types[1] == "meet")
    return together * {"B": 2, "S": 1}[moves[0]], pleased * {"B": 1, "S": 2}[moves[1]]


def test_osbornes_battle_of_the_sexes_with_an_unknown_partner():
    game = tl.bayesian(PRIOR, ACTIONS, unsure_battle)
    form = tl.normal_form(game)
    assert form.payoffs[0].tolist() == [[2, 1, 1, 0], [0, HALF, HALF, 1]]
    assert [str(each) for each in form.pure_equilibria()] == [
        "B | B if meet, S if avoid pays 1, 3/2"
    ]
    assert [e.strategies[0][0] for e in form.equilibria()] == [1, Fraction(2, 3), Fraction(1, 3)]
    policy = {(0, "a"): "B", (1, "meet"): "B", (1, "avoid"): "S"}
    assert tl.check_equilibrium(game, policy).nash
    assert not tl.check_equilibrium(game, policy | {(1, "avoid"): "B"}).nash
    assert tl.check_game(game, games=20)


@pytest.mark.parametrize("seed", range(6))
def test_the_strategic_form_is_that_of_a_brute_force_with_correlated_types(seed):
    rng, players = Random(seed), 2 + seed % 2
    kinds = [range(rng.randint(1, 2)) for _ in range(players)]
    weights = {types: rng.randint(1, 5) for types in product(*kinds)}
    prior = {types: Fraction(w, sum(weights.values())) for types, w in weights.items()}
    cases = product(prior, product("xy", repeat=players))
    paid = {case: [rng.randint(-5, 5) for _ in range(players)] for case in cases}
    form = tl.normal_form(tl.bayesian(prior, [["x", "y"]] * players, lambda *case: paid[case]))
    plans = product(*(product("xy", repeat=len(own)) for own in kinds))
    for cell, plan in zip(np.ndindex(form.shape), plans, strict=True):
        moves = {t: tuple(own[kind] for own, kind in zip(plan, t, strict=True)) for t in prior}
        for p in range(players):
            assert form.payoffs[p][cell] == sum(prior[t] * paid[t, moves[t]][p] for t in prior)


def test_a_player_sees_their_own_type_and_believes_by_bayes_rule():
    prior = {("h", "h"): 0.45, ("h", "l"): 0.05, ("l", "h"): 0.25, ("l", "l"): 0.25}
    game = tl.bayesian(prior, ACTIONS, lambda types, moves: (0, 0))
    assert [game.describe("h", viewer) for viewer in (0, 1)] == ["h", "(hidden)"]
    assert [game.play("h").describe("l", viewer) for viewer in (0, 1)] == ["(hidden)", "l"]
    rng, state = Random(0), game.play("h", "l")
    guesses = [state.resample(0, rng) for _ in range(1000)]
    assert 70 < guesses.count(state) < 130


def test_the_prior_may_be_a_table_and_types_that_never_occur_are_left_out():
    game = tl.bayesian(PRIOR, ACTIONS, unsure_battle)
    frame = pd.DataFrame({"meet": [0.5, 0], "avoid": [0.5, 0]}, index=["a", "never"])
    for prior in frame, pd.Series(PRIOR), PRIOR | {("a", "never"): 0}:
        assert tl.bayesian(prior, np.array(ACTIONS), lambda *c: np.array(unsure_battle(*c))) == game


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_payoffs_by_name_go_by_name(kind):
    paid = kind({"Bob": np.True_, "Ann": np.where(True, 5, 0)})
    game = tl.bayesian(PRIOR, ACTIONS, lambda types, moves: paid, players=["Ann", "Bob"])
    assert game.play("meet", "B", "B").payoffs() == (5, 1)


def test_a_type_of_none_does_not_see_the_others():
    game = tl.bayesian({(None, 1): HALF, (None, 2): HALF}, ACTIONS, lambda types, moves: (0, 0))
    assert game.play(1).view(0) == game.play(2).view(0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"prior": {("a", "b"): 0.9}}, "In the prior, the odds add up to 9/10"),
        ({"prior": {("a", "b"): 2, ("a", "c"): -1}}, "from 0 to 1"),
        ({"prior": {("a", "b"): "often"}}, "In the prior, 'often'"),
        ({"prior": {"meet": 1}}, "the key 'meet'.*a type for each"),
        ({"prior": [0.5, 0.5]}, "must be a dict"),
        ({"actions": ["B", "S"]}, "a list of moves for each player"),
        ({"actions": [["B", "B"], ["S"]]}, "each once"),
        ({"actions": [[], ["S"]]}, "one or more"),
        ({"actions": [[[1]], ["S"]]}, "text, numbers or tuples"),
        ({"actions": [{"B", "S"}] * 2}, "A set has no order"),
        ({"payoffs": {}}, "must be a function"),
        ({"payoffs": lambda types, moves: 1}, r"payoffs\(\('a', 'meet'\), \('B', 'B'\)\) returned"),
        ({"payoffs": lambda types, moves: {}[1]}, r"\('B', 'B'\)\) raised KeyError"),
        ({"payoffs": lambda types, moves: (0, np.nan)}, "At meet → B → B: .*nan"),
        ({"players": ["Ann"]}, "2 players, but 1 name"),
    ],
)
def test_bad_input_is_refused_with_the_cause(change, words):
    with pytest.raises(tl.GameError, match=words):
        tl.bayesian(**{"prior": PRIOR, "actions": ACTIONS, "payoffs": unsure_battle} | change)


def test_too_large_a_game_is_refused_before_any_payoff_is_asked_for():
    with pytest.raises(tl.TooLarge, match="200,000"):
        tl.bayesian(PRIOR, [range(1000)] * 2, lambda types, moves: 1 / 0)
