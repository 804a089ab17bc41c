"""What the payoff editor knows: the game as edited so far, and which picture is chosen."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.markup import Html, joined, tag
from triadlib.core.numbers import exact
from triadlib.theory.matrix import matrices
from triadlib.theory.matrix.figures.plots import kinds_for
from triadlib.theory.matrix.figures.tables import FRAME, MARKS, grid, owned
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.payoff_table import Cell
from triadlib.theory.matrix.responses import best_cells
from triadlib.theory.matrix.symmetry import is_symmetric
from triadlib.theory.matrix.words import number_text, size_in_words
from triadlib.widgets.model import Model, button, plot_box, select, switch

MOST_CELLS = 150  # so that the answer to each edit comes at once
MOST_LISTED = 30
LINKS = {"none": "Edit freely", "symmetric": "Keep it symmetric", "zero-sum": "Keep it zero-sum"}


class EditorModel(Model):
    def __init__(self, game: MatrixGame) -> None:
        _check_size(game.shape)
        self.games = [game]  # every version, for undo
        self.picture = ""
        self._link = "none"
        self._plot: Any = None
        self._plotted: object = None
        self.classics = {name: getattr(matrices, name)() for name in matrices.__all__}

    @property
    def game(self) -> MatrixGame:
        return self.games[-1]

    @property
    def kind(self) -> str | None:
        """The chosen picture, or while that does not suit the game, the first that does."""
        kinds = kinds_for(self.game)
        return self.picture if self.picture in kinds else next(iter(kinds), None)

    @property
    def links(self) -> list[str]:
        """The ways to tie the two players' payoffs together that the game now allows."""
        zero_sum = len(self.game.shape) == 2 and not np.add(*self.game.payoffs).any()
        holds = (True, is_symmetric(self.game.payoffs), zero_sum)
        return [link for link, true in zip(LINKS, holds, strict=True) if true]

    @property
    def link(self) -> str:
        return self._link if self._link in self.links else "none"

    def do_payoff(self, value: str) -> None:
        """The value is like `0 1 1:2/3`: the player, the cell, and what was typed."""
        place, text = value.split(":", 1)
        player, *cell = map(int, place.split())
        tables = [each.copy() for each in self.game.payoffs]
        tables[player][tuple(cell)] = number = exact(text)
        if self.link == "symmetric":
            tables[1 - player][tuple(cell[::-1])] = number
        elif self.link == "zero-sum":
            tables[1 - player][tuple(cell)] = -number
        self._become(tables, self.game.strategies)

    def do_rename(self, value: str) -> None:
        """The value is like `0 1:Hare`: the player, the strategy's place, and its new name."""
        place, name = value.split(":", 1)
        player, strategy = map(int, place.split())
        if not name.strip():
            raise GameError("A strategy needs a name.")
        names = [list(each) for each in self.game.strategies]
        for each in self._linked(player):
            names[each][strategy] = name.strip()
        self._become(self.game.payoffs, names)

    def do_add(self, player: str) -> None:
        tables, names = list(self.game.payoffs), [list(each) for each in self.game.strategies]
        for axis in self._linked(int(player)):
            fresh = (f"{'RC'[axis]}{number}" for number in count(len(names[axis]) + 1))
            names[axis].append(next(name for name in fresh if name not in names[axis]))
            tables = [np.insert(each, each.shape[axis], 0, axis=axis) for each in tables]
        _check_size(tables[0].shape)
        self._become(tables, names)

    def do_drop(self, player: str) -> None:
        names, linked = self.game.strategies, self._linked(int(player))
        if len(names[int(player)]) > 1:
            kept = [own[:-1] if p in linked else own for p, own in enumerate(names)]
            self._show(self.game._keeping(kept))

    def do_classic(self, name: str) -> None:
        if name:
            self._show(self.classics[name])

    def do_undo(self, _value: str) -> None:
        if len(self.games) > 1:
            self.position += self.games.pop().shape != self.game.shape

    def do_link(self, link: str) -> None:
        self._link = link

    def do_picture(self, kind: str) -> None:
        self.picture = kind

    def _linked(self, player: int) -> tuple[int, ...]:
        return (0, 1) if self.link == "symmetric" else (player,)

    def _become(self, tables: Sequence[np.ndarray], names: Sequence[Sequence[str]]) -> None:
        # It has no title: once edited, it may no longer be a prisoner's dilemma.
        self._show(MatrixGame(*tables, players=self.game.players, strategies=names))

    def _show(self, game: MatrixGame) -> None:
        if game != self.game:
            self.position += game.shape != self.game.shape  # an edit under way has lost its cell
            self.games.append(game)

    def html(self) -> str:
        table = tag("div", self._table(), data_position=self.position)
        marks = tag("p.tl-small", "Type 3, 0.25 or 1/3, then Enter or Tab.", tag("br"), MARKS)
        edited = tag(FRAME, self._toolbar(), table, self._buttons(), marks, self.answers())
        kinds = kinds_for(self.game)
        switches = (switch(k.capitalize(), "picture", k, on=k == self.kind) for k in kinds)
        pictures = kinds and tag("div.tl-pictures", tag("div.tl-row", switches), plot_box())
        return tag("div.tl-beside", tag("div.tl-edited", edited), pictures)

    def figure(self) -> Any:
        if self._plotted != (self.game, self.kind):  # many clicks leave the picture as it is
            look = {"width": 460, "height": 440, "font_size": 13, "margin_t": 45}
            self._plot = self.kind and self.game.plot(self.kind).update_layout(**look)
            self._plotted = self.game, self.kind
        return self._plot

    def _toolbar(self) -> Html:
        same = next((name for name, game in self.classics.items() if game == self.game), "")
        games = [(name, game.title) for name, game in self.classics.items()]
        own = [] if same else [("", self.game.title or "Your own game")]
        return tag(
            "div.tl-row",
            select("classic", own + games, same, "Game"),
            select("link", [(link, LINKS[link]) for link in self.links], self.link, "Editing"),
        )

    def _buttons(self) -> Html:
        buttons = []
        for player, line in enumerate(("row", "column")[: len(self.game.shape)]):
            add, drop, last = f"Add a {line}", f"Remove a {line}", self.game.shape[player] == 1
            buttons.append(button(f"+ {line}", "add", player, aria_label=add))
            buttons.append(button(f"− {line}", "drop", player, aria_label=drop, disabled=last))
        return tag("div.tl-row", buttons, button("Undo", "undo", disabled=len(self.games) == 1))

    def _table(self) -> Html:
        game, best = self.game, best_cells(self.game.payoffs)

        def draw(cell: Cell) -> Html:
            fields = []
            for player, payoff in enumerate(game._payoffs_at(cell)):
                element = "input.tl-best" if best[player][cell] else "input"
                name = f"{game.players[player]}'s payoff at {', '.join(game._names_at(cell))}"
                fields.append(_field(element, "payoff", (player, *cell), _typed(payoff), name))
            nash = all(each[cell] for each in best)
            return tag("td.tl-nash" if nash else "td", Html(",".join(fields)))

        def label(player: int, place: int) -> Html:
            name = f"Name of {game.players[player]}'s strategy {place + 1}"
            return _field("input", "rename", (player, place), game.strategies[player][place], name)

        return grid(game, draw, label, game.shape)

    def answers(self) -> Html:
        two = len(self.game.players) == 2
        try:
            found = self.game.equilibria() if two else self.game.pure_equilibria()
        except TooLarge as error:
            return tag("p.tl-note", str(error))
        note = "With more players, mixed equilibria are not computed here: ask find_equilibria()."
        return joined(found._table(MOST_LISTED), not two and tag("p.tl-note", note))


def _field(element: str, act: str, place: Sequence[int], text: str, name: str) -> Html:
    return owned(
        element,
        place[0],
        type="text",
        value=text,
        size=min(max(len(text), 2), 16),
        spellcheck="false",
        title=text,
        data_act=act,
        data_value=" ".join(map(str, place)),
        aria_label=name,
    )


def _typed(number: Fraction) -> str:
    """Exact, however long, and in the characters of a keyboard."""
    text = number_text(number)
    return str(number) if text.startswith("≈") else text.replace("−", "-")


def _check_size(shape: Sequence[int]) -> None:
    if np.prod(shape) > MOST_CELLS:
        raise TooLarge(
            f"The editor takes up to {MOST_CELLS} cells, and {size_in_words(shape)} is more. Call "
            "equilibria() on the game, or make it smaller with eliminate().game."
        )
