"""Copies of bots and games: a fresh bot for each game, and everything for another process.

cloudpickle copies a notebook's functions and classes with the variables that they use. Only the
game's classes are `shared` between copies. Every other class is built anew with each copy, so that
a bot cannot keep memory in its class.
"""

import copy
import io
import pickle
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from importlib import import_module
from types import FunctionType
from typing import Any

import cloudpickle

from triadlib.core.revisions import has_first_rules, under_first_rules
from triadlib.core.stored import is_ours
from triadlib.core.words import clipped

CACHED_FUNCTION = type(lru_cache(print))
_GLOBAL_GENERATORS = ("random", "numpy.random")


def classes_in(value: object, what: str, for_workers: bool) -> list[type]:
    """The classes that a pickle of this value would have to define."""
    pickler = _Pickler((), for_workers)
    pickler.dumps(value, what)
    return pickler.classes


def dumps(
    value: object, what: str, shared: Sequence[type], for_workers: bool, first_rules: bool = False
) -> bytes:
    """A frozen copy. One `for_workers` includes the code that a worker could not import.

    With `first_rules`, any built-in game inside it is as in the first release.
    """
    return _Pickler(shared, for_workers, first_rules).dumps(value, what)


def loads(content: bytes, shared: Sequence[type] = ()) -> Any:
    return _Unpickler(content, shared).load()


class _Pickler(cloudpickle.Pickler):
    def __init__(
        self, shared: Sequence[type], for_workers: bool, first_rules: bool = False
    ) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file)
        self.shared_index = {id(kind): index for index, kind in enumerate(shared)}
        self.for_workers, self.first_rules = for_workers, first_rules
        self.classes: list[type] = []
        self.seen_modules = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
        self.registered_modules: list[Any] = []

    def dumps(self, value: object, what: str) -> bytes:
        try:
            self.dump(value)
        except Exception as error:
            raise ValueError(
                f"{what} cannot be copied ({clipped(error, 200)}). Leave out whatever cannot be "
                "pickled, such as an open file, a generator, a lock or a widget."
            ) from error
        finally:
            for module in self.registered_modules:
                cloudpickle.unregister_pickle_by_value(module)
        return self.file.getvalue()

    def persistent_id(self, value: object) -> int | None:
        return self.shared_index.get(id(value))

    def reducer_override(self, value: Any) -> Any:
        is_affected = self.first_rules and has_first_rules(value) and is_ours(type(value))
        if is_affected and (first := under_first_rules(value)) is not value:
            return copy.copy, (first,)
        # `from random import choice` names a method of a generator. Its copy would go unseeded.
        for module in _GLOBAL_GENERATORS:
            if module in sys.modules and value is _global_generator(module):
                return _global_generator, (module,)
        if isinstance(value, cached_property):  # which holds a lock in Python 3.11
            return cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, CACHED_FUNCTION):  # which pickles as a name that a worker lacks
            function: Any = value.__wrapped__
            if self.reducer_override(function) is not NotImplemented:
                return _cached_function, (function, value.cache_parameters())
        if self.for_workers and isinstance(value, type | FunctionType):
            self._include_unless_importable(value.__module__)
        recipe = super().reducer_override(value)
        if isinstance(value, type) and recipe is not NotImplemented and len(recipe) > 2:
            self.classes.append(value)
            # The one place where we rely on cloudpickle's internals. It labels a class, and loads
            # every copy with that label into the user's own class. No option turns that off, and
            # to build classes ourselves would be to rewrite its care for enums, generics and ABCs.
            build, (*arguments, _label, extra), *rest = recipe
            return (build, (*arguments, None, extra), *rest)
        return recipe

    def _include_unless_importable(self, name: str) -> None:
        if name not in self.seen_modules:
            self.seen_modules.add(name)
            module = sys.modules.get(name)
            if str(getattr(module, "__file__", "")).endswith(".py") and not _can_import(name):
                cloudpickle.register_pickle_by_value(module)
                self.registered_modules.append(module)


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, shared: Sequence[type]) -> None:
        super().__init__(io.BytesIO(content))
        self.shared = shared

    def persistent_load(self, index: int) -> type:
        return self.shared[index]


def _can_import(name: str) -> bool:
    """Not so for a module that was loaded straight from a file, outside the search path.

    `importlib.util.find_spec` cannot tell, since it looks in `sys.modules` first.
    """
    parts, folders = name.split("."), None
    for length in range(1, len(parts) + 1):
        found = (finder.find_spec(".".join(parts[:length]), folders) for finder in sys.meta_path)
        if not (spec := next(filter(None, found), None)):
            return False
        folders = list(spec.submodule_search_locations or ())
    return True


def _global_generator(module: str) -> object:
    return import_module(module).choice.__self__


def _cached_function(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)
