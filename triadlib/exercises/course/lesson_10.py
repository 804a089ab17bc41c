"""Mixed strategies, learning and evolution."""

from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from triadlib.core.numbers import exact
from triadlib.exercises.exercise import Exercise
from triadlib.exercises.kinds import custom, function, value
from triadlib.theory.matrix.game import MatrixGame

Table = list[list[int]]


def keeper() -> Exercise:
    shots, dives = MatrixGame([[60, 90], [80, 50]]).equilibria()[0].strategies
    return value(
        dives[0],
        hint="His mix must make her two shots score equally often.",
        mistakes={
            shots[0]: "That is the kicker's mix, which makes the keeper indifferent.",
            dives[1]: "That is how often he dives right.",
        },
    )


def indifference() -> Exercise:
    def reference(table: Table) -> Fraction:
        (a, b), (c, d) = table
        return Fraction(d - c, a - b + d - c)

    cases = [[[1, 0], [0, 1]], [[2, 0], [0, 3]], [[-1, 0], [3, 0]]]
    cases += [[[a, b], [c, d]] for a, b, c, d in product((4, 7), (-1, 2), (0, 1, 3), (5, 6, 9))]
    cases += [[row[::-1] for row in table] for table in cases[3:]]
    return function(
        reference, cases, hint="Write what each column pays if the top row has probability p."
    )


def bonus() -> Exercise:
    def fault(answer: Any) -> str | None:
        try:
            reward = exact(answer)
        except ValueError:
            return "Give a number."
        if reward <= 1:
            return "With that bonus a check never gains her anything."
        game = MatrixGame([[(-2, -1), (-2, 0)], [(-10, reward - 1), (0, 0)]])
        dodging = game.equilibria()[0].strategies[0][1]
        return None if dodging == Fraction(1, 20) else f"With that bonus, {dodging} of them dodge."

    return custom(fault, hint="Checking and resting must pay her the same.")


def resists() -> Exercise:
    def reference(table: Table, i: int) -> bool:
        def earns(strategy: int, mutant: int) -> int:  # among 99 natives and one mutant
            return 99 * table[strategy][i] + table[strategy][mutant]

        return all(earns(i, j) > earns(j, j) for j in range(len(table)) if j != i)

    rng = Random(0)
    tables = [[[3, 0], [5, 1]], [[4, 0], [3, 3]], [[1, 0], [0, 0]], [[1, 1], [1, 0]]]
    for size in [2] * 20 + [3] * 20:
        tables.append([[rng.randint(0, 2) for _ in range(size)] for _ in range(size)])
    cases = [(table, i) for table in tables for i in range(len(table))]
    return function(reference, cases, hint="What if a mutant does exactly as well against i?")


EXERCISES = [keeper, indifference, bonus, resists]
