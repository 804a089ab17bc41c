"""What the payment explorer looks like."""

from typing import Any

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import mover_name
from triadlib.core.words import counted, listed
from triadlib.payments import Bill, Cover
from triadlib.payments.figures.flow import payment_flow
from triadlib.payments.figures.trades import trade_graph
from triadlib.payments.parts import amounts
from triadlib.payments.sandbox import ExplainsBills, Sandbox
from triadlib.widgets.model import button, plot_box, select
from triadlib.widgets.payments.model import PaymentModel


class PaymentView(PaymentModel):
    def html(self) -> str:
        sandbox = self.sandbox
        if sandbox is None:
            return tag("p.tl-note", "There is nothing to pay for in this position.")
        outcome = _ways(self, sandbox) if self.ways else _shortfall(self, sandbox)
        inputs = tag("div.tl-box.tl-sandbox", _sandbox(self, sandbox)), _trades(sandbox.bill)
        return joined(
            tag("div.tl-row", _cards(self), data_position=self.position),
            tag("div.tl-pay-inputs", inputs),
            tag("div.tl-outcome", outcome),
            plot_box(),
        )

    def figure(self) -> Any:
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
    pieces = (
        tag(
            f"span.tl-chip.side-{list(sandbox.catalogue[piece]).index(side)}",
            piece,
            button(side, "turn", place, title="Turn it over", aria_label=f"Turn {piece}"),
            button("×", "remove", place, aria_label=f"Remove {piece}"),
            title=sandbox.effects(piece, side),
        )
        for place, (piece, side) in enumerate(sandbox.hand)
    )
    catalogue = [("", "Add…"), *((piece, piece) for piece in sandbox.catalogue)]
    return joined(
        tag("h4", "Sandbox: change anything, and the ways follow"),
        tag("div.tl-row", tag("b", "Price"), dials),
        tag("div.tl-row", tag("b", "Means"), pieces, data_position=model.position),
        tag(
            "div.tl-row",
            select("add", catalogue, "", "Add"),
            button("Put it all back", "look", model.action, disabled=not model.changed),
        ),
    )


def _ways(model: PaymentModel, sandbox: Sandbox) -> Html:
    page, count = model.page, len(model.ways)
    paging = [
        button("◀", "choose", page.start - 1, disabled=not page.start, aria_label="Earlier ways"),
        f"{page.start + 1} to {page.stop}",
        button("▶", "choose", page.stop, disabled=page.stop == count, aria_label="Later ways"),
    ]
    search = None
    if model.unsearched():
        thinking = tag("span.tl-faint", "Searching…", data_tick="search", data_delay=30)
        search = thinking if model.search_wanted else button("What is each worth?", "weigh")
    return joined(
        tag(
            "div.tl-row",
            tag("b", f"{counted(count, 'way')} to pay {amounts(sandbox.bill.price)}"),
            paging if count > len(page) else None,
            search,
        ),
        tag("div.tl-pay-ways", (_way(model, sandbox, number) for number in page)),
    )


def _worth(mean: float, margin: float) -> Html:
    return tag(
        "p.tl-worth",
        "Payoff by search: ",
        tag("b", f"{mean:.2f}"),
        f"\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{margin:.2f}" if margin >= 0.005 else None,
        title="The mean of several searches. A difference smaller than the ± may be luck.",
    )


def _way(model: PaymentModel, sandbox: Sandbox, number: int) -> Html:
    way = model.ways[number]
    worth = model.worth.get(way)
    saved = (_line(unit, f"off by {name}") for name, unit in way.saved)
    return tag(
        f"div.tl-box.tl-pay-way.{'chosen' if number == model.chosen else ''}",
        tag("h4", f"Spend {listed(way.spent)}"),
        (tag("p.tl-warning", text) for text in sandbox.warnings(way.spent)),
        tag("table", saved, map(_cover, way.covers)),
        tag("p.tl-faint", f"Stays: {listed(way.stays)}"),
        worth and _worth(worth.mean, worth.high - worth.mean),
        data_act="choose",
        data_value=number,
        aria_pressed=str(number == model.chosen).lower(),
    )


def _cover(cover: Cover) -> Html:
    kept = "" if cover.source.spent else " (kept)"
    traded = f": {cover.gives}, through {listed(cover.through)}" if cover.through else ""
    return _line(cover.unit, f"← {cover.source.name}{kept}{traded}")


def _line(unit: str, how: str) -> Html:
    return tag("tr", tag("th", unit), tag("td", how))


def _shortfall(model: PaymentModel, sandbox: Sandbox) -> Html:
    short = tag("b", f"No way to pay: {amounts(sandbox.bill.missing())} short.")
    if model.state is None or model.changed:
        return tag("div.tl-note", short)
    remedies = model.state._remedies(model.action) if isinstance(model.state, ExplainsBills) else []
    verdict = "Any one of these would mend it:" if remedies else "Nothing in sight mends it alone."
    reason, items = model.state.why_not(model.action), [tag("li", text) for text in remedies]
    return tag("div.tl-note", short, tag("p", reason), tag("p", verdict), tag("ul", items))
