import math
import warnings
from fractions import Fraction as F
from itertools import permutations

import pytest

import triadlib as tl
from tests.theory.coalitions import oracles

vote = tl.CoalitionGame.weighted_vote


def shares(split):
    assert all(type(share) is F for share in split.values())
    return list(split.values())


def gloves(left, right):
    return tl.CoalitionGame(
        range(left + right), lambda S: min(k := sum(p < left for p in S), len(S) - k)
    )


def test_luxembourg_had_no_power_in_the_eec_of_1958():
    eec = vote({"F": 4, "D": 4, "I": 4, "B": 2, "NL": 2, "L": 1}, quota=12)
    assert shares(eec.shapley()) == [F(14, 60)] * 3 + [F(9, 60)] * 2 + [0]
    assert shares(eec.banzhaf()) == [F(10, 42)] * 3 + [F(6, 42)] * 2 + [0]
    assert shares(eec.banzhaf(raw=True)) == [F(10, 32)] * 3 + [F(6, 32)] * 2 + [0]


def test_the_security_council():
    council = vote([7] * 5 + [1] * 10, quota=39)
    assert shares(council.shapley()) == [F(421, 2145)] * 5 + [F(4, 2145)] * 10
    assert shares(council.banzhaf()) == [F(848, 5080)] * 5 + [F(84, 5080)] * 10
    assert shares(council.nucleolus()) == [F(1, 5)] * 5 + [0] * 10
    assert list(map(shares, council.core())) == [[i == j for j in range(15)] for i in range(5)]


def test_a_homogeneous_constant_sum_vote_has_its_weights_as_nucleolus():
    """Peleg's theorem, for an apex game and for the vote [5; 3, 2, 2, 1, 1]."""
    for weights in [9] + [1] * 10, [3, 2, 2, 1, 1]:
        game = vote(weights, quota=sum(weights) // 2 + 1)
        assert shares(game.nucleolus()) == [F(w, sum(weights)) for w in weights]
        assert not game.core()


def test_gloves():
    assert shares(gloves(1, 2).shapley()) == [F(2, 3), F(1, 6), F(1, 6)]
    assert list(map(shares, gloves(4, 5).core())) == [[1] * 4 + [0] * 5]
    assert list(map(shares, gloves(4, 4).core())) == [[1] * 4 + [0] * 4, [0] * 4 + [1] * 4]


def test_each_stretch_of_runway_is_shared_by_the_planes_that_need_it():
    cost = {"A": 8, "B": 11, "C": 13, "D": 18}
    airport = tl.CoalitionGame(cost, lambda planes: max(cost[p] for p in planes))
    assert airport.shapley() == {"A": 2, "B": 3, "C": 4, "D": 9}
    with pytest.raises(tl.GameError, match=r"takes 50, and together they are worth 18.*costs"):
        airport.nucleolus()
    assert not airport.core()


@pytest.mark.parametrize(
    ("estate", "awards"), [(100, [F(100, 3)] * 3), (200, [50, 75, 75]), (300, [50, 100, 150])]
)
def test_the_talmuds_awards_are_the_nucleolus(estate, awards):
    game = tl.CoalitionGame([100, 200, 300], lambda S: max(0, estate - (600 - sum(S))))
    assert shares(game.nucleolus()) == awards


def test_the_nucleolus_meets_kohlbergs_criterion_and_its_neighbour_does_not():
    for players, worth in oracles.tied_games(seed=1, count=50, sizes=[2, 3, 4, 5, 6]):
        split = tl.CoalitionGame(players, worth).nucleolus()
        assert oracles.meets_kohlbergs_criterion(players, worth, split)
        moved = split | {0: split[0] + F(1, 1000), 1: split[1] - F(1, 1000)}
        assert not oracles.meets_kohlbergs_criterion(players, worth, moved)


def test_differences_that_floats_would_lose_count():
    tiny = F(1, 10**40)
    game = tl.CoalitionGame("ABC", {"AB": 2, "AC": 2, "BC": 2 + 3 * tiny, "ABC": 3})
    assert shares(game.nucleolus()) == [1 - 2 * tiny, 1 + tiny, 1 + tiny]
    assert not game.core()


def test_the_core_has_the_corners_that_brute_force_finds():
    sizes = set()
    for players, worth in oracles.tied_games(seed=2, count=100, sizes=[2, 3, 4, 4]):
        game = tl.CoalitionGame(players, worth)
        core = game.core()
        expected = sorted(oracles.core_corners(players, worth), reverse=True)
        assert [tuple(shares(corner)) for corner in core] == expected
        assert (game.nucleolus() in core) == bool(core)
        sizes.add(len(core))
    assert sizes > {0, 1, 2, 3, 4, 5, 6}


def test_a_convex_games_corners_are_its_rows_of_orders():
    game = tl.CoalitionGame(range(5), lambda S: len(S) ** 2)
    assert {tuple(shares(corner)) for corner in game.core()} == set(permutations([1, 3, 5, 7, 9]))
    assert set(game.orders().itertuples(index=False)) == set(permutations([1, 3, 5, 7, 9]))


def test_the_values_are_the_averages_that_define_them():
    for players, worth in oracles.tied_games(seed=3, count=15, sizes=[2, 3, 5]):
        game = tl.CoalitionGame(players, worth)
        assert game.shapley() == dict(game.orders().sum() / len(game.orders()))
        for p, value in game.banzhaf(raw=True).items():
            adds = [worth[S] - worth.get(S - {p}, 0) for S in worth if p in S]
            assert value == F(sum(adds), len(adds))


def test_one_player_gets_it_all():
    game = tl.CoalitionGame(["A"], {"A": 5})
    assert game.shapley() == game.nucleolus() == {"A": 5} and game.core() == ({"A": 5},)


def test_the_blocking_coalition_is_one_that_gains_most():
    for players, worth in oracles.tied_games(seed=4, count=30, sizes=[3, 4]):
        game = tl.CoalitionGame(players, worth)
        split = game.shapley()
        excess = {S: v - sum(split[p] for p in S) for S, v in worth.items()}
        verdict = game.check(split)
        assert verdict.excess == max(excess.values()) == excess.get(verdict.blocking, 0)
        assert bool(verdict) == (verdict.excess == 0) == (verdict.blocking is None)
        assert list(verdict.to_frame().excess) == sorted(excess.values(), reverse=True)


def test_a_split_must_share_out_just_what_there_is():
    game = tl.CoalitionGame("ABC", {"ABC": 1})
    assert game.check([1 / 3] * 3) and game.check([0.1, 0.2, 1 - 0.1 - 0.2])
    assert game.check([0, 0, 0]).blocking == set("ABC")
    generous = game.check([1, 1, 1])
    assert not generous and generous.blocking is None and "add up to 3" in repr(generous)


def test_what_cannot_be_done_is_refused():
    big = tl.CoalitionGame(range(10), lambda S: len(S) ** 2)
    with pytest.raises(tl.TooLarge, match="not empty, but it has too many corners"):
        big.core()
    with pytest.raises(tl.TooLarge, match="3,628,800 orders"):
        big.orders()
    with pytest.raises(tl.TooLarge, match="up to 16 players"):
        tl.CoalitionGame(range(10**9), len)
    with pytest.raises(tl.TooLarge, match="common denominator"):
        tl.CoalitionGame(range(12), lambda S: F(1, sum(2**p for p in S)))
    with pytest.raises(tl.GameError, match="raw=True"):
        tl.CoalitionGame("AB", {"AB": 0}).banzhaf()


def test_there_is_a_warning_where_rounding_decides_the_core():
    for root in math.sqrt, math.log1p:
        with pytest.warns(UserWarning, match="rounding error"):
            tl.CoalitionGame([1, 2, 3], lambda s, root=root: sum(map(root, s))).core()
    game = tl.CoalitionGame([1, 2, 3], lambda s: len(s) ** 1.5)
    with pytest.warns(UserWarning, match="rounding error"):
        game.check([3**1.5 / 3] * 3)
    with warnings.catch_warnings(action="error"):
        assert game.shapley() in game.core()
