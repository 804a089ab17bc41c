import pickle
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

import triadlib as tl
from tests.theory.little_games import Forgetful, Murky, Sticks, choices, pure_policies, worth
from triadlib.games import classics, macao
from triadlib.theory.extensive import policies

ENTRY = tl.TreeGame({"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}})


def test_entry_deterrence_is_the_textbooks_table():
    game = tl.normal_form(ENTRY)
    assert isinstance(game, tl.MatrixGame)
    assert game.strategies == (("Out", "In"), ("Fight", "Yield"))
    assert [table.tolist() for table in game.payoffs] == [[[0, 0], [-1, 1]], [[2, 2], [-1, 1]]]
    threat = {(0, ()): {"Out": 1}, (1, ("In",)): {"Fight": 1}}
    assert threat in [game.policy(equilibrium) for equilibrium in game.equilibria()]
    assert game.policy(["Out", 0]) == pickle.loads(pickle.dumps(game)).policy([0, 0]) == threat


def test_names_say_where_a_move_is_made_only_if_that_is_needed():
    game = tl.TreeGame({"U": {"l": {"A": 1, "B": 2}, "r": 3}, "D": {"l": 4, "r": 5}})
    assert tl.normal_form(game).strategies[0] == ("U, A", "U, B", "D, A", "D, B")
    ann, bob = tl.normal_form(game, reduced=True).strategies
    assert ann == ("U, A", "U, B", "D")
    assert bob[1] == "l after U, r after D"
    kuhn = tl.normal_form(classics.kuhn_poker(), reduced=True)
    assert "check if J, bet if Q, bet if K, fold if J check bet" in kuhn.strategies[0]
    assert tl.normal_form(Sticks(1)).strategies == (("no choice",), ("no choice",))


def test_moves_that_read_like_lists_still_give_different_names():
    tree = {"x": tl.node(0, {"a": 0, "a; b,": 0}), "y": tl.node(0, {"b,; c": 0, "c": 0})}
    names = tl.normal_form(tl.TreeGame(tl.node(tl.CHANCE, tree))).strategies[0]
    assert len(set(names)) == 4


def test_kuhn_has_its_published_sizes_and_value():
    kuhn = classics.kuhn_poker()
    full, reduced = tl.normal_form(kuhn), tl.normal_form(kuhn, reduced=True)
    assert (full.shape, reduced.shape) == ((64, 64), (27, 64))
    for game in (full, reduced):  # the most that a mix of rows can make sure of
        a = game.payoffs[0].astype(float)
        rows, columns = a.shape
        best = linprog(
            [0] * rows + [-1],
            np.c_[-a.T, np.ones(columns)],
            np.zeros(columns),
            [[1] * rows + [0]],
            [1],
            [(0, 1)] * rows + [(None, None)],
        )
        assert best.x[-1] == pytest.approx(-1 / 18)


def test_kuhns_equilibria_are_found_exactly_after_elimination():
    kuhn = classics.kuhn_poker()
    game = tl.normal_form(kuhn, reduced=True)
    bluffs = set()
    for equilibrium in game.eliminate(weak=True, mixed=False).game.equilibria():
        policy = game.policy(equilibrium)
        assert policies.exploitability(kuhn, policy) == 0
        assert policy[1, "Q bet"]["call"] == Fraction(1, 3)
        bluffs.add(policy[0, "J"].get("bet", 0))
    assert (min(bluffs), max(bluffs)) == (0, Fraction(1, 3))


def small_games():
    for seed in range(60):
        start = Murky(seed, players=("Ann", "Bob", "Cy")[: 2 + (seed % 3 == 0)])
        if 4 <= prod(map(len, choices(start).values())) <= 256:
            yield start


@pytest.mark.parametrize("start", [*small_games(), Forgetful(), Sticks(4)])
def test_every_cell_is_what_its_plans_earn_on_the_tree(start):
    game, players = tl.normal_form(start), range(len(start.players))
    found, expected = {}, {}
    for cell in product(*map(range, game.shape)):
        found[plain(game.policy(cell))] = tuple(table[cell] for table in game.payoffs)
    for parts in product(*(pure_policies(start, player) for player in players)):
        policy = {key: mix for part in parts for key, mix in part.items()}
        expected[plain(policy)] = worth(start, policy)
    assert found == expected

    reduced = tl.normal_form(start, reduced=True)
    for player in players:  # plans that let play reach the same ends are one reduced plan
        classes = {ends(start, own) for own in pure_policies(start, player)}
        assert reduced.shape[player] == len(classes)
    for cell in product(*map(range, reduced.shape)):
        assert tuple(table[cell] for table in reduced.payoffs) == found[plain(reduced.policy(cell))]


def plain(policy):
    return frozenset((key, *mix) for key, mix in policy.items())


def ends(state, own, history=()):
    if state.is_over:
        return frozenset([history])
    seen = state.view(state.to_move) if state.has_secrets and state.to_move >= 0 else history
    moves = own.get((state.to_move, seen), state.moves())
    return frozenset().union(*(ends(state.after(m), own, (*history, str(m))) for m in moves))


@pytest.mark.parametrize("start", [s for s in small_games() if len(s.players) == 2])
@pytest.mark.parametrize("reduced", [False, True])
def test_equilibria_and_other_mixes_map_back_to_the_tree(start, reduced):
    game, rng = tl.normal_form(start, reduced=reduced), Random(0)
    weights = [[rng.randint(1, 3) for _ in names] for names in game.strategies]
    x, y = ([Fraction(w, sum(own)) for w in own] for own in weights)
    assert worth(start, game.policy([x, y])) == tuple(x @ table @ y for table in game.payoffs)
    if max(game.shape) <= 8:
        for equilibrium in game.equilibria():
            policy = game.policy(equilibrium)
            assert worth(start, policy) == equilibrium.payoffs
            assert policies.exploitability(start, policy) == 0


def test_a_mix_of_plans_needs_perfect_recall_to_be_a_policy():
    with pytest.raises(tl.GameError, match="perfect recall"):
        tl.normal_form(Forgetful()).policy([["1/2", 0, 0, "1/2"], 0])


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ("Out", "one equilibrium"),
        (["Ot", "Fight"], "Did you mean 'Out'"),
        ([2, 0], "Places count from 0 to 1"),
        ([[0.5, 0.6], 0], "add up to 1"),
    ],
)
def test_a_wrong_profile_is_explained(profile, message):
    with pytest.raises(ValueError, match=message):
        tl.normal_form(ENTRY).policy(profile)


def test_a_macao_endgame_turns_into_a_matrix():
    endgame = macao.position(
        players=[
            {"blue": ["croupier-alcohol", "singer-jade", "sailor-jade"]},
            {"blue": ["policeman-dice", "singer-cash", "singer-weapons"]},
        ],
        stacks=[["widow"], [], [], []],
        centre=[],
        rules=macao.Rules(max_rounds=1),
    )
    game = tl.normal_form(endgame, reduced=True)
    assert set(game.payoffs[0].flat) == {0, Fraction(1, 2), 1}
    (equilibrium,) = game.equilibria()  # each recruits a card worth 2 coins, and they tie
    assert equilibrium.payoffs == tl.minimax(endgame).value == (Fraction(1, 2), Fraction(1, 2))
    assert [str(move).split()[0] for move in game.policy(equilibrium)[0, ()]] == ["recruit"]


def test_too_large_comes_with_the_counts_and_a_way_out():
    with pytest.raises(tl.TooLarge, match=r"has over 10,000.*With reduced=True it fits"):
        tl.normal_form(classics.centipede(40))
    assert tl.normal_form(classics.centipede(40), reduced=True).shape == (21, 21)
    with pytest.raises(tl.TooLarge, match=r"tl\.cfr"):
        tl.normal_form(classics.leduc_poker(), reduced=True)
    with pytest.raises(tl.TooLarge):
        tl.normal_form(macao.new_game(seed=1))
