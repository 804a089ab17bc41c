"""The machines of `tl.strategies`. A test holds each to the function that it stands for."""

from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from triadlib.core.numbers import share
from triadlib.theory.automata.automaton import Automaton
from triadlib.theory.automata.machine import Machine
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.repeated import strategies


def machine_of(bot: Any, game: PayoffTable, seat: int) -> Machine | None:
    """`None` for a function of the user's, since no number of trials shows all that it may do."""
    if isinstance(bot, Automaton):
        return bot._machine(game, seat)
    places = [
        tuple(map(own.index, strategies.cooperate_and_defect(own))) for own in game.strategies
    ]
    cooperate, defect = places[seat]
    zeros = (Fraction(0),) * game.shape[seat]
    pure = [(*zeros[:move], Fraction(1), *zeros[move + 1 :]) for move in range(len(zeros))]
    moves = np.indices(game.shape, sparse=True)  # each player's move, in each cell
    wronged = np.zeros(game.shape, dtype=int)  # 1 where another player does not cooperate
    for other in set(range(len(places))) - {seat}:
        wronged |= moves[other] != places[other][0]

    if bot is strategies.always_cooperate or bot is strategies.always_defect:
        move = cooperate if bot is strategies.always_cooperate else defect
        return Machine([pure[move]], np.array([0 * wronged]))
    if bot is strategies.grim:
        return Machine([pure[cooperate], pure[defect]], np.array([wronged, np.ones_like(wronged)]))
    if bot is strategies.win_stay_lose_shift:
        shifted = np.where(moves[seat] == cooperate, defect, cooperate)
        # A state for each move, counted from cooperation, which comes first.
        following = (np.where(wronged, shifted, moves[seat]) - cooperate) % len(pure)
        mixes = pure[cooperate:] + pure[:cooperate]
        return Machine(mixes, np.broadcast_to(following, (len(pure), *game.shape)))
    if (forgives := _generosity(bot)) is not None:
        both = zip(pure[cooperate], pure[defect], strict=True)
        answer = tuple(forgives * c + (1 - forgives) * d for c, d in both)
        return Machine([pure[cooperate], answer], np.array([wronged, wronged]))
    return None


def _generosity(bot: Any) -> Fraction | None:
    """How often it forgives, if it is a kind of tit for tat."""
    if bot is strategies.tit_for_tat:
        return Fraction(0)
    function, options = (bot.func, bot.keywords) if type(bot) is partial else (bot, {})
    if function is not strategies.generous_tit_for_tat:
        return None
    return share("generosity", options.get("generosity", strategies.GENEROSITY))
