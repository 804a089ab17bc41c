"""Who gains by leaving their strategy, after which history, and how, in words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from triadlib.core.words import clipped
from triadlib.theory.automata.decisions import Plan
from triadlib.theory.automata.joint import JointStates
from triadlib.theory.matrix.payoff_table import Names
from triadlib.theory.matrix.words import mix_in_words, number_text

MOST_RUNS = 6  # of equal rounds or moves, in a sentence
KEEPING = "keeping to the strategy"


@dataclass(frozen=True, repr=False)
class RepeatedDeviation:
    """A profitable deviation in an infinitely repeated game. It prints as a sentence.

    Attributes
    ----------
    player : int
        The number of the one who gains.
    history : tuple of tuple of str
        The rounds before they first leave their strategy, each with the moves in seat order.
    move : str
        What they play then.
    gain : Fraction
        As a discounted sum: from the start if it shows that the strategies are not Nash, and
        otherwise from that round on.
    """

    player: int
    history: tuple[Names, ...]
    move: str
    gain: Fraction
    _text: str = field(compare=False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{self}>"


def deviation(
    joint: JointStates, player: int, start: int, plan: Plan, value: Fraction, usual: Fraction
) -> RepeatedDeviation:
    """From the joint state `start`, the plan pays `value`, and the strategy only `usual`.

    From 0 the whole plan is followed. From any other state it is a one-shot deviation.
    """
    game, names = joint.game, joint.game.strategies[player]
    state, move, history = _first_change(joint, player, start, plan)
    rounds = _runs(f"({', '.join(played)})" for played in history)
    sequel = KEEPING if start else _sequel(joint, player, state, plan)
    text = (
        f"{f'After {rounds}' if history else 'In the first round'}, {game.players[player]} gains "
        f"{number_text(value - usual)} by playing {names[move]} instead of "
        f"{mix_in_words(joint.mix(state, player), names)}, and then "
        f"{sequel}. That pays {number_text(value)} rather than "
        f"{number_text(usual)}{', from that round on' if start else ''}."
    )
    return RepeatedDeviation(player, history, names[move], value - usual, text)


def _first_change(
    joint: JointStates, player: int, start: int, plan: Plan
) -> tuple[int, int, tuple[Names, ...]]:
    """The nearest state at which the plan leaves the strategy, its move, and the way there."""
    histories, waiting = {start: joint.histories[start]}, [start]
    while (move := plan[state := waiting.pop(0)].move) is None:
        for cell, _ in joint.rounds(state, player, None):
            if (after := joint.transitions[state].item(cell)) not in histories:
                histories[after] = (*histories[state], joint.game._names_at(cell))
                waiting.append(after)
    return state, move, histories[state]


def _sequel(joint: JointStates, player: int, state: int, plan: Plan) -> str:
    """What the player does after the first change."""
    later = list(plan[state].successors)
    for each in later:
        later += [after for after in plan[each].successors if after not in later]
    if all(plan[each].move is None for each in later):
        return KEEPING
    names = joint.game.strategies[player]
    moves = [
        mix_in_words(joint.mix(each, player), names) if move is None else names[move]
        for each, move in ((each, plan[each].move) for each in later)
    ]
    if len(set(moves)) == 1:
        return f"playing {moves[0]} for ever"
    if any(len(plan[each].successors) > 1 for each in [state, *later]):
        return "making the best reply to whatever chance brings"
    [again] = plan[later[-1]].successors
    return f"playing {_for_ever(moves[: later.index(again)], moves[later.index(again) :])}"


def _for_ever(first: list[str], cycle: list[str]) -> str:
    """Some moves and then a cycle, with both as short as they can be."""
    cycle = next(cycle[:n] for n in range(1, len(cycle) + 1) if cycle[n:] + cycle[:n] == cycle)
    while first and first[-1] == cycle[-1]:
        first, cycle = first[:-1], [cycle[-1], *cycle[:-1]]
    ending = f"{cycle[0]} for ever" if len(cycle) == 1 else f"[{_runs(cycle)}] over and over"
    return f"{_runs(first)}, and after that {ending}" if first else ending


def _runs(items: Iterable[str]) -> str:
    """'Defect for 3 rounds, Cooperate'."""
    counts = ((clipped(item, 200), len(list(run))) for item, run in groupby(items))
    runs = [item if count == 1 else f"{item} for {count} rounds" for item, count in counts]
    return ", ".join(runs if len(runs) <= MOST_RUNS else [*runs[: MOST_RUNS - 1], "…", runs[-1]])
