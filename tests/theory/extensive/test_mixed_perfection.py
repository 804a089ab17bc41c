"""Subgame perfection with mixes, with too many equilibria to count, and with merged subgames."""

import pickle
from fractions import Fraction
from random import Random

import pytest

import triadlib as tl
from tests.theory.extensive import oracles
from tests.theory.little_games import Forgetful, Kuhn, Sticks
from triadlib.games import classics
from triadlib.theory.extensive import mixed_induction
from triadlib.theory.extensive.bargaining import AlternatingOffers
from triadlib.theory.extensive.induction import Induction
from triadlib.theory.extensive.subgames import tree_of

HALF = Fraction(1, 2)
STAGE = [[(8, 8), (0, 9), (0, 0)], [(9, 0), (0, 0), (3, 1)], [(0, 0), (1, 3), (3, 3)]]


def at_once(rows, info="?"):
    return tl.node(0, [tl.node(1, list(row), info=info) for row in rows])


OUTSIDE_OPTION = tl.TreeGame({"Out": (2, 2), "In": at_once([[1, -1], [-1, 1]])})


def by_label(root, state, policy):
    """A policy as the oracles want it."""
    found = {}
    for label, (spot, *_) in oracles.sets_in(root).items():
        found[label] = policy[spot.player, label if state.has_secrets else spot.path]
    return found


def test_out_and_then_halves():
    (only,) = found = tl.subgame_perfect(OUTSIDE_OPTION, mixed=True)
    assert list(only.values()) == [{"Out": 1}, {0: HALF, 1: HALF}, {0: HALF, 1: HALF}]
    assert found.complete and found.outcomes == [(2, 2)] and not found.continua
    verdicts = tl.subgame_perfect(OUTSIDE_OPTION).beside_nash(mixed=True)
    assert [v.policy for v in verdicts if v.subgame_perfect] == [only]
    assert repr(verdicts).startswith("5 Nash equilibria, 1 subgame-perfect. A continuum")


def test_no_row_is_repeated_beside_nash():
    for state in (OUTSIDE_OPTION, classics.kuhn_poker(), tl.textbook.ultimatum(2)):
        verdicts = tl.subgame_perfect(state).beside_nash(mixed=True)
        assert len({repr(v.policy) for v in verdicts}) == len(verdicts)
        assert all(v.nash for v in verdicts) and verdicts[0].subgame_perfect


def test_mixed_equilibria_of_random_trees_are_perfect_and_include_the_pure_ones():
    rng, mixing = Random(1), 0
    for _ in range(120):
        root, state = oracles.random_tree(rng, forgetful=False)
        found, pure = tl.subgame_perfect(state, mixed=True), tl.subgame_perfect(state)
        assert found and all(policy in found for policy in pure)
        assert len(set(map(repr, found))) == len(found)
        for policy in [*found[:3], *found[-3:], *tl.subgame_perfect(state, mixed=True, first=1)]:
            named = by_label(root, state, policy)
            assert all(oracles.best_gain(spot, named) == 0 for spot in oracles.subgames(root))
        mixing += len(found) > len(pure)
    assert mixing > 10


def test_a_continuum_is_named_and_its_corners_are_listed():
    ultimatum = tl.subgame_perfect(tl.textbook.ultimatum(), mixed=True)
    assert ultimatum.continua == [("0",)] and not ultimatum.complete
    assert "There is a continuum in the subgame after 0" in repr(ultimatum)
    assert tl.subgame_perfect(tl.textbook.ultimatum()).complete
    kuhn = tl.subgame_perfect(classics.kuhn_poker(), mixed=True)
    assert {policy[0, "J"].get("bet", 0) for policy in kuhn} == {0, Fraction(1, 3)}
    assert kuhn.continua == [()] and len(kuhn) == 3  # with a = 1/3, a king never faces a bet
    horse = tl.subgame_perfect(tl.textbook.seltens_horse(), mixed=True)
    assert {"Left": Fraction(1, 4), "Right": Fraction(3, 4)} in [p[2, "Down"] for p in horse]
    assert horse.continua == [()] and horse.total is None


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("rounds", [2, 3])
def test_first_gives_one_of_a_repeated_game_with_too_many_to_count(rounds, mixed):
    state = tl.repeated(tl.MatrixGame(STAGE), rounds)
    (policy,) = found = tl.subgame_perfect(state, first=1, mixed=mixed)
    assert tl.check_equilibrium(state, policy).subgame_perfect
    assert found.total is None and not found.complete and "There may be more" in repr(found)


def test_the_twice_played_game_can_begin_with_cooperation():
    state = tl.repeated(tl.MatrixGame(STAGE), 2)
    found = tl.subgame_perfect(state, first=30)
    assert len(set(map(repr, found))) == 30 and (11, 11) in found.outcomes
    assert tl.explore(found)._model.steps
    with pytest.raises(tl.TooLarge, match="first=1"):
        tl.subgame_perfect(state)


def test_first_finds_the_one_way_in_which_rewards_make_a_pure_equilibrium():
    """No cell of the first stage is stable unless it is followed by the best, and others not."""
    size = 4

    def later(i, j):
        now = 2 * ((i + j) % 2) - 1
        ends = [[(now + k, k - now) if k == m else (-99, -99) for m in range(3)] for k in range(3)]
        return at_once(ends, info=f"{i} {j}")

    state = tl.TreeGame(at_once([[later(i, j) for j in range(size)] for i in range(size)]))
    (policy,) = found = tl.subgame_perfect(state, first=1)
    assert tl.check_equilibrium(state, policy).subgame_perfect
    assert found.outcomes == [(3, 1), (1, 3)]


def test_punishing_finds_every_outcome_of_random_trees():
    rng, shortened = Random(2), 0

    def stage(after):
        return at_once([[after() for _ in "ab"] for _ in "ab"], info=rng.random())

    def leaf():
        return rng.randrange(3), rng.randrange(3)

    def later():
        return tl.node(tl.CHANCE, [stage(leaf), leaf()]) if rng.random() < 0.3 else stage(leaf)

    states = [oracles.random_tree(rng, forgetful=n % 3 == 0)[1] for n in range(60)]
    states += [tl.TreeGame(stage(later)) for _ in range(60)]
    for state in states:
        tree = tree_of(state)
        full = Induction(tree).counts(tree.nodes[0])
        for width in (1, 3, 8):
            narrow = Induction(tree, width)
            counts = narrow.counts(tree.nodes[0])
            assert all(0 < count <= full[value] for value, count in counts.items())
            assert counts.keys() == full.keys() or not narrow.all_outcomes
            assert counts == full or not narrow.counted
            shortened += narrow.all_outcomes and not narrow.counted
    assert shortened


def test_one_mixed_equilibrium_of_a_subgame_too_large_for_its_normal_form():
    with pytest.raises(tl.TooLarge, match="first=1"):
        tl.subgame_perfect(Kuhn(7), mixed=True)
    (policy,) = tl.subgame_perfect(Kuhn(7), mixed=True, first=1)
    assert tl.check_equilibrium(Kuhn(7), policy).subgame_perfect
    with pytest.raises(tl.GameError, match="mixed=True needs perfect recall"):
        tl.subgame_perfect(Forgetful(), mixed=True)


def test_three_rounds_of_bargaining_over_a_hundred_coins():
    """Ståhl's split gives the first proposer 1 − δ + δ² of the pie, up to a coin."""
    found = tl.subgame_perfect(tl.textbook.alternating_offers(100, rounds=3))
    assert found.outcomes == [(75, 25), (74, 26)] and not found.complete
    assert found[0][0, ()] == {25: 1} and found[0][1, ("24",)] == {"Reject": 1}
    assert len(found[0]) == 102 * (1 + 101 + 101**2) and (0, ("7",)) not in found[0]
    assert "25, Accept" in repr(found) and repr(found).count("Unlike the first") == len(found) - 1
    assert pickle.loads(pickle.dumps(found)).outcomes == found.outcomes
    with pytest.raises(tl.TooLarge):
        found.beside_nash()


def test_the_large_bargaining_game_has_the_rules_of_the_small_one():
    def leaves(state):
        return [
            (state.to_move, m, leaves(state.after(m))) for m in state.moves()
        ] or state.payoffs()

    typed = tl.textbook.alternating_offers(3, rounds=3, discount=0.9)
    assert leaves(AlternatingOffers(3, 3, Fraction(9, 10))) == leaves(typed)
    tl.check_game(tl.textbook.alternating_offers(100, rounds=3), games=5)


def test_merging_keeps_the_outcomes_and_lists_those_that_play_equal_subgames_alike():
    rng, tried = Random(3), 0
    while tried < 60:
        _, state = oracles.random_tree(rng, forgetful=False)
        if not state.has_secrets:
            tried += 1
            plain, merged = tl.subgame_perfect(state), tl.subgame_perfect(state, merge=True)
            assert merged and merged.outcomes == plain.outcomes
            assert all(dict(policy) in plain for policy in merged)
    # Two equal subgames with a tie: of 4 × 2 equilibria, 2 × 2 treat them alike.
    twins = tl.TreeGame([[(1, 0), (1, 0)]] * 2)
    assert (len(tl.subgame_perfect(twins)), len(tl.subgame_perfect(twins, merge=True))) == (8, 4)
    assert tl.subgame_perfect(twins, merge=True, mixed=True).continua[0] == ()
    assert tl.subgame_perfect(Sticks(99), first=1).outcomes == [(-1, 1)]
    with pytest.raises(tl.GameError, match="without secrets"):
        tl.subgame_perfect(OUTSIDE_OPTION, merge=True)


def test_first_falls_back_on_a_pure_one_where_many_players_have_too_many_mixes(monkeypatch):
    monkeypatch.setattr(mixed_induction, "MOST_CELLS", 4)
    horse = tl.textbook.seltens_horse()
    (policy,) = found = tl.subgame_perfect(horse, mixed=True, first=1)
    assert policy in tl.subgame_perfect(horse) and found.total is found.outcomes is None
