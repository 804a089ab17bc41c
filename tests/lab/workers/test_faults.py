"""Bots that misbehave, and what becomes of everyone's games."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import psutil
import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, bids, dealt_bids, first
from triadlib.games import classics

play = partial(tl.tournament, workers=1)


def killer(state, rng):
    os.kill(os.getpid(), signal.SIGKILL)


def test_each_fault_forfeits_with_its_reason_on_any_number_of_workers():
    faults = {
        "raised ZeroDivisionError: division by zero": lambda state, rng: 1 / 0,
        "raised SystemExit: 3": lambda state, rng: sys.exit(3),
        "ended its process": lambda state, rng: os._exit(0),
        "chose an illegal move, 7. '7' is not": lambda state, rng: 7,
        "chose an illegal move, None.": lambda state, rng: None,
        "chose an illegal move, <object object>.": lambda state, rng: object(),
        "raised RecursionError": lambda state, rng: (f := lambda: f())(),
        "raised FrozenInstanceError": lambda state, rng: setattr(state, "bids", ()),
    }
    results = play(Bids(), faults, games=2, against={"good": bids(1)})
    for _, row in results.games.iterrows():
        seat = int(row["bot_0"] == "good")
        assert row["forfeit"] == row[f"bot_{seat}"]
        assert row["reason"].startswith(row["forfeit"])
        assert (row[f"win_{seat}"], row[f"win_{1 - seat}"], row["moves"]) == (0, 1, seat)
    assert set(results.standings()["forfeits"]) == {2}
    elsewhere = tl.tournament(Bids(), faults, games=2, against={"good": bids(1)}, workers=2)
    assert_frame_equal(results.games, elsewhere.games)


def test_hangs_and_deaths_cost_the_culprit_one_game_and_nobody_else_any():
    def ill_at_five(illness):
        def bot(state, rng):
            return illness(state, rng) if len(state.moves()) == 5 else rng.choice(state.moves())

        return bot

    def stuck(state, rng):
        return 9**9**9**9  # in C, where no signal and no other thread gets a turn

    def run(hang, die, **options):
        bots = {"a": tl.bots.random, "hang": ill_at_five(hang), "die": ill_at_five(die)}
        against = {"z": tl.bots.random}
        return tl.tournament(classics.tic_tac_toe(), bots, 2, against=against, **options)

    results = run(stuck, killer, time_limit=1, workers=2)
    tame = run(lambda state, rng: 1 / 0, lambda state, rng: 1 / 0, workers=1)
    assert_frame_equal(results.games.drop(columns="reason"), tame.games.drop(columns="reason"))
    forfeits = results.games.query("forfeit != ''")
    assert dict(zip(forfeits["forfeit"], forfeits["reason"], strict=True)) == {
        "die": "ended its process",
        "hang": "took longer than the time limit of 1 s",
    }
    assert [results.match(n).history for n in range(6)] == [tame.match(n).history for n in range(6)]


def test_a_time_limit_holds_with_one_worker():
    def sleepy(state, rng):
        time.sleep(1000 * state.to_move)
        return 2

    games = play(Bids(), {"quick": bids(0), "sleepy": sleepy}, games=2, time_limit=0.7).games
    assert list(games["forfeit"]) == ["sleepy", ""]


def test_a_worker_that_dies_by_accident_costs_nothing(tmp_path):
    def unlucky(state, rng):
        if rng.random() < 0.1 and not (tmp_path / "struck").exists():
            (tmp_path / "struck").touch()
            killer(state, rng)
        return rng.choice(state.moves())

    bots = {"a": unlucky, "b": tl.bots.random}
    results = tl.tournament(Bids(), bots, games=100, workers=2)
    assert (tmp_path / "struck").exists()
    assert_frame_equal(results.games, play(Bids(), bots, games=100).games)


def test_a_broken_game_is_not_blamed_on_a_bot():
    class Broken(Bids):
        def payoffs(self):
            return self.bids[5]

    for workers in (1, 2):
        with pytest.raises(tl.GameError, match=r"payoffs\(\) raised IndexError"):
            tl.tournament(Broken(), {"a": first, "b": first}, games=2, workers=workers)


def test_forfeiting_never_pays():
    def sore_loser(state, rng):
        return 2 if state.to_move == 0 else 1 / 0

    games = play(Bids(), {"fair": bids(1), "sore": sore_loser}, games=2).games
    assert games.loc[0, ["payoff_0", "payoff_1"]].tolist() == [1.5, 0]  # the average, the lowest
    games = play(classics.tic_tac_toe(), {"a": first, "b": bids(None)}, games=2).games
    assert games.loc[0, ["payoff_0", "payoff_1"]].tolist() == [1, -1]


def test_each_seat_of_each_game_gets_a_fresh_bot():
    notes = []

    def closure(state, rng):
        notes.append(state)
        return len(notes)

    class Rememberer:
        in_class = []  # noqa: RUF012

        def __init__(self):
            self.in_object = []

        def __call__(self, state, rng):
            self.in_object.append(state)
            Rememberer.in_class.append(state)
            return max(len(self.in_object), len(self.in_class))

    method = Rememberer.__call__
    results = play(Bids(), {"closure": closure, "object": Rememberer()}, games=6, self_play=True)
    assert set(results.games["payoff_0"]) == set(results.games["payoff_1"]) == {1}
    assert (notes, Rememberer.in_class, Rememberer.__call__) == ([], [], method)


def test_memory_lasts_through_a_game():
    order = iter(["1", "2", "3"]), iter(["4", "5", "9"])
    bots = {"a": lambda state, rng: next(order[0]), "b": lambda state, rng: next(order[1])}
    assert play(classics.tic_tac_toe(), bots, games=4).match(2).history == list("14253")


def test_a_vandal_harms_no_other_game():
    options = [0, 1, 2]

    @dataclass
    class Loose(tl.State):
        bids: list
        players = ("A", "B")
        to_move = property(lambda self: len(self.bids) % 2)

        def __hash__(self):
            return hash(tuple(self.bids))

        def moves(self):
            return options if len(self.bids) < 2 else []

        def after(self, move):
            return Loose([*self.bids, move])

        def payoffs(self):
            return tuple(self.bids)

    bots = {
        "append": lambda state, rng: state.bids.append(2) or 1,
        "assign": lambda state, rng: object.__setattr__(state, "bids", [9, 9]) or 1,
        "pop": lambda state, rng: state.moves().pop(),
    }
    start = Loose([])
    results = play(start, bots, games=4, against={"last": lambda state, rng: state.moves()[-1]})
    assert results.standings()[["forfeits", "mean_payoff"]].T.to_dict("list") == {
        "append": [4, 0],
        "assign": [0, 1],
        "pop": [0, 2],
    }
    assert set(results.games["reason"]) == {"", "changed the state that it was given"}
    assert (start, options) == (Loose([]), [0, 1, 2])


@pytest.mark.parametrize("games_before", [0, 5])
def test_an_interrupt_gives_what_is_finished(tmp_path, capsys, games_before):
    def bot(state, rng):
        if len(list(tmp_path.iterdir())) == games_before:
            raise KeyboardInterrupt
        (tmp_path / str(rng.random())).touch()
        print("chatter")
        return 1

    results = play(dealt_bids, {"a": bot, "b": bids(0)}, games=10)
    assert (len(results.games), results.is_complete) == (games_before, False)
    assert repr(results) == f"<Tournament of 2 bots: interrupted after {games_before} of 10 games>"
    assert list(results.standings()["games"]) == [games_before] * 2
    assert len(results.ratings()) == len(results.times()) == len(results.cross_table()) == 2
    assert capsys.readouterr().out == ""


HANGS = """
import os, sys, triadlib as tl
from tests.lab.games import Bids
played = sys.argv[1]
def bot(state, rng):
    if len(os.listdir(played)) >= 6:
        open(f"{played}/hung {os.getpid()}", "w").close()
        9**9**9**9  # in C, where no other thread gets a turn
    open(f"{played}/{rng.random()}", "w").close()
    return 1
results = tl.tournament(Bids(), {"a": bot, "b": tl.bots.random}, 100, workers=2)
print(len(results._records))
"""


@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_stopping_a_run_leaves_no_worker_behind(tmp_path, how):
    played = tmp_path / "played"
    played.mkdir()
    run = subprocess.Popen(
        [sys.executable, "-c", HANGS, played],
        stdout=subprocess.PIPE,
        start_new_session=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    family = []
    try:
        while len(hung := list(played.glob("hung *"))) < 2:
            assert run.poll() is None
            time.sleep(0.05)
        workers = [psutil.Process(int(path.name.split()[1])) for path in hung]
        family = workers + [watchdog for worker in workers for watchdog in worker.children()]
        if how == "interrupt":
            os.killpg(run.pid, signal.SIGINT)  # as Jupyter does, to the run and its workers
            assert int(run.communicate(timeout=60)[0]) == len(list(played.glob("0*")))
        run.kill()  # and it stays a zombie for now, as under a busy Jupyter server
        deadline = time.monotonic() + 60
        while any(map(is_alive, family)):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    finally:
        for process in (run, *filter(is_alive, family)):
            process.kill()
        run.wait()
        run.stdout.close()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_executor_starts_one_process_for_many_batches_and_then_ends_it(tmp_path):
    def bot(state, rng):
        (tmp_path / str(os.getpid())).touch()
        return 1

    with ThreadPoolExecutor(1) as executor:
        results = tl.tournament(Bids(), {"a": bot, "b": bot}, games=100, executor=executor)
    assert results.is_complete
    (worker,) = (int(path.name) for path in tmp_path.iterdir())
    deadline = time.monotonic() + 60
    while psutil.pid_exists(worker):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_dask_cluster_gives_the_same_results_and_survives_a_killer():
    distributed = pytest.importorskip("distributed")

    def bots(fault):
        return {"a": tl.bots.random, "b": lambda s, rng: fault(s, rng) if s.bids == (2,) else 1}

    cluster = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1"}
    with distributed.Client(**cluster, dashboard_address=None) as client:
        before = client.run(os.getpid)
        results = tl.tournament(Bids(), bots(killer), games=4, seed=1, executor=client)
        assert client.run(os.getpid) == before
    expected = play(Bids(), bots(lambda state, rng: os._exit(1)), games=4, seed=1)
    assert_frame_equal(results.games, expected.games)
    assert set(results.games["forfeit"]) == {"", "b"}
