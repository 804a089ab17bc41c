"""How the classics are drawn. Whatever has `data_move` can be clicked on the table."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.core.numbers import shown
from triadlib.core.state import State
from triadlib.core.words import counted
from triadlib.drawing.game_pictures import caption, choices, frame, name_tag, outline
from triadlib.drawing.grid import Click, grid, square
from triadlib.drawing.palette import BLUE, GREY, ORANGE, RED, colour
from triadlib.treegame.nodes import place

_STYLES = Path(__file__).with_name("pictures.css")


def tic_tac_toe(state: State, board: str, line: Sequence[int]) -> Html:
    marks = {
        "X": _stroke("M-13 -13l26 26m0 -26l-26 26", BLUE, 6),
        "O": tag("circle", r=14, fill="none", stroke=RED, stroke_width=6),
    }
    at = {number: divmod(number - 1, 3) for number in range(1, 10)}
    free = {move: tag("text", move, opacity=0.5, font_size=10) for move in state.moves()}
    cells = [(square(*at[n]), marks.get(mark, free.get(n))) for n, mark in enumerate(board, 1)]
    clicks: dict[Click, int] = {(at[move],): move for move in free}
    lines = [(at[line[0]], at[line[-1]])] if line else []
    return grid(state, [cells[:3], cells[3:6], cells[6:]], clicks, lines)


def connect_four(state: State, stacks: Sequence[str]) -> Html:
    """Row 0 has the columns' numbers."""
    ring = tag("circle", r=10, fill="none", stroke="#fff", stroke_width=3)  # not colour alone
    rack = tag("path", d="M-25 -25h50v50h-50z", fill="#8884", shape_rendering="crispEdges")
    discs = {
        "B": tag("circle", r=20, fill=BLUE),
        "R": (tag("circle", r=20, fill=RED), ring),
        " ": tag("circle", r=20, style="fill:var(--jp-layout-color0, #fff)"),
    }
    letters = {
        (6 - height, column): letter
        for column, stack in enumerate(stacks)
        for height, letter in enumerate(stack.ljust(6))
    }
    cells: list[list[object]] = [[tag("text", n, y=10, opacity=0.75) for n in range(1, 8)]]
    cells += [[(rack, discs[letters[r, c]]) for c in range(7)] for r in range(1, 7)]
    clicks: dict[Click, int] = {((r, m - 1),): m for m in state.moves() for r in range(7)}
    fours = (
        [(row + n * down, column + n * across) for n in range(4)]
        for row, column in (letters if state.is_over else ())
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    won = [four for four in fours if set(map(letters.get, four)) in ({"B"}, {"R"})]
    return grid(state, cells, clicks, [(four[0], four[-1]) for four in won])


def nim(state: State, heaps: int) -> Html:
    """A click takes that stick and all those to its right."""
    rows = [[tag("span.faint", f"Heap {heap + 1}")] for heap in range(heaps)]
    for move in reversed(state.moves()):
        rows[move.heap - 1].append(tag("span.stick", data_move=str(move), title=str(move)))
    return frame(stylesheet(_STYLES), (tag("div.heap", row) for row in rows), caption(state))


def pig(
    state: State, viewer: int | None, goal: int, scores: Sequence[int], hopes: Sequence[int]
) -> Html:
    """`hopes` are the scores with the points at stake added."""
    parts = []
    for player, (score, hope) in enumerate(zip(scores, hopes, strict=True)):
        y, ink = 54 * player + 24, colour(player)
        at_stake = hope - score
        held, hoped = (round(300 * min(n, goal) / goal) for n in (score, hope))
        words = f"{state.players[player]}: {score}" + f" + {at_stake} at stake" * bool(at_stake)
        parts += [
            _text(words, 0, y - 12, text_anchor="start"),
            _text(f"goal {goal}", 300, y - 12, text_anchor="end", opacity=0.75, font_size=13),
            tag("rect", y=y, width=300, height=20, rx=4, fill=GREY, opacity=0.2),
            tag("rect", y=y + 5, width=hoped, height=10, fill=ink, opacity=0.6),
            tag("rect", y=y, width=held, height=20, rx=4, fill=ink),
        ]
    return frame(_svg(300, 102, parts), caption(state), choices(state, viewer))


def centipede(
    state: State,
    viewer: int | None,
    n: int,
    passes: int,
    payoffs_at: Callable[[int], Sequence[int]],
) -> Html:
    """Six legs at most, from just before the present one."""
    first = max(0, min(passes - 1, n - 6))
    legs = range(first, min(first + 6, n))
    parts = [_text("…", 7, 36)] if first else []
    for x, turn in zip(count(30, 60), [*legs, legs.stop]):
        payoffs = payoffs_at(turn)
        paid = [_text(shown(coins), x, 100 + 18 * seat) for seat, coins in enumerate(payoffs)]
        if turn == legs.stop:
            parts.append(_text("…" if turn < n else "{}, {}".format(*payoffs), x + 6, 40))
            break
        for path, went in (
            (f"M{x} 40h{44 if turn + 1 == legs.stop else 60}", turn < passes),
            (f"M{x} 40v46", turn == passes and state.is_over),
        ):
            parts.append(_stroke(path, ORANGE if went else GREY, 5 if went else 2))
        ring = "currentColor" if turn == passes else None
        parts.append(
            tag("circle", cx=x, cy=40, r=9, fill=colour(turn % 2), stroke=ring, stroke_width=3)
        )
        parts += [_text(state.players[turn % 2], x, 16), *paid]
    key = tag("div.faint", "Down is take, and across is pass. Ann's payoff comes first.")
    return frame(_svg(60 * len(legs) + 70, 130, parts), key, caption(state), choices(state, viewer))


def random_tree(state: State, path: Sequence[int], score: int) -> Html:
    so_far = f"After {place(list(map(str, path)))}, the score is {shown(score)}"
    return frame(
        tag("div.faint", so_far) if path else None,
        caption(state, wins=False),
        outline(state, 16),
    )


def poker(
    state: State,
    viewer: int | None,
    seen: Sequence[str],
    stakes: Sequence[int],
    rounds: Sequence[Sequence[str]],
) -> Html:
    """`seen` has "?" for each card that this viewer may not see."""
    ann, bob, public = (*seen, "", "", "")[:3]
    seats = [
        tag("div", tag("b", name), _card(card), tag("div.faint", f"put in {chips}"))
        for name, card, chips in zip(state.players, (ann, bob), stakes, strict=True)
    ]
    pot = tag("div", "Pot", tag("div.card.pot", sum(stakes)))
    middle = tag("div", "Table", _card(public)) if public else None
    said = [[f"{state.players[n % 2]} {bet}s" for n, bet in enumerate(bets)] for bets in rounds]
    status = caption(state)
    if state.is_over and (won := max(state.payoffs())):
        winner = name_tag(state, state.payoffs().index(won))
        status = tag("div.caption", winner, f" wins {counted(int(won), 'chip')}")
    return frame(
        stylesheet(_STYLES),
        tag("div.felt", seats[0], middle, pot, seats[1]),
        (tag("div.faint", ", ".join(words)) for words in said if words),
        status,
        choices(state, viewer),
    )


def _card(card: str) -> Html:
    if card in ("", "?"):
        return tag("div.card.back", title="face down") if card else tag("div.card.gap")
    return tag("div.card.hearts" if "♥" in card else "div.card", card)


def _svg(width: int, height: int, parts: Sequence[Html]) -> Html:
    return tag("svg", parts, viewBox=f"0 0 {width} {height}", width=width, text_anchor="middle")


def _stroke(path: str, ink: str, width: int) -> Html:
    return tag("path", d=path, stroke=ink, stroke_width=width, stroke_linecap="round")


def _text(words: object, x: int, y: int, **look: Any) -> Html:
    return tag("text", words, x=x, y=y + 5, fill="currentColor", **look)
