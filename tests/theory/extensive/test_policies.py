import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import triadlib as tl
from tests.theory.little_games import Forgetful, Murky, Sticks, pure_policies, random_policy, worth
from triadlib.games import classics
from triadlib.theory.extensive import policies

KUHN = classics.kuhn_poker()
ENTRY = tl.TreeGame(
    {"Out": (0, 2), "In": tl.node(1, {"Fight": (-1, -1), "Yield": (1, 1)}, info="in")}
)


def kuhn_equilibrium(a):
    third = Fraction(1, 3)
    ann = {"J": a, "Q": 0, "K": 3 * a, "J check bet": 0, "Q check bet": a + third, "K check bet": 1}
    bob = {"J check": third, "Q check": 0, "K check": 1, "J bet": 0, "Q bet": third, "K bet": 1}
    return {
        (player, view): {"fold": 1 - p, "call": p} if "bet" in view else {"check": 1 - p, "bet": p}
        for player, odds in enumerate([ann, bob])
        for view, p in odds.items()
    }


@pytest.mark.parametrize("a", [0, Fraction(1, 7), Fraction(1, 3)])
def test_kuhns_equilibria_are_exactly_unexploitable(a):
    policy = kuhn_equilibrium(a)
    assert policies.expected_payoffs(KUHN, policy) == (Fraction(-1, 18), Fraction(1, 18))
    assert policies.exploitability(KUHN, policy) == 0
    assert policies.best_response(KUHN, policy, "Bob").value == Fraction(1, 18)


def test_openspiels_figures_for_simple_play():
    assert 2 * policies.exploitability(KUHN, policies.uniform(KUHN)) == Fraction(11, 12)
    leduc = classics.leduc_poker()
    uniform = policies.uniform(leduc)
    assert 2 * policies.exploitability(leduc, uniform) == pytest.approx(4.747222222222222, 1e-14)
    first = {key: next(iter(mix)) for key, mix in uniform.items()}
    assert 2 * policies.exploitability(leduc, first) == 2


@pytest.mark.parametrize("seed", range(30))
def test_a_best_response_is_the_best_of_all_pure_policies(seed):
    start = Murky(seed, players=("Ann", "Bob", "Cy")[: 2 + seed % 2], length=3 + seed % 2)
    policy = random_policy(start, Random(seed))
    assert policies.expected_payoffs(start, policy) == worth(start, policy)
    player = min(range(len(start.players)), key=lambda p: abs(3 - sum(k[0] == p for k in policy)))
    others = {key: mix for key, mix in policy.items() if key[0] != player}
    response = policies.best_response(start, others, player)
    best = max(worth(start, others | own)[player] for own in pure_policies(start, player))
    assert isinstance(response.value, Fraction)
    assert response.value == best == worth(start, others | response.policy)[player]


def test_a_policy_may_be_typed_in_many_ways():
    for policy in (
        {(0, ()): {"In": 1}, (1, ("In",)): {"Fight": Fraction(1, 4), "Yield": Fraction(3, 4)}},
        {
            "start": "in",
            (ENTRY.players[1], "in"): {"Fight": "1/4", "Yield": "3/4"},
        },
        {(0, ()): "In", (1, "In"): {"Fight": 0.25, "Yield": 0.75}},
    ):
        assert policies.expected_payoffs(ENTRY, policy) == (0.5, 0.5)
    assert policies.expected_payoffs(Sticks(2), {(0, ()): "1", (1, (1,)): 1}) == (-1, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({(0, "Q chek bet"): "call"}, r"not an information set here. Did you mean 'Q check bet'"),
        ({(1, "K"): "bet"}, r"Did you mean \(0, 'K'\)"),
        ({"K": "bet"}, "twice"),
        ({(0, "K"): "bett"}, r"at \(0, 'K'\).*The legal moves: 'check' and 'bet'"),
        ({(0, "K"): {"bet": 0.33, "check": 0.66}}, "add up to 0.99"),
        ({(0, "K"): {}}, "add up to 0"),
        ({(0, "K"): {"bet": 0.5, "BET": 0.5}}, "twice"),
        ({(0, "K"): {"bet": 2, "check": -1}}, "2 is not a probability"),
        ({(0, "K"): {"bet": float("nan")}}, "nan is not a probability"),
        ({(0, "K"): {"bet": None}}, "None is not a probability"),
        ({(0, "K"): [0.5, 0.5]}, "The legal moves"),
    ],
)
def test_a_wrong_policy_is_explained(change, message):
    with pytest.raises(ValueError, match=message):
        policies.exploitability(KUHN, kuhn_equilibrium(0) | change)


def test_what_is_missing_is_listed():
    with pytest.raises(ValueError, match=r"leaves out 1 .*\n  \(1, \('In',\)\), .*'Fight' or 'Yi"):
        policies.expected_payoffs(ENTRY, {(0, ()): "Out"})
    with pytest.raises(ValueError, match=r"Give its \.policy"):
        policies.bot(KUHN, tl.cfr(KUHN, 1))
    with pytest.raises(ValueError, match="not one of the players: Ann and Bob"):
        policies.best_response(KUHN, {}, 2)


def test_only_a_best_response_needs_perfect_recall():
    uniform = policies.uniform(Forgetful())
    assert policies.expected_payoffs(Forgetful(), uniform)[0] == Fraction(1, 2)
    with pytest.raises(tl.GameError, match="perfect recall"):
        policies.best_response(Forgetful(), uniform, 0)


def test_the_frame_keeps_fractions_and_views_that_read_alike_apart():
    frame = policies.to_frame(KUHN, kuhn_equilibrium(0))
    assert frame.loc[("Bob", "Q bet"), "call"] == Fraction(1, 3)
    alike = tl.TreeGame([tl.node(1, [0, 1], info=info) for info in (1, "1", "1")])
    assert policies.to_frame(alike, policies.uniform(alike)).index.is_unique


def test_the_bot_plays_the_mix_whatever_the_other_card_is():
    bot = pickle.loads(pickle.dumps(policies.bot(KUHN, kuhn_equilibrium(0))))
    plays = {}
    for card in "JK":
        rng = Random(0)
        plays[card] = [bot(KUHN.play(card, "Q", "bet"), rng) for _ in range(1500)]
    assert plays["J"] == plays["K"]
    assert Counter(plays["J"])["call"] / 1500 == pytest.approx(1 / 3, abs=0.04)


def test_without_secrets_the_bot_follows_the_history_that_its_policy_leads_to():
    # Ann meets 2 sticks after 1, 2 and after 2, 1. She opens with 2, so only the second can be.
    policy = {key: next(iter(mix)) for key, mix in policies.uniform(Sticks(5)).items()}
    policy |= {(0, ()): 2, (0, ("2", "1")): 2, (1, ("2",)): 2}
    bot = policies.bot(Sticks(5), policy)
    assert {bot(Sticks(2, 0), Random(seed)) for seed in range(50)} == {2}


def test_a_solved_bot_wins_a_won_game_against_any_play():
    bot, rng = tl.cfr(Sticks(8), 300).bot, Random(0)
    for _ in range(100):
        state = Sticks(8)
        while not state.is_over:
            state = state.after(rng.choice(state.moves()) if state.to_move else bot(state, rng))
        assert state.payoffs() == (1, -1)


def test_the_bot_says_when_it_is_out_of_its_game():
    bot = policies.bot(KUHN, {key: mix for key, mix in kuhn_equilibrium(0).items() if key[0]})
    assert bot(KUHN.play("J", "K", "bet"), Random(0)) == "call"
    with pytest.raises(tl.GameError, match="no move for Ann at 'J'"):
        bot(KUHN.play("J", "K"), Random(0))


def test_a_misspelt_set_gets_the_list_of_what_is_needed():
    policy = {"strong": "beer", "weak": "beer", "beer": "leave", "kiesh": "duel"}
    with pytest.raises(ValueError, match="'kiesh' is not an information set") as caught:
        tl.check_equilibrium(tl.textbook.beer_and_quiche(), policy)
    assert "leaves out 1 information set. It needs:\n  (1, 'quiche'), where" in str(caught.value)


def test_the_rows_of_a_policys_frame_are_a_policy():
    kuhn = classics.kuhn_poker()
    rows = dict(policies.to_frame(kuhn, policies.uniform(kuhn)).iterrows())
    assert policies.exploitability(kuhn, rows) == Fraction(11, 24)
