"""`tl.explore_payments`: every way to pay, side by side, with a sandbox and the flow."""

from typing import Any

from triadlib.core.contract.checks import require_state
from triadlib.core.match import Match
from triadlib.payments import Bill
from triadlib.payments.sandbox import ExplainsBills
from triadlib.search.figures.ways import ways_figure
from triadlib.search.ways import lack, reach_title
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.payments.view import PaymentView
from triadlib.widgets.table.widget import Table


def explore_payments(subject: object, card: str | None = None) -> "PaymentExplorer":
    """A widget that shows every way to pay, each as a matching of sources to the price.

    One figure has all the ways, which in a game are ranked by `tl.evaluate`, and another the flow
    of one. A sandbox lets the price and the means be changed.

    Parameters
    ----------
    subject : Bill, State, Match or Table
        One bill, or the `bills()` of the player to move. A match or a table is followed as it is
        played.
    card : str, optional
        The card whose bill is shown first. By default, the one with most ways to pay.

    Returns
    -------
    PaymentExplorer
        Its `.bill` is the bill on show, and its `.plot()` the figure of all the ways.

    Raises
    ------
    ValueError
        If the player to move has no bill for the card, or a card is named for a plain `Bill`.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import macao
    >>> ann = {"blue": ["croupier-jade", "sailor-cash", "widow"], "red": ["singer-cash"]}
    >>> state = macao.position([ann, {}], centre=["casino"])
    >>> tl.explore_payments(state, "croupier-jade").bill
    <Bill for 2 cash: 2 ways to pay>
    """
    return PaymentExplorer(subject, card)


class PaymentExplorer(Panel[PaymentView]):
    """The widget that `tl.explore_payments` gives. End a cell with it, and later read `bill`."""

    _css = styles("payments/payments.css")

    def __init__(self, subject: Any, card: str | None = None) -> None:
        self._model = model = PaymentView()
        self._table = subject if isinstance(subject, Table) else None
        followed = subject.match if self._table else subject
        if isinstance(followed, Bill):
            model.show_bill(followed)
        elif isinstance(followed, Match):
            self._show(followed)
        else:
            require_state(followed)
            model.show_state(followed, None)
        # A game that explains its bills may have none for now, as while a discard is due.
        if card is not None and (model.bills or not isinstance(model.state, ExplainsBills)):
            model.do_pick(model.action_on(str(card)))
        if not isinstance(followed, Match):  # a search would slow a game down
            model.search_soon()
        super().__init__(model)
        self.add_class("tl-payments")
        if isinstance(followed, Match):
            followed._watch(self._match_moved)

    @property
    def bill(self) -> Bill | None:
        """The `Bill` on show, with the sandbox's changes, or `None` if there is nothing to pay."""
        self._catch_up()
        return self._model.sandbox.bill if self._model.sandbox else None

    def plot(self) -> Any:
        """Every way to pay the bill on show, in one figure, ranked by `tl.evaluate`.

        A column is a way: its value with a 95% interval, what it spends, and what it leaves within
        reach. Outside a game, or once the sandbox is changed, there is only what it spends.

        Returns
        -------
        plotly.graph_objects.Figure

        Raises
        ------
        ValueError
            If there is no way to pay.

        Examples
        --------
        >>> import triadlib as tl
        >>> from triadlib.games import macao
        >>> ann = {"blue": ["croupier-jade", "sailor-cash", "widow"], "red": ["singer-cash"]}
        >>> state = macao.position([ann, {}], centre=["casino"])
        >>> figure = tl.explore_payments(state, "croupier-jade").plot()
        >>> figure.layout.yaxis2.ticktext
        ('sailor-cash', '⚠ widow')
        """
        bill, model = self.bill, self._model
        if not model.ways:
            raise ValueError(lack(bill) if bill else "There is nothing to pay for here.")
        model.do_search("")
        self._redraw()
        return ways_figure(model.ways, model.scale, reach_title(model.state))

    def _show(self, match: Match) -> None:
        self._model.show_state(match.state, self._table._viewer() if self._table else None)

    def _match_moved(self, match: Match) -> None:
        self._follow(lambda: self._show(match))

    def __repr__(self) -> str:
        return f"<PaymentExplorer of {self.bill or 'nothing'}>"
