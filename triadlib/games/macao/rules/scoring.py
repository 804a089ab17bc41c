"""When the game ends, and who wins (M32 to M35)."""

from fractions import Fraction

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.position import Position


def end_is_called(box: Box, triads: tuple[Triad, ...], centre: Cards) -> bool:
    """M32: the round is finished, and then the game ends."""
    for triad in triads:
        if len(triad.red) >= box.rules.red_to_end:
            return True
    return not centre


def is_last_round(position: Position) -> bool:
    called = end_is_called(position.box, position.triads, position.centre)
    return called or position.round == position.box.rules.max_rounds  # M35


def coins(box: Box, cards: Cards) -> int | Fraction:
    return sum([box.cards[card].coins for card in cards])


def score(box: Box, triad: Triad) -> int | Fraction:
    """M33: the coins on red characters and opened businesses."""
    return coins(box, triad.red + triad.opened)


def winners(position: Position) -> list[str]:
    """M33: most coins, then most opened businesses, then most red cards. M34: the rest share."""
    box = position.box
    ranks = [(score(box, triad), len(triad.opened), len(triad.red)) for triad in position.triads]
    return [name for name, rank in zip(box.players, ranks, strict=True) if rank == max(ranks)]


def shares(position: Position) -> tuple[int | Fraction, ...]:
    """M34: a payoff is one's share of the win."""
    names = winners(position)
    share = 1 if len(names) == 1 else Fraction(1, len(names))
    return tuple([share if name in names else 0 for name in position.box.players])


def score_sheet(box: Box, triad: Triad) -> dict[str, int | Fraction]:
    """The sums, and then the tie-breaks of M33."""
    return {
        "Coins on red cards": coins(box, triad.red),
        "Coins on businesses": coins(box, triad.opened),
        "Total": score(box, triad),
        "Businesses (first tie-break)": len(triad.opened),
        "Red cards (second tie-break)": len(triad.red),
    }
