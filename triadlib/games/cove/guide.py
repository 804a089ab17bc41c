"""What `tl.evaluate` knows of Merchants Cove. Nothing here is a rule.

A small neural network corrects the forecast of each merchant's final gold, and a softmax turns
that into chances of winning. `python -m tools.fit_cove` fits both to self-play.
"""

import json
from functools import cache
from math import exp, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from triadlib.core.guide import Guide
from triadlib.core.numbers import softmax
from triadlib.core.state import State
from triadlib.games.cove import features
from triadlib.games.cove.rules import harbour, scoring
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.evaluation import DAY, IN_GOLD
from triadlib.games.cove.rules.steps import kind_of

WEIGHTS = Path(__file__).parent / "data" / "weights.json"


class Weights(NamedTuple):
    """The network has one hidden layer, which sees a merchant's features and the rivals' mean."""

    own: Any
    rivals: Any
    bias: Any
    out: Any
    # For one, two and more players: the softmax's temperature at the end, and how it grows.
    temperatures: Any
    shortfall: Any  # how hard it is to come one nearer to a scenario's other goals in a day


@cache
def weights() -> Weights:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Weights(**{name: np.array(numbers) for name, numbers in stored.items()})


class Prospect(NamedTuple):
    """All that the chances in a state rest on."""

    state: Board
    rows: list[list[float]]  # of features, by merchant
    forecast: list[float]  # of final gold, before the network's correction
    gold: list[float]
    days: float  # of work to come

    def chances(self, fit: Weights) -> tuple[float, ...]:
        box, gold = self.state._box, self.gold
        last, growth = fit.temperatures[min(len(box.players), 3) - 1].tolist()
        temperature = last + growth * sqrt(self.days)
        if not box.scenario:
            return softmax(gold, temperature)[: len(box.players)]
        margins = [(g.measure in IN_GOLD, g.margin(self.state, gold)) for g in box.scenario.goal]
        # Gold comes whole, so a goal is missed from half a coin below it.
        lead = min([margin + 0.5 for in_gold, margin in margins if in_gold], default=None)
        short = sum([min(0, margin) for in_gold, margin in margins if not in_gold])
        rich = 1.0 if lead is None else softmax([lead, 0], temperature)[0]
        return (rich * exp(float(fit.shortfall) * short / (self.days + 0.02)),)


def prospect(state: Board, fit: Weights) -> Prospect:
    if not state._pending:
        totals = [float(total) for total in scoring.totals(state)]
        return Prospect(state, [], totals, totals, 0)
    if kind_of(state._pending[-1]) is harbour.choose_pier:
        assert isinstance(state, State)
        # The forecast would send a full boat to any pier, but whoever filled it chooses.
        seat, docked = state.to_move, [prospect(state.after(move), fit) for move in state.moves()]
        return max(docked, key=lambda each: each.chances(fit)[seat])
    merchants, prizes = features.outlooks(state), features.prizes(state)
    gold = forecast = [own.total() + prize for own, prize in zip(merchants, prizes, strict=True)]
    days = merchants[0].later + sum([own.hours for own in merchants]) / len(merchants) / DAY
    if merchants[0].trading and not days:  # in the last Market, the forecast is all but exact
        return Prospect(state, [], forecast, gold, days)
    rows = features.rows(state, merchants, prizes)
    if state._box.scenario:  # whose goals should count what this turn is about to bring
        state = Draft(state)
        state.merchants = tuple([own.merchant for own in merchants])
    own = np.array(rows, float)
    hidden = own @ fit.own + _rivals(len(rows)) @ own @ fit.rivals + fit.bias
    gold = (np.maximum(hidden, 0) @ fit.out + forecast).tolist()
    return Prospect(state, rows, forecast, gold, days)


@cache
def _rivals(merchants: int) -> Any:
    """The matrix that gives each merchant the mean of the others' rows."""
    return (1 - np.eye(merchants)) / (merchants - 1)


def win_chances(state: Board) -> tuple[float, ...]:
    return prospect(state, weights()).chances(weights())


GUIDE = Guide(win_chances, work=1200, horizon=4)
