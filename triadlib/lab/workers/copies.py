"""Copies of bots and games: a fresh bot for each game, and everything for another process.

cloudpickle copies a notebook's functions and classes with the variables that they use. Left to
itself it merges the copies of a class into one, so a bot could keep memory in its class. Here only
the game's classes are `shared`, and every other class is built anew with each copy.
"""

import io
import pickle
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

import cloudpickle

from triadlib.core.words import clipped

CACHED_FUNCTION = type(lru_cache(print))


def classes_in(value: object, what: str, travels: bool) -> list[type]:
    """The classes that a copy of this value would have to carry with it."""
    packer = _Packer((), travels)
    packer.pack(value, what)
    return packer.carried


def packed(value: object, what: str, shared: Sequence[type], travels: bool) -> bytes:
    """A frozen copy. If it `travels`, it carries the code that a worker could not import."""
    return _Packer(shared, travels).pack(value, what)


def unpacked(content: bytes, shared: Sequence[type] = ()) -> Any:
    return _Unpacker(content, shared).load()


class _Packer(cloudpickle.Pickler):
    def __init__(self, shared: Sequence[type], travels: bool) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file)
        self.places = {id(kind): place for place, kind in enumerate(shared)}
        self.travels = travels
        self.carried: list[type] = []
        self.seen_modules = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
        self.carried_modules: list[Any] = []

    def pack(self, value: object, what: str) -> bytes:
        try:
            self.dump(value)
        except Exception as error:
            raise ValueError(
                f"{what} cannot be copied ({clipped(error, 200)}). Leave out whatever cannot be "
                "pickled, such as an open file, a generator, a lock or a widget."
            ) from error
        finally:
            for module in self.carried_modules:
                cloudpickle.unregister_pickle_by_value(module)
        return self.file.getvalue()

    def persistent_id(self, value: object) -> int | None:
        return self.places.get(id(value))

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, cached_property):  # which holds a lock in Python 3.11
            return _cached_property, (value.func, value.attrname)
        if isinstance(value, CACHED_FUNCTION):  # which pickles as a name that a worker lacks
            function: Any = value.__wrapped__
            if self.reducer_override(function) is not NotImplemented:
                return _cached_function, (function, value.cache_parameters())
        if self.travels and isinstance(value, type | FunctionType):
            self._carry_if_need_be(value.__module__)
        recipe = super().reducer_override(value)
        if isinstance(value, type) and recipe is not NotImplemented and len(recipe) > 2:
            self.carried.append(value)
            build, (*arguments, _label_for_merging, extra), *rest = recipe
            return (build, (*arguments, None, extra), *rest)
        return recipe

    def _carry_if_need_be(self, name: str) -> None:
        if name not in self.seen_modules:
            self.seen_modules.add(name)
            module = sys.modules.get(name)
            if str(getattr(module, "__file__", "")).endswith(".py") and not _can_import(name):
                cloudpickle.register_pickle_by_value(module)
                self.carried_modules.append(module)


class _Unpacker(pickle.Unpickler):
    def __init__(self, content: bytes, shared: Sequence[type]) -> None:
        super().__init__(io.BytesIO(content))
        self.shared = shared

    def persistent_load(self, place: int) -> type:
        return self.shared[place]


def _can_import(name: str) -> bool:
    """Not so for a module that was loaded straight from a file, outside the search path."""
    parts, folders = name.split("."), None
    for length in range(1, len(parts) + 1):
        found = (finder.find_spec(".".join(parts[:length]), folders) for finder in sys.meta_path)
        if not (spec := next(filter(None, found), None)):
            return False
        folders = list(spec.submodule_search_locations or ())
    return True


def _cached_function(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _cached_property(function: Callable[..., Any], name: str) -> Any:
    made = cached_property(function)
    made.attrname = name
    return made
