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
    """Entry deterrence: the incumbent threatens a price war, which would hurt both."""
    tree = {"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}}
    return TreeGame(tree, players=("Entrant", "Incumbent"))


def ultimatum(pie: int = 4) -> TreeGame:
    """The ultimatum game: one offers the other some coins. If rejected, both get nothing.

    Parameters
    ----------
    pie : int, default 4
        How many coins there are to share.
    """
    tree = {offer: {"Accept": (pie - offer, offer), "Reject": (0, 0)} for offer in range(pie + 1)}
    return TreeGame(tree, players=("Proposer", "Responder"))


def alternating_offers(pie: int = 4, *, rounds: int = 2, discount: float = 0.5) -> TreeGame:
    """Bargaining by alternating offers: whoever rejects an offer makes the next.

    Past 100,000 lines of offers it gives a plain `State` with the same rules, and no `TreeGame`.

    Parameters
    ----------
    pie : int, default 4
        How many coins there are to share.
    rounds : int, default 2
        How many offers may be made. If the last is rejected, both get nothing.
    discount : number, default 0.5
        The share of their worth that the coins keep from one round to the next.
    """
    tree: object = (0, 0)
    for t in reversed(range(rounds)):
        responses = {}
        for offer in range(pie + 1):
            split = (offer, pie - offer) if t % 2 else (pie - offer, offer)
            paid = tuple(coins * discount**t for coins in split)
            responses[offer] = node(1 - t % 2, {"Accept": paid, "Reject": tree})
        tree = node(t % 2, responses)
    return TreeGame(tree, players=("Ann", "Bob"))


def seltens_horse() -> TreeGame:
    """Selten's horse (1975): Three does not know who played Down, so no subgame is smaller."""
    after_one = node(2, {"Left": (3, 3, 2), "Right": (0, 0, 0)}, info="Down")
    after_two = node(2, {"Left": (4, 4, 0), "Right": (0, 0, 1)}, info="Down")
    tree = {"Down": after_one, "Across": {"Down": after_two, "Across": (1, 1, 1)}}
    return TreeGame(tree, players=("One", "Two", "Three"))


def beer_and_quiche(*, strong: "Number" = 0.9) -> TreeGame:
    """Beer and quiche, a signalling game (Cho and Kreps, 1987).

    A strong sender likes beer, a weak one quiche, and both would rather not duel. The receiver
    sees the breakfast, and wants to duel only the weak.

    Parameters
    ----------
    strong : number, default 0.9
        The probability that the sender is strong.
    """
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
    """Job-market signalling (Spence, 1973): a degree adds nothing, but costs the able less.

    A worker is worth 3 or 1. The firm sees only the degree, and competition makes it want to pay
    what the worker is worth.

    Parameters
    ----------
    high : number, default 0.5
        The probability that the worker is able, and worth 3.
    high_cost : number, default 0.5
        What a degree costs the able worker.
    low_cost : number, default 3
        What it costs the other.
    """

    def firm(worth: int, cost: float, seen: str) -> object:
        return node(1, {f"pay {w}": (w - cost, -((w - worth) ** 2)) for w in (1, 2, 3)}, info=seen)

    tree = {
        "high": {"study": firm(3, high_cost, "degree"), "skip": firm(3, 0, "no degree")},
        "low": {"study": firm(1, low_cost, "degree"), "skip": firm(1, 0, "no degree")},
    }
    return TreeGame(node(CHANCE, tree, odds=[high, 1 - high]), players=("Worker", "Firm"))


def cournot(quantities: tuple = (3, 4, 6), *, demand: float = 12, cost: float = 0) -> TreeGame:
    """Cournot's duopoly: two firms choose how much to make, at once.

    Parameters
    ----------
    quantities : tuple of numbers, default (3, 4, 6)
        What each firm may make.
    demand : number, default 12
        The price is this less all that is made, and never below 0.
    cost : number, default 0
        Of making one unit.
    """
    tree = {}
    for a in quantities:
        margins = {b: max(demand - a - b, 0) - cost for b in quantities}
        tree[a] = node(1, {b: (a * m, b * m) for b, m in margins.items()}, info="unseen")
    return TreeGame(tree, players=("Firm 1", "Firm 2"))


def stackelberg(quantities: tuple = (3, 4, 6), *, demand: float = 12, cost: float = 0) -> TreeGame:
    """Stackelberg's duopoly: as Cournot's, but the follower sees the leader's quantity first.

    Parameters
    ----------
    quantities : tuple of numbers, default (3, 4, 6)
        What each firm may make.
    demand : number, default 12
        The price is this less all that is made, and never below 0.
    cost : number, default 0
        Of making one unit.
    """
    tree = {}
    for a in quantities:
        margins = {b: max(demand - a - b, 0) - cost for b in quantities}
        tree[a] = {b: (a * m, b * m) for b, m in margins.items()}
    return TreeGame(tree, players=("Leader", "Follower"))


def auction(
    values: tuple = (0, 2, 4), *, bids: range = range(5), price: "Callable" = max
) -> TreeGame:
    """A sealed-bid auction with private values, for two bidders.

    Parameters
    ----------
    values : tuple of numbers, default (0, 2, 4)
        What the item may be worth to a bidder. They are independent, and equally likely.
    bids : range or tuple of numbers, default range(5)
        What each may bid. A coin settles a tie.
    price : callable, default max
        The winner pays `price(their bid, the other bid)`.
    """

    def paid(u: int, v: int, a: int, b: int) -> tuple:
        ann, bob = u - price(a, b), v - price(b, a)
        return (ann, 0) if a > b else (0, bob) if b > a else (ann / 2, bob / 2)  # a tie: a toss

    def bidding(u: int, v: int) -> object:
        bob = {a: node(1, {b: paid(u, v, a, b) for b in bids}, info=f"value {v}") for a in bids}
        return node(0, bob, info=f"value {u}")

    deal = {f"Ann {u}": node(CHANCE, {f"Bob {v}": bidding(u, v) for v in values}) for u in values}
    return TreeGame(node(CHANCE, deal), players=("Ann", "Bob"))


def first_price_auction(values: tuple = (0, 2, 4), *, bids: range = range(5)) -> TreeGame:
    """A first-price sealed-bid auction: the winner pays their own bid.

    The lines to copy are those of `auction`.

    Parameters
    ----------
    values : tuple of numbers, default (0, 2, 4)
        What the item may be worth to a bidder. They are independent, and equally likely.
    bids : range or tuple of numbers, default range(5)
        What each may bid. A coin settles a tie.
    """
    return auction(values, bids=bids, price=max)


def second_price_auction(values: tuple = (0, 2, 4), *, bids: range = range(5)) -> TreeGame:
    """A second-price sealed-bid auction (Vickrey, 1961): the winner pays the loser's bid.

    The lines to copy are those of `auction`.

    Parameters
    ----------
    values : tuple of numbers, default (0, 2, 4)
        What the item may be worth to a bidder. They are independent, and equally likely.
    bids : range or tuple of numbers, default range(5)
        What each may bid. A coin settles a tie.
    """
    return auction(values, bids=bids, price=min)


# Not as a decorator, which would be among the lines that a student copies.
globals().update({name: with_checked_options(globals()[name]) for name in __all__})


def __dir__() -> list[str]:
    return __all__
