"""`tl.explore(game.find_equilibrium())`: the Lemke–Howson path, one pivot at a time."""

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.theory.matrix.figures.response_regions import MOST_STRATEGIES, Diagram
from triadlib.theory.matrix.figures.tables import FRAME, STYLES, owned, small_print
from triadlib.theory.matrix.finding import label_text
from triadlib.theory.matrix.found import FoundEquilibrium
from triadlib.theory.matrix.lemke_howson import LemkeHowson
from triadlib.theory.matrix.vertex_enumeration import own_matrices
from triadlib.theory.matrix.words import mix_in_words, size_in_words
from triadlib.theory.matrix.work_limit import BRIEF, work_limit
from triadlib.widgets.model import Stepper, select
from triadlib.widgets.panel import Panel, styles

MOST_LABELS = 40


class PathModel(Stepper):
    """The path from `label`, of which `done` pivots are made."""

    def __init__(self, found: FoundEquilibrium) -> None:
        self.table = table = found._game
        if sum(table.shape) > MOST_LABELS:
            raise TooLarge(
                f"A {size_in_words(table.shape)} game is too large to step through: the limit is "
                f"{MOST_LABELS} strategies in all."
            )
        if found._label is None:
            raise GameError(
                f"Only a Lemke–Howson path can be stepped through, and this was found by "
                f"{found.method}. For a logit path, try game.quantal_response(10).plot()."
            )
        self.paths = LemkeHowson(*own_matrices(*table.payoffs))
        is_small = max(table.shape) <= MOST_STRATEGIES
        self.diagrams = [Diagram(table, player) for player in (0, 1) if is_small]
        self.do_label(str(found._label))

    @property
    def last(self) -> int:
        return len(self.pivots)

    def do_label(self, label: str) -> None:
        with work_limit("Following the path", BRIEF, "That path is too long to show.") as watch:
            self.pivots = list(self.paths.path(int(label), watch))
        self.label, self.done = int(label), 0
        self.corners = [self.paths.origin, *(pivot.corners for pivot in self.pivots)]
        self.mixes = list(map(self.paths.mixes, self.corners))

    def html(self) -> str:
        starts = [(n, f"Drop {self._named(n)} first") for n in range(sum(self.table.shape))]
        first = select("label", starts, self.label, "First label")
        controls = self.controls("Pivot", "Pivots made", first)
        explanation = tag("div.tl-note.tl-told", self.explanation(), role="status")
        sides = tag("div.tl-sides", map(self._side, (0, 1)))
        legend = small_print(
            "A region's number is the best response there. An edge's or an end's is unplayed there."
            if self.diagrams
            else f"The diagram is drawn for up to {MOST_STRATEGIES} strategies a player."
        )
        stage = tag("div.tl-stage", controls, explanation, sides, self._labels(), legend)
        return tag(f"{FRAME}.tl-stepper.tl-path", stage)

    def explanation(self) -> str:
        if not self.done:
            return (
                "A strategy's label is held if it is unplayed or a best response, so an "
                "equilibrium holds them all. So does the start, where nothing is played. "
                f"Drop label {self._named(self.label)}."
            )
        mover, dropped, picked_up, _ = self.pivots[self.done - 1]
        who, own = clipped(self.table.players[mover]), self.paths.labels[mover]
        first, then = self._named(dropped), self._named(picked_up)
        change = f"begins to play {first}" if dropped in own else f"lets {first} pay less"
        event = "is no longer played" if picked_up in own else "is a best response"
        before, after = (self.corners[n][mover].positive() for n in (self.done - 1, self.done))
        is_stuck = before.keys() == after.keys() and dropped not in after
        text = f"{who} {change}, until {then} {event}{', which by a tie is at once' * is_stuck}."
        if picked_up == self.label:
            return f"{text} That was the missing label, so this is an equilibrium."
        other = clipped(self.table.players[1 - mover])
        return f"{text} Label {picked_up} is now held twice, so {other} drops it."

    def _named(self, label: int) -> str:
        return f"{label} ({label_text(self.table, label)})"

    def _side(self, player: int) -> Html:
        trail = [mixes[player] for mixes in self.mixes[: self.done + 1]]
        names = list(map(clipped, self.table.strategies[player]))
        plays = mix_in_words(trail[-1], names) or "nothing yet"
        held = self.corners[self.done][player].free
        picture = self.diagrams and self.diagrams[player].drawn(trail, held)
        who = owned("b", player, clipped(self.table.players[player]))
        return tag("div", tag("p", who, f" plays {plays}"), picture)

    def _labels(self) -> Html:
        chips = []
        for player, labels in enumerate(self.paths.labels):
            own, other = (self.corners[self.done][p].free for p in (player, 1 - player))
            for label, name in zip(labels, self.table.strategies[player], strict=True):
                ways = ["unplayed"] * (label in own) + ["best response"] * (label in other)
                look = ("missing", "once", "twice")[len(ways)]
                state = ("missing", "".join(ways), "held twice")[len(ways)]
                number = owned("b", player, f"{label} {clipped(name, 16)}")
                chips.append(tag(f"div.tl-{look}", number, state))
        return tag("div.tl-labels", chips)


class PathStepper(Panel[PathModel]):
    """What `tl.explore(game.find_equilibrium())` opens: the Lemke–Howson path, pivot by pivot.

    Parameters
    ----------
    found : FoundEquilibrium
        Of a two-player game with up to 40 strategies in all. Up to 3×3, the path is drawn on the
        best-response diagram. There are no options.
    """

    _css = styles(STYLES, "search/stepper.css", "theory/path.css")

    def __init__(self, found: FoundEquilibrium) -> None:
        super().__init__(PathModel(found))
