"""What is computed for any number of players, against its definition or SciPy's floats."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

import triadlib as tl
from tests.theory.matrix.oracles import table, tied_games

GAMES = [*tied_games(5, 40, longest=5), *tied_games(6, 15, players=3), *tied_games(7, 5, 4, 3)]


def rows_of(game, player):
    return np.array(
        [game.payoffs[player].take(i, player).ravel() for i in range(game.shape[player])]
    )


def maximin(rows):
    m, n = rows.shape
    floor = np.hstack([-rows.T, np.ones((n, 1))])
    bounds = [(0, 1)] * m + [(None, None)]
    return -linprog([0] * m + [-1], floor, [0] * n, [[1] * m + [0]], [1], bounds).fun


def is_dominated(gains, weak, mixed):
    if not mixed:
        return any(min(row) > 0 or (weak and min(row) == 0 < max(row)) for row in gains)
    if not weak:
        return maximin(gains) > 1e-9
    m, n = gains.shape
    return linprog(-gains.sum(axis=1), -gains.T, [0] * n, [[1] * m], [1]).fun < -1e-9


def check_proof(game, step):
    player = game.players.index(step.player)
    rows = dict(zip(game.strategies[player], rows_of(game, player), strict=True))
    gains = sum(chance * rows[name] for name, chance in step.by.items()) - rows[step.strategy]
    assert sum(step.by.values()) == 1
    assert step.strategy not in step.by
    assert min(gains) > 0 if step.strict else min(gains) == 0 < max(gains)


def test_pure_equilibria_and_pareto_outcomes_meet_their_definitions():
    for game in GAMES:
        pays = {cell: [each[cell] for each in game.payoffs] for cell in np.ndindex(game.shape)}
        stable = [
            cell
            for cell in pays
            if all(
                pays[(*cell[:p], i, *cell[p + 1 :])][p] <= pays[cell][p]
                for p, size in enumerate(game.shape)
                for i in range(size)
            )
        ]
        found = game.pure_equilibria()
        assert [tuple(mix.index(1) for mix in each.strategies) for each in found] == stable
        assert [list(each.payoffs) for each in found] == [pays[cell] for cell in stable]
        assert game.pareto_outcomes() == {
            names: tuple(mine)
            for names, mine in zip(product(*game.strategies), pays.values(), strict=True)
            if not any(o != mine and all(map(Fraction.__ge__, o, mine)) for o in pays.values())
        }


@pytest.mark.parametrize(("weak", "mixed"), list(product([False, True], repeat=2)))
def test_dominance_is_complete_and_each_step_is_proved(weak, mixed):
    for game in GAMES:
        found = game.dominated(weak=weak, mixed=mixed)
        assert [(step.player, step.strategy) for step in found] == [
            (who, name)
            for p, who in enumerate(game.players)
            for name, row in zip(game.strategies[p], rows_of(game, p), strict=True)
            if is_dominated(rows_of(game, p) - row, weak, mixed)
        ]
        for step in found:
            check_proof(game, step)
        elimination, left = game.eliminate(weak=weak, mixed=mixed), game
        for step in elimination.steps:
            check_proof(left, step)
            assert (weak or step.strict) and (mixed or len(step.by) == 1)
            gone = step.player, step.strategy
            sides = zip(left.players, left.strategies, strict=True)
            left = left._keeping([[n for n in names if (who, n) != gone] for who, names in sides])
        assert elimination.game == left
        assert left.dominated(weak=weak, mixed=mixed) == []


def test_a_mix_that_wins_by_less_than_floats_can_see():
    def reasons(middle, **options):
        game = tl.MatrixGame([[3, 0], [0, 3], [middle, middle]], np.zeros((3, 2)))
        return list(map(str, game.dominated(**options)))

    tiny = Fraction(1, 10**40)
    assert reasons(Fraction(3, 2) - tiny) == [
        "For Row, R3 is strictly dominated by 1/2 R1 + 1/2 R2"
    ]
    assert reasons(1, mixed=False) == reasons(Fraction(3, 2), weak=True) == []


def test_the_order_of_weak_elimination_matters_and_can_be_chosen():
    game = tl.MatrixGame(
        table("3 2; 1 0; 0 1"), table("2 2; 1 0; 0 1"), strategies=[[*"TMB"], [*"LR"]]
    )
    without_m = game.eliminate(weak=True, first=[("Row", "M"), ("Column", "L")])
    without_b = game.eliminate(weak=True, first=[(0, 2), (1, 1)])
    assert without_m.game.strategies == (("T",), ("R",))
    assert without_b.game.strategies == (("T",), ("L",))
    for first, words in [
        ([("Column", "L")], "not weakly dominated"),
        ([("Row", "M")] * 2, "twice"),
        (("Row", "M"), "pairs"),
    ]:
        with pytest.raises(tl.GameError, match=words):
            game.eliminate(weak=True, first=first)


def test_security_levels_are_kept_by_their_strategies_and_cannot_be_bettered():
    for game in GAMES:
        levels = zip(game.security_levels(), game.security_levels(mixed=False), strict=True)
        for player, (level, pure) in enumerate(levels):
            rows = rows_of(game, player)
            assert sum(level.strategy) == 1 and min(level.strategy) >= 0
            assert min(np.array(level.strategy) @ rows) == level.value
            assert float(level.value) == pytest.approx(maximin(rows), abs=1e-9)
            assert pure.value == max(map(min, rows)) == min(rows[pure.strategy.index(1)])


@pytest.mark.parametrize("scale", [1, 10**200, Fraction(1, 10**200)], ids=["1", "huge", "tiny"])
def test_aumanns_chicken_pays_21_quarters_at_best_and_18_fifths_at_worst(scale):
    game = tl.MatrixGame(*(each * scale for each in tl.matrices.chicken().payoffs))
    best, worst = game.correlated_equilibrium(), game.correlated_equilibrium(weights=(-1, -1))
    assert best.probabilities == pytest.approx(np.array([[0.5, 0.25], [0.25, 0]]))
    assert [payoff / scale for payoff in best.payoffs] == pytest.approx([5.25, 5.25])
    assert [payoff / scale for payoff in worst.payoffs] == pytest.approx([3.6, 3.6])
    assert "floats" in repr(best)


def test_nobody_disobeys_a_correlated_equilibrium_and_no_pure_one_pays_more():
    for game in GAMES:
        found = game.correlated_equilibrium()
        assert found.probabilities.sum() == pytest.approx(1)
        for player in range(len(game.players)):
            for advice, obeying in enumerate(rows := rows_of(game, player)):
                chances = found.probabilities.take(advice, player).ravel()
                assert max((rows - obeying) @ chances) < 1e-8
        assert all(sum(each.payoffs) < sum(found.payoffs) + 1e-8 for each in game.pure_equilibria())


def test_each_answer_has_a_limit_and_advice():
    wide = tl.MatrixGame(np.random.default_rng(0).integers(1000, size=(5, 8001)))
    with pytest.raises(tl.TooLarge, match="5,000 strategies"):
        wide.eliminate()
    with pytest.raises(tl.TooLarge, match="mixed=False"):
        tl.MatrixGame(np.tile(wide.payoffs[0], 3)).security_levels()
    with pytest.raises(tl.TooLarge, match="40×40"):
        wide.correlated_equilibrium()
    with pytest.raises(tl.TooLarge, match="mixed=False"):
        tl.MatrixGame(wide.payoffs[0][:, :2001]).dominated()
