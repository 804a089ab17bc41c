"""The payment explorer's model: which bill is shown, how it was changed, what each way is worth."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from triadlib.core.state import State
from triadlib.core.words import did_you_mean, folded, listed, quoted
from triadlib.payments import Bill, Payment
from triadlib.payments.bill import Matching, move_text
from triadlib.payments.sandbox import Sandbox, sandbox_for
from triadlib.search.mcts import mcts
from triadlib.widgets.model import Model

if TYPE_CHECKING:
    from triadlib.lab.intervals import Interval

PAGE = 12  # ways shown at once
SEARCHES, SIMULATIONS = 8, 100  # for each way. One longer search could not tell its own noise.
SECONDS = 3  # for a page of ways


class PaymentModel(Model):
    """`PaymentView` draws it."""

    def __init__(self) -> None:
        self.state: State | None = None
        self.bills: dict[str, Bill] = {}
        self.action = ""
        self.sandbox: Sandbox | None = None
        self.changed = self.search_wanted = False
        self.chosen = 0  # the way whose flow is drawn
        self.worth: dict[Payment, Interval] = {}

    def show_bill(self, bill: Bill) -> None:
        self.bills = {"": bill}
        self.do_pick("")

    def show_state(self, state: State, viewer: int | None) -> None:
        """Stay with the same bill if it is still there, or else take the one with most ways."""
        hidden = state.has_secrets and viewer not in (None, state.to_move)
        self.state, self.sandbox = state, None
        self.bills = {} if hidden or state.is_over else dict(state.bills())
        self.position += 1
        if self.action in self.bills:
            self.do_pick(self.action)
        elif self.bills:
            self.do_pick(max(self.bills, key=lambda action: len(self.bills[action].ways())))

    def action_on(self, card: str) -> str:
        """A card's name may be typed as it is printed: "Old Li" is old-li."""
        if self.state is None:
            raise ValueError("A Bill has one price. Leave card= out.")
        name = folded(card)
        for ending in (name, name.replace(" ", "-")):
            for action in self.bills:
                if f" {folded(action)}".endswith(f" {ending}"):
                    return action
        likely = did_you_mean(card, self.bills) or f" There is {listed(map(quoted, self.bills))}."
        raise ValueError(f"The player to move has no bill for {quoted(card)}.{likely}")

    @property
    def ways(self) -> list[Payment]:
        return self.sandbox.bill.ways() if self.sandbox else []

    @property
    def page(self) -> range:
        first = self.chosen // PAGE * PAGE
        return range(first, min(first + PAGE, len(self.ways)))

    @property
    def flow(self) -> Matching:
        if self.ways:
            return self.ways[self.chosen]._matching
        return self.sandbox.bill._best_try if self.sandbox else ((), [], ())

    def unsearched(self) -> dict[Payment, object]:
        """The ways on this page that are moves in the game, and have no worth yet."""
        if self.state is None or self.changed:
            return {}
        moves = {str(move): move for move in self.state.moves()}
        ways = (self.ways[number] for number in self.page)
        texts = {way: move_text(self.action, way.spent) for way in ways if way not in self.worth}
        return {way: moves[text] for way, text in texts.items() if text in moves}

    def do_pick(self, action: str) -> None:
        self.sandbox = sandbox_for(self.state, action, self.bills[action])
        self.action, self.changed, self.chosen, self.worth = action, False, 0, {}
        self.search_wanted = False
        self.position += 1

    def do_look(self, action: str) -> None:
        self.do_pick(action)
        self.do_weigh("")

    def do_choose(self, number: str) -> None:
        self.chosen = min(int(number), len(self.ways) - 1)

    def do_weigh(self, _: str) -> None:
        self.search_wanted = True  # the page shows that we are thinking, then asks for the search

    def do_search(self, _: str) -> None:
        from triadlib.lab.intervals import mean_interval  # which loads SciPy

        self.search_wanted, moves = False, self.unsearched()
        if self.state is not None and moves:
            player, seconds = self.state.to_move, SECONDS / len(moves) / SEARCHES
            guesses = [self.state.resample(player, Random(seed)) for seed in range(SEARCHES)]
            for way, move in moves.items():
                values = [
                    float(mcts(guess.after(move), SIMULATIONS, seconds, seed).value[player])
                    for seed, guess in enumerate(guesses)
                ]
                self.worth[way] = mean_interval(values, range(SEARCHES))

    def do_add(self, piece: str) -> None:
        if piece and self.sandbox:
            self._change(self.sandbox.add(piece))

    def do_remove(self, place: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.remove(int(place)))

    def do_turn(self, place: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.turn(int(place)))

    def do_more(self, resource: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.priced([*self.sandbox.bill.price, resource]))

    def do_less(self, resource: str) -> None:
        if self.sandbox and resource in (price := list(self.sandbox.bill.price)):
            price.remove(resource)
            self._change(self.sandbox.priced(price))

    def _change(self, sandbox: Sandbox) -> None:
        self.sandbox, self.changed, self.chosen, self.worth = sandbox, True, 0, {}
        self.position += 1
