"""Gambit's .nfg files: a table of payoffs in which the first player's choice changes fastest."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import prod

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.words import counted
from triadlib.theory.formats.gambit_names import FOR_BOTH, FOR_GAMBIT, NOT_A_NUMBER, Names, Rule
from triadlib.theory.formats.gambit_text import (
    Tokens,
    in_braces,
    in_digits,
    in_quotes,
    is_long_fraction,
    labels,
)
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


def written(game: MatrixGame, names: Names) -> str:
    if prod(game.shape) * len(game.players) > MOST_PAYOFFS:
        raise TooLarge(_TOO_MANY)
    rules: Sequence[Rule]
    if _suits_openspiel(game):
        rules, strategies = FOR_BOTH, " ".join(map(str, game.shape))
    else:
        rules = FOR_GAMBIT
        strategies = " ".join(_name_list(own, names, rules) for own in game.strategies)
    title = re.sub(r"[\x00-\x08\x0e-\x1f]", " ", game.title)  # these would mark it as no text file
    cells = zip(*(table.ravel(order="F") for table in game.payoffs), strict=True)
    lines = [
        f"NFG 1 R {in_quotes(names.one(title, rules))}",
        f"{_name_list(game.players, names, rules, 'Player ')} {{ {strategies} }}",
        "",
        *(" ".join(map(in_digits, cell)) for cell in cells),
    ]
    return "\n".join(lines) + "\n"


def _suits_openspiel(game: MatrixGame) -> bool:
    """It needs counts of strategies, not names. It would misread a long fraction in silence."""
    if list(map(list, game.strategies)) != list(map(_numbered, game.shape)):
        return False
    numbers = (number for table in game.payoffs for number in table.flat)
    return not any(is_long_fraction(number) and "/" in in_digits(number) for number in numbers)


def _name_list(texts: Sequence[str], names: Names, rules: Sequence[Rule], unnamed: str = "") -> str:
    """Gambit 16.7 calls them 1, 2, 3 and renames each in turn, so the first cannot be named 3."""
    given = labels(texts, unnamed)
    places = {name: place for place, name in enumerate(_numbered(len(given)))}
    if any(places.get(name, 0) > place for place, name in enumerate(given)):
        rules = (*rules, NOT_A_NUMBER)
    return in_braces(names.distinct(given, rules))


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
