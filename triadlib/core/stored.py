"""The names under which the library's own things stand in users' files.

A checkpoint hashes the names of modules, classes and attributes, and a saved match of a user's
game spells out those of any built-in state inside it. So that a rename costs nothing, such a
module, class or function has a `_stored_name`, and such an object a method `_stored()`, which
gives its attributes by their stored names. `_stored_cache()` gives any that checkpoints alone hash.
None of these may ever change: `tests/released` holds them.
"""

from typing import Any


def is_ours(code: Any) -> bool:
    """Whether a class or a function is part of triadlib."""
    return str(code.__module__).startswith("triadlib.")


def stored_name(thing: Any, todays: str) -> str:
    return vars(thing).get("_stored_name", todays)  # not getattr: a subclass is another thing


def stored_attributes(value: Any) -> dict[str, Any] | None:
    """`None` if the object is stored with its attributes as they are."""
    return value._stored() if is_ours(type(value)) and hasattr(value, "_stored") else None
