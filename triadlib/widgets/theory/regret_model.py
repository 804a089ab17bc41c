"""What the regret explorer shows: one information set, at one iteration of CFR."""

from itertools import compress

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.markup import Html, joined, tag
from triadlib.core.words import clipped, counted, listed, whole_number
from triadlib.drawing.palette import colour
from triadlib.theory.cfr.figures.regrets import chart, swatch
from triadlib.theory.cfr.result import CfrResult
from triadlib.theory.extensive.policies.naming import SetFinder, reading_order, set_names
from triadlib.theory.extensive.tree import InfoSet
from triadlib.widgets.model import Model, button, select, slider
from triadlib.widgets.theory.regret_sheet import RegretSheet

MOST_ITERATIONS = 1_000  # by default, since choosing a set runs them again
MOST_WORK = 20_000_000  # iterations times nodes, likewise
MOST_LISTED = 300

_COLUMNS = {
    "played": "Played with",
    "value": "Value",
    "regret": "Regret",
    "before": "Total before",
    "total regret": "Total regret",
    "next": "Plays next with",
    "average": "Average policy",
}
_COUNTERFACTUAL = (
    "A value is counterfactual: the move's payoff, times the probability that chance and the other "
    "players lead here."
)
_ROUNDED = " ≈ marks a result that was worked out before the numbers were rounded."
_WEIGHTS = {"cfr": "", "cfr+": ", times t", "dcfr": ", times t²"}
_PROBABILITIES = ("played", "next", "average")
_TOTALS = {
    "cfr": "Each regret is added to its total.",
    "cfr+": "Each regret is added to its total, and CFR+ lifts a negative total to 0.",
    "dcfr": (
        "Each regret is added to its total, and DCFR multiplies that by 1/2 if it is negative, "
        "or else by t√t / (t√t + 1) in iteration t."
    ),
}


class RegretModel(Model):
    def __init__(self, result: CfrResult, information_set: object, iterations: int | None) -> None:
        self.result, self.tree = result, result._tree
        self.names = set_names(self.tree)
        self.sets = [info for info in reading_order(self.tree, self.names) if len(info.moves) > 1]
        self.sets.sort(key=lambda info: info.nodes[0].depth)
        if not self.sets:
            raise GameError("No player ever has a choice in this game, so there are no regrets.")
        if iterations is None:
            iterations = min(result.iterations, MOST_ITERATIONS, MOST_WORK // len(self.tree.nodes))
        self.last = whole_number("iterations", iterations, 1)
        self.iteration = 1
        self.search = ""
        self.is_playing = False
        first = self.sets[0] if information_set is None else SetFinder(self.tree)(information_set)
        self.choose(first)

    def choose(self, info: InfoSet) -> None:
        self.history = self.result._history_at(info, self.last)  # first, in case it is interrupted
        self.info = info

    def do_set(self, number: str) -> None:
        self.choose(self.tree.sets[int(number)])

    def do_search(self, text: str) -> None:
        self.search = text
        found = self.matches()
        if found and self.info not in found:
            self.choose(found[0])

    def do_go(self, iteration: str) -> None:
        self.iteration = min(max(int(iteration), 1), self.last)
        self.is_playing = False

    def do_slide(self, value: str) -> None:
        self.do_go(str(int(value) + 1))

    def do_step(self, by: str) -> None:
        self.do_go(str(self.iteration + int(by)))

    def do_play(self, _value: str) -> None:
        if self.iteration == self.last:
            self.iteration = 1
        self.is_playing = not self.is_playing

    def do_tick(self, _value: str) -> None:
        if self.is_playing:  # ever longer strides, as on the charts' axis
            self.iteration = min(self.iteration + 1 + self.iteration // 10, self.last)
            self.is_playing = self.iteration < self.last

    def label(self, info: InfoSet) -> str:
        return f"{self.tree.players[info.player]}: {self.names[info.number]}"

    def matches(self) -> list[InfoSet]:
        wanted = self.search.strip().casefold()
        return [info for info in self.sets if wanted in self.label(info).casefold()]

    def now(self, quantity: str) -> np.ndarray:
        return self.history[quantity][self.iteration - 1]

    def explanation(self, sheet: RegretSheet) -> str:
        who = self.tree.players[self.info.player]
        if self.now("value").any():
            first = f"The mix was worth {sheet.mix}. A move's regret is its value minus that."
        else:
            first = "Every move was worth 0, as when the others never play to here: no new regret."
        regretted = list(compress(self.info.moves, sheet.positive))
        if not regretted:
            last = f"No total is positive, so {who} plays all moves equally next."
        elif len(regretted) == 1:
            last = f"Only {regretted[0]} has a positive total, so {who} plays it next."
        else:
            last = f"Next, {who} plays {clipped(listed(regretted))} in proportion to their totals."
        return f"{first} {_TOTALS[self.result.variant]} {last}"

    def turns(self) -> str:
        """Whose mix the values are against, which a student who redoes them must know."""
        names, player = [clipped(name, 30) for name in self.tree.players], self.info.player
        if len(names) == 1:
            return ""
        order = f"Players update in turn: {', then '.join(names)}."
        if not player:
            return f"{order} So these values are from before anyone's update in this iteration."
        return (
            f"{order} So these values are against the new mix of {listed(names[:player])}, "
            "which is under “Plays next with” in this same iteration."
        )

    def html(self) -> str:
        sheet = RegretSheet(self.history, self.iteration, self.result.variant)
        table = tag("div.tl-regrets-sheet", self._sheet(sheet))
        note = tag("p.tl-note", self.explanation(sheet), aria_live="polite")
        charts = self._chart("total regret", span=(0,)), self._chart("average", span=(0, 1))
        weights = (
            " The average weighs the mix of iteration t by the probability that the player's own "
            f"moves led here{_WEIGHTS[self.result.variant]}."
        )
        cut = f" These are the first {self.last:,} of {self.result.iterations:,} iterations."
        return tag(
            "div.tl-regrets",
            self._chooser(),
            self._stepper(),
            table,
            note,
            tag("p", self.turns()),
            tag("div.tl-regrets-charts", charts),
            tag(
                "p.tl-faint",
                _COUNTERFACTUAL,
                weights,
                _ROUNDED,
                self.last < self.result.iterations and cut,
            ),
            self._picture(),
        )

    def _chart(self, quantity: str, span: tuple[int, ...]) -> Html:
        title, rows = _COLUMNS[quantity], self.history[quantity]
        return tag("div.tl-box", tag("h4", title), chart(title, rows, self.iteration, span))

    def _chooser(self) -> Html:
        offered = self.matches()[:MOST_LISTED]
        if self.info not in offered:
            offered.insert(0, self.info)
        options = [(info.number, _ending(self.label(info))) for info in offered]
        heading = tag("b", f"{self.result.variant.upper()} at")
        menu = select("set", options, self.info.number, "Information set")
        return tag("div.tl-row", heading, menu, len(self.sets) > 20 and self._search_box())

    def _search_box(self) -> Html:
        words = {"placeholder": "Search", "aria_label": "Search the sets"}
        box = tag("input", type="text", value=self.search, data_act="search", **words)
        found = len(self.matches())
        cut = found > MOST_LISTED and f", of which {MOST_LISTED} are listed"
        return joined(box, tag("span.tl-faint", counted(found, "set"), cut))

    def _stepper(self) -> Html:
        at_start, at_end = self.iteration == 1, self.iteration == self.last
        return tag(
            "div.tl-row",
            button("First", "go", 1, disabled=at_start, data_key="Home"),
            button("Back", "step", -1, disabled=at_start, data_key="ArrowLeft"),
            button("Next", "step", 1, look="primary", disabled=at_end, data_key="ArrowRight"),
            button("Last", "go", self.last, disabled=at_end, data_key="End"),
            button("Pause" if self.is_playing else "Play", "play", disabled=self.last == 1),
            slider("slide", self.iteration - 1, self.last - 1, "Iteration"),
            tag("output", f"Iteration {self.iteration:,} of {self.last:,}"),
            self.is_playing and tag("span", data_tick="tick", data_delay=350),
        )

    def _sheet(self, sheet: RegretSheet) -> Html:
        rows = []
        for n, move in enumerate(self.info.moves):
            cells = (self._cell(quantity, n, sheet.columns[quantity][n]) for quantity in _COLUMNS)
            rows.append(tag("tr", tag("th", swatch(n), " ", clipped(move, 40)), cells))
        head = tag("tr", (tag("th", title) for title in ("Move", *_COLUMNS.values())))
        return tag("table.tl-sheet", tag("thead", head), tag("tbody", rows))

    def _cell(self, quantity: str, move: int, text: str) -> Html:
        if quantity not in _PROBABILITIES:
            return tag("td", text)
        bar = tag("i", style=f"width:{self.now(quantity)[move]:.0%};background:{colour(move)}")
        return tag("td", text, tag("span.tl-regrets-bar", bar))

    def _picture(self) -> Html:
        picture = Html(self.info.nodes[0].state.picture(self.info.player))
        summary = tag("summary", f"What {self.tree.players[self.info.player]} sees here")
        return tag("details", joined(summary, tag("div", picture, inert=True)))


def _ending(text: str) -> str:
    """Long histories begin alike, so keep their ends."""
    return text if len(text) <= 80 else f"{text[:20]}…{text[-59:]}"
