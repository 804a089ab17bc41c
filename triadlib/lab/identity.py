"""What makes two runs the same one, so that a checkpoint is known again in another process.

A pickle will not do: it changes with the order of sets, and with the file that a cell ran from.
triadlib's own bots and games go by their names and options, so that a later release can resume.
No digest may ever change, nor the order in which values are met: users' files hold them.
"""

import json
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dis import get_instructions
from functools import cached_property
from hashlib import sha256
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from triadlib.core import registry
from triadlib.core.contract.checks import fingerprint
from triadlib.core.revisions import has_first_rules, under_first_rules
from triadlib.core.state import State
from triadlib.core.stored import is_ours, stored_attributes, stored_name
from triadlib.lab.pickling import CACHED_FUNCTION
from triadlib.lab.plan import Plan
from triadlib.lab.referee import random_game
from triadlib.lab.submissions import Submission
from triadlib.search.bots import Bot

SAMPLE_DEALS = 4
_STDLIB = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib"))
_CODE = (FunctionType, CACHED_FUNCTION, type, property, cached_property, staticmethod, classmethod)
_CONSTANT = (int, float, str, tuple, frozenset)


def identity(plan: Plan, kind: str, bots: Mapping[str, object]) -> dict[str, Any]:
    """The entries of a checkpoint's header."""
    later = {"openings": plan.openings, "strikes": plan.strikes}  # which release 0.1.0 lacks
    return {
        "kind": kind,
        "seed": plan.seed,
        "games": len(plan),
        "time_limit": plan.time_limit,
        "max_moves": plan.max_moves,
        "rules": {variant: _rules(plan, variant) for variant in sorted(plan.seats)},
        "bots": {name: Digester(plan.first_rules).digest(bots[name]) for name in sorted(bots)},
        "pairings": _hashed(plan.rotations, *map(json.dumps, plan.lineups)),
        "measures": Digester().digest(plan.fresh_measures()),
        **{key: value for key, value in later.items() if value},
        **plan.revision(),
    }


def _rules(plan: Plan, variant: str) -> str:
    """A few deals, and random games from them, which show rules that a state does not name."""
    digester = Digester()
    parts: list[Any] = sorted(digester.digest(c) for c in plan.shared if c.__module__ == "__main__")
    for deal in range(SAMPLE_DEALS):
        game = random_game(plan, variant, deal)
        payoffs = [float(p) for p in game.state.payoffs()] if game.state.is_over else None
        parts += [digester.digest(plan.start(variant, deal)), game.dice.hex(), payoffs]
    return _hashed(*parts)


class Digester:
    """Sums up a value, with the code and the variables that it uses."""

    def __init__(self, first_rules: bool = False) -> None:
        self.first_rules = first_rules  # whether a game counts as it was in the first release
        self.known: dict[int, tuple[object, str]] = {}  # the value is kept, so its id stays its own

    def digest(self, value: Any) -> str:
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            return _hashed(hex(value) if type(value) is int else ascii(value))
        if id(value) not in self.known:
            self.known[id(value)] = value, "a value that holds itself"
            self.known[id(value)] = value, _hashed(*self._parts(value))
        return self.known[id(value)][1]

    def _parts(self, value: Any) -> Iterable[object]:
        if self.first_rules and has_first_rules(value):
            value = under_first_rules(value)
        if isinstance(value, ModuleType):
            return "module", stored_name(value, value.__name__)
        if isinstance(value, type | FunctionType):
            return self._class(value) if isinstance(value, type) else self._function(value)
        if isinstance(value, CodeType):
            return value.co_code.hex(), value.co_names, *self._each(value.co_consts)
        if isinstance(value, State):
            return self._state(value)
        if isinstance(value, Bot):
            return repr(value), *self._each(filter(callable, value._options.values()))
        if isinstance(value, Submission):
            return "submission", self.digest(value._stored_text())
        if type(value) in (tuple, list):
            return "sequence", *self._each(value)
        if isinstance(value, set | frozenset):
            return "set", *sorted(self._each(value))
        if isinstance(value, dict):
            return "dict", *self._entries(value), *self._entries(getattr(value, "__dict__", {}))
        return self._each(_contents(value))

    def _state(self, state: State) -> Iterable[object]:
        if name := registry.name_of(state):
            with suppress(ValueError):  # a piece of the user's own may keep it from being saved
                return name, json.dumps(registry.codec(name).write(state), sort_keys=True)
        # A user's private fields may hold a cached hash, which differs in each process.
        inside = _contents(state) if is_ours(type(state)) else [type(state)]
        return fingerprint(state), *self._each(inside)

    def _class(self, kind: type) -> Iterable[object]:
        name = stored_name(kind, kind.__qualname__)
        if _is_installed(kind):
            return [name]
        members = {
            key: member
            for key, member in vars(kind).items()
            if isinstance(member, _CODE) or (_is_from_cell(kind) and not _is_special(key))
            if not key.startswith("__annotate")  # since Python 3.14; it knows its line number
        }
        return name, *self._each(kind.__bases__), *self._entries(members)

    def _function(self, function: FunctionType) -> Iterable[object]:
        closure = self._each(_closure_values(function))
        if _is_installed(function):
            return stored_name(function, function.__qualname__), *closure
        code, variables = function.__code__, function.__globals__
        used = _global_names(code, "LOAD_GLOBAL", "LOAD_NAME") & variables.keys()
        # A module's variables are not copied with its bots, and change in play.
        if not _is_from_cell(function):
            fixed = used - _global_names(code, "STORE_GLOBAL")
            used = {name for name in fixed if isinstance(variables[name], _CODE + _CONSTANT)}
        rest = code, function.__defaults__, function.__kwdefaults__, vars(function)
        return *closure, *self._each(rest), *self._entries({n: variables[n] for n in used})

    def _each(self, values: Iterable[object]) -> list[str]:
        return [self.digest(value) for value in values]

    def _entries(self, mapping: Mapping[Any, Any]) -> list[str]:
        keyed = sorted(((self.digest(key), key) for key in mapping), key=lambda pair: pair[0])
        return [digest + self.digest(mapping[key]) for digest, key in keyed]


def _contents(value: Any) -> Iterable[object]:
    """What an object is made of."""
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if isinstance(value, CACHED_FUNCTION | staticmethod | classmethod):
        return [value.__wrapped__]
    if isinstance(value, property | cached_property):
        return [value.fget if isinstance(value, property) else value.func]
    if is_ours(type(value)) and hasattr(value, "_value"):  # whatever its attributes are named
        return type(value), value._value()
    try:
        recipe = value.__reduce_ex__(4)
    except Exception:
        return [type(value)]
    if isinstance(recipe, str):
        return [recipe]
    if (attributes := stored_attributes(value)) is not None:
        cache: Any = getattr(value, "_stored_cache", dict)()  # hashed here, but in no fingerprint
        recipe = (*recipe[:2], attributes | cache, *recipe[3:])
    return type(value), *recipe[1:3], *(list(items or ()) for items in recipe[3:5])


def _file_of(code: Any) -> str:
    return getattr(sys.modules.get(code.__module__), "__file__", None) or ""


def _is_from_cell(code: Any) -> bool:
    """Whether a class or a function was defined in a notebook or a script."""
    return code.__module__ == "__main__" or not _file_of(code)


def _is_installed(code: Any) -> bool:
    """Whether it is part of triadlib, of Python or of a package, and so is known by its name."""
    module, file = code.__module__, _file_of(code)
    is_pythons = module in sys.builtin_module_names or file.startswith(_STDLIB)
    return module != "__main__" and (is_ours(code) or is_pythons or "-packages" in file)


def _is_special(name: str) -> bool:
    return name.startswith("__") or name == "_abc_impl"


def _closure_values(function: FunctionType) -> Iterable[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:  # not yet assigned
            yield None


def _global_names(code: CodeType, *operations: str) -> set[str]:
    """The names of the variables that this code, or a function within it, treats so."""
    names = {step.argval for step in get_instructions(code) if step.opname in operations}
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names.union(*(_global_names(function, *operations) for function in inner))


def _hashed(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]
