import itertools
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, Endless, bids, first, luck
from triadlib.games import classics, macao

play = partial(tl.tournament, workers=1)
BIDDERS = {"zero": bids(0), "one": bids(1), "two": bids(2), "also two": bids(2)}
RANDOM = {"a": tl.bots.random, "b": tl.bots.random}


def test_standings_match_a_count_by_hand():
    table = play(Bids(), BIDDERS, games=4).standings()
    assert list(table.index) == ["also two", "two", "one", "zero"]
    assert list(table["rank"]) == [1, 1, 3, 4]
    assert list(table["win_rate"]) == pytest.approx([5 / 6, 5 / 6, 1 / 3, 0])
    assert list(table["mean_payoff"]) == [2, 2, 1, 0]
    assert set(table["games"]) == {12}


@pytest.mark.parametrize(("seats", "per_set"), [(2, 22), (3, 24), (4, 24)])
def test_every_set_plays_every_deal_in_every_rotation(seats, per_set):
    bots = BIDDERS | {"fifth": bids(1)}
    games = play(Bids(seats), bots, games=22).games
    seatings = games[[f"bot_{n}" for n in range(seats)]].apply(tuple, axis=1)
    sets = seatings.map(lambda names: tuple(sorted(names)))
    assert Counter(sets) == dict.fromkeys(itertools.combinations(sorted(bots), seats), per_set)
    for _, group in seatings.groupby([games["deal"], sets]):
        names = group.iloc[0]
        assert set(group) == {names[n:] + names[:n] for n in range(seats)}
    assert set(seatings) == set(itertools.permutations(bots, seats))  # nobody always follows one


def test_a_shared_win_counts_as_its_share():
    row = play(Bids(3), {k: BIDDERS[k] for k in ("one", "two", "also two")}, games=3).games.iloc[0]
    wins = {row[f"bot_{n}"]: row[f"win_{n}"] for n in range(3)}
    assert wins == {"one": 0, "two": 0.5, "also two": 0.5}


def test_rotations_share_the_deal_and_its_first_rolls():
    results = play(classics.kuhn_poker(), RANDOM, games=40)
    cards = [tuple(results.match(n).history[:2]) for n in range(40)]
    assert cards[::2] == cards[1::2]
    assert len(set(cards)) > 3


def test_defecting_wins_most_and_earns_least():
    dilemma = tl.MatrixGame([[(3, 3), (0, 5)], [(5, 0), (1, 1)]], strategies=["C", "D"])

    def mirror(state, rng):
        return state.past[-1][1 - state.to_move] if state.past else "C"

    bots = {"defect": lambda state, rng: "D", "mirror": mirror, "twin": mirror}
    results = play(tl.repeated(dilemma, rounds=10), bots, games=2, self_play=True)
    assert results.standings().index[0] == "defect"
    assert results.standings("mean_payoff")["mean_payoff"].to_dict() == pytest.approx(
        {"mirror": (9 + 30 + 30) / 3, "twin": 23, "defect": (10 + 14 + 14) / 3}
    )
    assert results.standings("mean_payoff").index[-1] == "defect"
    assert results.cross_table("mean_payoff").to_numpy().tolist() == [
        [10, 14, 14],
        [9, 30, 30],
        [9, 30, 30],
    ]


def test_against_plays_only_the_teachers_bots():
    entrants = {f"s{n}": bids(n % 3) for n in range(80)}
    results = play(Bids(), entrants, games=2, against={"low": bids(0), "mid": bids(1)})
    assert len(results.games) == 80 * 2 * 2
    assert set(results.standings().index) == set(entrants)
    assert results.cross_table().loc["s1"].to_dict() == {"low": 1, "mid": 0.5}
    assert results.ratings().loc["low", "rating"] < results.ratings().loc["mid", "rating"]


def test_one_teacher_fills_the_other_seats():
    games = play(Bids(3), {"s": bids(2)}, games=3, against={"t": bids(0)}).games
    assert {"".join(row) for row in games.filter(like="bot_").to_numpy()} == {"stt", "tst", "tts"}


def test_a_game_for_one():
    results = play(Bids(1), BIDDERS, games=3)
    assert list(results.standings("mean_payoff")["mean_payoff"]) == [2, 2, 1, 0]
    assert set(results.ratings()["rating"]) == {1500}


def careless(state, rng):
    moves = state.moves()
    return random.choice([random.choice(moves), moves[np.random.randint(len(moves))]])


def test_results_depend_on_the_seed_alone():
    bots = {"careless": careless, "random": tl.bots.random, "lambda": lambda s, rng: s.moves()[-1]}
    luck_before = random.getstate(), np.random.get_state()[1].tolist()
    alone = play(macao.new_game, bots, games=4, seed=5)
    assert luck_before == (random.getstate(), np.random.get_state()[1].tolist())
    shared = tl.tournament(macao.new_game, dict(reversed(bots.items())), 4, seed=5, workers=2)
    assert_frame_equal(alone.games, shared.games)
    assert_frame_equal(alone.standings(), shared.standings())
    assert not alone.games.equals(play(macao.new_game, bots, games=4, seed=6).games)


def test_any_game_opens_as_a_match(tmp_path):
    results = play(partial(macao.new_game, 3), RANDOM | {"c": first}, games=3)
    for number, row in results.games.iterrows():
        match = results.match(number)
        assert [float(p) for p in match.state.payoffs()] == list(row.filter(like="payoff"))
        assert sum(not text.startswith("reveal") for text in match.history) == row["moves"]
    match.save(tmp_path / "game.json")
    assert tl.table(tl.Match.load(tmp_path / "game.json")).match.history == match.history
    with pytest.raises(ValueError, match="no game 3"):
        results.match(3)


def test_a_replay_notices_changed_rules(monkeypatch):
    results = play(Bids(), {"a": bids(0), "b": bids(1)}, games=2)
    monkeypatch.setattr(Bids, "payoffs", lambda self: (7, 7))
    with pytest.raises(tl.GameError, match="does not go as it did"):
        results.match(0)


def test_an_endless_game_is_cut_off():
    results = play(Endless(), {"a": first, "b": first}, games=2, max_moves=50)
    assert set(results.games["reason"]) == {"cut off after 50 moves"}
    assert set(results.standings()["win_rate"]) == {0.5}
    assert len(results.match(0).history) == 50
    assert repr(results) == "<Tournament of 2 bots: 2 games, 2 cut off>"


def test_a_game_that_ends_on_the_last_allowed_move_is_not_cut_off():
    assert set(play(Bids(), RANDOM, games=2, max_moves=2).games["reason"]) == {""}


def test_a_long_repeated_game_is_played_to_its_end_unless_a_limit_is_given():
    game = tl.repeated(tl.matrices.prisoners_dilemma(), rounds=5001)
    run = partial(tl.study, {"long": game}, lambda state, rng: "Cooperate", games=1, workers=1)
    assert run().games.loc[0, ["length", "reason"]].tolist() == [10_002, ""]
    assert run(max_moves=7).games.loc[0, "reason"] == "cut off after 7 moves"


def test_a_bot_cannot_foresee_chance():
    toss = {side: tl.node(tl.CHANCE, {"h": n, "t": -n}) for side, n in (("h", 1), ("t", -1))}

    def seer(state, rng):
        return state.after("h")._roll(rng)

    games = play(tl.TreeGame(toss), {"a": seer, "b": seer}, games=600).games
    assert abs(games["payoff_0"].mean()) < 0.15


def test_a_bot_that_peeks_sees_only_a_guess():
    cards = {c: tl.node(0, {"h": n, "t": -n}, info="blind") for c, n in (("h", 1), ("t", -1))}

    def cheat(state, rng):
        return max(state.moves(), key=lambda move: state.after(move).payoffs()[0])

    games = play(tl.TreeGame(tl.node(tl.CHANCE, cards)), {"a": cheat, "b": cheat}, games=600).games
    assert abs(games["payoff_0"].mean()) < 0.15


def test_a_secret_in_the_start_is_refused_without_resample():
    class Hidden(Bids):
        def view(self, player):
            return len(self.bids)

    with pytest.raises(tl.GameError, match="Write resample"):
        play(Hidden().after(Hidden().moves()[0]), RANDOM)


def test_times_count_each_bots_moves():
    def slow(state, rng):
        __import__("time").sleep(0.01)
        return 0

    times = play(Bids(), {"slow": slow, "quick": first}, games=4).times()
    assert list(times["moves"]) == [4, 4]
    assert 0.0099 < times.loc["slow", "seconds_per_move"] <= times.loc["slow", "longest_move"]


def test_memory_grows_only_by_the_rows():
    def peak(games):
        tracemalloc.start()
        play(classics.tic_tac_toe(), RANDOM, games=games)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    play(classics.tic_tac_toe(), RANDOM, games=400)  # the game keeps the positions that it meets
    assert (peak(400) - peak(40)) / 360 < 1000  # bytes for each game


def test_one_worker_needs_no_process_and_no_thread():
    script = """
import sys, threading, triadlib as tl
from triadlib.games import classics
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["loky"] = sys.modules["mmap"] = sys.modules["_multiprocessing"] = None
bots = {"a": tl.bots.random, "b": tl.bots.random}
print(tl.tournament(classics.tic_tac_toe, bots, 2, workers=1))
sys.platform = "emscripten"
print(tl.tournament(classics.tic_tac_toe, bots, 2, time_limit=60))
assert "pandas" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "<Tournament of 2 bots: 2 games>\n" * 2, done.stderr


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": Bids(3)}, "3 seats, so it needs at least 3 entrants"),
        ({"game": "chess"}, "must be a state, or a function"),
        ({"game": lambda s: Bids()}, "takes seed="),
        ({"game": lambda seed: 3}, "Expected a game state"),
        ({"game": Bids(2, (0, 0))}, "already over"),
        ({"game": lambda: macao.new_game()}, "two different states"),
        ({"bots": [first, first]}, "must be a dict"),
        ({"bots": {}}, "bots is empty"),
        ({"bots": {1: first, 2: first}}, "must be some text"),
        ({"bots": RANDOM | {"m": tl.bots.mcts}}, "'m' needs its brackets"),
        ({"bots": RANDOM | {"m": "greedy"}}, "'m' must be a function"),
        ({"bots": RANDOM | {"g": partial(first, (n for n in ()))}}, "'g' cannot be copied"),
        ({"against": {"a": first}}, "Both bots and against have 'a'"),
        ({"games": 0}, "games must be a whole number"),
        ({"games": 10**9}, "the limit is 2,000,000"),
        ({"game": Bids(4), "bots": {f"s{n}": first for n in range(300)}}, "against="),
        ({"seed": "x"}, "seed must be a whole number"),
        ({"seed": True}, "seed must be a whole number"),
        ({"openings": -1}, "openings must be a whole number"),
        ({"max_moves": 0}, "max_moves must be a whole number"),
        ({"workers": 0}, "workers must be a whole number"),
        ({"time_limit": -1}, "time_limit must be a number"),
        ({"executor": 4}, "must be a Dask client"),
    ],
)
def test_bad_input_is_explained(changes, message):
    with pytest.raises(ValueError, match=message):
        play(**{"game": Bids(), "bots": RANDOM, **changes})


def test_a_wrong_score_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'mean_payoff'"):
        play(luck, RANDOM, games=2).standings("payoff")


def test_names_stay_text(tmp_path):
    names = ["=1+1", "<b>$x$</b>", "007"]
    results = play(Bids(), dict.fromkeys(names, tl.bots.random), games=4)
    for plot in (results.plot(), results.plot("rating"), results.plot_cross_table("mean_payoff")):
        assert set(plot.layout.yaxis.ticktext) == {"=1+1", "&lt;b&gt;&#36;x&#36;&lt;/b&gt;", "007"}
        assert "<b>" not in str(plot.data[0].hovertext)
    results.save_standings(tmp_path / "marks.xlsx")
    results.save_standings(tmp_path / "marks.csv")
    assert set(pd.read_excel(tmp_path / "marks.xlsx", dtype=str)["bot"]) == set(names)
    assert "\n'=1+1," in (tmp_path / "marks.csv").read_text()


def test_saved_figures_are_numbers(tmp_path):
    game = tl.TreeGame({"only": (-0.00005, -0.00005)})
    results = play(game, {"a": tl.bots.random, "b": tl.bots.random}, games=2)
    results.save_standings(tmp_path / "marks.xlsx")
    results.save_standings(tmp_path / "marks.csv")
    _, row, _ = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values
    assert row == ("a", 1, 0.5, 0, 1, -0.00005, "-inf", "inf", 2, 0)
    assert "a,1,0.5,0.0,1.0,-0.00005," in (tmp_path / "marks.csv").read_text()


def test_a_perfect_record_does_not_prove_a_payoff_of_one():
    game = tl.TreeGame(tl.node(tl.CHANCE, {side: {"win": 1, "lose": -1} for side in "ht"}))
    bots = {"wins": lambda state, rng: "win", "loses": lambda state, rng: "lose"}
    best = play(game, bots, games=20).standings().loc["wins"]
    assert best["mean_payoff_low"] == pytest.approx(2 * 0.025 ** (1 / 10) - 1)  # Clopper-Pearson
