"""Who wins (M33, M34)."""

from collections.abc import Sequence
from fractions import Fraction

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.pieces import Triad


def coins(box: Box, triad: Triad) -> int | Fraction:
    return sum([box.cards[card].coins for card in triad.red + triad.opened])


def shares(box: Box, triads: Sequence[Triad]) -> tuple[int | Fraction, ...]:
    """M33: most coins, then most opened businesses, then most red cards. M34: the rest share."""
    ranks = [(coins(box, triad), len(triad.opened), len(triad.red)) for triad in triads]
    best = max(ranks)
    share = 1 if ranks.count(best) == 1 else Fraction(1, ranks.count(best))
    return tuple([share if rank == best else 0 for rank in ranks])
