"""Backward induction that keeps every tie, and solves subgames with information sets whole.

The rest of a game feels only what a subgame's equilibrium pays. So equilibria are grouped by their
payoffs and counted, and are written out one by one only at the end. The solution concept is
Selten's (1965).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product
from math import prod
from typing import Any, NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.progress import progress
from triadlib.theory.extensive.profiles import Profile, Value, certain, filled_in
from triadlib.theory.extensive.strategic_form import StrategicForm
from triadlib.theory.extensive.subgames import layer, subgame_roots
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet

MOST_CELLS = 5_000_000  # in the normal form of one subgame, once the smaller ones are solved
MOST_WORK = 400_000_000  # in cells: some seconds
STEP = 1_500  # what a step in Python costs, in cells


Worth = Sequence[Sequence[Value]]  # for each exit, what its equilibria pay
Exit = tuple[GameNode, Sequence[Value]]  # where a subgame is left, and what that may be worth


class Family(NamedTuple):
    """Some equilibria of a subgame: any of its `plans`, with any allowed play at each exit."""

    sets: Sequence[InfoSet]
    plans: Sequence[Any]  # a move for each set, as the digits of one number, or a mix for each
    exits: Sequence[Exit]
    size: int


class Induction:
    """`stuck` is the first subgame found to have no pure equilibrium, if there is one.

    With a `width`, each subgame tries only so many ways to play the smaller ones, and keeps only so
    many payoffs. Then `counted` says that no equilibrium was lost, and `all_outcomes` no payoff.
    """

    def __init__(self, tree: ExtensiveForm, width: int | None = None, hurried: bool = False):
        self.tree, self.roots = tree, subgame_roots(tree)
        self.width, self.hurried = width, hurried
        self.counted = self.all_outcomes = True
        self.stuck: GameNode | None = None
        self.families: dict[GameNode, dict[Value, list[Family]]] = {}
        self.tied: set[GameNode] = set()  # subgames with a continuum of equilibria
        self._counts: dict[GameNode, dict[Value, int]] = {}
        # The limit is on what ties add.
        self._work_left = MOST_WORK // (10 if hurried else 1) + STEP * 6 * len(tree.nodes)
        roots = set(self.roots)
        with progress("Solving subgames, steps") as self._bar:
            for root in self.roots:
                self._solve(list(layer(root, roots)))
                if not self.families[root]:
                    self.stuck = root
                    break

    @property
    def found(self) -> int:
        return sum(self.counts(self.tree.nodes[0]).values())

    def _solve(self, inner: list[GameNode]) -> None:
        root, found = inner[0], dict[Value, list[Family]]()
        alone = root.info and len(inner) == 1
        for value, family in self._choose(root) if alone else self._solve_whole(inner):
            found.setdefault(value, []).append(family)
        kept = self.families[root] = dict(islice(found.items(), self.width))
        if len(kept) < len(found):
            self.counted = self.all_outcomes = False
        self._counts[root] = {v: sum(family.size for family in kept[v]) for v in kept}

    def counts(self, node: GameNode) -> dict[Value, int]:
        """How many equilibria of the subgame give each payoff."""
        return self._counts.get(node, {}) if node.moves else {node.payoffs: 1}

    def profile(self, number: int) -> Profile:
        """The whole game's equilibrium of that number."""
        return filled_in(self.tree, self.plan(self.tree.nodes[0], number))

    def plan(self, root: GameNode, number: int) -> dict[int, list[Any]]:
        """A subgame's equilibrium of that number: a mix for each set with a choice, by number."""
        plan: dict[int, list[Any]] = {}
        waiting: list[tuple[Exit, int]] = [((root, list(self.counts(root))), number)]
        while waiting:
            (node, values), number = waiting.pop()
            if not node.moves:
                continue
            for family in (family for value in values for family in self.families[node][value]):
                if number < family.size:
                    break
                number -= family.size
            number, which = divmod(number, len(family.plans))
            plan |= _mixes(family.sets, family.plans[which])
            for exit_ in family.exits:
                number, which = divmod(number, self._size([exit_]))
                waiting.append((exit_, which))
        return plan

    def _choose(self, node: GameNode) -> Iterator[tuple[Value, Family]]:
        """One player chooses. A move will do if no other subgame is played so as to pay more."""
        assert node.info
        player, worth = node.info.player, [list(self.counts(child)) for child in node.children]
        sure = max(min(value[player] for value in values) for values in worth)
        subgames = {child: worth[child.branch] for child in node.children if child.moves}
        offers = Counter(paid for values in worth for paid in {value[player] for value in values})
        if any(moves > 1 and paid >= sure for paid, moves in offers.items()):
            self.tied.add(node)
        for chosen, values in zip(node.children, worth, strict=True):
            for value in (value for value in values if value[player] >= sure):
                self._spend(node, STEP + STEP // 4 * sum(map(len, subgames.values())))
                exits = [
                    (c, [value] if c is chosen else [v for v in vs if v[player] <= value[player]])
                    for c, vs in subgames.items()
                ]
                yield value, Family([node.info], [chosen.branch], exits, self._size(exits))

    def _solve_whole(self, inner: list[GameNode]) -> Iterator[tuple[Value, Family]]:
        """For each way to play the smaller subgames, the Nash equilibria of what is left."""
        form = StrategicForm(inner)
        worth = [list(self.counts(node)) for node in form.exits]
        cost = self._cost(form) + STEP * (len(worth) + 4)
        if self.width is None:  # so that too many are refused at once
            self._spend(form.root, prod(map(len, worth)) * cost)
        for values in self._some(form, worth, cost) if self.width else product(*worth):
            self._bar.update()
            exits = [(n, [value]) for n, value in zip(form.exits, values, strict=True) if n.moves]
            for value, plans in self._equilibria(form, values):
                self._spend(form.root, STEP)
                yield value, Family(form.sets, plans, exits, len(plans) * self._size(exits))

    def _cost(self, form: StrategicForm) -> int:
        if form.cells > MOST_CELLS:
            raise TooLarge(
                f"The subgame {form.root.place()} has information sets, and over {MOST_CELLS:,} "
                "ways to combine its players' plans: too many to try. Make the game smaller, or "
                "pass mixed=True and first=1 for one equilibrium, in which players may mix."
            )
        return form.cells

    def _equilibria(
        self, form: StrategicForm, values: Sequence[Value]
    ) -> Iterator[tuple[Value, Sequence[Any]]]:
        return form.pure_equilibria(values)

    def _telling(self, form: StrategicForm, worth: Worth) -> Iterator[tuple[Value, ...]]:
        """Ways to play the smaller subgames that, between them, bring out every payoff."""
        return form.punishing(worth)

    def _some(self, form: StrategicForm, worth: Worth, cost: int) -> Iterator[tuple[Value, ...]]:
        """Up to `width` different ways to play the smaller subgames, the telling ones first."""
        tried: set[tuple[Value, ...]] = set()
        ways = prod(map(len, worth))
        telling = ((values, True) for values in self._telling(form, worth))
        for values, tells in chain(telling, ((values, False) for values in product(*worth))):
            self._spend(form.root, STEP * len(worth) // 2)
            if values not in tried:
                if len(tried) == self.width:
                    self.counted, self.all_outcomes = False, self.all_outcomes and not tells
                    return
                tried.add(values)
                self._spend(form.root, cost)
                yield values
            if len(tried) == ways:
                return

    def _size(self, exits: Sequence[Exit]) -> int:
        return prod(sum(self.counts(node)[value] for value in allowed) for node, allowed in exits)

    def _spend(self, root: GameNode, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooLarge(
                f"There are too many equilibria to list: ties in the subgames {root.place()} "
                "combine in too many ways. "
                + ("Make the game smaller." if self.width else "Pass first=1 for just one.")
            )


def _mixes(sets: Sequence[InfoSet], plan: Any) -> dict[int, list[Any]]:
    if isinstance(plan, list):
        return {info.number: mix for info, mix in zip(sets, plan, strict=True)}
    mixes = {}
    for info in reversed(sets):
        plan, branch = divmod(plan, len(info.moves))
        mixes[info.number] = certain(info, branch)
    return mixes


def at_least(kind: type[Induction], tree: ExtensiveForm, wanted: int) -> Induction:
    """All equilibria if they can be counted. If not, an ever wider search for so many of them."""
    with suppress(TooLarge):
        return kind(tree, hurried=kind is not Induction)
    best = kind(tree, width=1)
    while not (best.all_outcomes and (best.found >= wanted or best.stuck or best.counted)):
        assert best.width
        try:  # once there are enough, only the list of outcomes can gain
            wider = kind(tree, 8 * best.width, hurried=best.found >= wanted)
        except TooLarge:
            if not best.found:
                raise
            break
        if best.found and not (wider.found > best.found or wider.all_outcomes):
            break
        best = wider
    return best
