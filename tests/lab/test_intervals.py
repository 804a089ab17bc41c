from functools import partial

import numpy as np
import pytest
from scipy import stats

import triadlib as tl
from tests.lab.games import bids, dealt_bids, first, luck
from triadlib.games import classics
from triadlib.lab.intervals import mean_interval
from triadlib.lab.ratings import ratings


def test_the_interval_is_students_over_the_deals():
    bots = {"a": tl.bots.random, "b": first}
    results = tl.tournament(classics.kuhn_poker(), bots, games=200, workers=1)
    games = results.games
    mine = games["payoff_0"].where(games["bot_0"] == "a", games["payoff_1"])
    expected = stats.ttest_1samp(mine.groupby(games["deal"]).mean(), 0).confidence_interval()
    row = results.standings().loc["a"]
    assert (row["mean_payoff_low"], row["mean_payoff_high"]) == pytest.approx(expected)


def test_pairing_cancels_the_luck_of_the_deal():
    results = tl.tournament(partial(luck, stake=3), {"a": first, "b": first}, games=400, workers=1)
    row = results.standings().iloc[0]
    assert row["mean_payoff_low"] == row["mean_payoff_high"] == 0
    assert 0.49 < row["win_rate_low"] < 0.5 < row["win_rate_high"] < 0.51  # unpaired: ±0.049


def test_a_payoff_that_only_says_who_won_has_the_win_rates_interval():
    row = tl.tournament(luck, {"a": first, "b": first}, games=400, workers=1).standings().iloc[0]
    unseen = stats.binomtest(0, 200).proportion_ci().high
    assert (row["mean_payoff_low"], row["mean_payoff_high"]) == pytest.approx((-unseen, unseen))
    assert row["mean_payoff_high"] == pytest.approx(2 * row["win_rate_high"] - 1)


def test_a_perfect_record_has_clopper_and_pearsons_interval():
    table = tl.tournament(dealt_bids, {"a": bids(2), "b": bids(0)}, games=20, workers=1).standings()
    exact = stats.binomtest(10, 10).proportion_ci()
    assert tuple(table.loc["a", ["win_rate_low", "win_rate_high"]]) == pytest.approx(exact)


@pytest.mark.parametrize("deals", [10, 50, 200])
@pytest.mark.parametrize("rate", [0.02, 0.1, 0.3, 0.5])
def test_intervals_cover_the_truth_when_a_deals_games_go_alike(deals, rate):
    covered = 0
    for wins in range(deals + 1):
        games = np.repeat(np.arange(deals) < wins, 2)
        _, low, high = mean_interval(games, np.repeat(range(deals), 2), bounds=(0, 1))
        covered += stats.binom.pmf(wins, deals, rate) * (low <= rate <= high)
    assert covered > 0.92


def test_ratings_recover_known_strengths():
    truth, rng, hits = np.array([1300, 1450, 1550, 1700]), np.random.default_rng(0), []
    one, other = np.tile(np.triu_indices(4, 1), 100)
    for _ in range(100):
        scores = rng.random(600) < 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
        rating, margin = ratings(4, one, other, scores.astype(float), np.arange(600) // 6)
        hits.append(abs(rating - truth) < margin)
    assert 0.92 < np.mean(hits) < 0.99
    assert max(margin) < 50


def test_a_perfect_record_has_a_finite_rating():
    bots = {"zero": bids(0), "one": bids(1), "two": bids(2)}
    table = tl.tournament(dealt_bids, bots, games=100, workers=1).ratings()
    assert list(table.index) == ["two", "one", "zero"]
    assert np.isfinite(table.to_numpy()).all()
    assert table["rating"].mean() == pytest.approx(1500)
