"""The policy editor's model: moves and beliefs that are picked on a tree, and the verdict."""

from collections.abc import Sequence
from fractions import Fraction

from triadlib.core.markup import Html, joined, tag
from triadlib.core.numbers import share, shown
from triadlib.core.words import clipped
from triadlib.theory.extensive.best_response import Belief
from triadlib.theory.extensive.figures.policy_scene import (
    BETTER,
    CHOSEN,
    TreePicture,
    require_drawable,
)
from triadlib.theory.extensive.figures.verdict_tables import answers
from triadlib.theory.extensive.tree import InfoSet
from triadlib.theory.extensive.verdict import BAYES, GIVEN, Verdict
from triadlib.theory.extensive.verdict_words import Words
from triadlib.theory.matrix.words import numbers_text
from triadlib.widgets.model import Model, button, select


class PolicyModel(Model):
    """`selected` is the information set whose numbers can be typed."""

    def __init__(self, verdict: Verdict) -> None:
        require_drawable(verdict._tree)
        self.verdict, self.tree, self.words = verdict, verdict._tree, Words(verdict._tree)
        self.selected = next(iter(self.tree.sets), None)

    def do_select(self, number: str) -> None:
        self.selected = self.tree.sets[int(number)]

    def do_pick(self, number: str) -> None:
        """A click on the edge that leads to this node."""
        child = self.tree.nodes[int(number)]
        assert child.parent and child.parent.info
        self.selected = child.parent.info
        self.do_mix(f"{child.branch}:1")

    def do_suspect(self, number: str) -> None:
        """A click on a node. Off the path, its player becomes sure of it, or stops being so."""
        node = self.tree.nodes[int(number)]
        assert node.info
        self.selected = info = node.info
        belief, source = self.verdict._beliefs[info]
        if source == GIVEN and belief[node] == 1:
            self.do_find("")
        elif source != BAYES and len(info.nodes) > 1:
            self.do_believe(f"{info.nodes.index(node)}:1")

    def do_mix(self, typed: str) -> None:
        assert self.selected
        mixes = list(self.verdict._mixes)
        mixes[self.selected.number] = _with(mixes[self.selected.number], typed)
        self._judge(mixes, self.verdict._given)

    def do_believe(self, typed: str) -> None:
        assert self.selected
        belief, _ = self.verdict._beliefs[self.selected]
        changed = dict(zip(belief, _with(list(belief.values()), typed), strict=True))
        self._judge(self.verdict._mixes, {**self.verdict._given, self.selected: changed})

    def do_find(self, _: str) -> None:
        given = {info: b for info, b in self.verdict._given.items() if info is not self.selected}
        self._judge(self.verdict._mixes, given)

    def do_deviate(self, _: str) -> None:
        mixes = list(self.verdict._mixes)
        for info, branch in self._better().items():
            mixes[info.number] = _with(mixes[info.number], f"{branch}:1")
        self._judge(mixes, self.verdict._given)

    def _judge(self, mixes: list[list[Fraction]], given: dict[InfoSet, Belief]) -> None:
        self.verdict = Verdict(self.tree, mixes, given)
        self.position += 1

    def _better(self) -> dict[InfoSet, int]:
        plan = self.verdict.deviation.plan if self.verdict.deviation else {}
        sets = {self.tree.by_key[key]: move for key, (move,) in plan.items()}
        return {info: info.moves.index(move) for info, move in sets.items()}

    def html(self) -> str:
        verdict = self.verdict
        deviate = button(
            "Make that deviation",
            "deviate",
            disabled=not verdict.deviation,
            data_position=self.position,
        )
        side = tag(
            "div.tl-side",
            tag("div", answers(verdict._tests()), role="status"),
            tag("div.tl-row", deviate, f"Payoffs: {numbers_text(verdict.payoffs)}"),
            self.selected and tag("div.tl-box", self._numbers(self.selected)),
        )
        help_ = "Click a branch to choose that move."
        if any(info.nodes[1:] for info in self.tree.sets):
            help_ += " Off the path of play, click a node to believe in it."
        return tag("div.tl-policy", tag("p", help_), tag("div.tl-halves", self._window(), side))

    def _window(self) -> Html:
        picture, better = TreePicture(self.tree), self._better()
        for info, (belief, _) in self.verdict._beliefs.items():
            for node in info.nodes:
                spot = picture.spots[node]
                spot.act, spot.current = ("suspect", node.number), info is self.selected
                if len(info.nodes) > 1:
                    spot.notes, spot.room = (f"[{shown(belief[node])}]",), ([], ["[00/00]"])
                for child, p in zip(node.children, self.verdict._mixes[info.number], strict=True):
                    edge = picture.edges[child]
                    edge.act, edge.odds = ("pick", child.number), shown(p) if 0 < p < 1 else ""
                    edge.mark = BETTER if better.get(info) == child.branch else CHOSEN if p else ""
        remarks = ["[belief]"] * any(spot.notes for spot in picture.spots.values())
        return picture.window("The game tree", *remarks)

    def _numbers(self, info: InfoSet) -> Html:
        sets = [
            (each.number, clipped(f"{self.tree.players[each.player]} {self.words.where(each)}"))
            for each in self.tree.sets
        ]
        moves = _fields("mix", "Probability of", info.moves, self.verdict._mixes[info.number])
        return joined(
            select("select", sets, info.number, "Information set"),
            tag("div.tl-row", tag("b", "Plays"), moves),
            self._belief(info) if len(info.nodes) > 1 else None,
        )

    def _belief(self, info: InfoSet) -> Html:
        belief, source = self.verdict._beliefs[info]
        names, shares = list(self.words.nodes(info).values()), list(belief.values())
        fields = _fields("believe", "Belief in", names, shares, locked=source == BAYES)
        path = "On" if source == BAYES else "Off"
        return joined(
            tag("div.tl-row", tag("b", "Believes"), fields),
            tag(
                "div.tl-row",
                tag("span.tl-faint", f"{path} the path of play: {source}."),
                button("Find a belief", "find") if source == GIVEN else None,
            ),
        )


def _fields(
    act: str, title: str, names: Sequence[object], shares: Sequence[Fraction], locked: bool = False
) -> list[Html]:
    common = {"type": "text", "data_act": act, "disabled": locked}
    return [
        tag(
            "label",
            clipped(name, 30),
            tag("input", value=str(p), data_value=n, aria_label=f"{title} {name}", **common),
        )
        for n, (name, p) in enumerate(zip(names, shares, strict=True))
    ]


def _with(shares: Sequence[Fraction], typed: str) -> list[Fraction]:
    """Set one share, typed as "place:number". The others fill the rest, in proportion."""
    place, text = typed.split(":", 1)
    new, others = share("A probability", text), [*shares[: int(place)], *shares[int(place) + 1 :]]
    if not others:
        return [Fraction(1)]
    weights = others if any(others) else [Fraction(1)] * len(others)
    rest = [(1 - new) * weight / sum(weights) for weight in weights]
    return [*rest[: int(place)], new, *rest[int(place) :]]
