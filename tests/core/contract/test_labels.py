import warnings
from dataclasses import dataclass, field

import pytest

import triadlib as tl
from triadlib.games import classics


def sticks(label):
    @dataclass(frozen=True)
    class Sticks(tl.State):
        left: int = 4
        to_move: int = 0
        players = ("Ann", "Bob")

        def moves(self):
            return [n for n in (1, 2) if n <= self.left]

        def after(self, move):
            return type(self)(self.left - move, 1 - self.to_move)

        def payoffs(self):
            return (-1, 1) if self.to_move == 0 else (1, -1)

    body = {"label": label, "__annotations__": {"label": str} if hasattr(label, "default") else {}}
    return dataclass(frozen=True)(type("Labelled", (Sticks,), body))()


@pytest.mark.parametrize(
    ("label", "doubt"),
    [
        (lambda self, move: ["one"][move - 1], "For the move 2, .* raised IndexError"),
        (lambda self, move: None, r"label\(1\) returned None"),
        (lambda self, move: "", r"label\(1\) returned ''"),
    ],
)
def test_a_broken_label_gets_one_warning(label, doubt):
    with pytest.warns(UserWarning, match=doubt) as caught:
        assert tl.check_game(sticks(label)).games == 100
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "label",
    [
        lambda self, move: f"take {move}",
        "Sticks",
        field(default="Sticks"),
        property(lambda self: self.left),
        lambda self: 7,
        lambda self, row, column: 7,
    ],
)
def test_a_sound_label_or_one_with_another_meaning_gets_none(label):
    with warnings.catch_warnings(action="error"):
        tl.check_game(sticks(label))


def test_the_classics_say_what_a_bare_number_or_card_means():
    pig = classics.pig().play("roll")
    assert (pig.label(4), pig.play(4).label("hold")) == ("rolls 4", "hold 4")
    assert classics.kuhn_poker().play("J").label("K") == "K to Bob"
    assert classics.leduc_poker().play("J♠", "K♥").label("call") == "check"
