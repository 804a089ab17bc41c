"""These fail if a release of cloudpickle changes how it labels classes."""

from abc import ABC
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from triadlib.lab import pickling


def copy_of(value, shared=()):
    return pickling.loads(pickling.dumps(value, "It", shared, for_workers=False), shared)


def test_every_kind_of_class_is_built_anew_unless_it_is_shared():
    class Mood(Enum):
        CALM = 1

    class Pair(NamedTuple):
        left: int

    @dataclass(slots=True)
    class Slots:
        size: int

    class Box(Generic[TypeVar("T")]):
        pass

    class Base(ABC):  # noqa: B024
        pass

    for kind in (Mood, Pair, Slots, Box, Base):
        assert len({kind, copy_of(kind), copy_of(kind)}) == 3
        assert copy_of(kind, shared=[kind]) is kind
    assert (copy_of(Mood)(1).name, copy_of(Pair)(2).left, copy_of(Slots)(3).size) == ("CALM", 2, 3)


def test_a_cached_property_still_caches():
    class Lazy:
        @cached_property
        def notes(self):
            return []

    lazy = copy_of(Lazy())
    lazy.notes.append(1)
    assert lazy.notes == [1]
