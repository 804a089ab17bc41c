"""What `tl.evaluate` knows of Macao: an evaluation function that was fitted to self-play.

Each triad's strength is a weighted sum of its features, with other weights at each stage of the
game and for the player who acts next. `python -m tools.fit_macao` fits them.
"""

import csv
from functools import cache, lru_cache
from operator import mul
from pathlib import Path
from typing import Any

from triadlib.core.guide import Guide
from triadlib.core.numbers import softmax
from triadlib.games.macao import features
from triadlib.games.macao.rules import scoring
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.pieces import Triad

WEIGHTS = Path(__file__).parent / "data" / "weights.csv"


def column(stage: int, is_next: bool) -> int:
    return 2 * stage + is_next


@cache
def weights() -> list[tuple[list[float], list[float]]]:
    """By column: the weights of a triad's own features, and of those that need the table."""
    _, *rows = csv.reader(WEIGHTS.read_text(encoding="utf-8").splitlines())
    _, *columns = zip(*rows, strict=True)
    own = len(features.OF_TRIAD)
    return [([*map(float, each[:own])], [*map(float, each[own:])]) for each in columns]


def win_chances(state: Any) -> tuple[float, ...]:
    position = state._position
    box, centre = position.box, position.centre
    stage, acting = features.stage_of(position), features.next_to_act(position)
    columns = [column(stage, seat == acting) for seat in range(len(position.triads))]
    known = [_weighed(box, t, centre, n) for t, n in zip(position.triads, columns, strict=True)]
    table = features.table_features(position, [standing for standing, _, _ in known], stage)
    pairs = zip(known, table, strict=True)
    return softmax([own + sum(map(mul, by, row)) for (_, own, by), row in pairs], 1)


@lru_cache(maxsize=30_000)
def _weighed(
    box: Box, triad: Triad, centre: Cards, column: int
) -> tuple[features.Standing, float, list[float]]:
    standing, (own, table) = features.standing(box, triad, centre), weights()[column]
    return standing, sum(map(mul, own, standing.features)), table


def decided(state: Any) -> Any:
    """Once the last action of the game is taken, nothing that follows from it scores."""
    position = state._position
    is_done = position.pending and position.turn == len(position.triads) - 1
    return scoring.shares(position) if is_done and scoring.is_last_round(position) else None


def luck_is_over(state: Any) -> bool:
    """A card that is revealed in the last round can be taken, but never used."""
    return scoring.is_last_round(state._position)


GUIDE = Guide(
    win_chances, work=9_000, horizon=10, averaged=7, decided=decided, luck_is_over=luck_is_over
)
