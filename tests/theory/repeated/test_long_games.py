"""A long game's states share their past. The answers here come from plain lists and sums."""

import copy
import json
import pickle
import tracemalloc
from fractions import Fraction
from random import Random

import pytest

import triadlib as tl
from triadlib.core import match as matches
from triadlib.core import saving
from triadlib.theory.repeated import strategies
from triadlib.theory.repeated.game import Repeated
from triadlib.theory.repeated.history import History

PD = tl.matrices.prisoners_dilemma()
C, D = "Cooperate", "Defect"
PAID = {
    ("a", "x"): (0, 0),
    ("a", "y"): (Fraction(5, 6), -4),
    ("b", "x"): (100, Fraction(3, 10)),
    ("b", "y"): (-1, 9),
}
UNEVEN = tl.MatrixGame(
    [[PAID[row, column] for column in "xy"] for row in "ab"], strategies=[["a", "b"], ["x", "y"]]
)


def played_out(rounds, **terms):
    match = tl.Match(tl.repeated(PD, rounds, **terms), seed=1)
    match.play_out([strategies.grim, strategies.win_stay_lose_shift])
    return match


@pytest.mark.parametrize("discount", ["0", "1/2", "9/10", "5/12", "1"])
def test_states_of_many_branches_may_be_asked_in_any_order(discount):
    rng, rounds, discount = Random(0), 12, Fraction(discount)
    lines = [(tl.repeated(UNEVEN, rounds, discount), ())]
    for _ in range(120):
        state, past = rng.choice([line for line in lines[-6:] + lines[:1] if len(line[1]) < rounds])
        moves = rng.choice([*PAID, ("a", "x")])
        lines.append((state.play(*moves), (*past, moves)))
    rng.shuffle(lines)
    usual = [sum(paid[player] for paid in PAID.values()) / Fraction(4) for player in (0, 1)]
    for number, (state, past) in enumerate(lines):
        sums = [sum(discount**t * PAID[moves][p] for t, moves in enumerate(past)) for p in (0, 1)]
        assert state.past == past and type(state.past) is tuple
        # Fractions are equal only if both are in their lowest terms.
        assert state.payoffs() == tuple(sums)
        if number > 40:
            rest = sum(discount**t for t in range(len(past), rounds))
            assert state.estimate() == tuple(sums[p] + rest * usual[p] for p in (0, 1))


def test_a_long_discounted_sum_is_exact_and_is_shown_briefly():
    end = tl.repeated(PD, 5000, "0.99").play(*[C, D] * 5000)
    assert end.payoffs() == (0, 500 * (1 - Fraction(99, 100) ** 5000))
    assert repr(end).endswith("paying 0, 500>") and "<td>500</td>" in end.picture()


def test_greedy_still_sees_a_gain_that_is_too_small_for_a_float():
    late = tl.repeated(PD, 200, 0.1).play(*[C, C] * 190)
    assert {tl.bots.greedy(late, Random(seed)) for seed in range(8)} == {D}


@pytest.mark.parametrize("noise", [0, 0.5])
def test_states_are_equal_if_all_their_moves_are(noise):
    moves = [C, D] * 100
    one, two = (tl.repeated(PD, 200, noise=noise).play(*moves) for _ in range(2))
    assert one == two and hash(one) == hash(two)
    other = tl.repeated(PD, 200, noise=noise).play(D, *moves[1:])
    assert other != one and (other.past == one.past) == bool(noise)


def test_grim_remembers_the_first_round():
    start = tl.repeated(PD, 100)
    assert strategies.grim(start.play(C, D, *[C, C] * 50), None) == D
    assert strategies.grim(start.play(D, C, *[C, C] * 50), None) == C


def test_memory_grows_in_proportion_to_the_rounds():
    def held(rounds):
        tracemalloc.start()
        states = [tl.repeated(PD, rounds, 0.9, 0.1)]
        for _ in range(rounds):
            states.append(states[-1].after(C).after(D).after(C).after(C))
            assert states[-1].past and states[-1].estimate()
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert held(600) < 5 * held(150)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_the_work_of_a_tournament_grows_in_proportion_to_the_rounds(noise, monkeypatch):
    read, tail, as_tuple = [], History.tail, History.as_tuple
    monkeypatch.setattr(History, "tail", lambda h, count: read.append(count) or tail(h, count))
    monkeypatch.setattr(History, "as_tuple", lambda h: read.append(len(h)) or as_tuple(h))
    bots = {"grim": strategies.grim, "tit": strategies.tit_for_tat}

    def items_read(rounds):
        read.clear()
        tl.tournament(tl.repeated(PD, rounds, noise=noise), bots, games=2, workers=1)
        return sum(read)

    assert 0 < items_read(200) < 5 * items_read(50)


def test_a_resample_that_changes_the_view_is_still_caught(monkeypatch):
    state = tl.repeated(PD, 3).play(C, C)
    monkeypatch.setattr(Repeated, "resample", lambda *_: tl.repeated(PD, 3).play(C, D))
    with pytest.raises(tl.GameError, match="same view"):
        tl.bots.greedy(state, Random(0))


def test_a_long_match_pickles_and_copies_whole_with_one_copy_of_its_past():
    match = played_out(600, noise=0.1)
    for twin in pickle.loads(pickle.dumps(match.state)), copy.deepcopy(match.state):
        assert twin == match.state and twin.view(0) == match.state.view(0)
    packed = pickle.dumps(match)
    assert pickle.loads(packed).history == match.history
    assert len(packed) < 7 * len(pickle.dumps(played_out(100, noise=0.1)))


def test_play_out_does_not_stop_a_game_that_is_sure_to_end(monkeypatch):
    monkeypatch.setattr(matches, "LONGEST_PLAY_OUT", 10)
    assert played_out(20).state.payoffs() == (60, 60)


def test_a_match_past_the_usual_limit_saves_in_brief_with_its_branches(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MOST_MOVES", 100)
    match, path = played_out(100), tmp_path / "long.json"
    for _ in range(4):
        match.undo()
    match.play(D)
    match.undo()
    match.save(path)
    assert json.loads(path.read_bytes())["turns"][1:3] == [[C], [C]]
    loaded = tl.Match.load(path)
    assert (loaded.history, loaded.branches) == ([C] * 196, [C, D])
    loaded.redo()
    assert loaded.history[-1] == D
    monkeypatch.setattr(saving, "MOST_MOVES_IF_FINITE", 200)
    for attempt in (tl.Match.load, match.save):
        with pytest.raises(tl.TooLarge, match="200 moves"):
            attempt(path)
