"""The file of a saved match. `docs/files.md` describes the format."""

import json
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from triadlib.core import registry, revisions
from triadlib.core.contract.checks import fingerprint, require_state
from triadlib.core.errors import FileError, GameError, IllegalMove, TooLarge
from triadlib.core.files import FilePath, read_bytes, write_bytes
from triadlib.core.state import State, legal_move
from triadlib.core.turns import Turn, numbered
from triadlib.core.words import clipped, quoted

FORMAT = "triadlib match"
VERSION = 1
MOST_BYTES = 10_000_000
MOST_MOVES = 50_000
MOST_MOVES_IF_FINITE = 1_000_000  # of a repeated game or a typed tree, whose moves are quick

T = TypeVar("T")


class Saved(NamedTuple):
    start: State
    seed: int
    cursor: Turn


def write(path: FilePath, saved: Saved) -> None:
    game = registry.name_of(saved.start)
    numbers = numbered(saved.cursor)
    moves, most = sum(len(turn.steps) for turn in numbers), _most_moves(saved.start)
    is_long = moves > MOST_MOVES
    data: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": game,
        **revisions.revision_entry(saved.start),
        "start": registry.codec(game).write(saved.start) if game else fingerprint(saved.start),
        "seed": saved.seed,
        "turns": [_record(turn, numbers, is_long) for turn in numbers],
        "cursor": numbers[saved.cursor],
    }
    data["checksum"] = _checksum(data)
    text = json.dumps(data, indent=None if is_long else 1, ensure_ascii=False)
    content = text.encode(errors="backslashreplace") + b"\n"
    if len(content) > MOST_BYTES or moves > most:
        raise TooLarge(
            f"A saved match holds at most {most:,} moves and {MOST_BYTES / 1e6:g} MB. "
            "To keep the position alone, save tl.Match(match.state)."
        )
    write_bytes(path, content)


def _most_moves(start: State) -> int:
    return MOST_MOVES_IF_FINITE if start._always_ends() else MOST_MOVES


def _record(turn: Turn, numbers: dict[Turn, int], is_long: bool) -> Any:
    """In a long match, a turn that lies between its neighbours in the file is just its moves."""
    record = {
        "after": numbers[turn.parent] if turn.parent else None,
        "moves": turn.texts,
        "redo": numbers[turn.ahead] if turn.ahead else None,
    }
    return turn.texts if is_long and record == _in_full(turn.texts, numbers[turn]) else record


def _in_full(record: Any, number: int) -> Any:
    if isinstance(record, list):
        return {"after": number - 1, "moves": record, "redo": number + 1}
    return record


def read(path: FilePath, start: State | None) -> Saved:
    if start is not None:
        require_state(start)
    content = read_bytes(path, MOST_BYTES)
    try:
        data = _parse(content)
        saved = _replay(data, _start(data, start))
        # Last, so that an edit which breaks the match is named for what it broke.
        if data.pop("checksum", None) != _checksum(data):
            raise ValueError("it was edited or damaged after it was saved: its checksum is wrong.")
    except GameError:
        raise
    except TooLarge as error:
        raise TooLarge(f"{path} cannot be loaded: {error}") from None
    except ValueError as error:
        raise FileError(f"{path} cannot be loaded: {error}") from None
    except RecursionError:
        raise FileError(f"{path} cannot be loaded: it is nested too deeply.") from None
    return saved


def holds_a_match(path: FilePath) -> bool:
    try:
        return bool(_parse(read_bytes(path, MOST_BYTES)))
    except (ValueError, RecursionError):
        return False


def entry(data: object, key: str, kind: type[T]) -> T:
    """One entry of a JSON object, or a `ValueError` that names it."""
    if not isinstance(data, dict) or key not in data:
        raise ValueError(f"the entry {key!r} is missing.")
    value = data[key]
    if type(value) is not kind:
        raise ValueError(f"the entry {key!r} should be of type {kind.__name__}: {quoted(value)}.")
    return value


def _checksum(data: dict[str, Any]) -> str:
    # Of the content, not the bytes: an editor or git may change the spacing and the line ends.
    return sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _parse(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise ValueError("it is empty.")
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is not JSON, or is cut short ({place}: {error.msg}).") from None
    except UnicodeDecodeError:
        raise ValueError("it is not JSON text.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("it is JSON, but not a match saved by triadlib.")
    version = entry(data, "version", int)
    if version > VERSION:
        raise ValueError(
            f"it has format version {version}, which is newer than this triadlib's {VERSION}. "
            "Upgrade triadlib."
        )
    if version < 1:
        raise ValueError(f"there is no format version {version}.")
    return data


def _start(data: dict[str, Any], given: State | None) -> State:
    if data.get("game", "") is not None:
        start = registry.codec(entry(data, "game", str)).read(entry(data, "start", dict))
        start = _as_revised(data, start)
        if given is not None and _as_revised(data, given) != start:
            raise ValueError(
                "it holds its own start, which is not the one given. Leave start= out."
            )
        return start
    began = entry(data, "start", str)
    if given is None:
        raise ValueError(
            f"it is a match of a game of your own, which began at {clipped(began, 200)}. "
            "Give that state: Match.load(path, start=...)."
        )
    if fingerprint(given) != began:
        raise ValueError(
            f"it began at {clipped(began, 200)}, not at {clipped(fingerprint(given), 200)}."
        )
    return _as_revised(data, given)


def _as_revised(data: dict[str, Any], start: State) -> State:
    """The start, under the rules that the match began with."""
    if "revision" not in data:
        return revisions.under_first_rules(start)
    if (revision := entry(data, "revision", int)) != revisions.LATEST:
        raise ValueError(
            f"it was played under revision {quoted(revision)} of its game's rules, which this "
            "triadlib does not know. Upgrade triadlib."
        )
    return start


def _replay(data: dict[str, Any], start: State) -> Saved:
    seed, most = entry(data, "seed", int), _most_moves(start)
    records = [_in_full(record, number) for number, record in enumerate(entry(data, "turns", list))]
    if sum(len(entry(record, "moves", list)) for record in records) > most:
        raise TooLarge(f"it has more than the limit of {most:,} moves.")
    turns: list[Turn] = []
    for number, record in enumerate(records):
        texts = record["moves"]
        if not all(isinstance(text, str) for text in texts) or (turns and not texts):
            raise ValueError(f"turn {number} should list its moves as text: {quoted(texts)}.")
        try:
            if turns:
                parent = _turn(turns, record, "after")
                turns.append(parent.branch(legal_move(parent.state, texts[0]), texts[1:]))
            else:
                turns.append(Turn.first(start, seed, texts))
        except IllegalMove as error:
            raise ValueError(f"turn {number}, {quoted(texts)}, is illegal. {error}") from None
    for turn, record in zip(turns, records, strict=True):
        if record.get("redo") is not None:
            turn.ahead = _turn(turns, record, "redo")
            if turn.ahead.parent is not turn:
                raise ValueError(
                    f"the entry 'redo' names turn {record['redo']}, which is not next."
                )
    return Saved(start, seed, _turn(turns, data, "cursor"))


def _turn(turns: list[Turn], data: dict[str, Any], key: str) -> Turn:
    number = entry(data, key, int)
    if number not in range(len(turns)):
        raise ValueError(f"the entry {key!r} names turn {quoted(number)}, which is not there.")
    return turns[number]
