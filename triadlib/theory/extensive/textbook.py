"""The games of an economics course, by name. This module is `tl.textbook`.

`inspect.getsource(tl.textbook.ultimatum)` gives a game's few lines. A copy runs as it stands, after
`from triadlib import CHANCE, TreeGame, node`: annotations that would need more are quoted.
"""

from collections.abc import Callable

from triadlib.core.state import CHANCE, Number
from triadlib.theory.extensive.textbook_options import with_checked_options
from triadlib.treegame.game import TreeGame, node

_stored_name = "triadlib.theory.textbook"
__all__ = [
    "alternating_offers",
    "auction",
    "beer_and_quiche",
    "cournot",
    "entry_deterrence",
    "first_price_auction",
    "job_market",
    "second_price_auction",
    "seltens_horse",
    "stackelberg",
    "ultimatum",
]


def entry_deterrence() -> TreeGame:
    """The incumbent threatens a price war, which would hurt both."""
    tree = {"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}}
    return TreeGame(tree, players=("Entrant", "Incumbent"))


def ultimatum(pie: int = 4) -> TreeGame:
    """One offers the other some of `pie` coins. If the offer is rejected, both get nothing."""
    tree = {offer: {"Accept": (pie - offer, offer), "Reject": (0, 0)} for offer in range(pie + 1)}
    return TreeGame(tree, players=("Proposer", "Responder"))


def alternating_offers(pie: int = 4, *, rounds: int = 2, discount: float = 0.5) -> TreeGame:
    """Whoever rejects an offer makes the next, and each round the coins lose some worth."""
    tree: object = (0, 0)
    for t in reversed(range(rounds)):
        replies = {}
        for offer in range(pie + 1):
            split = (offer, pie - offer) if t % 2 else (pie - offer, offer)
            paid = tuple(coins * discount**t for coins in split)
            replies[offer] = node(1 - t % 2, {"Accept": paid, "Reject": tree})
        tree = node(t % 2, replies)
    return TreeGame(tree, players=("Ann", "Bob"))


def seltens_horse() -> TreeGame:
    """Three does not know who played Down. The only subgame is the whole game (Selten, 1975)."""
    after_one = node(2, {"Left": (3, 3, 2), "Right": (0, 0, 0)}, info="Down")
    after_two = node(2, {"Left": (4, 4, 0), "Right": (0, 0, 1)}, info="Down")
    tree = {"Down": after_one, "Across": {"Down": after_two, "Across": (1, 1, 1)}}
    return TreeGame(tree, players=("One", "Two", "Three"))


def beer_and_quiche(*, strong: "Number" = 0.9) -> TreeGame:
    """A strong sender likes beer, a weak one quiche, and both would rather not duel. The receiver
    sees the breakfast, and wants to duel only the weak (Cho and Kreps, 1987)."""
    tree = {
        "strong": {
            "beer": node(1, {"duel": (1, 0), "leave": (3, 1)}, info="beer"),
            "quiche": node(1, {"duel": (0, 0), "leave": (2, 1)}, info="quiche"),
        },
        "weak": {
            "beer": node(1, {"duel": (0, 1), "leave": (2, 0)}, info="beer"),
            "quiche": node(1, {"duel": (1, 1), "leave": (3, 0)}, info="quiche"),
        },
    }
    return TreeGame(node(CHANCE, tree, odds=[strong, 1 - strong]), players=("Sender", "Receiver"))


def job_market(*, high: float = 0.5, high_cost: float = 0.5, low_cost: float = 3) -> TreeGame:
    """A worker is worth 3 or 1. A degree adds nothing, but costs the able less. The firm sees only
    the degree, and competition makes it want to pay what the worker is worth (Spence, 1973)."""

    def firm(worth: int, cost: float, seen: str) -> object:
        return node(1, {f"pay {w}": (w - cost, -((w - worth) ** 2)) for w in (1, 2, 3)}, info=seen)

    tree = {
        "high": {"study": firm(3, high_cost, "degree"), "skip": firm(3, 0, "no degree")},
        "low": {"study": firm(1, low_cost, "degree"), "skip": firm(1, 0, "no degree")},
    }
    return TreeGame(node(CHANCE, tree, odds=[high, 1 - high]), players=("Worker", "Firm"))


def cournot(quantities: tuple = (3, 4, 6), *, demand: float = 12, cost: float = 0) -> TreeGame:
    """Two firms choose how much to make, at once. The price is `demand` less all that is made."""
    tree = {}
    for a in quantities:
        margins = {b: max(demand - a - b, 0) - cost for b in quantities}
        tree[a] = node(1, {b: (a * m, b * m) for b, m in margins.items()}, info="unseen")
    return TreeGame(tree, players=("Firm 1", "Firm 2"))


def stackelberg(quantities: tuple = (3, 4, 6), *, demand: float = 12, cost: float = 0) -> TreeGame:
    """Cournot's market, but the follower sees the leader's quantity first."""
    tree = {}
    for a in quantities:
        margins = {b: max(demand - a - b, 0) - cost for b in quantities}
        tree[a] = {b: (a * m, b * m) for b, m in margins.items()}
    return TreeGame(tree, players=("Leader", "Follower"))


def auction(
    values: tuple = (0, 2, 4), *, bids: range = range(5), price: "Callable" = max
) -> TreeGame:
    """Each knows only their own value, and seals a bid. The winner pays `price(bid, other bid)`."""

    def paid(u: int, v: int, a: int, b: int) -> tuple:
        ann, bob = u - price(a, b), v - price(b, a)
        return (ann, 0) if a > b else (0, bob) if b > a else (ann / 2, bob / 2)  # a tie: a toss

    def bidding(u: int, v: int) -> object:
        bob = {a: node(1, {b: paid(u, v, a, b) for b in bids}, info=f"value {v}") for a in bids}
        return node(0, bob, info=f"value {u}")

    deal = {f"Ann {u}": node(CHANCE, {f"Bob {v}": bidding(u, v) for v in values}) for u in values}
    return TreeGame(node(CHANCE, deal), players=("Ann", "Bob"))


def first_price_auction(values: tuple = (0, 2, 4), *, bids: range = range(5)) -> TreeGame:
    """The winner pays their own bid. The lines to copy are those of `auction`."""
    return auction(values, bids=bids, price=max)


def second_price_auction(values: tuple = (0, 2, 4), *, bids: range = range(5)) -> TreeGame:
    """The winner pays the loser's bid (Vickrey, 1961). The lines to copy are those of `auction`."""
    return auction(values, bids=bids, price=min)


# Not as a decorator, which would be among the lines that a student copies.
globals().update({name: with_checked_options(globals()[name]) for name in __all__})


def __dir__() -> list[str]:
    return __all__
