"""Chance and expected value, with Cove's bag."""

from fractions import Fraction
from random import Random
from typing import Any

from triadlib.core.state import CHANCE
from triadlib.exercises.exercise import Exercise
from triadlib.exercises.kinds import function, value
from triadlib.games import cove
from triadlib.search.minimax import minimax
from triadlib.treegame.game import TreeGame, node

BAG = {"red": 12, "green": 12, "blue": 8, "yellow": 8, "grey": 4}


def rogue() -> Exercise:
    first = Fraction(BAG["grey"], sum(BAG.values()))
    return value(
        cove.draw_odds(BAG, draws=4)["at least once"]["grey"],
        hint="What is the probability that none is grey?",
        mistakes={
            4 * first: "That is the expected number of rogues. It counts a boat with two twice.",
            1 - (1 - first) ** 4: "That would be right if each figure went back in the bag.",
        },
    )


def half_a_boat() -> Exercise:
    def gold(blue: int, figures: int) -> Fraction:
        return cove.sale_value("large blue", ["blue"]) * (1 + 2 * Fraction(blue, figures))

    return value(
        gold(BAG["blue"] - 1, sum(BAG.values()) - 2),
        hint="Add up what each of the four seats can be expected to pay.",
        mistakes={gold(BAG["blue"], sum(BAG.values())): "Those seated are no longer in the bag."},
    )


def expectiminimax() -> Exercise:
    rng = Random(0)

    def grown(movers: list[int]) -> Any:
        if not movers:
            return rng.randint(-9, 9)
        children, odds = [grown(movers[1:]) for _ in range(2)], Fraction(rng.randint(1, 4), 5)
        return node(movers[0], children, odds=[odds, 1 - odds] if movers[0] == CHANCE else None)

    shapes = [[0], [1], [CHANCE], [0, CHANCE], [CHANCE, 1], [0, 0], [0, CHANCE, 1, CHANCE]]
    return function(
        lambda state: minimax(state).value[0],
        [TreeGame(grown(shape)) for shape in shapes for _ in range(4)],
        hint="There are four kinds of state: finished, chance's, player 0's and the other's.",
    )


EXERCISES = [rogue, half_a_boat, expectiminimax]
