import pickle
from collections import Counter
from itertools import islice
from random import Random

import pytest

import triadlib as tl
from tests.games.macao.helpers import random_game
from tests.payments import brute_force
from triadlib.games import macao
from triadlib.payments import Discount, Source, Substitution


def cards_in(state):
    cards = [*state._position.unseen, *state.centre]
    for group in (*state.stacks, *(step.cards for step in state._position.pending)):
        cards += [card for card in group if card != "?"]
    for blue, red, dead, reserved, opened in state.triads:
        cards += blue + red + reserved + opened + ("widow",) * dead
    return sorted(cards)


@pytest.mark.parametrize("first", [0, 1000])
def test_in_a_thousand_games_cards_are_conserved_limits_hold_and_the_game_ends(first):
    for seed in range(first, first + 1000):
        states = list(islice(random_game(seed), 5000))
        start, end = cards_in(states[0]), states[-1]
        assert end.is_over and sum(end.payoffs()) == 1 and end.round <= 61
        for state in states[seed % 4 :: 4]:
            assert cards_in(state) == start, seed
            assert sum(stack.count("?") for stack in state.stacks) == len(state._position.unseen)
            for triad in () if state._position.pending else state.triads:
                bartenders = sum(card.startswith("bartender") for card in triad.red)
                assert len(triad.blue) + triad.dead_widows <= 5 + bartenders, seed


def test_odds_and_estimates_sum_to_one_and_moves_are_distinct():
    for seed in range(60):
        for state in random_game(seed):
            moves = state.moves()
            assert len(set(moves)) == len(moves) and bool(moves) != state.is_over
            assert sum(state.estimate()) == pytest.approx(1) and min(state.estimate()) >= 0
            if state.to_move == tl.CHANCE:
                assert list(state.odds()) == moves and sum(state.odds().values()) == 1


def plain_ways(state, card):
    """Straight from M10, M13, M14 and M18 to M28, with none of the game's code."""
    deck, triad, rules = state.deck, state.triads[state.to_move], state.rules
    others = (Counter(triad.blue) - Counter([card])).elements()
    parts = [Source(name, [deck[name].produces], spent=True) for name in others]
    for red in (deck[name] for name in triad.red):
        parts.append(Source(red.id, [red.produces, *(red.effect if red.role == "Sailor" else ())]))
        if red.role == "Trader":
            parts.append(Substitution(red.id, *red.effect, both_ways=True))
        if red.role == "Croupier" and deck[card].role != "Business":
            parts.append(Discount(red.id, keep=1, each=rules.croupier == "each"))
    return brute_force.ways(deck[card].price, parts, rules.trader_chains, rules.wasteful_payments)


def test_the_quick_moves_and_the_bills_agree_with_a_brute_force():
    payable = 0
    for seed in range(96):
        for state in [state for state in random_game(seed) if not state._position.pending][:-1][
            ::6
        ]:
            for action, bill in state.bills().items():
                expected = plain_ways(state, action.split()[1])
                moves = [m.split() for m in state.moves() if m.split()[:2] == action.split()]
                assert sorted(tuple(move[3:]) for move in moves) == expected
                assert sorted(way.spent for way in bill.ways()) == expected
                payable += bool(expected)
    assert payable > 1000


def test_so_they_do_in_crowded_hands_with_several_croupiers_and_traders():
    deck, sizes = macao.new_game().deck, Counter()
    characters = [card.id for card in deck if card.role not in ("Business", "Bartender")]
    bartenders = [card.id for card in deck if card.role == "Bartender"]
    helpers = [card.id for card in deck if card.role in ("Croupier", "Trader")]
    for seed in range(60):
        rng = Random(seed)
        red = rng.sample(helpers, rng.randint(0, 4))
        blue = rng.sample([card for card in characters if card not in red], rng.randint(6, 9))
        rules = macao.Rules(croupier=rng.choice(["one", "each"]), trader_chains=bool(seed % 2))
        ann = {"blue": blue, "red": red + bartenders[: len(blue) - 5]}
        state = macao.position([ann, {}], centre=["casino", "harbour"], rules=rules)
        for card in ("casino", "harbour", *blue[:2]):
            moves = [move.split() for move in state.moves() if move.split()[1:2] == [card]]
            assert sorted(tuple(move[3:]) for move in moves) == plain_ways(state, card), seed
            sizes[len(blue)] += len(moves) > 1
    assert min(sizes.values()) > 5  # on both sides of the size at which the method changes


def test_states_pickle_and_positions_go_to_a_dict_and_back():
    for seed in range(24):
        for state in list(random_game(seed))[::5]:
            copy = pickle.loads(pickle.dumps(state))
            assert copy == state and hash(copy) == hash(state)
            if not state._position.pending:
                assert macao.position(**macao.to_dict(state)) == state


def test_a_match_that_starts_anywhere_in_a_turn_saves_and_loads(tmp_path):
    kinds = {}
    for seed in range(24, 30):
        for state in random_game(seed):
            kinds[
                state.to_move == tl.CHANCE, tuple(step.kind for step in state._position.pending)
            ] = state
    assert len(kinds) > 8
    for state in kinds.values():
        tl.Match(state, seed=1).save(tmp_path / "m.json")
        assert tl.Match.load(tmp_path / "m.json")._start == state


def test_the_game_keeps_the_promises_of_a_state():
    tl.check_game(macao.new_game(3, seed=1, rules=macao.Rules(burial="choose")), games=2)
