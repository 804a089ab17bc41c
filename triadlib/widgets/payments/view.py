"""What the payment explorer looks like."""

from typing import Any

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import State, mover_name
from triadlib.core.words import counted, listed
from triadlib.payments import Bill
from triadlib.payments.figures.flow import payment_flow
from triadlib.payments.figures.trades import trade_graph
from triadlib.payments.matching import Line
from triadlib.payments.parts import amounts
from triadlib.payments.sandbox import Sandbox
from triadlib.search.figures.ways import value_in_words, ways_figure
from triadlib.search.ways import lack, reach_title, shortfall
from triadlib.widgets.model import button, plot_box, select, switch
from triadlib.widgets.payments.model import PaymentModel


class PaymentView(PaymentModel):
    def html(self) -> str:
        sandbox = self.sandbox
        if sandbox is None:
            return tag("p.tl-note", "There is nothing to pay for in this position.")
        inputs = tag("div.tl-box.tl-sandbox", _sandbox(self, sandbox)), _trades(sandbox.bill)
        return joined(
            tag("div.tl-row", _cards(self), data_position=self.position),
            tag("div.tl-pay-inputs", inputs),
            tag("div.tl-outcome", (_heading if self.ways else _shortfall)(self, sandbox)),
            plot_box(clickable=True),
            tag("div", _ways(self)),
        )

    def figure(self) -> Any:
        if self.ways and not self.flow_wanted:
            title = reach_title(self.state)
            return ways_figure(self.ways, self.scale, title, self.chosen, self.position)
        return payment_flow(*self.flow).update_layout(margin_t=10) if any(self.flow) else None


def _trades(bill: Bill) -> Html | None:
    if trades := bill.trades():
        return tag("div.tl-box", tag("h4", "What turns into what"), trade_graph(trades, bill.price))
    return None


def _cards(model: PaymentModel) -> Html | None:
    if model.state is None:
        return None
    return joined(
        tag("b", f"{mover_name(model.state)} might:"),
        (
            button(
                [action, " ", tag("span.tl-tally", len(bill.ways()) or "✗")],
                "look",
                action,
                look="chosen" if action == model.action else "",
                title=counted(len(bill.ways()), "way") + " to pay",
            )
            for action, bill in model.bills.items()
        ),
    )


def _sandbox(model: PaymentModel, sandbox: Sandbox) -> Html:
    price = sandbox.bill.price
    dials = (
        tag(
            f"span.tl-chip.{'wanted' if name in price else ''}",
            button("−", "less", name, aria_label=f"Less {name}", disabled=name not in price),
            f"{price.count(name)} {name}",
            button("+", "more", name, aria_label=f"More {name}"),
        )
        for name in dict.fromkeys([*sandbox.resources(), *price])
    )
    once: dict[str, Any] = {"data_position": model.position}  # since places shift
    pieces = (
        tag(
            f"span.tl-chip.side-{list(sandbox.catalogue[piece]).index(side)}",
            _piece(sandbox, piece),
            button(side, "turn", place, title="Turn it over", aria_label=f"Turn {piece}", **once),
            button("×", "remove", place, aria_label=f"Remove {piece}", **once),
            title=sandbox.effects(piece, side),
        )
        for place, (piece, side) in enumerate(sandbox.hand)
    )
    catalogue = [("", "Add…"), *((piece, piece) for piece in sandbox.catalogue)]
    return joined(
        tag("h4", "Sandbox: change anything, and the ways follow"),
        tag("div.tl-row", tag("b", "Price"), dials),
        tag("div.tl-row", tag("b", "Means"), pieces),
        tag(
            "div.tl-row",
            select("add", catalogue, "", "Add"),
            button("Put it all back", "look", model.action, disabled=not model.changed),
        ),
    )


def _piece(sandbox: Sandbox, piece: str) -> Html:
    """A heap has a dial. It goes by the heap's name, so each of several quick clicks counts."""
    if (count := sandbox.count(piece)) is None:
        return joined(piece)
    return joined(
        button("−", "heap", f"-1:{piece}", aria_label=f"One {piece} fewer", disabled=not count),
        f"{count} {piece}",
        button("+", "heap", f"1:{piece}", aria_label=f"One {piece} more"),
    )


def _heading(model: PaymentModel, sandbox: Sandbox) -> Html:
    search = None
    if model.may_search:
        thinking = tag("span.tl-faint", "Searching…", data_tick="search", data_delay=30)
        search = thinking if model.search_wanted else button("What is each worth?", "weigh")
    return tag(
        "div.tl-row",
        tag("b", f"{counted(len(model.ways), 'way')} to pay {amounts(sandbox.bill.price)}"),
        switch("All the ways", "figure", "ways", on=not model.flow_wanted),
        switch(f"The flow of way {model.chosen + 1}", "figure", "flow", on=model.flow_wanted),
        search,
    )


def _ways(model: PaymentModel) -> Html:
    page, count = model.page, len(model.ways)
    paging = [
        button("◀", "choose", page.start - 1, disabled=not page.start, aria_label="Earlier ways"),
        f"Ways {page.start + 1} to {page.stop} of {count:,}",
        button("▶", "choose", page.stop, disabled=page.stop == count, aria_label="Later ways"),
    ]
    return joined(
        tag("div.tl-row", paging) if count > len(page) else None,
        tag("div.tl-pay-ways", (_way(model, number) for number in page)),
    )


def _way(model: PaymentModel, number: int) -> Html:
    way, worth = model.ways[number], None
    if model.scale and way.value:
        worth = tag(
            "p.tl-worth",
            f"{model.scale.title}: ",
            tag("b", value_in_words(way.value, model.scale)),
            title="A difference smaller than the ± may be luck.",
        )
    saved = (_line(unit, f"off by {name}") for name, unit in way.payment.saved)
    reach = f"{reach_title(model.state)}: {listed(way.reach or ())}"
    return tag(
        f"div.tl-box.tl-pay-way.{'chosen' if number == model.chosen else ''}",
        tag("h4", tag("span.tl-tally", number + 1), f" Spend {way.payment._spent_in_words}"),
        (tag("p.tl-warning", text) for text in way.warnings),
        tag("table", saved, map(_cover, way.payment._lines)),
        tag("p.tl-faint", f"Stays: {way.payment._bill._in_words(way.payment.stays)}"),
        None if way.reach is None else tag("p.tl-faint", reach),
        worth,
        data_act="choose",
        data_value=number,
        aria_pressed=str(number == model.chosen).lower(),
    )


def _cover(line: Line) -> Html:
    source, through = line.cover.source, line.cover.through
    kept = "" if source.spent else " (kept)"
    traded = f": {line.gives}, through {listed(through)}" if through else ""
    return _line(line.pays, f"← {source.name}{kept}{traded}")


def _line(unit: str, how: str) -> Html:
    return tag("tr", tag("th", unit), tag("td", how))


def _shortfall(model: PaymentModel, sandbox: Sandbox) -> Html:
    state = model.state
    if state is None or model.changed:
        return tag("div.tl-note", tag("b", lack(sandbox.bill)))
    short, *remedies = shortfall(state, model.action)
    has_reasons = type(state).why_not is not State.why_not
    return tag(
        "div.tl-note",
        tag("b", short),
        tag("p", state.why_not(model.action)) if has_reasons else None,
        tag("ul", (tag("li", text) for text in remedies)) if remedies else None,
    )
