"""The checks of the course. They live here so that a student's notebook shows no answer.

Each `lesson_NN.py` lists in `EXERCISES` the functions that make its exercises.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from triadlib.core.words import did_you_mean, listed, quoted
from triadlib.exercises.exercise import Exercise


class Lesson:
    """A lesson's exercises, as attributes. Each is made when it is first used."""

    def __init__(self, number: int, makers: list[Callable[[], Exercise]]) -> None:
        self._number, self._makers = number, {make.__name__: make for make in makers}

    def __getattr__(self, name: str) -> Exercise:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._makers:
            raise AttributeError(
                f"Lesson {self._number} has no exercise {name!r}.{did_you_mean(name, self._makers)}"
                f" It has {listed(self._makers)}."
            )
        setattr(self, name, self._makers[name]())
        return getattr(self, name)

    def __dir__(self) -> list[str]:
        return list(self._makers)

    def __repr__(self) -> str:
        return f"<The exercises of lesson {self._number}: {listed(self._makers)}>"


def lesson(number: int) -> Lesson:
    """The exercises of one of the course's lessons, as attributes.

    Parameters
    ----------
    number : int
        The lesson, from 1.
    """
    names = [found.name for found in iter_modules(__path__) if found.name.startswith("lesson_")]
    modules = {int(name.removeprefix("lesson_")): name for name in names}
    if not isinstance(number, int) or number not in modules:
        raise ValueError(f"There is no lesson {quoted(number)}. Give 1 to {max(modules)}.")
    return Lesson(number, import_module(f"{__name__}.{modules[number]}").EXERCISES)
