"""What the archives of released files are made and checked with. It uses only public names."""

from functools import cache
from pathlib import Path
from random import Random
from zlib import crc32

import triadlib as tl


@cache
def notebook():
    names = {"__name__": "__main__"}
    exec(Path(__file__).with_name("notebook.py").read_text(encoding="utf-8"), names)
    return names


def runs():
    return notebook()["RUNS"] | notebook()["OWN_CODE"]


def story(match):
    """What a match holds, and how it goes on to its end under seeded random play."""
    told = {
        "history": match.history,
        "estimate": [round(float(n), 9) for n in match.state.estimate()],
    }
    rng, menus = Random(0), 0
    while not match.state.is_over:
        moves = match.state.moves()
        menus = crc32(repr(moves).encode(), menus)
        match.play(rng.choice(moves))
    scores = getattr(match.state, "scores", match.state.payoffs)()
    return told | {"menus": menus, "scores": list(map(str, scores))}


def endings(results):
    """Each game of a tournament or a study, replayed from its record."""
    matches = map(results.match, range(len(results.games)))
    return [crc32(repr(match.history).encode()) for match in matches]


def load(path):
    starts = notebook()["WRAPPED"] | notebook()["UNDER_WAY"]
    return tl.Match.load(path, starts.get(path.stem.rpartition("-")[0]))
