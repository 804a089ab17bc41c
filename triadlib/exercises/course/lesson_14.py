"""Write a game, test its rules with nbval, and balance it."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from triadlib.core.contract.check_game import check_game
from triadlib.core.state import State
from triadlib.exercises.exercise import Exercise, mishap, not_a_function
from triadlib.exercises.kinds import custom, value
from triadlib.search.alphabeta import alphabeta

BUGS = (
    "'right' pays the left pile",
    "'right' removes the left pile",
    "a new pile replaces what was in the purse",
    "the game stops with one pile left",
    "a tie goes to Bob",
    "Ann wins even when she is poorer",
)


@dataclass(frozen=True)
class Ends(State):
    """The lesson's game. A subclass may name one of the `BUGS`, for a student's test to find."""

    row: tuple[int, ...]
    purses: tuple[int, ...] = (0, 0)
    to_move: int = 0
    players = ("Ann", "Bob")
    _bug: ClassVar[int | None] = None

    def moves(self) -> list[str]:
        return ["left", "right"] if len(self.row) > (1 if self._bug == 3 else 0) else []

    def after(self, move: str) -> Self:
        pile = self.row[0] if move == "left" or self._bug == 0 else self.row[-1]
        rest = self.row[1:] if move == "left" or self._bug == 1 else self.row[:-1]
        purses = list(self.purses)
        purses[self.to_move] = pile + (0 if self._bug == 2 else purses[self.to_move])
        return replace(self, row=rest, purses=tuple(purses), to_move=1 - self.to_move)

    def payoffs(self) -> tuple[float, float]:
        ann, bob = self.purses
        if ann == bob:
            return (0, 1) if self._bug == 4 else (0.5, 0.5)
        return (1, 0) if ann > bob or self._bug == 5 else (0, 1)


def picky() -> Exercise:
    def fault_from(state: Any, heap: int, taken: tuple[int, ...]) -> str | None:
        place = f"In Picky({heap})" + (f".play({', '.join(map(str, taken))})" if taken else "")
        legal = [n for n in (1, 2, 3) if n <= heap - sum(taken) and (n,) != taken[-1:]]
        if not isinstance(state, State):
            return f"{place}, after gave {state!r}. It must return a new Picky."
        if sorted(state.moves()) != legal:
            return f"{place}, the moves should be {legal}, not {state.moves()}."
        if state.to_move != len(taken) % 2:
            return f"{place}, to_move should be {len(taken) % 2}, not {state.to_move}."
        paid = (1, -1) if len(taken) % 2 else (-1, 1)
        if not legal and tuple(state.payoffs()) != paid:
            return f"{place}, the payoffs should be {paid}, not {state.payoffs()}."
        faults = (fault_from(state.after(n), heap, (*taken, n)) for n in legal)
        return next(filter(None, faults), None)

    def fault(game: Any) -> str | None:
        if not isinstance(game, type):
            return "Give check the class itself, with no brackets after it."
        for heap in range(1, 10):
            if found := fault_from(game(heap), heap, ()):
                return found
        check_game(game(9), games=10)
        return None

    return custom(fault, hint="The next state must remember the move that led to it.")


def test_ends() -> Exercise:
    def failure(test: Any, bug: int | None) -> Exception | None:
        try:
            test(type("Ends", (Ends,), {"_bug": bug}))
        except NotImplementedError:
            raise
        except Exception as error:
            return error
        return None

    def fault(test: Any) -> str | None:
        if not callable(test):
            return not_a_function(test).message
        if error := failure(test, None):
            how = "an assert is false." if isinstance(error, AssertionError) else mishap(error)
            return f"Your test fails the real game: {how}"
        missed = [words for bug, words in enumerate(BUGS) if not failure(test, bug)]
        if not missed:
            return None
        caught = f"{len(BUGS) - len(missed)} of the {len(BUGS)}"
        return f"It catches {caught}. It does not notice if {missed[0]}."

    return custom(fault, hint="Try both moves, both players, the last pile and every result.")


def komi() -> Exercise:
    row = (8, 2, 3, 9, 5, 4)
    colours = abs(sum(row[0::2]) - sum(row[1::2]))
    return value(
        next(n for n in range(sum(row)) if alphabeta(Ends(row, (0, n))).value[0] == 0.5),
        hint="Search Ends(row, purses=(0, bonus)) for each bonus, and look at the value.",
        mistakes={colours: "That is her lead if she keeps to one colour. She can do better."},
    )


EXERCISES = [picky, test_ends, komi]
