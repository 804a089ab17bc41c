"""Gambit's .nfg files: a table of payoffs in which the first player's choice changes fastest."""

from fractions import Fraction
from math import prod

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.words import counted
from triadlib.spreadsheets.grid import exact_text
from triadlib.theory.formats.gambit_text import Tokens, in_braces, in_quotes, labels
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.parsing import size_in_words

MOST_PAYOFFS = 1_000_000
_TOO_MANY = f"An .nfg file may have at most {MOST_PAYOFFS:,} payoffs."


def read(tokens: Tokens) -> MatrixGame:
    title, players = tokens.header("1")
    strategies = _strategies(tokens, len(players))
    shape = [len(names) for names in strategies]
    tokens.skip_comment()
    game = f"a game of size {size_in_words(shape)}"
    if tokens.skip("{"):
        payoffs = _by_outcome(tokens, len(players), prod(shape), game)
    else:
        total = prod(shape) * len(players)
        needed = f"{counted(total, 'payoff')} of {game}"
        payoffs = [tokens.number(f"payoff {n + 1} of the {needed}") for n in range(total)]
        tokens.finish(f"the {needed}")
    tables = np.fromiter(payoffs, dtype=object).reshape([len(players), *shape], order="F")
    return MatrixGame(*tables, players=players, strategies=strategies, title=title)


def written(game: MatrixGame) -> str:
    if prod(game.shape) * len(game.players) > MOST_PAYOFFS:
        raise TooLarge(_TOO_MANY)
    strategies = " ".join(in_braces(labels(names)) for names in game.strategies)
    if list(map(list, game.strategies)) == list(map(_numbered, game.shape)):
        strategies = " ".join(map(str, game.shape))  # the only form that OpenSpiel reads
    cells = zip(*(table.ravel(order="F") for table in game.payoffs), strict=True)
    lines = [
        f"NFG 1 R {in_quotes(game.title)}",
        f"{in_braces(labels(game.players, 'Player '))} {{ {strategies} }}",
        "",
        *(" ".join(map(exact_text, cell)) for cell in cells),
    ]
    return "\n".join(lines) + "\n"


def _numbered(count: int) -> list[str]:
    return [str(n + 1) for n in range(count)]


def _strategies(tokens: Tokens, players: int) -> list[list[str]]:
    """Each player has a list of names, or only a count."""
    tokens.word("'{' and then each player's strategies", "{")
    strategies, payoffs = [], players
    for player in range(1, players + 1):
        start = tokens.position
        names = tokens.strings("a strategy's name") if tokens.next == "{" else []
        count = len(names) or tokens.whole_number(f"player {player}'s number of strategies", 1)
        if (payoffs := payoffs * count) > MOST_PAYOFFS:
            raise tokens.too_large(_TOO_MANY, start)
        strategies.append(labels(names) or _numbered(count))
    tokens.word(f"'}}' after the strategies of {counted(players, 'player')}", "}")
    return strategies


def _by_outcome(tokens: Tokens, players: int, cells: int, game: str) -> list[Fraction]:
    outcomes = [(Fraction(0),) * players]
    while not tokens.skip("}"):
        tokens.word("'{' to open an outcome, or '}' to end them", "{")
        tokens.string("the outcome's name")
        outcomes.append(tokens.payoffs(players))
    payoffs: list[Fraction] = []
    needed = f"{counted(cells, 'cell')} of {game}"
    for cell in range(1, cells + 1):
        what = f"an outcome's number for cell {cell} of the {needed}"
        payoffs += outcomes[tokens.whole_number(what, 0, len(outcomes) - 1)]
    tokens.finish(f"the {needed}")
    return payoffs
