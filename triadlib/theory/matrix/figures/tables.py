"""Matrix games and their answers as HTML tables. The marks are tags, so they outlive the styles."""

from collections.abc import Callable, Sequence
from pathlib import Path

from triadlib.core.markup import Html, joined, stylesheet, tag
from triadlib.core.numbers import shown
from triadlib.core.words import clipped
from triadlib.drawing.palette import colour
from triadlib.theory.matrix.correlated import CorrelatedEquilibrium
from triadlib.theory.matrix.dominance import Dominance, Elimination
from triadlib.theory.matrix.equilibrium import MOST_SHOWN, Equilibria, ExtremeEquilibria
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.responses import best_cells
from triadlib.theory.matrix.text import left_out, pages, window
from triadlib.theory.matrix.words import in_a_row, mix_in_words, written

Cell = tuple[int, ...]

STYLES = Path(__file__).with_suffix(".css")
FRAME = "div.tl-matrix.mathjax_ignore.tex2jax_ignore"  # or names like "$2" turn into formulas
MARKS = "Best responses are underlined. A framed cell is a pure equilibrium."


def standalone(*content: Html) -> Html:
    return joined(stylesheet(STYLES), tag(FRAME, content))


def owned(element: str, player: int, *content: object, **attributes: object) -> Html:
    """An element in a player's colour."""
    return tag(f"{element}.tl-owned", content, style=f"--own:{colour(player)}", **attributes)


def grid(
    game: MatrixGame,
    draw: Callable[[Cell], Html],
    label: Callable[[int, int], object] | None = None,
    sizes: Sequence[int] | None = None,
) -> Html:
    """The textbook's layout. `draw` gives each cell's `td`, and `label` each strategy's heading."""

    def heading(player: int, place: int, name: str) -> Html:
        text = label(player, place) if label and player < len(game.players) else clipped(name)
        whole_name = clipped(name) != name and name
        return owned("th", player, text, scope="col" if player else "row", title=whole_name)

    tables = []
    for page in pages(game, sizes or window(game)):
        corner = tag("th", colspan=2)
        above = [owned("th.tl-who", 1, who, colspan=len(page.columns)) for who in game.players[1:2]]
        names = (heading(1, j, name) for j, name in enumerate(page.columns))
        beside = owned("th.tl-who", 0, game.players[0], rowspan=len(page.rows))
        rows = (
            tag("tr", i == 0 and beside, heading(0, i, name), map(draw, cells))
            for i, (name, cells) in enumerate(page.rows)
        )
        caption = page.caption and tag("caption", page.caption)
        head = tag("tr", corner, above), tag("tr", corner, names)
        tables.append(tag("table.tl-payoffs", caption, head, rows))
    return joined(tag("div.tl-pages", tables), not sizes and small_print(left_out(game)))


def payoff_tables(game: MatrixGame) -> Html:
    best = best_cells(game, window(game))

    def draw(cell: Cell) -> Html:
        marks = [bool(each[cell]) for each in best]
        return tag("td.tl-nash" if all(marks) else "td", payoffs_in(game, cell, marks, "u"))

    title = game.title and tag("p", tag("b", game.title))
    return joined(title, grid(game, draw), small_print(MARKS))


def payoffs_in(game: MatrixGame, cell: Cell, marked: Sequence[bool], mark: str) -> Html:
    numbers = (
        owned(mark if chosen else "span", player, written(game.payoffs[player][cell]))
        for player, chosen in enumerate(marked)
    )
    return Html(", ".join(numbers))


def small_print(text: str) -> Html:
    return joined(text and tag("p.tl-small", text))


def equilibria_table(found: Equilibria, most: int = MOST_SHOWN) -> Html:
    """The rows go by component, where any equilibria are joined."""
    groups = found.components if isinstance(found, ExtremeEquilibria) else ()
    grouped = 0 < len(groups) < len(found)
    numbered = [(n, e) for n, group in enumerate(groups if grouped else [found], 1) for e in group]
    players = (owned("th", player, name) for player, name in enumerate(found._players))
    head = tag("tr", grouped and tag("th", "Component"), players, tag("th", "Payoffs"))
    rows = (
        tag(
            "tr",
            grouped and tag("td", number),
            (tag("td", _terms(mix)) for mix in map(mix_in_words, each.strategies, each._names)),
            tag("td", in_a_row(each.payoffs)),
        )
        for number, each in numbered[:most]
    )
    lines = "Where two rows share one player's mix, all between them are equilibria too."
    return joined(
        tag("p", tag("b", found._heading())),
        bool(found) and tag("table.tl-answers", head, rows),
        len(found) > most and small_print(f"Only the first {most} are shown."),
        grouped and small_print(lines),
    )


def _terms(mix: str) -> Html:
    """So that a line breaks between the terms of a mix, not within one."""
    return Html(" + ".join(tag("span.tl-term", term) for term in mix.split(" + ")))


def correlated_table(found: CorrelatedEquilibrium) -> Html:
    def draw(cell: Cell) -> Html:
        chance = round(found.probabilities[cell], 9)
        return tag("td", tag("b", shown(chance))) if chance else tag("td.tl-gone", 0)

    return joined(
        tag("p", tag("b", "A correlated equilibrium"), f" that {found._summary()}"),
        grid(found._game, draw),
        small_print("The chance that each cell is advised. These are floats, from SciPy."),
    )


def struck_out(game: MatrixGame, done: Sequence[Dominance], now: Dominance | None = None) -> Html:
    """The game after these steps. The payoffs that justify the next step, `now`, stand out."""
    gone = {(step.player, step.strategy): number for number, step in enumerate(done, 1)}
    mover = game.players.index(now.player) if now else None

    def role(player: int, name: str) -> str:
        if now is None or player != mover:
            return ""
        return "tl-worse" if name == now.strategy else "tl-better" if name in now.by else ""

    def draw(cell: Cell) -> Html:
        names = game._names(cell)
        if any(pair in gone for pair in zip(game.players, names, strict=True)):
            return tag("td.tl-gone", tag("s", in_a_row(each[cell] for each in game.payoffs)))
        look = "" if mover is None else role(mover, names[mover])
        marked = [bool(look) and player == mover for player in range(len(cell))]
        return tag(f"td.{look}", payoffs_in(game, cell, marked, "b"))

    def label(player: int, place: int) -> object:
        name = game.strategies[player][place]
        if number := gone.get((game.players[player], name)):
            return tag("span.tl-gone", tag("s", clipped(name)), tag("sup", number))
        sign = {"tl-worse": "✗ ", "tl-better": "✓ ", "": ""}[role(player, name)]
        return sign + clipped(name)

    return grid(game, draw, label)


def elimination_summary(elimination: Elimination) -> Html:
    steps = elimination.steps
    return joined(
        struck_out(elimination.start, steps),
        tag("ol", (tag("li", f"{step}.") for step in steps[:MOST_SHOWN])),
        len(steps) > MOST_SHOWN and small_print(f"… and {len(steps) - MOST_SHOWN:,} more steps."),
        tag("p", elimination._ending()),
    )
