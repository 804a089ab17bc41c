import copy
import enum
import os
import pickle
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import triadlib as tl
from tests.games.classics.trees import beer_and_quiche, value, walk
from triadlib.treegame import nodes

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ENTRY = {"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}}


def test_the_trees_of_the_textbooks():
    assert value(tl.TreeGame(TEXTBOOK)) == (3, -3)
    assert tl.TreeGame(np.array(TEXTBOOK)) == tl.TreeGame(TEXTBOOK)
    entry = tl.TreeGame(ENTRY, players=("Entrant", "Incumbent"))
    assert value(entry) == (1, 1)
    assert repr(entry.play("in")) == "<TreeGame at In: Incumbent to move>"
    assert entry.play("In").view(0) == entry.play("In").view(1) == ("In",)
    assert not entry.has_secrets
    assert tl.TreeGame(5).payoffs() == (5, -5)
    assert tl.TreeGame([1, 2], players=["Solo"]).play(1).payoffs() == (2,)


def test_a_bare_node_belongs_to_the_player_after_the_last_who_moved():
    tree = [tl.node(tl.CHANCE, [[tl.node(1, [[[(1, 2, 3)]]])]])]
    movers = [state.to_move for state in walk(tl.TreeGame(tree)) if not state.is_over]
    assert movers == [0, tl.CHANCE, 1, 1, 2, 0]
    assert tl.TreeGame(tl.node("B", [1]), players=("A", "B")).to_move == 1


@pytest.mark.parametrize(
    ("odds", "meant"),
    [([0.9, 0.1], "9/10"), ([0.9, 1 - 0.9], "9/10"), ([1 / 3, 1 - 1 / 3], "1/3"), (None, "1/2")],
)
def test_numbers_are_exact(odds, meant):
    game = tl.TreeGame(tl.node(tl.CHANCE, [0.1, "1/3"], odds=odds))
    assert game.odds() == {0: Fraction(meant), 1: 1 - Fraction(meant)}
    assert game.play(0).payoffs() == (Fraction(1, 10), Fraction(-1, 10))


def test_trees_typed_alike_are_equal_and_do_not_follow_later_edits():
    typed = copy.deepcopy(TEXTBOOK)
    game = tl.TreeGame(typed)
    typed[2][2] = 1
    assert len({game.play(1), tl.TreeGame(TEXTBOOK).play(1)}) == 1
    assert game != tl.TreeGame(typed)
    assert game != game.play(0)
    assert game != tl.TreeGame(TEXTBOOK, players=("A", "B"))
    assert tl.TreeGame({"a": 1, "b": 1}) != tl.TreeGame({"b": 1, "a": 1})
    assert tl.TreeGame(tl.node(0, [1], info="a")) != tl.TreeGame(tl.node(0, [1], info="b"))


def test_a_pickle_hashes_rightly_in_another_process():
    code = f"""
import pickle, sys, triadlib as tl
assert pickle.load(sys.stdin.buffer) in {{tl.TreeGame({ENTRY}).play("In")}}
"""
    packed = pickle.dumps(tl.TreeGame(ENTRY).play("In"))
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    subprocess.run([sys.executable, "-c", code], input=packed, env=environment, check=True)


def test_a_very_deep_tree_needs_no_recursion(tmp_path):
    tree = (0, 0)
    for n in range(12_000):
        tree = tl.node(n % 2, {"on": tree}, info=n // 4)
    game = tl.TreeGame(tree)
    *_, last, end = walk(game)
    assert end.payoffs() == (0, 0)
    assert copy.deepcopy(last) == last
    assert len(repr(last)) < 120
    assert last.resample(0, Random(0)).view(0) == 0
    assert "one of 2 nodes" in last.picture(0)
    assert "is waiting" in last.picture(1)
    tl.Match(last).save(tmp_path / "m.json")
    assert tl.Match.load(tmp_path / "m.json").state == last


def test_a_tree_of_a_hundred_thousand_nodes_hashes_apart():
    game = tl.TreeGame([[[0] * 10] * 100] * 100)
    assert len(set(map(hash, walk(game)))) == 110_101
    assert len(game.picture()) < 20_000


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(nodes, "MOST_NODES", 1000)
    tree = 0
    for _ in range(100):
        tree = [tree, tree]
    with pytest.raises(tl.TooLarge, match="1,000 nodes"):
        tl.TreeGame(tree)


def test_only_a_set_of_several_nodes_is_a_secret():
    def game(first, second):
        return tl.TreeGame([tl.node(1, [1, 2], info=first), tl.node(1, [3, 4], info=second)])

    assert not game("a", "b").has_secrets
    assert game("a", "b").play(0).view(1) == "a"
    assert game("a", "a").has_secrets
    assert game(0, 0).has_secrets
    assert game(None, ("0",)).has_secrets
    assert not tl.TreeGame(tl.node(0, [tl.node(1, [1], info="a")], info="a")).has_secrets


def test_the_order_of_moves_does_not_tell_a_set_apart():
    game = tl.TreeGame([tl.node(1, {"l": 1, "r": 2}, info=0), tl.node(1, {"r": 3, "l": 4}, info=0)])
    assert game.play(1).moves() == ["l", "r"]
    assert game.play(1, "l").payoffs() == (4, -4)


def test_the_receiver_sees_the_meal_but_not_the_kind():
    game = beer_and_quiche()
    assert [game.describe("weak", viewer) for viewer in (None, 0, 1)] == [
        "weak",
        "weak",
        "(hidden)",
    ]
    assert game.play("weak").describe("beer", 1) == "beer"
    assert game.play("weak").view(1) == ("(hidden)",)
    assert "weak" not in game.play("weak").picture(1)
    state, rng = game.play("weak", "beer"), Random(0)
    assert state.view(1) == "saw beer"
    drawn = Counter(state.resample(1, rng) for _ in range(2000))
    assert set(drawn) == {state, game.play("strong", "beer")}
    assert 150 < drawn[state] < 250
    assert state.resample(0, rng) == state


def random_tree(rng, depth, ragged):
    if depth == 0 or rng.random() < 0.1:
        return tuple(rng.randrange(5) for _ in range(3))
    branches = {move: random_tree(rng, depth - 1, ragged) for move in "ab"}
    if rng.random() < 0.25:
        return tl.node(tl.CHANCE, branches, odds=rng.choice([None, [0, 1], [0.2, 0.8]]))
    info = None if rng.random() < 0.2 else f"set {rng.randrange(2)} {'' if ragged else depth}"
    return tl.node(rng.randrange(3), branches, info=info)


@pytest.mark.parametrize("ragged", [False, True])
def test_on_random_trees_nothing_tells_apart_two_nodes_with_one_view(ragged):
    """In a ragged tree a set may span depths, and so be met twice on one path."""
    shared = 0
    for seed in range(30):
        game = tl.TreeGame(random_tree(Random(seed), 4, ragged), players=3)
        tl.check_game(game, games=5)
        shown = defaultdict(list)
        for state in walk(game):
            for player in range(3):
                twin = state.resample(player, Random(seed))
                assert twin.view(player) == state.view(player)
                shown[player, state.view(player)].append((twin, state.picture(player)))
        assert {len(set(ways)) for ways in shown.values()} == {1}
        shared += sum(len(ways) > 1 for ways in shown.values())
    assert shared > 50


def test_the_log_of_others_moves_does_not_tell_a_set_apart():
    for seed in range(60):
        game = tl.TreeGame(random_tree(Random(seed), 4, ragged=False), players=3)
        logs, waiting = defaultdict(list), [(game, [])]
        while waiting:
            state, line = waiting.pop()
            waiting += [(state.after(move), [*line, (state, move)]) for move in state.moves()]
            if not state.is_over and (me := state.to_move) != tl.CHANCE:
                log = [None if s.to_move == me else s.describe(move, me) for s, move in line]
                logs[me, state.view(me)].append(log)
        for group in logs.values():
            assert all(len(set(words) - {None}) <= 1 for words in zip(*group, strict=True))


def test_labels_stay_text():
    hostile = '"><script>'
    reply = tl.node(1, {hostile: 1}, info=hostile)
    game = tl.TreeGame({hostile: reply, "b": reply}, players=(hostile, hostile + "2"))
    for state in walk(game):
        assert all("<script" not in state.picture(viewer) for viewer in (None, 0, 1))


def test_odd_labels_survive_saving(tmp_path):
    reply = tl.node(1, {(1, "a"): 0.5, Fraction(1, 2): 1, None: 2}, info=(frozenset("ab"), 1.5))
    game = tl.TreeGame({True: reply, 2.5: reply})
    tl.Match(game).save(tmp_path / "m.json")
    assert tl.Match.load(tmp_path / "m.json").state == game
    match = tl.Match(tl.TreeGame({enum.Enum("Side", "LEFT").LEFT: 3}))
    match.play("Side.LEFT")
    match.save(tmp_path / "m.json")
    assert tl.Match.load(tmp_path / "m.json").state.payoffs() == (3, -3)


def endless():
    tree = {}
    tree["again"] = tree
    return tree


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ([], "no moves"),
        ((1, 2, 3), "has 3 payoffs, but the game has 2 players"),
        (((1, 2), (3, 4)), "a tuple is a leaf"),
        ("win", "'win' is not a number"),
        (None, "None is not a finite number"),
        (..., "Ellipsis"),
        ({1, 2}, "a choice is a list, a dict"),
        (float("nan"), "not a finite number"),
        ({1: 0, "1": 0}, "same text"),
        (endless(), "contains itself"),
        (tl.node(2, [1]), "no player 2"),
        (tl.node("Player1", [1]), "Did you mean 'Player 1'"),
        (tl.node(0, (1, 2)), "a dict or a list, not a tuple"),
        (tl.node(0, [1], odds=[1]), "only chance has odds"),
        (tl.node(0, [1], info=["a"]), "info must be"),
        (tl.node(tl.CHANCE, [1], info="a"), "chance has no info"),
        (tl.node(tl.CHANCE, [1, 2, 3], odds=[0.33] * 3), "add up to 99/100"),
        (tl.node(tl.CHANCE, [1, 2], odds=[2, -1]), "include -1"),
        (tl.node(tl.CHANCE, {"wet": 1}, odds={"Wet": 1}), "each of the moves"),
        ([tl.node(1, [1], info=0), tl.node(1, [1, 2], info=0)], "at In → Yield → 0, which has"),
    ],
)
def test_a_mistyped_tree_is_told_where_and_what(mistake, words):
    with pytest.raises(tl.GameError, match=f"^At In → Yield.*{words}"):
        tl.TreeGame({"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": mistake}})


def test_bad_players_are_refused():
    with pytest.raises(tl.GameError, match="players must be names"):
        tl.TreeGame(TEXTBOOK, players="AB")
    with pytest.raises(tl.GameError, match="3 players"):
        tl.TreeGame(TEXTBOOK, players=3)
    with pytest.raises(tl.GameError, match="contains itself"):
        tl.TreeGame(endless())
