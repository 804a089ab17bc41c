import nashpy
import numpy as np
import pytest

import triadlib as tl

m = tl.matrices
A, B = np.array([[3, 0, 7], [1, 4, -2]]), np.array([[0, 2, -1], [30, 1, 5]])


@pytest.mark.parametrize("lead", [0.001, 1, 250])
def test_time_is_the_equations_own_so_a_steady_lead_gives_the_logistic_curve(lead):
    a = np.array([[lead, lead], [0, 0]])
    path = tl.MatrixGame(a, a.T).replicator_dynamics(
        {"R2": 0.9, "R1": 0.1}, time=5 / lead, steps=10
    )
    assert list(path.index) == pytest.approx(np.linspace(0, 5 / lead, 11))
    assert list(path["R1"]) == pytest.approx(1 / (1 + 9 * np.exp(-lead * path.index)), abs=1e-9)


def test_one_population_moves_as_in_nashpy():
    game = m.rock_paper_scissors(win=5, loss=-3)
    path = game.replicator_dynamics([0.6, 0.3, 0.1])
    peer = nashpy.Game(game.payoffs[0].astype(float))
    assert list(path.columns) == ["Rock", "Paper", "Scissors"]
    assert np.allclose(path, peer.replicator_dynamics([0.6, 0.3, 0.1], path.index), atol=1e-5)


@pytest.mark.parametrize(("a", "b"), [(A, B), (B.T, A.T)])
def test_two_populations_of_different_sizes_move_as_in_nashpy(a, b):
    start = [np.arange(1, n + 1) / sum(range(n + 1)) for n in a.shape]
    path = tl.MatrixGame(a, b).replicator_dynamics(*start, time=2)
    x, y = nashpy.Game(a, b).asymmetric_replicator_dynamics(*start, path.index)
    assert np.allclose(path["Row"], x, atol=1e-5) and np.allclose(path["Column"], y, atol=1e-5)


def test_rock_paper_scissors_keeps_its_constant_of_motion_and_the_absent_stay_so():
    game = m.rock_paper_scissors()
    path = game.replicator_dynamics([0.6, 0.3, 0.1], time=30, steps=3)
    assert list(path.prod(axis=1)) == pytest.approx([0.018] * 4, abs=1e-9)
    assert not game.replicator_dynamics([0.5, 0.5, 0])["Scissors"].any()
    still = tl.MatrixGame(np.zeros((2, 2))).replicator_dynamics([0.2, 0.8])
    assert list(still.loc[10]) == pytest.approx([0.2, 0.8])


def test_fictitious_play_answers_the_shares_so_far():
    game = tl.MatrixGame(A, -A + B % 2)
    path = game.fictitious_play(20, start=("R2", "C3"))
    assert list(path["played"].loc[1]) == ["R2", "C3"] and path["played"].nunique().min() > 1
    for who, other in ("Row", "Column"), ("Column", "Row"):
        played = path["played", other]
        for number in range(1, 20):
            shares = played.loc[:number].value_counts() / number
            assert path[other].loc[number][shares.index].to_dict() == shares.to_dict()
            assert path["played", who].loc[number + 1] == game.best_responses(who, shares)[0]


def test_fictitious_play_counts_as_nashpy_does_where_nothing_ties():
    a, b = np.random.default_rng(4).random((2, 3, 3))
    first = [np.array([1, 0, 0]), np.array([1, 0, 0])]
    *_, counts = nashpy.Game(a, b).fictitious_play(49, play_counts=first)
    last = tl.MatrixGame(a, b).fictitious_play(50).loc[50]
    assert np.allclose([list(50 * last[who]) for who in ("Row", "Column")], counts)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: m.chicken().replicator_dynamics(), "shares to start from"),
        (lambda: m.chicken().replicator_dynamics(0.2, 0.8), "shares to start from"),
        (lambda: m.chicken().replicator_dynamics([0.5, 0.6]), "add up to 1"),
        (lambda: m.chicken().replicator_dynamics(0, time=float("nan")), "time must"),
        (lambda: m.stag_hunt().replicator_dynamics(0, time=2501), "at most 2500"),
        (lambda: m.chicken().replicator_dynamics(0, steps=10**6), "100,000 steps"),
        (lambda: m.matching_pennies().replicator_dynamics([0.5, 0.5]), "a start for each player"),
        (lambda: m.public_goods().replicator_dynamics(0, 0, 0), "two players only"),
        (lambda: m.public_goods().fictitious_play(), "two players only"),
        (lambda: m.chicken().fictitious_play(0), "rounds must"),
        (lambda: m.chicken().fictitious_play(10**6), "100,000 rounds"),
        (lambda: tl.MatrixGame([range(200)]).fictitious_play(10**5), "Give fewer rounds"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_time_without_its_keyword_is_not_taken_for_a_start():
    with pytest.raises(tl.GameError, match="write time=100"):
        tl.matrices.hawk_dove().replicator_dynamics([0.5, 0.5], 100)
