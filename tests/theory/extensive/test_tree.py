from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

import triadlib as tl
from tests.theory.little_games import Forgetful, Murky, Sticks, choices
from triadlib.theory.extensive.tree import ExtensiveForm


def test_two_ways_into_one_position_stay_apart():
    tree = ExtensiveForm(Sticks(4))
    assert len(tree.nodes) == 12  # 1, 2, 4, 7, 12: each is one more than the last two together
    assert tree.by_key[0, ("1", "2")] is not tree.by_key[0, ("2", "1")]
    assert [node.number for node in tree.nodes] == list(range(12))
    assert all(node.parent.number < node.number for node in tree.nodes[1:])


@pytest.mark.parametrize("seed", range(20))
def test_sets_and_odds_agree_with_plain_recursion(seed):
    tree = ExtensiveForm(Murky(seed))
    assert {info.key: info.moves for info in tree.sets} == choices(Murky(seed))
    assert tree.why_not_perfect_recall() is None
    for node in tree.nodes:
        assert Murky(seed).play(*node.history()) == node.state


@dataclass(frozen=True)
class Die(tl.State):
    face: int = 0
    players = ("Ann",)
    to_move = tl.CHANCE

    def moves(self):
        return [] if self.face else [1, 2, 3]

    def odds(self):
        return dict.fromkeys(self.moves(), 1 / 3)

    def after(self, move):
        return Die(move)

    def payoffs(self):
        return (self.face / 10,)


def test_floats_become_the_fractions_that_were_meant():
    leaves = ExtensiveForm(Die()).leaves
    assert [leaf.chance_reach for leaf in leaves] == [Fraction(1, 3)] * 3
    assert [leaf.payoffs for leaf in leaves] == [(Fraction(n, 10),) for n in (1, 2, 3)]


def test_what_is_forgotten_is_named():
    tree = ExtensiveForm(Forgetful())
    assert tree.why_not_perfect_recall() == (
        "Ann has the same view, 1, after L and after R, "
        "and so has forgotten whether they played 'L' or 'R'."
    )
    assert tree.why_not_perfect_recall(1) is None

    class AbsentMinded(Sticks):
        def view(self, player):
            return "a crossing"

        def moves(self):
            return [1, 2] if self.left > 0 else []

    assert (
        "how many moves they have made" in ExtensiveForm(AbsentMinded(3)).why_not_perfect_recall()
    )


def test_one_view_with_different_moves_is_refused():
    class Blind(Sticks):
        def view(self, player):
            return "fog"

    with pytest.raises(tl.GameError, match=r"'1' and '2' after 1, but '1' here.*after 1, 1, 1\."):
        ExtensiveForm(Blind(4))


def test_one_view_may_list_its_moves_in_another_order():
    class Shuffled(Forgetful):
        def moves(self):
            return ("r", "l") if self.past == "R" else super().moves()

    assert [leaf.state.past for leaf in ExtensiveForm(Shuffled()).leaves] == [
        "Ll",
        "Lr",
        "Rl",
        "Rr",
    ]


@pytest.mark.parametrize(
    ("member", "wrong", "message"),
    [
        ("payoffs", (1,), "one per player"),
        ("payoffs", (float("nan"), 0), "finite"),
        ("payoffs", ([1], [2]), "finite"),
        ("moves", None, "returned None"),
        ("moves", [1, "1"], "the same text"),
        ("after", None, "must return the next state"),
        ("view", [], "unhashable"),
    ],
)
def test_a_promise_broken_late_in_the_walk_is_named_with_its_place(member, wrong, message):
    @dataclass(frozen=True)
    class Broken(Sticks):
        past: tuple = ()

        def after(self, move):
            return replace(Sticks.after(self, move), past=(*self.past, move))

        def view(self, player):
            return self.past

    sound = getattr(Broken, member)
    setattr(Broken, member, lambda s, *a: wrong if s.past[:4] == (2,) * 4 else sound(s, *a))
    with pytest.raises(tl.GameError, match=f"{message}.*This was after 2, 2, 2, 2"):
        ExtensiveForm(Broken(10))


def test_a_huge_or_endless_game_is_refused_after_little_work():
    made = []

    class Counted(Sticks):
        def after(self, move):
            made.append(move)
            return super().after(move)

    class Endless(Counted):
        def moves(self):
            return [0]

    with pytest.raises(tl.TooLarge, match="over 1,000,000 nodes"):
        ExtensiveForm(Counted(60))
    with pytest.raises(tl.TooLarge, match="may never end"):
        ExtensiveForm(Endless())
    assert len(made) < 10_000
    with pytest.raises(tl.TooLarge, match="over 1,000,000 nodes"):
        ExtensiveForm(Counted(28))  # 1,346,268 nodes: too near the limit to guess, but few states
    assert len(made) < 40_000


def test_the_limit_is_on_the_true_size():
    assert len(ExtensiveForm(Sticks(15), most_nodes=2_583).nodes) == 2_583
    with pytest.raises(tl.TooLarge):
        ExtensiveForm(Sticks(15), most_nodes=2_582)
