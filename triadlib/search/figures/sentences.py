"""One sentence for each step of a search: what happened, and why, with the numbers."""

from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, mover_name
from triadlib.core.words import clipped, counted, listed
from triadlib.search.engine.trace import Event, TraceNode
from triadlib.search.figures.reading import TraceReader, chooser
from triadlib.search.figures.sums import average, is_long, written

_BOUNDS = {"≥": "at least ", "≤": "at most "}


def sentence(reading: TraceReader, step: int) -> str:
    teller = _Teller(reading, step)
    return str(getattr(teller, f"on_{teller.event.kind}")()) + "."


def named(move: Move) -> str:
    return f"‘{clipped(move)}’"


def some(texts: list[str], most: int = 4) -> str:
    return listed(
        texts if len(texts) <= most else [*texts[: most - 1], f"{len(texts) - most + 1} more"]
    )


def weighted_sum(reading: TraceReader, event: Event) -> str:
    terms, total = reading.terms(event), reading.number(event.value or ())
    if event.kind == "weigh" and is_long(terms):  # go on from the last sum, and leave nothing out
        before = reading.events[event.node.steps[len(terms) - 1]]
        return average(terms[-1:], total, reading.number(before.value or ()))
    return average(terms, total)


class _Teller:
    """It has a method `on_x` for each kind of event."""

    def __init__(self, reading: TraceReader, step: int) -> None:
        self.reading, self.step, self.trace = reading, step, reading.trace
        self.event = reading.events[step]
        self.node, self.decimal = self.event.node, reading.decimal
        self.state = self.event.state or self.node.state

    @property
    def mover(self) -> str:
        return clipped(mover_name(self.state), 30)

    def worth(self, event: Event) -> str:
        return _BOUNDS.get(event.bound, "") + self.reading.number(event.value or ())

    def to_whom(self) -> str:
        return f" to {self.reading.players[0]}" if self.reading.one_number else ""

    def latest(self, node: TraceNode | None) -> Event:
        """What was known of a node just before this step."""
        event = node and self.trace.latest(node, self.step - 1)
        assert event
        return event

    def arrival(self) -> str:
        parent, move = self.node.parent, named(self.node.move)
        if not parent:
            return "The search starts at the root"
        if parent.state.to_move == CHANCE:
            return f"Chance gives {move} with probability {shown(self.node.odds)}"
        return f"{clipped(mover_name(parent.state), 30)} tries move {move}"

    def on_deepen(self) -> str:
        again = "again" if self.step else "first"
        return f"Iterative deepening searches {again} to depth {self.event.depth}, from the root"

    def on_enter(self) -> str:
        event, parent = self.event, self.node.parent
        if self.state.to_move == CHANCE:
            return f"{self.arrival()}, and chance is next, so each outcome will count by its odds"
        told = f"{self.arrival()}, and {self.mover} is to move"
        if event.alpha is None:
            return f"{told}, with {counted(len(self.node.children), 'move')} to compare"
        window = f"α = {shown(event.alpha)} and β = {shown(event.beta)}"
        if not parent:
            return f"{told}, with {window} because neither player is sure of anything yet"
        if parent.state.to_move == CHANCE:
            return f"{told}, with a fresh {window} because an average needs exact values"
        return f"{told}, with {window} handed down"

    def on_leaf(self) -> str:
        worth = self.worth(self.event) + self.to_whom()
        return f"{self.arrival()}, and the game is over, worth {worth}"

    def on_estimate(self) -> str:
        return (
            f"{self.arrival()} and reaches the depth limit, so the position is only estimated, "
            f"at {self.worth(self.event)}{self.to_whom()}"
        )

    def on_table(self) -> str:
        assert self.event.source
        way = clipped(" → ".join(self.trace.path(self.event.source)), 80)
        return (
            f"{self.arrival()} and reaches the same position as after {way}, "
            f"so the table answers {self.worth(self.event)} with no search"
        )

    def on_update(self) -> str:
        event, before = self.event, self.latest(self.node)
        assert event.child
        answer = self.latest(event.child)
        told = f"Move {named(event.child.move)} is worth {self.worth(answer)}"
        if event.alpha is None:
            return f"{told}, {self.comparison(answer, before)}"
        name, old, new = (
            ("α", before.alpha, event.alpha)
            if self.state.to_move == 0
            else ("β", before.beta, event.beta)
        )
        if not event.bound:  # the best result is only a bound, so the moves cannot be ranked
            return f"{told}, so for {self.mover} it is no better than {name} = {shown(new)}"
        told += f", {self.comparison(answer, before)}"
        if new != old:
            goes = "rises" if name == "α" else "falls"
            return f"{told}, and {name} {goes} from {shown(old)} to {shown(new)}"
        return f"{told}, but {name} stays at {shown(new)}" if event.best is event.child else told

    def comparison(self, answer: Event, before: Event) -> str:
        """A move against the best of those before it."""
        best, player = self.event.best, self.state.to_move
        assert best and answer.value
        if before.value is None:
            return f"{self.mover}’s first and so best result yet"
        better, one_number = best is answer.node, self.reading.one_number
        more = "less" if one_number and player else "more"
        new, old = (shown(v[0 if one_number else player]) for v in (answer.value, before.value))
        if self.reading.prunes and not before.bound:
            told = f"and no earlier move is worth {more} than {old}"
        else:
            how = "no " if not better else "a shade " if new == old else ""  # lost in rounding
            told = f"{how}{more} than {old}"
            told = told if one_number else f"and {new} for {self.mover} is {told}"
        if better:
            return f"{told}, so it is {self.mover}’s best so far"
        return f"{told}, so {self.mover} keeps move {named(best.move)}"

    def on_weigh(self) -> str:
        assert self.event.child
        odds, value = self.event.terms[-1]
        return (
            f"Outcome {named(self.event.child.move)} has probability {shown(odds)} and is worth "
            f"{self.reading.number(value)}, so the sum so far is "
            + weighted_sum(self.reading, self.event)
        )

    def on_cut(self) -> str:
        event, (high, low) = self.event, self.reading.players
        alpha, beta = shown(event.alpha), shown(event.beta)
        if self.state.to_move == 0:
            why = f"{high} can get {alpha} or more here, but {low} can already keep it to {beta}"
        else:
            why = f"{low} can keep it to {beta} or less here, but {high} is already sure of {alpha}"
        names = some([named(node.move) for node in event.pruned])
        skipped = f"move {names} is" if len(event.pruned) == 1 else f"moves {names} are"
        met = f"α = {alpha} {'≥' if self.trace.prune_ties else '>'} β = {beta}"
        return f"Cut-off: {why} elsewhere ({met}), so {skipped} pruned"

    def on_return(self) -> str:
        event, worth = self.event, self.worth(self.event)
        if self.state.to_move == CHANCE:
            whole = weighted_sum(self.reading, event)
            return f"Every outcome is weighed, so this node is worth {whole}"
        assert event.best
        best = named(event.best.move)
        if not self.node.parent:
            done = f"The pass to depth {event.depth}" if self.trace.passes else "The search"
            leaves = counted(self.reading.scored(self.step), "leaf", "leaves")
            in_all = " in all" * bool(self.trace.passes)
            is_exact = self.reading.result.exact and self.step == self.reading.last
            by = "" if is_exact else "by the estimates, "
            return (
                f"{done} is done, with {leaves} scored{in_all}: {by}{self.mover}’s best move is "
                f"{best}, and the root is worth {worth}{self.to_whom()}"
            )
        if event.bound == "=":
            return f"{self.mover} has no better move than {best}, so this node is worth {worth}"
        entry, (high, low) = self.reading.events[self.node.steps[0]], self.reading.players
        other = (
            f"{high} is sure of α = {shown(entry.alpha)}"
            if event.bound == "≤"
            else f"{low} can keep it to β = {shown(entry.beta)}"
        )
        return f"This node is worth {worth}, and a bound is enough, since {other} elsewhere"

    def on_select(self) -> str:
        sums = self.reading.ucb(self.event)
        row, highest = sums.chosen, "joint highest" if sums.ties else "highest"
        return (
            f"Selection: {self.mover} picks move {named(row.move)} for its {highest} UCB: a mean "
            f"of {written(row.mean)} plus a bonus of {written(row.bonus)} after "
            f"{counted(row.visits, 'visit')} makes {written(row.ucb)}"
        )

    def on_roll(self) -> str:
        assert self.event.child
        move = self.event.child.move
        odds = shown(self.state.odds()[move])
        return f"Selection: chance draws {named(move)}, which has probability {odds}"

    def on_expand(self) -> str:
        assert self.event.child
        return (
            f"Expansion: {self.mover} has never tried move {named(self.event.child.move)} here, "
            "so it joins the tree"
        )

    def on_rollout(self) -> str:
        event = self.event
        worth = self.worth(event) + self.to_whom()
        moves = counted(len(event.moves), "move" if self.trace.greedy else "random move")
        if self.trace.greedy and event.moves:
            moves += " with each player doing what looks best by the estimate"
        if event.guessed:
            return f"Rollout: after {moves}, play stops and is estimated at {worth}"
        if not event.moves:
            return f"Rollout: none is needed, since the game is over, worth {worth}"
        return f"Rollout: the game ends after {moves}, worth {worth}"

    def on_backup(self) -> str:
        line = self.trace.line(self.node)
        first = line[min(1, len(line) - 1)]
        visits, means = self.trace.tally(first, self.step)
        assert means
        told = (
            f"Backup: the result, {self.worth(self.event)}{self.to_whom()}, is added to "
            f"{counted(len(line), 'node')}, so {named(first.move) if first.parent else 'the root'} "
            f"has {counted(visits, 'visit')} and a mean of {self.decimal(means[chooser(first)])} "
            f"for {self.reading.players[chooser(first)]}"
        )
        move = self.reading.result.move
        if self.step == self.reading.last and move is not None:
            counts = [len(child.steps) for child in line[0].children]
            which = "the most visited move"
            if counts.count(max(counts)) > 1:
                which = "by its mean one of the most visited moves"
            told += f"; the search ends, and picks {which}, {named(move)}"
        return told
