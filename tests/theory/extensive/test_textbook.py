import inspect
from fractions import Fraction
from itertools import product

import pytest

import triadlib as tl
from triadlib.theory.extensive import textbook


def bayesian(game, choices):
    """The pure weak perfect Bayesian equilibria, each as its moves in the order of `choices`."""
    policies = (dict(zip(choices, moves, strict=True)) for moves in product(*choices.values()))
    return [tuple(p.values()) for p in policies if tl.check_equilibrium(game, p).perfect_bayesian]


@pytest.mark.parametrize("name", textbook.__all__)
def test_each_keeps_the_promises_of_a_state(name):
    tl.check_game(getattr(textbook, name)(), games=10)


@pytest.mark.parametrize("name", textbook.__all__)
def test_a_copy_of_its_lines_runs_as_it_stands(name):
    game, cell = getattr(textbook, name), {"auction": textbook.auction}
    exec(f"from triadlib import CHANCE, TreeGame, node\n{inspect.getsource(game)}", cell)
    assert cell[name]() == game()


def test_the_entrant_enters():
    assert tl.subgame_perfect(textbook.entry_deterrence()) == [
        {(0, ()): {"In": 1}, (1, ("In",)): {"Yield": 1}}
    ]


def test_the_proposer_keeps_all_or_all_but_a_coin_though_any_split_is_nash():
    found = tl.subgame_perfect(textbook.ultimatum(10))
    assert len(found) == 2 and found.outcomes == [(10, 0), (9, 1)]
    nash = tl.subgame_perfect(textbook.ultimatum(3)).beside_nash()
    assert {verdict.payoffs for verdict in nash} == {(3, 0), (2, 1), (1, 2), (0, 3), (0, 0)}


@pytest.mark.parametrize(("rounds", "share"), [(1, 1), (2, 1 - 1 / 2), (3, 1 - 1 / 2 + 1 / 4)])
def test_alternating_offers_give_stahls_split_up_to_a_coin(rounds, share):
    found = tl.subgame_perfect(textbook.alternating_offers(8, rounds=rounds), first=1)
    assert (8 * share, 8 - 8 * share) in found.outcomes
    assert all(abs(ann - 8 * share) <= 1 for ann, _ in found.outcomes)


def test_seltens_horse_has_a_perfect_equilibrium_that_is_not_sequentially_rational():
    down, across = tl.subgame_perfect(textbook.seltens_horse()).beside_nash()
    assert (down.payoffs, down.subgame_perfect, down.perfect_bayesian) == ((3, 3, 2), True, False)
    assert (down.deviation.player, down.deviation.move, down.deviation.gain) == (1, "Down", 3)
    assert across.payoffs == (1, 1, 1) and across.perfect_bayesian
    assert across.beliefs[2, "Down"][("Down",)] <= Fraction(1, 3)


def test_beer_and_quiche_has_both_pooling_equilibria_and_no_separating_one():
    game, meals, replies = textbook.beer_and_quiche(), ("beer", "quiche"), ("duel", "leave")
    choices = {"strong": meals, "weak": meals, "beer": replies, "quiche": replies}
    pooling = [("beer", "beer", "leave", "duel"), ("quiche", "quiche", "duel", "leave")]
    assert bayesian(game, choices) == pooling
    policy = dict(zip(choices, pooling[0], strict=True))
    assert tl.check_equilibrium(game, policy, {"quiche": [0.5, 0.5]}).perfect_bayesian
    assert not tl.check_equilibrium(game, policy, {"quiche": [0.51, 0.49]}).perfect_bayesian


def test_when_most_are_weak_beer_and_quiche_has_only_a_mixed_equilibrium():
    game = textbook.beer_and_quiche(strong=0.2)
    weak, beer = {"beer": 0.25, "quiche": 0.75}, {"duel": 0.5, "leave": 0.5}
    policy = {"strong": "beer", "weak": weak, "beer": beer, "quiche": "duel"}
    assert tl.subgame_perfect(game) == [] and tl.check_equilibrium(game, policy).perfect_bayesian


def test_a_degree_separates_only_if_it_costs_the_less_able_enough():
    acts, wages = ("study", "skip"), ("pay 1", "pay 2", "pay 3")
    choices = {"high": acts, "low": acts, "degree": wages, "no degree": wages}
    assert bayesian(textbook.job_market(), choices) == [
        ("study", "skip", "pay 3", "pay 1"),
        ("skip", "skip", "pay 1", "pay 2"),
        ("skip", "skip", "pay 2", "pay 2"),
    ]
    cheap = bayesian(textbook.job_market(low_cost=1), choices)
    assert {moves[:2] for moves in cheap} == {("study", "study"), ("skip", "skip")}


def test_cournot_firms_make_a_third_each_and_a_leader_half():
    assert tl.subgame_perfect(textbook.cournot()).outcomes == [(16, 16)]
    assert tl.subgame_perfect(textbook.stackelberg()).outcomes == [(18, 9)]
    market = {"quantities": range(13), "demand": 14, "cost": 2}
    assert tl.subgame_perfect(textbook.cournot(**market)).outcomes == [(20, 12), (16, 16), (12, 20)]
    assert (18, 9) in tl.subgame_perfect(textbook.stackelberg(**market)).outcomes


def test_bid_your_value_at_second_price_and_half_of_it_at_first():
    def holds(game, part):
        policy = {(who, f"value {v}"): int(v * part) for who in (0, 1) for v in (0, 2, 4)}
        return tl.check_equilibrium(game, policy).perfect_bayesian

    first, second = textbook.first_price_auction(), textbook.second_price_auction()
    assert holds(second, 1) and not holds(second, 1 / 2)
    assert holds(first, 1 / 2) and not holds(first, 1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: textbook.ultimatum(10**9), "smaller"),
        (lambda: textbook.ultimatum(2.5), "whole number"),
        (lambda: textbook.alternating_offers(rounds=10**9), "smaller"),
        (lambda: textbook.beer_and_quiche(strong=90), "from 0 to 1"),
        (lambda: textbook.cournot(5), "must list"),
        (lambda: textbook.cournot([1, 1]), "different"),
        (lambda: textbook.first_price_auction(range(10**12)), "at most"),
    ],
)
def test_bad_options(make, words):
    with pytest.raises(ValueError, match=words):
        make()
