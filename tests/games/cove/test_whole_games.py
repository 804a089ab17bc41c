"""Random games under every rogue and every pair of modules, and the bots.

`check_game` takes seconds for one game of this length. So every set-up is played with a spot
check, and a few in full. THOROUGH=1 checks them all in full, in about a quarter of an hour.
"""

import os
import re
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

import triadlib as tl
from tests.games.cove.helpers import (
    MODULES,
    PACKS,
    ROGUES,
    careful,
    end_of,
    figures,
    line,
    new_game,
)
from triadlib.core.contract.inspection import Inspector
from triadlib.games import cove

SEATS = (1, 2, 3, 4)


def set_ups(players):
    modules = [name for name in MODULES if players == 1 or name != "challenges"]
    pairs = [pair for pair in combinations(modules, 2) if pair != tuple(MODULES[:2])]
    packs = list(combinations(PACKS, 2))
    return [(ROGUES[n % 12], packs[(n + players) % 21], pair) for n, pair in enumerate(pairs)]


def townsfolk(state):
    staff = [card for merchant in state.merchants for card in merchant.staff]
    piles = state._unseen_cards + state._under_deck + state._discards + state._unplaced_cards
    return sorted(filter(None, [*piles, *state.square, *staff]))


def goods(state):
    return Counter(good for merchant in state.merchants for good in merchant.goods)


def check_goods(before, move, after):
    """Whatever comes to a stall or leaves it is accounted for in the log."""
    log = before.describe(move)
    leaving = " ".join(s for s in re.split("[.;]", log) if " sells " in s or " gives up " in s)
    for good in goods(before).keys() | goods(after).keys():
        name = good.replace("-", " ")
        change = log.count(f"gains a {name} good") - leaving.count(name)
        assert goods(after)[good] - goods(before)[good] == change, log
    assert goods(after)["contraband"] <= 8
    for merchant in after.merchants:
        most = {"small": 4, "large": 3, "contr": 8}
        assert all(n <= most[good[:5]] for good, n in Counter(merchant.goods).items())


@pytest.mark.parametrize("players", SEATS)
def test_random_games_lose_nothing_and_end(players):
    assert {rogue for rogue, _, _ in set_ups(players)} == set(ROGUES)
    for seed, set_up in enumerate(set_ups(players)):
        start = new_game(players, seed, *set_up)
        played = list(line(start, seed))
        boxed = figures(start), townsfolk(start)
        for (state, move), (after, _) in pairwise(played):
            if after._figures != state._figures:
                assert figures(after) == boxed[0]
                assert all(len(after.at(boat.name)) <= boat.seats for boat in after.boats)
            if after.merchants != state.merchants or after.square != state.square:
                assert townsfolk(after) == boxed[1]
                if [m.goods for m in after.merchants] != [m.goods for m in state.merchants]:
                    check_goods(state, move, after)
        end = played[-1][0]
        assert (end.round, end.at("hand"), end._unplaced_cards) == (3, (), ())
        assert sum(end.payoffs()) == 1 or players == 1
        Inspector(Random(seed)).inspect(Random(seed).choice(played)[0])


def full_checks():
    if os.environ.get("THOROUGH"):
        return [(players, *set_up) for players in SEATS for set_up in set_ups(players)]
    everything = [name for name in MODULES if name not in ("new-corruption-swap", "challenges")]
    return [
        (1, "doppelgangers", ("underworld", "sailors"), [*everything, "challenges"]),
        (2, "raiders", ("underworld", "officials"), everything),
        (3, "mind-controllers", ("artisans", "legends"), ["new-corruption-swap", "new-boats"]),
        (4, "assassins", ("locals", "mercenaries"), []),
    ]


@pytest.mark.parametrize(("players", "rogue", "packs", "modules"), full_checks())
def test_check_game(players, rogue, packs, modules):
    report = tl.check_game(new_game(players, players, rogue, packs, modules), games=1)
    assert report.states > 100


def test_greedy_clearly_beats_random():
    leads = []
    for seed in range(6):
        seat = seed % 2

        def either(state, rng, seat=seat):
            return (tl.bots.greedy if state.to_move == seat else tl.bots.random)(state, rng)

        scores = end_of(cove.new_game(2, seed, ROGUES[seed]), seed, either).scores()
        leads.append(scores[seat] - scores[1 - seat])
    assert min(leads) > 30


def test_days_end_by_docking_and_no_action_is_always_or_never_the_best():
    legal, best, days = Counter(), Counter(), set()
    for seed in range(12):
        start = cove.new_game(1 + seed % 4, seed, packs=Random(seed).sample(PACKS, 2))
        for state, move in line(start, seed, careful):
            if move and state._menu.task == "take an action":
                legal.update({each.split(" with ")[0] for each in state.moves()})
                best[move.split(" with ")[0]] += 1
            if sum(boat.place not in ("sea", "unloaded") for boat in state.boats) == 4:
                days.add((seed, state.round))
    assert len(days) >= 0.9 * 36
    assert len(legal) == 6
    assert all(0.03 < best[action] / legal[action] < 0.7 for action in legal), (best, legal)


def test_the_searches_work_on_it_unchanged():
    state = cove.new_game(3, 7, "pirates", ("underworld", "locals"), ("leaders", "festival"))
    result = tl.mcts(state, 150, trace=True)
    assert result.move in state.moves()
    assert sum(result.value) == pytest.approx(1)
    assert tl.game_tree(state, depth=1).number_of_nodes() == 1 + len(state.moves())


def test_mcts_trusts_the_estimate_to_the_very_end():
    choices = [s for s, move in line(cove.new_game(2, 7)) if move and s.to_move != tl.CHANCE]
    late = choices[-8]
    assert tl.mcts(late, 20) == tl.mcts(late, 20, rollout=0)
    assert tl.mcts(late, 20).nodes < tl.mcts(late, 20, rollout=100).nodes
