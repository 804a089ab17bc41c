import pickle
import warnings
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import discounted_cfr

import triadlib as tl
from tests.theory.little_games import Forgetful, Murky, Sticks, worth
from triadlib import exercises
from triadlib.games import classics
from triadlib.theory.cfr.vanilla import vanilla_cfr
from triadlib.theory.extensive import policies

KUHN = classics.kuhn_poker()


@pytest.fixture(scope="module")
def kuhn():
    return tl.cfr(KUHN)


@pytest.mark.parametrize(
    ("variant", "figures"),
    [
        ("cfr", "0.458333 0.270833 0.0686988 0.00822598 0.00332960 0.00303396 0.000937617"),
        ("cfr+", "0.458333 0.263889 0.0326871 0.00119440 0.000294960 0.000433401 0.0000873653"),
    ],
)
def test_kuhn_matches_the_known_figures(variant, figures):
    found = [tl.cfr(KUHN, n, variant).exploitability for n in (1, 2, 10, 100, 200, 300, 1000)]
    assert found == pytest.approx([float(figure) for figure in figures.split()], rel=5e-6)


@pytest.mark.parametrize(
    ("iterations", "figure", "tolerance"),
    # From the log in OpenSpiel's pull request 197. By 1,000, rounding has reached the fifth digit:
    # multiplying the payoffs by 3, 5 or 7 moves our own figure between 0.0118176 and 0.0118197.
    [(1, 2.37361, 5e-6), (101, 0.0939493, 5e-6), (501, 0.0214263, 5e-6), (1000, 0.0118178, 5e-4)],
)
def test_leduc_matches_openspiels_published_log(iterations, figure, tolerance):
    solved = tl.cfr(classics.leduc_poker(), iterations, "cfr")
    assert solved.exploitability == pytest.approx(figure, rel=tolerance)


def test_leduc_approaches_its_published_value():
    solved = tl.cfr(classics.leduc_poker())
    assert len(solved.policy) == 936
    assert solved.value == pytest.approx((-0.085606424078, 0.085606424078), abs=1e-4)


@pytest.mark.parametrize(
    ("variant", "solver"), [("cfr", pyspiel.CFRSolver), ("cfr+", pyspiel.CFRPlusSolver)]
)
def test_leduc_matches_openspiel_itself(variant, solver):
    game = pyspiel.load_game("leduc_poker")
    theirs = solver(game)
    for _ in range(25):
        theirs.evaluate_and_update_policy()
    expected = pyspiel.exploitability(game, theirs.average_policy())
    assert tl.cfr(classics.leduc_poker(), 25, variant).exploitability == pytest.approx(expected)


def openspiels_name(view):
    card, *bets = view.split()
    return str("JQK".index(card)) + "".join("p" if bet == "check" else "b" for bet in bets)


def test_dcfr_matches_openspiel_itself():
    theirs = discounted_cfr.DCFRSolver(pyspiel.load_game("kuhn_poker"))
    for _ in range(50):
        theirs.evaluate_and_update_policy()
    average = theirs.average_policy()
    for (_, view), mix in tl.cfr(KUHN, 50, "dcfr").policy.items():
        key = openspiels_name(view)
        assert list(mix.values()) == pytest.approx(average.policy_for_key(key), abs=1e-9)


def test_kuhns_policy_is_in_the_published_family(kuhn):
    p = {view: list(mix.values())[1] for (_, view), mix in kuhn.policy.items()}
    a = p["J"]
    family = {"Q": 0, "K": 3 * a, "J check bet": 0, "Q check bet": a + 1 / 3, "K check bet": 1}
    family |= {"J check": 1 / 3, "Q check": 0, "K check": 1, "J bet": 0, "Q bet": 1 / 3, "K bet": 1}
    assert p == pytest.approx({"J": a, **family}, abs=0.01)
    assert kuhn.value == pytest.approx((-1 / 18, 1 / 18), abs=1e-4)


def nearly(policy):
    return {key: pytest.approx(mix, abs=1e-9) for key, mix in policy.items()}


@pytest.mark.parametrize("iterations", [1, 2, 10, 100])
def test_the_arrays_agree_with_the_recursion_on_kuhn(iterations):
    assert vanilla_cfr(KUHN, iterations) == nearly(tl.cfr(KUHN, iterations, "cfr").policy)


def test_the_recursion_matches_openspiel_itself():
    theirs = pyspiel.CFRSolver(pyspiel.load_game("kuhn_poker"))
    for _ in range(50):
        theirs.evaluate_and_update_policy()
    average, ours = theirs.tabular_average_policy().policy_table(), vanilla_cfr(KUHN, 50)
    assert len(ours) == len(average) == 12
    for (_, view), mix in ours.items():
        expected = dict(average[openspiels_name(view)])
        assert list(mix.values()) == pytest.approx([expected[0], expected[1]], abs=1e-9)


def test_the_recursion_finds_the_equilibrium_of_a_game_with_uneven_chance():
    def hand(sign):
        return tl.node(
            0, {"check": sign, "bet": tl.node(1, {"fold": 1, "call": 2 * sign}, info="bet")}
        )

    game = tl.TreeGame(tl.node(tl.CHANCE, {"high": hand(1), "low": hand(-1)}, odds=["1/4", "3/4"]))
    learnt = vanilla_cfr(game, 3000)
    # By indifference: a quarter of the bets are bluffs, and two in three are called.
    low = game.play("low")
    assert learnt[0, low.view(0)]["bet"] == pytest.approx(1 / 9, abs=0.01)
    assert learnt[1, low.play("bet").view(1)]["call"] == pytest.approx(2 / 3, abs=0.01)


def test_the_recursion_is_what_students_are_shown():
    shown = repr(exercises.source("cfr"))
    exec(f"from triadlib.core.state import CHANCE, State\nByMove = dict\n{shown}", cell := {})
    assert cell["vanilla_cfr"](KUHN, 5) == nearly(tl.cfr(KUHN, 5, "cfr").policy)


class Untied(Murky):
    """Rounding would settle an exact tie between two moves either way."""

    def payoffs(self):
        return tuple(Random(f"{self.seed} {self.past} {name}").random() for name in self.players)


@pytest.mark.filterwarnings("ignore:.*promises no equilibrium")
@pytest.mark.parametrize("seed", range(24))
def test_the_arrays_agree_with_the_recursion_on_random_games_with_uneven_chance(seed):
    start = Untied(seed, players=("Ann", "Bob", "Cy")[: 1 + seed % 3], length=5)
    solved = tl.cfr(start, 8, "cfr")
    assert vanilla_cfr(start, 8) == nearly(solved.policy)
    assert solved.value == pytest.approx(worth(start, solved.policy))
    expected = policies.exploitability(start, solved.policy)
    assert solved.exploitability == pytest.approx(expected, abs=1e-12)
    assert solved.nash_conv == 2 * solved.exploitability


@pytest.mark.parametrize("variant", ["cfr", "cfr+", "dcfr"])
def test_the_regrets_of_one_set_tell_the_story_of_the_result(variant):
    solved = tl.cfr(KUHN, 30, variant)
    story = solved.regrets("K")
    # Against even play, a king wins 3/4 by a check and 3/2 by a bet. It is dealt one time in 3.
    assert story.loc[1, "value"].tolist() == pytest.approx([1 / 4, 1 / 2])
    assert story.loc[30, "average"].to_dict() == pytest.approx(solved.policy[0, "K"])
    positive = solved.regrets((0, "J"))["total regret"].clip(lower=0)
    matched = positive.div(positive.sum(axis=1), axis=0).fillna(0.5)
    assert np.allclose(solved.regrets(("Ann", "J"))["played"][1:], matched[:-1])
    if variant == "cfr":
        assert np.allclose(story["regret"].cumsum(), story["total regret"])


def test_the_convergence_is_what_shorter_runs_give(kuhn):
    curve = kuhn.convergence
    assert list(curve.index[:10]) == list(range(1, 11))
    assert curve[100] == tl.cfr(KUHN, 100).exploitability
    assert curve[1000] == kuhn.exploitability


def test_the_frame_and_best_responses(kuhn):
    frame = kuhn.to_frame()
    assert frame.shape == (12, 4)
    assert frame.loc[("Bob", "Q bet"), "call"] == kuhn.policy[1, "Q bet"]["call"]
    assert np.isnan(frame.loc[("Bob", "Q bet"), "check"])
    responses = kuhn.best_response(0).value + kuhn.best_response("Bob").value
    assert responses == pytest.approx(kuhn.nash_conv)


def test_a_result_pickles_and_has_a_stable_repr(kuhn):
    copy = pickle.loads(pickle.dumps(kuhn))
    assert copy.regrets("Q bet", iterations=5).equals(kuhn.regrets("Q bet", iterations=5))
    words = "CFR+ after 1,000 iterations: value (-0.0556, 0.0556), exploitability 8.7e-05"
    assert repr(copy) == f"<{words}>"


def test_a_game_without_secrets_goes_by_histories():
    solved = tl.cfr(Sticks(4), 200)
    assert solved.policy[0, ()][1] > 0.99  # leave a multiple of 3
    assert {(0, ("1", "2")), (0, ("2", "1"))} <= set(solved.policy)


def test_a_finished_game_and_a_very_long_one():
    assert tl.cfr(Sticks(0)).value == (-1, 1)
    tree = 1
    for _ in range(1200):
        tree = [tree, 0]
    assert len(tl.cfr(tl.TreeGame(tree), 2).policy) == 1200


def test_only_a_two_player_constant_sum_game_runs_without_a_warning():
    with pytest.warns(UserWarning, match="do not add up to a constant.*promises no equilibrium"):
        tl.cfr(tl.TreeGame([(1, 1), (0, 0)]), 1)
    with pytest.warns(UserWarning, match="3 players") as caught:
        tl.cfr(tl.TreeGame([(1, -1, 0), (0, 0, 0)]), 1)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        tl.cfr(tl.TreeGame([(0.1 + 0.2, 0.7), (1, 0)]), 1)


def test_what_cannot_be_solved_is_declined_with_the_reason():
    with pytest.raises(tl.GameError, match=r"perfect recall.*whether they played 'L' or 'R'"):
        tl.cfr(Forgetful())
    for huge in (classics.connect_four(), classics.pig(20), tl.TreeGame([10**400, 0])):
        with pytest.raises(tl.TooLarge):
            tl.cfr(huge)
    with pytest.raises(ValueError, match=r"'cfr', 'cfr\+' or 'dcfr'"):
        tl.cfr(KUHN, variant="mccfr")
    with pytest.raises(ValueError, match="1 or more"):
        tl.cfr(KUHN, 0)
    with pytest.raises(tl.GameError, match="Expected a game state"):
        tl.cfr("kuhn")
