"""The payment explorer's model: which bill is shown, how it was changed, what each way is worth."""

from triadlib.core.state import State
from triadlib.core.words import did_you_mean, folded, listed, quoted
from triadlib.payments import Bill
from triadlib.payments.matching import Matching
from triadlib.payments.sandbox import Sandbox, sandbox_for
from triadlib.search.analysis.evaluate import analyse
from triadlib.search.analysis.values import Scale
from triadlib.search.ways import Way, all_ways, plain_ways
from triadlib.widgets.model import Model

PAGE = 6  # ways explained at once. The figure has them all.
MANY_MOVES = 200  # each is sampled, so past this a search waits until it is asked for


class PaymentModel(Model):
    """`PaymentView` draws it."""

    def __init__(self) -> None:
        self.state: State | None = None
        self.bills: dict[str, Bill] = {}
        self.action = ""
        self.sandbox: Sandbox | None = None
        self.changed = self.search_wanted = False
        self.ways: list[Way] = []  # best first, once they have values
        self.scale: Scale | None = None  # of those values
        self.chosen = 0
        self.flow_wanted = False  # that of the chosen way, in place of the figure of them all

    def show_bill(self, bill: Bill) -> None:
        self.bills, self.flow_wanted = {"": bill}, True
        self.do_pick("")

    def show_state(self, state: State, viewer: int | None) -> None:
        """Stay with the same bill if it is still there, or else take the one with most ways."""
        hidden = state.has_secrets and viewer not in (None, state.to_move)
        self.state, self.sandbox, self.ways = state, None, []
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
    def page(self) -> range:
        first = self.chosen // PAGE * PAGE
        return range(first, min(first + PAGE, len(self.ways)))

    @property
    def flow(self) -> Matching:
        if self.ways:
            return self.ways[self.chosen].payment._matching
        return self.sandbox.bill._best_try if self.sandbox else ((), [], ())

    @property
    def may_search(self) -> bool:
        """Whether some of the ways are moves in the game, and have no value yet."""
        return any(way.move is not None and way.value is None for way in self.ways)

    def search_soon(self) -> None:
        self.search_wanted = self.state is not None and len(self.state.moves()) <= MANY_MOVES

    def do_pick(self, action: str) -> None:
        sandbox = sandbox_for(self.state, action, self.bills[action])
        self.ways = plain_ways(sandbox) if self.state is None else all_ways(self.state, action)
        self.sandbox, self.action, self.changed, self.chosen = sandbox, action, False, 0
        self.search_wanted, self.scale = False, None
        self.position += 1

    def do_look(self, action: str) -> None:
        self.do_pick(action)
        self.search_soon()

    def do_choose(self, number: str) -> None:
        self.chosen = max(0, min(int(number), len(self.ways) - 1))

    def do_figure(self, name: str) -> None:
        self.flow_wanted = name == "flow"

    def do_weigh(self, _: str) -> None:
        self.search_wanted = True  # the page shows that we are thinking, then asks for the search

    def do_search(self, _: str) -> None:
        self.search_wanted = False
        if self.state is not None and self.may_search:
            moves = [way.move for way in self.ways if way.move is not None]
            evaluation = analyse(self.state, focus=moves)
            chosen = self.ways[self.chosen].spent
            self.ways, self.scale = all_ways(self.state, self.action, evaluation), evaluation.scale
            if self.chosen:  # a way that the user chose stays chosen
                self.chosen = [way.spent for way in self.ways].index(chosen)

    def do_add(self, piece: str) -> None:
        if piece and self.sandbox:
            self._change(self.sandbox.add(piece))

    def do_remove(self, place: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.remove(int(place)))

    def do_turn(self, place: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.turn(int(place)))

    def do_heap(self, change: str) -> None:
        """As in "-1:red": so many tokens more in a heap."""
        more, piece = change.split(":", 1)
        if self.sandbox and (count := self.sandbox.count(piece)) is not None:
            self._change(self.sandbox.recounted(piece, max(0, count + int(more))))

    def do_more(self, resource: str) -> None:
        if self.sandbox:
            self._change(self.sandbox.priced([*self.sandbox.bill.price, resource]))

    def do_less(self, resource: str) -> None:
        if self.sandbox and resource in (price := list(self.sandbox.bill.price)):
            price.remove(resource)
            self._change(self.sandbox.priced(price))

    def _change(self, sandbox: Sandbox) -> None:
        self.sandbox, self.changed, self.chosen = sandbox, True, 0
        self.ways, self.scale = plain_ways(sandbox), None
        self.position += 1
