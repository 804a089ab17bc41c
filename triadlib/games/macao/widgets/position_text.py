"""A Macao position as Python text, and back. Pasted text is read, and never run."""

import ast
import json
import re
from dataclasses import fields
from inspect import signature
from typing import Any

from triadlib.core.errors import TooLarge
from triadlib.core.words import did_you_mean, listed, quoted
from triadlib.games.macao.positions import layout, position
from triadlib.games.macao.rules.deck import Deck
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.state import Macao

MOST_TEXT = 100_000  # characters

_EXAMPLE = '{"players": [{"blue": ["widow"]}, {}], "centre": ["casino"]}'
_PRINTED_DECK = re.compile(r"<(Stand-in deck|Deck): [\w ,]*>")  # in a printed `macao.to_dict`


def written(state: Macao) -> str:
    """The dict that `macao.position(**…)` takes."""
    lines = ["{"]
    if not state.deck._is_standin:
        lines.append("    # These are your own cards: give macao.position your deck= as well.")
    for key, value in layout(state).items():
        if key in ("players", "stacks"):
            lines += [f'    "{key}": [', *(f"        {_plain(row)}," for row in value), "    ],"]
        else:
            lines.append(f'    "{key}": {_plain(value)},')
    if state.rules != Rules():
        lines.append(f'    "rules": macao.{state.rules},')
    return "\n".join([*lines, "}"])


def read(text: str, deck: Deck) -> Macao:
    """The position in a dict, or in a call of `macao.position`. Its cards are those of `deck`."""
    if len(text) > MOST_TEXT:
        raise TooLarge(f"The text is longer than the limit of {MOST_TEXT:,} characters.")
    entries = _entries(_expression(text), "A position", list(signature(position).parameters))
    entries.pop("deck", None)
    rules = _rules(entries.pop("rules", ast.Constant(None)))
    if "players" not in entries:
        raise ValueError(f'A position needs "players", as in {_EXAMPLE}.')
    return position(**{key: _literal(v) for key, v in entries.items()}, deck=deck, rules=rules)


def _plain(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _expression(text: str) -> ast.expr:
    source = _PRINTED_DECK.sub("None", text).strip()
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise ValueError(f"Line {error.lineno or 1} cannot be read: {error.msg}.") from None
    except (RecursionError, MemoryError):
        raise ValueError("The text is nested too deeply to be a position.") from None
    match [s for s in statements if not isinstance(s, ast.Import | ast.ImportFrom)]:
        case [ast.Expr(value) | ast.Assign(value=value)]:
            return value
    raise ValueError(f"Paste one dict, such as {_EXAMPLE}.")


def _entries(node: ast.expr, what: str, keys: list[str]) -> dict[str, ast.expr]:
    """The parts of `{"key": …}`, of `f(key=…)` or of `f(**{"key": …})`."""
    pairs: list[tuple[Any, ast.expr]]
    if isinstance(node, ast.Dict):
        pairs = [(k and _literal(k), v) for k, v in zip(node.keys, node.values, strict=True)]
    elif _called(node) in ("position", "dict", "Rules") and isinstance(node, ast.Call):
        if node.args and _called(node) != "position":
            raise ValueError(f"Give the values of {_called(node)}(…) by name, as in name=value.")
        pairs = list(zip(keys, node.args, strict=False))
        pairs += [(keyword.arg, keyword.value) for keyword in node.keywords]
    else:
        raise ValueError(f"{what} must be a dict, not {quoted(ast.unparse(node))}.")
    entries: dict[str, ast.expr] = {}
    for key, value in pairs:
        if key is not None and key not in keys:
            likely = did_you_mean(str(key), keys) or f" The keys are {listed(map(repr, keys))}."
            raise ValueError(f"{what} has no key {quoted(key)}.{likely}")
        entries |= _entries(value, what, keys) if key is None else {key: value}
    return entries


def _called(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return None


def _rules(node: ast.expr) -> Rules:
    if isinstance(node, ast.Constant) and node.value is None:
        return Rules()
    options = _entries(node, '"rules"', [field.name for field in fields(Rules)])
    return Rules(**{option: _literal(value) for option, value in options.items()})


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.Name) and node.id in ("true", "false"):  # as JSON spells them
        return node.id == "true"
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        code = (part for part in ast.walk(node) if isinstance(part, ast.Name | ast.BinOp))
        culprit = next(code, node)
        raise ValueError(
            f"Line {culprit.lineno} has {quoted(ast.unparse(culprit))}, but only plain lists, "
            "dicts, numbers and text in quotes can be read here."
        ) from None
