"""Keep what this release saves: `python -m tools.save_released tests/released/NAME.tar.xz`.

A second argument, such as `under-way`, keeps only the files whose names begin with it.
"""

import json
import sys
import tarfile
import warnings
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import triadlib as tl
from tests.games.cove.helpers import MODULES, PACKS, ROGUES
from tests.released import replaying
from triadlib.games import cove, macao

HOUSE_RULES = macao.Rules(
    dead_widows_count=True,
    burial="choose",
    wasteful_payments=True,
    croupier="each",
    trader_chains=False,
)


def games(seed: int) -> Iterator[tuple[str, Any]]:
    for players in (2, 3, 4):
        yield f"macao-{players}", macao.new_game(players, seed)
        yield f"macao-house-{players}", macao.new_game(players, seed, rules=HOUSE_RULES)
    packs = cycle(zip(PACKS, PACKS[1:] + PACKS[:1], strict=True))
    for number, rogue in enumerate(ROGUES):
        yield f"cove-{rogue}", cove.new_game(1 + (number + seed) % 4, seed, rogue, next(packs))
    for number, module in enumerate(MODULES):
        players = 1 if module == "challenges" else 1 + (number + seed) % 4
        rogue = ROGUES[(number + seed) % len(ROGUES)]
        yield f"cove-{module}", cove.new_game(players, seed, rogue, next(packs), [module])
    for number in cove.scenarios().index:
        yield f"cove-scenario-{number}", cove.scenario(number, seed)
    own = replaying.notebook()
    yield "cove-own", cove.new_game(2, seed, own["Zealots"], shops=own["Forge"])
    yield "cove-toll", cove.new_game(2, seed, own["Toll"])


def features(name: str, state: Any) -> set[object]:
    """What a file that starts here would hold: its kinds of pending steps, and of notes."""
    if name.startswith("macao"):
        return {(name, step.kind, state.to_move == tl.CHANCE) for step in state._position.pending}
    steps = {(step[0], *map(type, step)) for step in state._pending}
    texts = {(step[0], step[1]) for step in state._pending if step[0] == "moment"}
    notes = {key for key, _ in state._notes}
    mid_turn = state.round > 1 and state.phase == "Production" and len(state._pending) > 3
    return steps | texts | notes | {("next", state._pending[-1][0]), mid_turn and name}


def starts() -> Iterator[tuple[str, Any]]:
    """States of random games, each of which holds something that none before it did."""
    seen: set[object] = set()
    for seed in range(12):
        rng = Random(seed)
        for name, state in games(seed):
            while not state.is_over:
                if not (found := features(name, state)) <= seen:
                    seen |= found
                    yield name, state
                state = state.after(rng.choice(state.moves()))
    yield from replaying.notebook()["WRAPPED"].items()


def matches() -> Iterator[tuple[str, tl.Match]]:
    for number, (name, state) in enumerate(starts()):
        match = tl.Match(state, number)
        if not match.state.is_over:
            match.play(match.state.moves()[-1])
            match.undo()
        yield f"{name}-{number}", match
    for name, state in replaying.notebook()["UNDER_WAY"].items():
        whole, halfway = tl.Match(state, 0), tl.Match(state, 0)
        whole.play_out(tl.bots.random)
        turns = whole._turn.line()
        halfway.play(*[turn.texts[0] for turn in turns[1 : len(turns) // 2]])
        yield f"{name}-0", halfway


def save_all(folder: Path, prefix: str = "") -> None:
    expected: dict[str, object] = {}
    for name, match in matches():
        if not name.startswith(prefix):
            continue
        path = folder / f"{name}.json"
        match.save(path)
        expected[path.name] = replaying.story(match)
    for name, run in replaying.runs().items():
        if not name.startswith(prefix):
            continue
        path = folder / f"{name}.jsonl"
        expected[path.name] = replaying.endings(run()(checkpoint=path))
        path.write_bytes(
            b"".join(path.read_bytes().splitlines(keepends=True)[:-1])
        )  # stopped early
    (folder / "expected").write_text(json.dumps(expected), encoding="utf-8")


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # of the Kraken, solo
    with TemporaryDirectory() as folder:
        save_all(Path(folder), *sys.argv[2:])
        with tarfile.open(sys.argv[1], "x:xz") as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.add(path, path.name)
