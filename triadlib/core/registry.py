"""The games that a saved match may name. A file names one of these, never code to import."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from triadlib.core.state import State
from triadlib.core.words import listed, quoted


class Codec(NamedTuple):
    """How a game's states go to and from JSON. `read` raises `ValueError` with the cause."""

    kind: type[State]
    write: Callable[[Any], Any]
    read: Callable[[Any], State]


_PACKAGES: dict[str, str] = {}  # by a game's stored name


def register(package: str, *names: str) -> None:
    """Games whose `CODECS` are in the package's module `saving`, which is imported when needed."""
    _PACKAGES.update(dict.fromkeys(names, package))


def name_of(state: State) -> str | None:
    kind = type(state)
    near = (name for name, home in _PACKAGES.items() if kind.__module__.startswith(f"{home}."))
    return next((name for name in near if codec(name).kind is kind), None)


def codec(name: str) -> Codec:
    if name not in _PACKAGES:
        raise ValueError(
            f"its game, {quoted(name)}, is unknown. This triadlib has {listed(_PACKAGES)}."
        )
    return import_module(f"{_PACKAGES[name]}.saving").CODECS[name]
