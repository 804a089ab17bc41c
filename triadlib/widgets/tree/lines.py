"""A tree too large to solve, drawn as its best few lines, with values from `tl.evaluate`.

What is shown follows from the values, so it is worked out afresh as they are refined.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, Number, label_of, place_of
from triadlib.core.words import clipped, counted, listed
from triadlib.drawing.tree.scene import MORE, Edge, Scene, SceneNode, node_of
from triadlib.search.analysis.contrast import deed_of
from triadlib.search.analysis.luck import Outcome, mean_of, outcomes
from triadlib.search.analysis.values import Evaluation, Scale
from triadlib.widgets.analyst import AHEAD, HERE, Analyst, Urgency
from triadlib.widgets.tree.open_tree import OpenNode, OpenTree

BEST_FEW = 3  # moves that the root and the chosen node show, and add when asked for more
TURNS = 3  # that a line looks ahead, a turn being one player's moves in a row
LONGEST = 9  # moves in a line, chance's included
FEW_OUTCOMES = 4  # more than these are grouped
MATTERS = 0.01  # of the range of payoffs


class _Reach(NamedTuple):
    """How far a line may still go."""

    turns: int = TURNS
    moves: int = LONGEST
    mover: int | None = None  # the last player to move

    def after(self, mover: int) -> "_Reach":
        if mover == CHANCE:
            return self._replace(moves=self.moves - 1)
        return _Reach(self.turns - (mover != self.mover), self.moves - 1, mover)

    @property
    def is_used_up(self) -> bool:
        return self.turns <= 0 or self.moves <= 0


class _Branch(NamedTuple):
    move: int  # its index
    label: str
    payoffs: Sequence[Number] = ()
    exact: bool = False
    odds: str = ""
    note: str = ""
    tip: str = ""


class Lines:
    def __init__(self, tree: OpenTree, analyst: Analyst) -> None:
        self.tree, self.analyst = tree, analyst
        self.asked: Counter[OpenNode] = Counter()  # how often for more. Once opens a chance node.
        self.played: Sequence[Move] = ()  # at the root, in the game that is being reviewed
        self.shows_values = True
        root = tree.root.state
        self.player = 0 if root.is_over or root.to_move == CHANCE else root.to_move
        self.scale: Scale | None = None

    def scene(self, line: Sequence[OpenNode], *, still: bool = False) -> Scene:
        """`line` leads from the root to the chosen node."""
        root = self.tree.root
        self._next, self._chosen = dict(pairwise(line)), None if still else line[-1]
        self._forks = {root, line[-1], *self.asked}
        found = None if root.state.to_move == CHANCE else self._evaluation(root)
        self.scale = found.scale if found else self.scale
        whole = _Branch(0, "", found.best.payoffs, found.exact) if found else _Branch(0, "")
        remarks = []
        if self.scale and self.shows_values:
            name = clipped(root.state.players[self.player], 20)
            remarks.append(f"Numbers: {name}’s {self.scale.title.lower()}")
        top = self._node(root, whole, _Reach(), is_best=self.shows_values)
        return Scene(top, root.state.players, remarks=remarks, as_lines=True)

    def _node(self, place: OpenNode, via: _Branch, reach: _Reach, is_best: bool) -> SceneNode:
        node = node_of(place.state, not place.moves)
        node.information, node.act = None, ("open", place.number)
        node.current, node.notes = place is self._chosen, (via.note,) * bool(via.note)
        node.tip = " ".join(filter(None, [via.tip, f"{node.tip}."]))
        if via.payoffs and self.scale and self.shows_values:
            node.value = self.scale.text(via.payoffs[self.player], via.exact)
            node.tip += " The value is proved." * via.exact
        if place in self._forks or place in self._next:
            reach = _Reach(max(reach.turns, 2), max(reach.moves, 5), reach.mover)
        elif not self.shows_values:
            reach = _Reach(0)
        branches = self._branches(place, via) if place.moves and not reach.is_used_up else []
        place.shown = set()
        for number, branch in enumerate(branches):
            self.tree.show(place, branch.move)
            child, by_chance = place.children[branch.move], place.state.to_move == CHANCE
            leads = is_best and (len(branches) == 1 if by_chance else number == 0)
            below = self._node(child, branch, reach.after(place.state.to_move), leads)
            is_way = self._chosen and self._next.get(place) is child
            mark = "path" if is_way else "best" if leads else ""
            node.edges.append(Edge(below, branch.label, branch.odds, mark))
        hidden = len(place.moves) - len(branches)
        if place.moves and place.state.to_move == CHANCE:
            node.folded = counted(len(place.moves), "outcome")
        elif hidden and branches and place in self._forks:
            more = SceneNode(MORE, folded=f"{hidden:,} more", act=("more", place.number))
            more.tip = "Show more moves"
            node.edges.append(Edge(more))
        elif hidden and not (branches or reach.is_used_up):
            node.folded = "…"  # the values are on their way
        if hidden and place not in self._forks:
            node.tip += " Click to see more."
        return node

    def _branches(self, place: OpenNode, via: _Branch) -> list[_Branch]:
        by_chance = place.state.to_move == CHANCE
        branches = self._outcomes(place, via) if by_chance else self._moves(place)
        child = self._next.get(place)
        if child and all(place.children.get(each.move) is not child for each in branches):
            index = child.way[-1]
            branch = _Branch(index, label_of(place.state, place.moves[index]))
            is_folded = by_chance and not self.asked[place]
            branches = [_supposed(place, index)] if is_folded else [*branches, branch]
        return branches

    def _evaluation(self, place: OpenNode) -> Evaluation | None:
        if place is self.tree.root:
            return self.analyst.evaluation(place.state, HERE, self.played)
        return self.analyst.evaluation(place.state, AHEAD)

    def _moves(self, place: OpenNode) -> list[_Branch]:
        state, count = place.state, BEST_FEW * (1 + self.asked[place])
        if not self.shows_values:  # nor may their order give the best away
            moves = place.moves[: 2 * count]
            return [_Branch(index, label_of(state, move)) for index, move in enumerate(moves)]
        if not (found := self._evaluation(place)):
            return []
        played = [str(move) for move in self.played if place is self.tree.root]
        count -= any(str(row.move) in played for row in found.moves[count:])  # it takes a place
        branches = []
        for rank, row in enumerate(found.moves):
            index, was_played = place_of(row.move, place.moves), str(row.move) in played
            is_way = place in self._next and place.children.get(index) is self._next[place]
            if rank < (count if place in self._forks else 1) or was_played or is_way:
                label, note = label_of(state, row.move), "played" * was_played
                brief = label if place in self._forks else deed_of(state, row.move)
                branches.append(
                    _Branch(index, brief, row.payoffs, row.exact, "", note, f"{label}.")
                )
        return branches

    def _outcomes(self, place: OpenNode, via: _Branch) -> list[_Branch]:
        """One middling outcome, or if the node is opened, one for each group."""
        state = place.state
        found = self.analyst.result(("outcomes", state), Urgency.AHEAD, partial(outcomes, state))
        if not found:
            return []
        found = sorted(found, key=lambda outcome: -outcome.payoffs[self.player])
        if not (self.asked[place] and self.shows_values):
            move = _median(found).move
            return [_supposed(place, place_of(move, place.moves))]
        mean, branches = mean_of(found), []
        for name, group in self._groups(place, found, mean[self.player]).items():
            odds = sum(each.odds for each in group)
            own = mean_of([each._replace(odds=each.odds / odds) for each in group])
            parts = zip(via.payoffs or mean, own, mean, strict=True)
            payoffs = [self._within(float(base) + n - usual) for base, n, usual in parts]
            move, names = _median(group).move, [label_of(state, each.move) for each in group]
            note = f"say, {clipped(label_of(state, move), 20)}" * (len(group) > 1)
            tip = f"{listed([*names[:12], *[f'{len(names) - 12} more'] * (len(names) > 12)])}."
            chance = shown(odds) if isinstance(odds, Fraction) else f"{odds:.0%}"
            index = place_of(move, place.moves)
            branches.append(_Branch(index, name, payoffs, False, chance, note, tip))
        return branches

    def _groups(
        self, place: OpenNode, found: list[Outcome], mean: float
    ) -> dict[str, list[Outcome]]:
        """By how much they matter to the player whose values are shown."""
        if len(found) <= FEW_OUTCOMES:
            return {label_of(place.state, each.move): [each] for each in found}
        name = clipped(place.state.players[self.player], 12)
        step = MATTERS * (self.scale.span if self.scale else 1)
        groups: dict[str, list[Outcome]] = {}
        for outcome in found:
            gain = outcome.payoffs[self.player] - mean
            verdict = (
                f"{'very ' * (abs(gain) > 5 * step)}{'good' if gain > 0 else 'bad'} for {name}"
            )
            groups.setdefault(verdict if abs(gain) > step else "matters little", []).append(outcome)
        return groups

    def _within(self, value: float) -> float:
        return min(max(value, self.scale.low), self.scale.high) if self.scale else value


def _supposed(place: OpenNode, index: int) -> _Branch:
    """The outcome from which a line goes on beneath a folded chance node."""
    label = label_of(place.state, place.moves[index])
    return _Branch(index, "", note=f"say, {clipped(label, 24)}", tip=f"{label}.")


def _median(ranked: Sequence[Outcome]) -> Outcome:
    left = sum(each.odds for each in ranked) / 2
    return next(each for each in ranked if (left := left - each.odds) <= 0)
