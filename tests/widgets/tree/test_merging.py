import re
from dataclasses import dataclass
from random import Random

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.widgets.explorers import figure, press
from triadlib.games import classics
from triadlib.widgets.tree.model import TreeModel


@dataclass(frozen=True)
class Maze(tl.State):
    """Eight rooms with doors at random, so that ways meet, and with `cycles` lead back."""

    seed: int
    cycles: bool
    room: int = 0
    to_move = 0
    players = ("Ann",)

    def moves(self):
        doors = Random(self.seed * 8 + self.room).randint(2, 3) if self.room < 7 else 0
        return ["a", "b", "c"][:doors]

    def after(self, move):
        rng = Random(f"{self.seed} {self.room} {move}")
        return Maze(self.seed, self.cycles, rng.randint(0 if self.cycles else self.room + 1, 7))

    def payoffs(self):
        return (0,)


def opened(model):
    return {(place.state, place.moves[i]) for place in model.tree.visible() for i in place.shown}


def outline(place):
    return {place.moves[index]: outline(place.children[index]) for index in place.shown}


def way_of(model):
    return [place.moves[index] for place, index in zip(model.line, model.way, strict=False)]


def way_here(explorer):
    way = re.search("<nav.*?</nav>", explorer._html)[0]
    return re.findall(r">([^<]+)</button>", way)


@pytest.mark.parametrize("cycles", [False, True])
def test_switching_either_way_keeps_what_is_open_and_the_way_that_was_clicked(cycles):
    for seed in range(25):
        rng, start = Random(seed), Maze(seed, cycles)
        model, clicked = TreeModel(rng.randint(0, 3), merge=seed % 2, sideways=False), []
        model.start(start)
        for _ in range(25):
            act = rng.choice(["move", "move", "move", "back", "node", "fold", "merge", "merge"])
            if act == "move" and model.chosen.moves:
                clicked.append(rng.choice(model.chosen.moves))
                model.act("move", clicked[-1])
            elif act == "back":
                clicked = clicked[: rng.randint(0, len(clicked))]
                model.act("back", len(clicked))
            elif act in ("node", "fold"):
                goal = rng.choice(model.tree.visible()) if act == "node" else model.chosen
                model.act("open" if act == "node" else "fold", goal.number)
                clicked = way_of(model)
                assert model.chosen is goal
            elif act == "merge":
                before, shape = opened(model), None if model.merge else outline(model.tree.root)
                model.act("merge")
                assert opened(model) == before, seed
                if model.merge and rng.random() < 0.5:
                    model.act("merge")
                    assert outline(model.tree.root) == shape, seed
            assert way_of(model) == clicked, seed
            assert model.chosen.state == start.play(*clicked), seed
            assert set(model.line) <= set(model.tree.visible()), seed


def test_a_click_in_the_plot_goes_on_from_the_chosen_node():
    explorer = tl.explore(Sticks(), depth=3, merge=True)
    explorer.choose(2)
    [meeting] = [p for p in explorer._model.tree.places if p.state == Sticks().play(1, 2)]
    press(explorer, "open", meeting.number)
    assert way_here(explorer) == ["Start", "2", "1"]
    press(explorer, "back", 1)
    assert explorer.state == Sticks().play(2)


def test_three_moves_of_tic_tac_toe_are_all_kept():
    explorer = tl.explore(classics.tic_tac_toe(), depth=3, merge=True)
    explorer.choose(9, 5)
    assert len(figure(explorer).data[-2].x) == 1 + 9 + 72 + 252
    press(explorer, "merge")
    assert len(figure(explorer).data[-2].x) == 1 + 9 + 72 + 504
    press(explorer, "merge")
    press(explorer, "move", 1)
    assert len(figure(explorer).data[-2].x) == 1 + 9 + 72 + 252 + 6
    assert way_here(explorer) == ["Start", "9", "5", "1"]
