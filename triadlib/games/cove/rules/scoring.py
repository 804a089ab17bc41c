"""The final scores of a position, and who wins (C1, C14, S16)."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import CORRUPTION, HALLS, Merchant, heads
from triadlib.games.cove.rules.score_pad import ScorePad, Tally

TIE_BREAKS: dict[str, Callable[[Merchant], int]] = {  # C1: the higher wins
    "goods": lambda merchant: len(merchant.goods),
    "corruption": lambda merchant: -len(merchant.corruption),
    "shields": lambda merchant: len(merchant.shields),
    "staff": lambda merchant: sum(map(bool, merchant.staff)),
}


def icons_of(game: Board, seat: int) -> Counter[str]:
    """Those on staff and on corruption cards. Shields are not icons."""
    tables, merchant = game._box.tables, game.merchants[seat]
    icons = [icon for card in merchant.staff if card for icon in tables._townsfolk[card].icons]
    return Counter(icons + [i for c in merchant.corruption for i in tables._corruption[c].icons])


def pad_of(game: Board) -> ScorePad:
    box, tallies = game._box, []
    for seat, merchant in enumerate(game.merchants):
        icons = icons_of(game, seat)
        corruption = icons.pop(CORRUPTION, 0)
        tallies.append(Tally(merchant.gold, icons, corruption))
        for hook in box.hooks[Piece._tally]:
            hook(game, seat, tallies[-1])
    halls = {colour: heads(game.at(hall)) for colour, hall in HALLS.items()}
    return ScorePad(tallies, halls, heads(game.at("lair")), box.numbers, box.hooks[Piece._score])


def totals(game: Board) -> list[int]:
    return [line["total"] for line in pad_of(game).lines]


def shares(game: Board) -> list[int | Fraction]:
    """C1: each merchant's share of the win, the Peddler's included."""
    ranks = [
        (total, *(TIE_BREAKS[name](merchant) for name in game._box.numbers["ties"]))
        for total, merchant in zip(totals(game), game.merchants, strict=True)
    ]
    winners = ranks.count(max(ranks))
    return [
        0 if rank < max(ranks) else 1 if winners == 1 else Fraction(1, winners) for rank in ranks
    ]


def payoffs(game: Board) -> tuple[int | Fraction, ...]:
    """Each player's share of the win. In a scenario, 1 if its goal is met."""
    if scenario := game._box.scenario:
        scores = totals(game)
        return (int(all(goal.margin(game, scores) >= 0 for goal in scenario.goal)),)
    return tuple(shares(game)[: len(game._box.players)])
