"""Identical games count once, and random openings vary them."""

import warnings
from functools import partial

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

import triadlib as tl
from tests.lab.games import Bids, bids, first, luck
from triadlib.games import classics

play = partial(tl.tournament, workers=1)
FIXED = {"high": bids(2), "low": bids(0)}
WIN_RATE = ["win_rate", "win_rate_low", "win_rate_high"]


def last(state, rng):
    return state.moves()[-1]


def test_playing_two_games_again_and_again_proves_no_more_than_playing_them_once():
    bots = {"thinker": tl.bots.alphabeta(2), "first": first}
    with pytest.warns(
        UserWarning, match="Only 2 distinct games among these 20: .* openings=4"
    ) as caught:
        many = play(classics.connect_four(), bots, games=20)
    once = play(classics.connect_four(), bots, games=2)
    assert caught[0].filename == __file__
    assert repr(many) == "<Tournament of 2 bots: 20 games, 18 repeated>"
    assert many.standings().loc["thinker", WIN_RATE].tolist() == [1, 0, 1]
    assert_frame_equal(*(results.standings().drop(columns="games") for results in (many, once)))
    assert_frame_equal(many.ratings(), once.ratings())


def test_each_order_round_the_table_counts_once():
    with pytest.warns(UserWarning, match="Only 6 distinct games among these 30:"):
        play(Bids(3), FIXED | {"middle": bids(1)}, games=30)


def often_two(state, rng):
    return 2 if rng.random() < 0.9 else 0


@pytest.mark.parametrize(
    ("game", "bot"),
    [
        (Bids(), often_two),
        (luck, first),
        (tl.TreeGame(tl.node(tl.CHANCE, {"h": {"go": 1}, "t": {"go": 1}})), first),
        (tl.TreeGame({"go": tl.node(tl.CHANCE, {"h": 1, "t": 1})}), first),
    ],
    ids=["a bot's luck", "the start's", "chance first", "chance last"],
)
def test_games_that_go_alike_by_luck_all_count(game, bot):
    with warnings.catch_warnings(action="error"):
        results = play(game, {"a": bot, "b": first}, games=200)
    assert repr(results) == "<Tournament of 2 bots: 200 games>"
    _, low, high = results.standings().loc["a", WIN_RATE]
    assert high - low < 0.1


def test_a_score_that_rests_half_on_repeats_keeps_its_value_and_shows_the_doubt():
    rivals = {"fixed": bids(2), "varied": lambda state, rng: rng.choice([0, 1])}
    results = play(Bids(), {"a": bids(2)}, games=200, against=rivals)
    assert repr(results) == "<Tournament of 1 bot against 2: 400 games, 198 repeated>"
    # A draw and a win. One deal has a weight of 100, and 100 deals have a weight of 1.
    unseen = 1 - 0.025 ** ((100**2 + 100) / 200**2)
    row = results.standings().loc["a"]
    assert row[WIN_RATE].tolist() == pytest.approx([0.75, 0.75 * (1 - unseen), 0.75 + unseen / 4])
    assert row["mean_payoff_low"] == row["mean_payoff_high"] == 2


def test_a_study_counts_identical_games_once():
    variants = {"even": classics.nim(2, 2), "uneven": classics.nim(2, 3)}
    run = partial(tl.study, variants, first, holdings=lambda end, seat: [seat], workers=1)
    with pytest.warns(UserWarning, match="Only 2 distinct games among these 60:"):
        many = run(games=30)
    once = run(games=1)
    for baseline in (None, "even"):
        tables = (r.summary(baseline=baseline).drop(columns="games") for r in (many, once))
        assert_frame_equal(*tables)
    assert_frame_equal(many.holdings(), once.holdings())


def test_an_opening_is_the_same_in_all_games_of_a_deal_and_the_bots_play_the_rest():
    bots = {"first": first, "last": last, "random": tl.bots.random}
    results = play(classics.connect_four(), bots, games=20, openings=3)
    lines = results.games.index.map(lambda number: "".join(results.match(number).history))
    openings = results.games.assign(opening=lines.str[:3]).groupby("deal")["opening"]
    assert set(openings.nunique()) == {1}
    assert openings.first().nunique() > 7
    fourth = dict(zip(results.games["bot_1"], lines.str[3], strict=True))
    assert (fourth["first"], fourth["last"]) == ("1", "7")
    assert results.times()["moves"].sum() == results.games["moves"].sum() - 3 * 60


def test_openings_that_come_up_again_count_once():
    with pytest.warns(UserWarning, match="Only 6 distinct games among these 200: .* openings=5"):
        results = play(Bids(), FIXED, games=200, openings=1)
    assert set(results.games["payoff_0"]) == {0, 1, 2}
    row = results.standings().loc["high"]
    assert row["win_rate_high"] - row["win_rate_low"] > 0.6


def test_an_opening_leaves_the_end_to_the_bots():
    game = tl.TreeGame({"resign": -1, "play": {"win": -1, "lose": 1}})
    bots = {"wise": lambda state, rng: "win", "rash": lambda state, rng: "lose"}
    assert play(game, bots, games=2, openings=9).standings().loc["wise", "win_rate"] == 1


def test_openings_are_drawn_evenly_and_from_the_seed_alone(tmp_path):
    run = partial(tl.study, {"bids": Bids(3)}, tl.bots.random, games=90, openings=1, workers=1)
    whole = run(checkpoint=(path := tmp_path / "run.jsonl"))
    counts = np.bincount([whole.match(number).state.bids[0] for number in range(90)])
    assert stats.chisquare(counts).pvalue > 0.01
    path.write_bytes(path.read_bytes()[:5000])
    assert_frame_equal(run(checkpoint=path).games, whole.games)
