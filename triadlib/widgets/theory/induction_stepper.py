"""`tl.explore(tl.subgame_perfect(state))`: backward induction, one subgame at a time."""

from fractions import Fraction

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped, listed
from triadlib.drawing.tree.scene import vector
from triadlib.theory.extensive.figures.policy_scene import (
    CHOSEN,
    DROPPED,
    TreePicture,
    require_drawable,
)
from triadlib.theory.extensive.induction import Induction
from triadlib.theory.extensive.perfection import PerfectEquilibria
from triadlib.theory.extensive.subgames import layer, node_values
from triadlib.theory.extensive.tree import GameNode
from triadlib.theory.extensive.verdict import exact_mixes
from triadlib.theory.extensive.verdict_words import Words, sentence
from triadlib.theory.matrix.words import number_text
from triadlib.widgets.model import Model, button, select, slider
from triadlib.widgets.panel import Panel, styles

MOST_OFFERED = 100


class InductionModel(Model):
    """The first `done` of the subgames in `steps` are solved, as one equilibrium plays them."""

    def __init__(self, found: PerfectEquilibria) -> None:
        self.tree, self.policies = found._tree, found[:MOST_OFFERED]
        require_drawable(self.tree)
        self.induction, self.words = Induction(self.tree), Words(self.tree)
        self.roots, self.stuck = set(self.induction.roots), self.induction.stuck
        self.steps = list(self.induction._ways)
        self.done = 0
        self.do_equilibrium("0")

    def do_equilibrium(self, number: str) -> None:
        self.number = int(number)
        if self.policies:
            self.mixes = exact_mixes(self.tree, self.policies[self.number])
        else:  # each subgame that can be solved is, the larger ones overruling those in them
            plan: dict[int, int] = {}
            for root in self.steps:
                plan |= self.induction.plan(root, 0) if root is not self.stuck else {}
            self.mixes = [
                [Fraction(branch == plan.get(info.number, 0)) for branch in range(len(info.moves))]
                for info in self.tree.sets
            ]
        self.values = node_values(self.tree, self.mixes)

    def do_go(self, step: str) -> None:
        self.done = min(max(int(step), 0), len(self.steps))

    def do_by(self, steps: str) -> None:
        self.do_go(str(self.done + int(steps)))

    def html(self) -> str:
        done, last = self.done, len(self.steps)
        names = [(n, f"Equilibrium {n + 1}") for n in range(len(self.policies))]
        controls = tag(
            "div.tl-row.tl-stepper",
            button("← Back", "by", -1, data_key="ArrowLeft", disabled=done == 0),
            button("Next →", "by", 1, look="primary", data_key="ArrowRight", disabled=done == last),
            slider("go", done, last, "Subgames solved"),
            tag("output", f"Step {done} of {last}"),
            select("equilibrium", names, self.number, "Equilibrium") if names[1:] else None,
        )
        told = tag("div.tl-note.tl-told", self.told(), role="status")
        return tag("div.tl-induction", controls, told, tag("div.tl-halves", self._window()))

    def told(self) -> str:
        if not self.done:
            return "Begin with the last subgames. Solve each, and put what it pays in its place."
        root = self.steps[self.done - 1]
        where, inner = sentence(root.place()), list(layer(root, self.roots))
        paid = vector(self.values[root.number])
        if root is self.stuck:
            return (
                f"{where}, whatever the players do, one would rather do something else. So there "
                "is no pure subgame-perfect equilibrium: some player must mix."
            )
        if len(inner) == 1 and root.info:
            text = f"{where}, {self._choice(root)}"
        elif sets := list(dict.fromkeys(node.info for node in inner if node.info)):
            moves = "; ".join(
                f"{self.tree.players[i.player]} plays {self.words.mix(i, self.mixes[i.number])}"
                + (f" {self.words.where(i)}" if sum(o.player == i.player for o in sets) > 1 else "")
                for i in sets
            )
            text = (
                f"{where}, the subgame holds an information set, so it is solved whole. "
                f"A Nash equilibrium of it: {clipped(moves, 300)}."
            )
        else:
            text = f"{where}, chance moves, so take the average."
        return f"{text} The {'subgame' if root.parent else 'whole game'} is worth {paid}."

    def _choice(self, node: GameNode) -> str:
        assert node.info
        player, taken = node.info.player, self.mixes[node.info.number].index(1)
        pays = [self.values[child.number][player] for child in node.children]
        others = [(clipped(m), pays[b]) for b, m in enumerate(node.moves) if b != taken]
        text = f"{self.tree.players[player]} plays {clipped(node.moves[taken])}"
        text += f" and gets {number_text(pays[taken])}."
        if tied := [move for move, paid in others if paid == pays[taken]]:
            return f"{text} It is a tie: {listed(tied[:6], 'or')} would do as well."
        if others:
            move, paid = max(others, key=lambda other: other[1])
            return f"{text} The next best, {move}, would give {number_text(paid)}."
        return text

    def _window(self) -> Html:
        picture = TreePicture(self.tree)
        for number, root in enumerate(self.steps, 1):
            spot, worth = picture.spots[root], vector(self.values[root.number])
            spot.room = ([worth], [])
            solved = number <= self.done and root is not self.stuck
            spot.value = worth if solved else ""
            for node in layer(root, self.roots):
                picture.spots[node].current = number == self.done
                if solved and node.info:
                    for child, p in zip(node.children, self.mixes[node.info.number], strict=True):
                        picture.edges[child].mark = CHOSEN if p else DROPPED
        return picture.window("Backward induction", f"payoffs: ({', '.join(self.tree.players)})")


class InductionStepper(Panel[InductionModel]):
    _css = styles("tree/trees.css")

    def __init__(self, found: PerfectEquilibria) -> None:
        super().__init__(InductionModel(found))
