"""Labels, names that are numbers, and sets, wherever the order of things matters."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import triadlib as tl
from triadlib.games import cove, macao

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

STAG_HUNT = tl.matrices.stag_hunt()
NUMBERED = tl.MatrixGame([[1, 2, 3], [4, 5, 6], [7, 8, 9]], strategies=[1, 2, 3])
A = pd.DataFrame([[4, 0], [3, 3]], index=["Stag", "Hare"], columns=["Stag", "Hare"])


@pytest.mark.parametrize(
    "mix",
    [
        pd.Series({"Hare": 0.9, "Stag": 0.1}),
        pd.Series({"Hare": 0.9, "Stag": 0.1}, dtype="float32"),
        pd.Series([0.1, 0.9]),
        pd.Series([0.1, 0.9]).sort_values(ascending=False),
    ],
)
def test_a_series_of_probabilities_goes_by_its_labels(mix):
    assert STAG_HUNT.best_responses(0, mix) == ("Hare",)
    assert STAG_HUNT.expected_payoffs("Stag", mix)[0] == Fraction(2, 5)


def test_labels_that_are_numbers_are_names_unless_pandas_made_them():
    assert NUMBERED.expected_payoffs("1", pd.Series({3: 0.5, 2: 0.5}))[0] == 2.5
    assert NUMBERED.expected_payoffs("1", pd.Series([0.5, 0.5, 0]))[0] == 1.5


def test_labels_that_fit_badly_are_never_passed_over():
    with pytest.raises(tl.GameError, match="Did you mean 'Stag'"):
        STAG_HUNT.best_responses(0, pd.Series({"Hare": 0.9, "stag": 0.1}))
    with pytest.raises(tl.GameError, match="twice"):
        STAG_HUNT.best_responses(0, pd.Series([0.5, 0.5], index=["Hare", "Hare"]))
    with pytest.raises(tl.GameError, match="twice"):
        STAG_HUNT.best_responses(0, {0: 0.5, "Stag": 0.5, "Hare": 0.5})
    with pytest.raises(tl.GameError, match="one row or column"):
        STAG_HUNT.best_responses(0, pd.DataFrame([[0.9, 0.1]]))
    with pytest.warns(UserWarning, match="taken in order"):
        assert STAG_HUNT.best_responses(0, pd.Series({"p": 0.9, "q": 0.1})) == ("Stag",)


def test_weights_and_starts_go_by_the_players_names():
    game = tl.matrices.battle_of_the_sexes()
    best = game.correlated_equilibrium(weights=pd.Series({"Column": 1, "Row": 0}))
    assert best.payoffs == pytest.approx((2, 3))
    figure = game.plot("replicator", starts=[pd.Series({"Column": 0.7, "Row": 0.2})], time=1)
    (start,) = (trace for trace in figure.data if trace.name == "Start")
    assert (start.x, start.y) == ((0.2,), (0.7,))


def test_strategies_that_repeat_the_labels_order_the_table():
    game = tl.MatrixGame(A.iloc[::-1], A.T, strategies=["Stag", "Hare"])
    assert game == STAG_HUNT
    assert tl.MatrixGame(A, A.T, strategies=["S", "H"]).expected_payoffs("S", "H") == (0, 3)


def test_labels_in_text_are_names_even_if_they_count_from_0():
    frame = pd.DataFrame([[1, 2], [3, 4]], index=["0", "1"])
    assert tl.MatrixGame(frame).strategies == (("0", "1"), ("C1", "C2"))


def test_numbered_frames_are_lined_up_too():
    a = pd.DataFrame(A.to_numpy())
    assert tl.MatrixGame(a, a.T.iloc[::-1, ::-1]) == tl.MatrixGame(a, a.T)
    with pytest.raises(tl.GameError, match="labelled"):
        tl.MatrixGame(A.iloc[[0, 0, 1]], A.iloc[[0, 1, 0]], strategies=[[1, 2, 3], [1, 2]])


def test_axes_that_are_headed_the_other_way_round_are_doubted():
    a = A.rename_axis(index="Ann", columns="Bob")
    assert tl.MatrixGame(a, a.T).expected_payoffs("Stag", "Hare") == (0, 3)
    with pytest.warns(UserWarning, match="wrong way round"):
        tl.MatrixGame(a, (a + 1).T)
    with pytest.warns(UserWarning, match="rows are headed 'Ann'"):
        tl.MatrixGame(a, players=["Bob", "Ann"])


def test_a_lone_players_series_names_the_strategies():
    game = tl.MatrixGame(pd.Series({"walk": 1, "ride": 2}), players=["Solo"])
    assert game.best_responses("Solo") == ("ride",)


def test_a_typed_tree_goes_by_labels():
    assert tl.TreeGame(A) == tl.TreeGame(
        {"Stag": {"Stag": 4, "Hare": 0}, "Hare": {"Stag": 3, "Hare": 3}}
    )
    assert tl.TreeGame(pd.DataFrame([[7, 8], [9, 6]])) == tl.TreeGame([[7, 8], [9, 6]])
    paid, odds = pd.Series({"wet": 1, "dry": 2}), pd.Series({"dry": 0.9, "wet": 0.1})
    weather = tl.TreeGame(tl.node(tl.CHANCE, paid, odds=odds))
    assert weather.odds() == {"wet": Fraction(1, 10), "dry": Fraction(9, 10)}
    with pytest.raises(tl.GameError, match="'Stag' is there twice"):
        tl.TreeGame(A.iloc[:, [0, 0]])


def test_beliefs_and_policies_go_by_labels():
    game = tl.textbook.beer_and_quiche()
    policy = {"strong": "beer", "weak": "beer", "beer": "leave", "quiche": "duel"}
    policy = {(0, (k,)) if k in ("strong", "weak") else k: v for k, v in policy.items()}
    for weak, is_supported in [(0.9, True), (0.1, False)]:
        beliefs = {"quiche": pd.Series({"weak": weak, "strong": 1 - weak})}
        assert tl.check_equilibrium(game, policy, beliefs).perfect_bayesian is is_supported
    mix = pd.Series(np.float32([0.9, 0.1]), index=["Yield", "Fight"])
    entry = tl.check_equilibrium(tl.textbook.entry_deterrence(), {"start": "In", "In": mix})
    assert entry.payoffs == (Fraction(4, 5),) * 2


def test_a_states_payoffs_may_not_be_labelled_in_another_order():
    class Over(tl.State):
        players, to_move = ("Ann", "Bob"), 0

        def moves(self):
            return []

        def payoffs(self):
            return pd.Series({"Bob": 1, "Ann": 0})

    with pytest.raises(tl.GameError, match="order of the players"):
        tl.minimax(Over())


def test_a_number_is_a_place_with_a_warning_if_it_names_another():
    with pytest.warns(UserWarning, match="means '2', and not the one named '1'") as caught:
        assert NUMBERED.expected_payoffs(1, 1) == (5, -5)
    assert caught[0].filename == __file__
    assert NUMBERED.expected_payoffs("1", "1") == NUMBERED.expected_payoffs(0, 0) == (1, -1)
    assert tl.MatrixGame([[1, 2], [3, 4]], strategies=[0, 1]).expected_payoffs(1, 1) == (4, -4)
    with pytest.raises(tl.GameError, match="in quotes: '3'"):
        NUMBERED.expected_payoffs(3, 0)


TREE = tl.TreeGame([[1, 2], [3, 4]], players=["1", "2"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: NUMBERED.best_responses(0, {1: 0.5, 2: 0.5}),
        lambda: NUMBERED.eliminate(first=[("Row", 1)]),
        lambda: tl.MatrixGame([[1]], players=[1, 2]).best_responses(1, 0),
        lambda: tl.TreeGame(tl.node(1, [1, 2]), players=["1", "2"]),
        lambda: tl.policies.best_response(TREE, tl.policies.uniform(TREE), 1),
        lambda: tl.Match(TREE).play_out({0: tl.bots.random, 1: tl.bots.random}),
    ],
)
def test_the_warning_comes_wherever_a_number_may_be_a_name(call):
    with pytest.warns(UserWarning, match="taken as a place"):
        call()


def test_the_librarys_own_numbers_bring_no_warning(tmp_path):
    match = tl.Match(TREE)
    match.play_out(tl.bots.random)
    match.save(tmp_path / "match.json")
    tl.write_game(TREE, tmp_path / "tree.efg")
    assert tl.Match.load(tmp_path / "match.json").start == TREE
    assert tl.read_game(tmp_path / "tree.efg").players == ("1", "2")
    assert tl.policies.expected_payoffs(TREE, tl.policies.uniform(TREE)) == (2.5, -2.5)
    game = tl.MatrixGame([[1, 2], [3, 4], [0, 9]], players=[1, 2], strategies=[[2, 1, 0], [1, 0]])
    assert game.plot("envelope").data and game.plot("fictitious play", rounds=2).data
    assert cove.new_game(["1", "2"], shops=[None, None]).players == ("1", "2")


@pytest.mark.parametrize(
    "call",
    [
        lambda: macao.new_game({"Ann", "Bob"}),
        lambda: cove.new_game(frozenset({"Ann", "Bob"})),
        lambda: STAG_HUNT.best_responses(0, {0.1, 0.9}),
        lambda: STAG_HUNT.correlated_equilibrium(weights={0, 1}),
        lambda: STAG_HUNT.plot("replicator", populations=2, starts=[{0.2, 0.7}]),
        lambda: NUMBERED.eliminate(weak=True, first={("Row", "1"), ("Row", "2")}),
    ],
)
def test_a_set_is_refused_where_order_matters(call):
    with pytest.raises(tl.GameError, match="A set has no order"):
        call()


def test_the_keys_of_a_dict_have_an_order():
    assert macao.new_game({"Bob": 1, "Ann": 2}.keys()).players == ("Bob", "Ann")
