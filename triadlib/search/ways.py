"""The ways to pay for an action in any game with `bills()`: their values, and what they leave."""

from collections.abc import Sequence
from typing import NamedTuple

from triadlib.core.state import Move, State
from triadlib.payments.bill import Bill, Payment, move_text
from triadlib.payments.parts import amounts
from triadlib.payments.sandbox import ExplainsBills, Sandbox, sandbox_for
from triadlib.search.analysis.values import Evaluation, MoveValue


class Way(NamedTuple):
    payment: Payment
    warnings: list[str]
    move: Move = None  # if the game has one for it
    reach: tuple[str, ...] | None = None  # the actions that it leaves payable, if that is known
    value: MoveValue | None = None

    @property
    def spent(self) -> tuple[str, ...]:
        return self.payment.spent


def ranked_ways(state: State, action: str, evaluation: Evaluation | None = None) -> list[Way]:
    """The legal ways to pay for a key of `bills()`. With an evaluation, the best come first."""
    return [way for way in all_ways(state, action, evaluation) if way.move is not None]


def all_ways(state: State, action: str, evaluation: Evaluation | None = None) -> list[Way]:
    """The same, followed by any ways of the bill that are not spelled as a legal move."""
    bills = state.bills()
    if action not in bills:
        return []
    others = {name: bill for name, bill in bills.items() if name != action}
    moves = {str(move): move for move in state.moves()}
    rows = evaluation.moves if evaluation else []
    ranks = {str(row.move): rank for rank, row in enumerate(rows)}
    ways = []
    for way in plain_ways(sandbox_for(state, action, bills[action])):
        text = move_text(action, way.spent)
        reach = _reach(state, text, way.spent, others) if text in moves else None
        value = rows[ranks[text]] if text in ranks else None
        ways.append(way._replace(move=moves.get(text), reach=reach, value=value))
    return sorted(ways, key=lambda way: ranks[str(way.move)] if way.value else len(ranks))


def plain_ways(sandbox: Sandbox) -> list[Way]:
    """The ways of a bill that stands outside any game."""
    return [Way(way, sandbox.warnings(way.spent)) for way in sandbox.bill.ways()]


def reach_title(state: State | None) -> str:
    """Only a game that explains its bills knows what the next turn's will be."""
    return "Within reach next turn" if isinstance(state, ExplainsBills) else "Can still be paid"


def shortfall(state: State, action: str) -> list[str]:
    """Sentences on what a key of `bills()` lacks, and on what would mend that. None if payable."""
    bill = state.bills().get(action)
    if bill is None or bill._is_payable():
        return []
    return [lack(bill), *(state._remedies(action) if isinstance(state, ExplainsBills) else ())]


def lack(bill: Bill) -> str:
    return f"No way to pay: {amounts(bill.missing())} short."


def _reach(
    state: State, move: str, spent: Sequence[str], others: dict[str, Bill]
) -> tuple[str, ...] | None:
    if isinstance(state, ExplainsBills):
        return state._within_reach(move)
    if not others:
        return None
    return tuple(action for action, bill in others.items() if bill._is_payable_without(spent))
