"""A bot that keeps hanging or crashing is named, and then disqualified."""

import os
import re
import time
from concurrent.futures import Future
from functools import partial
from random import Random

import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, bids, dealt_bids
from triadlib.lab import pickling, running
from triadlib.lab.isolation import contain_side_effects
from triadlib.lab.referee import Referee, Watcher

play = partial(tl.tournament, workers=1)


def crashes(odds):
    return lambda state, rng: os._exit(1) if rng.random() < odds else rng.choice(state.moves())


def test_an_endless_loop_is_named_and_costs_a_few_games_not_all(tmp_path, capsys):
    def loops(state, rng):
        (tmp_path / str(rng.random())).touch()
        while True:
            time.sleep(1)

    bots = {"a": tl.bots.random, "b": tl.bots.random, "loops": loops}
    results = play(Bids(), bots, games=100, time_limit=0.25)
    lost = results.games.query("forfeit != ''")
    assert list(lost["forfeit"]) == ["loops"] * 200
    assert list(lost["reason"][:4]) == [
        *["took longer than the time limit of 0.25 s"] * 3,
        "was disqualified after 3 games in which it hung or crashed",
    ]
    assert len(list(tmp_path.iterdir())) < 10
    named, disqualified = re.findall("Bot .*", capsys.readouterr().err)
    assert named == "Bot 'loops' took longer than the time limit of 0.25 s."
    assert disqualified.startswith("Bot 'loops' was disqualified")
    assert "(loops) forfeits: it was disqualified" in repr(results.match(299))


class Shuffled:
    """An executor whose batches end in any order, after any number of their games."""

    def __init__(self, seed, most_games=9):
        self.rng, self.most_games, self.batches = Random(seed), most_games, {}

    def submit(self, function, plan, max_moves, numbers):
        self.batches[future := Future()] = plan, numbers
        return future

    def wait(self, futures, **options):
        future = self.rng.choice(list(futures))
        plan, numbers = self.batches.pop(future)
        plan, some = pickling.loads(plan), numbers[: self.rng.randint(1, self.most_games)]
        with contain_side_effects():
            future.set_result([Referee(plan, number, Watcher()).play() for number in some])
        return type("Waited", (), {"done": [future]})


def by_hand(games):
    """Who forfeits each game, from a run in which a crash was an error and so was no strike."""
    played, strikes, culprits = {}, {}, []
    for *names, culprit in games[["bot_0", "bot_1", "forfeit"]].to_numpy():
        out = [n for n in names if strikes.get(n, 0) >= max(3, played.get(n, 0) / 10)]
        culprits.append(out[0] if out else culprit)
        if not out:
            played |= {name: played.get(name, 0) + 1 for name in names}
            strikes[culprit] = strikes.get(culprit, 0) + 1
    return culprits


@pytest.mark.parametrize("seed", range(3))
def test_who_is_disqualified_follows_from_the_seed_alone(seed, tmp_path, monkeypatch):
    odds = {"a": 0, "b": 0.04, "c": 0.1, "d": 0.3, "e": 1}
    run = partial(play, Bids(), games=20, seed=seed)
    raising = {
        name: lambda state, rng, p=p: 1 / 0 if rng.random() < p else rng.choice(state.moves())
        for name, p in odds.items()
    }
    bots = {name: crashes(p) for name, p in odds.items()}
    in_order = run(bots).games
    assert list(in_order["forfeit"]) == by_hand(run(raising).games)

    executor, path = Shuffled(seed), tmp_path / "run.jsonl"
    monkeypatch.setattr(running, "wait", executor.wait)
    assert_frame_equal(run(bots, executor=executor, workers=3, checkpoint=path).games, in_order)
    content = path.read_bytes()
    for size in (len(content), len(content) // 2):
        path.write_bytes(content[:size])
        assert_frame_equal(run(bots, checkpoint=path).games, in_order)


def test_many_workers_do_not_each_wait_three_times(tmp_path, monkeypatch):
    executor, path = Shuffled(0, most_games=1), tmp_path / "run.jsonl"
    monkeypatch.setattr(running, "wait", executor.wait)
    play(Bids(), {"a": bids(0), "b": crashes(1)}, executor=executor, workers=8, checkpoint=path)
    assert path.read_text().count("ended its process") <= 2 * 8 + 3  # under way, and the strikes


def test_a_bot_that_seldom_crashes_loses_only_those_games():
    def seldom(state, rng):
        return os._exit(1) if state.seed % 25 == 0 else 2

    games = play(dealt_bids, {"a": seldom, "b": bids(0)}, games=400).games
    assert set(games["reason"]) == {"", "ended its process"}
    assert (games["forfeit"] == "a").sum() > 3


def test_a_study_gives_up_only_the_variant_in_which_its_bot_crashes(capsys):
    def bot(state, rng):
        return os._exit(1) if state.seats == 3 else rng.choice(state.moves())

    results = tl.study({"two": Bids(2), "three": Bids(3)}, bot, games=9, workers=1)
    assert results.summary()["games"].to_dict() == {"two": 9, "three": 0}
    assert "The bot in 'three' was disqualified" in capsys.readouterr().err


def test_without_a_time_limit_a_bot_that_seems_stuck_is_named(tmp_path, monkeypatch):
    def stuck(state, rng):
        for _ in range(600):
            if (tmp_path / "said").exists():
                break
            time.sleep(0.1)
        return 0

    monkeypatch.setattr("triadlib.lab.workers.process.STALL_SECONDS", 0.1)
    monkeypatch.setattr(running, "print", lambda text, **_: said.write_text(text), raising=False)
    said = tmp_path / "said"
    tl.tournament(Bids(1), {"stuck": stuck}, games=1, workers=2)
    assert said.read_text().startswith("Bot 'stuck' is still thinking in game 0. If it is stuck")
