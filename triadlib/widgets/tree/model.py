"""The tree explorer's model: what is open, which node is chosen, and whose eyes it is seen with."""

from collections.abc import Sequence
from random import Random

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.markup import Html, joined, tag
from triadlib.core.numbers import shown
from triadlib.core.state import Move, Number, State, legal_move, mover_name, place_of
from triadlib.core.words import clipped, counted, listed, whole_number
from triadlib.drawing.tree.draw import grows_sideways, has_long_labels
from triadlib.drawing.tree.scene import Scene, SceneNode, is_zero_sum, vector
from triadlib.drawing.tree.svg import legend_html
from triadlib.payments.bill import ways_to
from triadlib.widgets.model import Model, button, switch
from triadlib.widgets.tree.open_tree import MOST_NODES, OpenNode, OpenTree
from triadlib.widgets.tree.parts import position_html
from triadlib.widgets.tree.solution import Solution


class TreeModel(Model):
    def __init__(self, depth: int | None, merge: bool, sideways: bool | None) -> None:
        self.depth = None if depth is None else whole_number("depth", depth, 0)
        self.merge, self.turned = bool(merge), sideways
        self.solution: Solution | None = None
        self.viewer: int | None = None
        self.sideways = False
        self.warning = ""
        self.locked = False  # when nothing can be opened without giving a secret away

    def start(self, state: State, viewer: int | None = None) -> None:
        """Put a state at the root. With a `viewer`, show nothing that they cannot know."""
        warning, locked = "", False
        viewer = viewer if state.has_secrets else None
        if viewer is not None and not state.is_over:
            name = state.players[viewer]
            try:
                state = state.resample(viewer, Random(0))
                warning = f"What {name} cannot see has been filled in with one random guess."
            except GameError as error:
                warning, locked = f"The tree would give away what {name} cannot see. {error}", True
        self._plant(state, locked)
        self.viewer, self.warning, self.locked = viewer, warning, locked
        self.sideways = self.sideways or grows_sideways(self.scene())

    def _plant(self, state: State, locked: bool = False) -> None:
        tree = OpenTree(state, self.merge)
        if self.depth is None and not locked:
            tree.open_what_fits()
        while self.depth is not None and not locked and tree.open_level(self.depth):
            pass
        self.tree, self.chosen, self.solution = tree, tree.root, None
        self.position += 1

    def scene(self, solution: Solution | None = None, *, still: bool = False) -> Scene:
        """A `still` picture, such as a file, does not mark the chosen node."""
        root = self.tree.root.state
        if self.locked:
            return Scene(SceneNode(root.to_move), root.players)
        visible = self.tree.visible()
        values = {place: place.state.payoffs() for place in visible if not place.moves}
        values |= {place: solution.value(place.state) for place in visible} if solution else {}
        one_number = all(map(is_zero_sum, values.values()))

        def decorate(place: OpenNode, node: SceneNode) -> None:
            node.current = place is self.chosen and not still
            if place in values:
                node.value = shown(values[place][0]) if one_number else vector(values[place])
                node.tip += f". {_payoffs(root.players, values[place])}"

        nodes = self.tree.nodes(decorate)
        on_path = set() if still else {(p.parent, nodes.get(p)) for p in self.chosen.line()}
        best = {(a, nodes[b]) for a, b in solution.best_line(self.tree.root)} if solution else set()
        for place, node in nodes.items():
            for edge in node.edges:
                step = (place, edge.child)
                edge.mark = "best" if step in best else "path" if step in on_path else ""
        remarks = []
        if values and len(root.players) > 1:
            names = [clipped(name, 20) for name in root.players]
            remarks.append(f"Payoffs to {names[0] if one_number else '(' + ', '.join(names) + ')'}")
        if any(node.folded for node in nodes.values()):
            remarks.append("+n: moves folded away")
        scene = Scene(nodes[self.tree.root], root.players, remarks=remarks)
        self.sideways = self.sideways or has_long_labels(scene)
        scene.sideways = self.sideways if self.turned is None else self.turned
        return scene

    def do_open(self, number: str) -> None:
        self.chosen = self.tree.places[int(number)]
        if not self.chosen.shown and not self.locked:
            self.tree.show_more(self.chosen)
        self._make_room()

    def do_more(self, number: str) -> None:
        self.chosen = self.tree.places[int(number)]
        self.tree.show_more(self.chosen)
        self._make_room()

    def follow(self, move: Move) -> None:
        """Go down from the chosen node by a move, or its text."""
        if self.locked:
            raise GameError(self.warning)
        place = self.chosen
        index = place_of(legal_move(place.state, move), place.moves)
        self.tree.show(place, index)
        self.do_open(str(place.children[index].number))

    do_move = follow  # from the list of moves, or a click on the position's picture

    def do_try(self, action: str) -> None:
        ways = [] if self.locked else ways_to(action, self.chosen.moves)
        if len(ways) > 1:
            raise ValueError(f"There are {len(ways)} ways to {action}. Choose one from the list.")
        self.follow(ways[0] if ways else action)

    def do_fold(self, _: str) -> None:
        self.chosen.shown.clear()

    def do_level(self, _: str) -> None:
        if not self.tree.open_level() and self._hidden_moves():
            raise TooLarge(
                f"A picture holds {MOST_NODES} nodes. Fold some, or open one node at a time."
            )

    def do_merge(self, _: str) -> None:
        moves = [str(place.move) for place in self.chosen.line()[1:]]
        self.merge = not self.merge
        self._plant(self.tree.root.state)
        for text in moves:
            self.follow(text)

    def do_turn(self, _: str) -> None:
        self.turned = not self.scene().sideways

    def do_solve(self, _: str) -> None:
        self.solution = None if self.solution else Solution(self.tree.root.state)

    def _make_room(self) -> None:
        """Keep the way to the chosen node in sight, and fold all else if the picture is full."""
        self.position += 1
        line = self.chosen.line()
        if len(self.tree.visible()) > MOST_NODES:
            for place in set(self.tree.places) - set(line):
                place.shown.clear()
        for place in line:
            if place.parent:
                self.tree.show(place.parent, place_of(place.move, place.parent.moves))

    def _hidden_moves(self) -> int:
        return sum(len(place.moves) - len(place.shown) for place in self.tree.visible())

    def toolbar(self, scene: Scene) -> Html:
        if self.locked:
            return tag("p.tl-note", self.warning)
        hidden = self._hidden_moves()
        count = counted(len(self.tree.visible()), "position")
        count += f" shown, {counted(hidden, 'move')} folded away" if hidden else ": the whole tree"
        secrets = self.tree.root.state.has_secrets
        tools = tag(
            "div.tl-row",
            button("Open a level", "level", disabled=not hidden),
            button("Fold", "fold", disabled=not self.chosen.shown, title="Fold the chosen node"),
            switch("Merge equal states", "merge", on=self.merge),
            switch("Sideways", "turn", on=scene.sideways),
            not secrets and switch("Best line", "solve", on=self.solution is not None),
            tag("span.tl-faint.tl-count", count),
        )
        return joined(tools, legend_html(scene), self.warning and tag("p.tl-note", self.warning))

    def side(self) -> Html:
        """The chosen node: the way to it, its position, and its moves."""
        place = self.chosen
        state, line = place.state, place.line()
        way = [
            button(clipped(step.move, 30) if step.parent else "Start", "open", step.number)
            for step in (line if len(line) < 9 else [line[0], *line[-7:]])
        ]
        if len(line) >= 9:
            way.insert(1, tag("span", "…"))
        moves = [
            tag("button.tl-button", move_text, odds and tag("small", odds), data_move=move_text)
            for move_text, odds in zip(map(str, place.moves), place.odds, strict=True)
        ]
        if place.moves:
            heading = f"{mover_name(state)}’s moves"
        else:
            heading = f"The game is over. {_payoffs(state.players, state.payoffs())}"
        return tag(
            "div.tl-chosen",
            not self.locked and tag("nav.tl-row.tl-way", way, aria_label="The way here"),
            position_html(state, self.viewer),
            not self.locked and tag("h4", heading),
            not self.locked and tag("div.tl-row.tl-moves", moves, role="group", aria_label="Moves"),
            data_position=self.position,
        )


def _payoffs(players: Sequence[str], numbers: Sequence[Number]) -> str:
    return listed(f"{name} gets {shown(n)}" for name, n in zip(players, numbers, strict=True)) + "."
