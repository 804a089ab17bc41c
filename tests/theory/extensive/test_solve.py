import pickle
from fractions import Fraction

import pygambit
import pytest

import triadlib as tl
from tests.theory import gambit
from tests.theory.little_games import Forgetful, Kuhn, Murky, Sticks, pure_policies, worth
from triadlib.games import classics
from triadlib.theory.extensive.solving import subgame


def is_nash(state, policy):
    value = worth(state, policy)
    replies = ((p, plan) for p in range(len(value)) for plan in pure_policies(state, p))
    return all(worth(state, policy | plan)[player] <= value[player] for player, plan in replies)


@pytest.mark.parametrize("zero_sum", [True, False])
def test_no_plan_beats_the_solution_of_a_random_game(zero_sum):
    methods = set()
    for seed in range(40):
        state = Murky(seed, zero_sum=zero_sum, length=3)
        solved = tl.solve(state)
        assert solved.exact and solved.value == worth(state, solved.policy)
        assert is_nash(state, solved.policy)
        methods.add(solved.method.split()[0])
    assert ("linear" if zero_sum else "Lemke's") in methods


def test_deeper_random_games():
    for seed in range(30):
        state = Murky(seed, zero_sum=seed % 2 == 0, length=6)
        assert tl.check_equilibrium(state, tl.solve(state).policy).nash


def test_kuhn_poker_with_three_and_four_cards():
    assert tl.solve(classics.kuhn_poker()).value == (Fraction(-1, 18), Fraction(1, 18))
    solved = tl.solve(Kuhn(4))
    assert solved.value[0] == Fraction(-1, 24) and solved.max_gain == 0
    assert pickle.loads(pickle.dumps(solved)).policy == solved.policy
    with pytest.raises(tl.TooLarge, match=r"tl\.solve"):
        tl.normal_form(Kuhn(8))


def test_kuhn_poker_with_six_cards_has_gambits_value():
    theirs = pygambit.nash.lp_solve(gambit.tree(Kuhn(6))).equilibrium
    assert tl.solve(Kuhn(6)).value[0] == Fraction(theirs.payoffs["Ann"])


def test_leduc_poker_has_its_published_value_exactly_or_in_floats(monkeypatch):
    solved = tl.solve(classics.leduc_poker())
    assert solved.exact and float(solved.value[0]) == pytest.approx(-0.085606424078, abs=1e-12)
    monkeypatch.setattr(subgame, "MOST_FOR_PROOF", 0)
    solved = tl.solve(classics.leduc_poker())
    assert solved.value[0] == pytest.approx(-0.085606424078, abs=1e-9)
    assert not solved.exact and solved.max_gain < 1e-9 and "In floats" in repr(solved)
    assert all(type(p) is float for mix in solved.policy.values() for p in mix.values())


@pytest.mark.parametrize("huge", [10**30, 10**400], ids=["large", "past floats"])
def test_payoffs_that_mislead_floats_are_still_solved_exactly(huge):
    rows = [[1, 0, huge], [0, 2, huge], [-huge, -huge, 0]]
    solved = tl.solve(tl.TreeGame([tl.node(1, row, info="?") for row in rows]))
    assert solved.exact and solved.value[0] == Fraction(2, 3)


def test_a_first_price_auction_with_five_values_and_five_bids():
    solved = tl.solve(tl.textbook.first_price_auction(range(5), bids=range(5)))
    assert solved.exact and solved.method.startswith("Lemke")
    for player in (0, 1):
        rival = [
            (b, p / 5) for v in range(5) for b, p in solved.policy[1 - player, f"value {v}"].items()
        ]
        wins = [sum(p * Fraction((a > b) + (a >= b), 2) for b, p in rival) for a in range(5)]
        for value in range(5):
            earned = [(value - bid) * wins[bid] for bid in range(5)]
            assert {earned[bid] for bid in solved.policy[player, f"value {value}"]} == {max(earned)}


def test_perfect_information_needs_only_backward_induction():
    solved = tl.solve(Sticks(6))
    assert (
        solved.value == (-1, 1) and tl.check_equilibrium(Sticks(6), solved.policy).subgame_perfect
    )
    solved = tl.solve(classics.tic_tac_toe())
    assert solved.value == (0, 0) and len(solved.policy) == 294_778
    assert tl.solve(tl.TreeGame([(1, 2, 3), (2, 0, 0)])).value == (2, 0, 0)
    assert tl.solve(tl.TreeGame(5)).value == (5, -5)


def test_a_set_that_its_owner_never_gets_to_has_a_sensible_move():
    solved = tl.solve(classics.kuhn_poker())
    assert solved.policy[0, "K check bet"] == {"call": 1}
    late = tl.node(0, {"bad": -9, "good": -1}, info="late")
    state = tl.TreeGame({"stop": 5, "go": tl.node(tl.CHANCE, [late, late])})
    assert tl.solve(state).policy[0, "late"] == {"good": 1}


def test_what_cannot_be_solved_is_refused_with_a_way_on(monkeypatch):
    for state, words in [
        (Forgetful(), "needs perfect recall"),
        (tl.textbook.seltens_horse(), r"two players.*find_equilibrium"),
        (tl.matrices.chicken(), "find_equilibrium"),
        (classics.kuhn_poker, "Call it"),
    ]:
        with pytest.raises(tl.GameError, match=words):
            tl.solve(state)
    monkeypatch.setattr(subgame, "MOST_FOR_LEMKE", 20)
    with pytest.raises(tl.TooLarge, match="32 sequences"):
        tl.solve(tl.textbook.first_price_auction())


def test_the_table_keeps_names_as_text():
    row = tl.node(1, {"<i>": 1, "b": -1}, info="<u>")
    state = tl.TreeGame({"x": row, "y": tl.node(1, {"<i>": -1, "b": 1}, info="<u>")})
    html = tl.solve(state)._repr_html_()
    assert "1/2 (&lt;i&gt;) + 1/2 b" in html and "<u>" not in html
