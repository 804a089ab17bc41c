"""Reading Gambit's .efg files: a tree's nodes, depth first. No depth needs recursion."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from triadlib.core.errors import FileError
from triadlib.core.lookup import Place
from triadlib.core.numbers import MOST_DIGITS
from triadlib.core.state import CHANCE
from triadlib.core.words import clipped
from triadlib.spreadsheets.grid import bit_length
from triadlib.theory.formats.gambit_text import Tokens, label, labels
from triadlib.treegame.game import TreeGame, node

MOST_NODES = 200_000
MOST_BITS = 4 * MOST_DIGITS  # in a sum of probabilities or of payoffs
_TOO_MANY = f"The tree has more than the limit of {MOST_NODES:,} nodes."

Payoffs = tuple[Fraction, ...]


@dataclass(eq=False)
class _InfoSet:
    player: int
    number: int
    name: str
    actions: list[str]
    odds: list[Fraction]
    position: int  # of its first description


@dataclass
class _Outcome:
    name: str
    payoffs: Payoffs
    position: int


def read(tokens: Tokens, renormalise: bool) -> TreeGame:
    _, players = tokens.header("2")
    tokens.skip_comment()
    nodes = _Reader(tokens, len(players), renormalise).nodes()
    sizes = Counter(each for each in nodes if isinstance(each, _InfoSet))
    infos = _info_set_names(sizes)
    moves = {info_set: _moves(info_set.actions) for info_set in sizes}
    built: list[object] = []  # going backwards, a node's children are the last ones built
    for each in reversed(nodes):
        if isinstance(each, _InfoSet):
            branches = {move: built.pop() for move in moves[each]}
            mover = Place(each.player)
            built.append(node(mover, branches, info=infos.get(each), odds=each.odds or None))
        else:
            built.append(each)
    return TreeGame(built[0], players)


class _Reader:
    def __init__(self, tokens: Tokens, players: int, renormalise: bool) -> None:
        self.tokens, self.players, self.renormalise = tokens, players, renormalise
        self.sets: dict[tuple[int, int], _InfoSet] = {}
        self.outcomes: dict[int, _Outcome] = {}

    def nodes(self) -> list[_InfoSet | Payoffs]:
        """For each node its information set or, at a leaf, the sum of the outcomes on the way."""
        tokens = self.tokens
        nodes: list[_InfoSet | Payoffs] = []
        pending: list[Payoffs] = [()]  # for each node yet to come, what is paid on the way to it
        while pending:
            if len(nodes) + len(pending) > MOST_NODES:
                raise tokens.too_large(_TOO_MANY)
            kind = tokens.word("a node, which starts with c, p or t", "c", "p", "t")
            tokens.string("the node's name")
            info_set = None if kind == "t" else self._info_set(is_chance=kind == "c")
            start, paid = tokens.position, pending.pop()
            if outcome := self._outcome():
                pairs = zip(paid, outcome, strict=False)
                paid = tuple(self._sum(pair, start) for pair in pairs) or outcome
            nodes.append(info_set or paid or (Fraction(0),) * self.players)
            pending += [paid] * len(info_set.actions if info_set else ())
        tokens.finish("the tree's last leaf")
        return nodes

    def _info_set(self, is_chance: bool) -> _InfoSet:
        tokens = self.tokens
        player = CHANCE
        if not is_chance:
            player = tokens.whole_number("a player's number", 1, self.players) - 1
        start, number = tokens.position, tokens.whole_number("an information set's number")
        whose = "chance" if is_chance else f"player {player + 1}"
        what, known = f"Information set {number} of {whose}", self.sets.get((player, number))
        name = self._name()
        if name is None:
            if known:
                return known
            raise self._undefined(what, "actions", start)
        actions, odds = (
            self._chance_moves() if is_chance else (tokens.strings("an action's name"), [])
        )
        actions = list(map(label, actions))
        known = self.sets.setdefault(
            (player, number), _InfoSet(player, number, name, actions, odds, start)
        )
        known.name = known.name or name
        if name not in ("", known.name) or (known.actions, known.odds) != (actions, odds):
            raise self._redefined(what, known.position, start)
        return known

    def _name(self) -> str | None:
        """What opens a description, or None if none follows. OpenSpiel may leave the name out."""
        if self.tokens.at_string:
            return label(self.tokens.string("a name"))
        return "" if self.tokens.next == "{" else None

    def _chance_moves(self) -> tuple[list[str], list[Fraction]]:
        tokens = self.tokens
        start, total = tokens.position, Fraction(0)
        actions: list[str] = []
        odds: list[Fraction] = []
        tokens.word("'{' and then chance's actions", "{")
        while not (actions and tokens.skip("}")):
            actions.append(tokens.string("an action's name"))
            position = tokens.position
            if len(actions) > MOST_NODES:
                raise tokens.too_large(_TOO_MANY)
            odds.append(tokens.number("the action's probability"))
            if odds[-1] < 0:
                raise tokens.error("A probability cannot be negative.", position)
            total = self._sum((total, odds[-1]), position)
        if total != 1 and not (self.renormalise and total):
            raise tokens.error(
                f"The probabilities add up to {_unrounded(total)}, not 1. Write a third as 1/3 or, "
                "if they were rounded, pass renormalise=True.",
                start,
            )
        return actions, [p / total for p in odds]

    def _outcome(self) -> Payoffs:
        tokens = self.tokens
        start, number = tokens.position, tokens.whole_number("an outcome's number, or 0 for none")
        if (name := self._name()) is not None:
            if not number:
                raise tokens.error(
                    "Outcome 0 means none, and cannot have a name or payoffs.", start
                )
            tokens.word("'{' and then the payoffs", "{")
            payoffs = tokens.payoffs(self.players)
            known = self.outcomes.setdefault(number, _Outcome(name, payoffs, start))
            known.name = known.name or name
            if name not in ("", known.name) or known.payoffs != payoffs:
                raise self._redefined(f"Outcome {number}", known.position, start)
        if number and number not in self.outcomes:
            raise self._undefined(f"Outcome {number}", "payoffs", start)
        return self.outcomes[number].payoffs if number else ()

    def _undefined(self, what: str, contents: str, position: int) -> FileError:
        cause = f"{what} is new here, so it needs its {contents} in braces."
        return self.tokens.error(cause, position)

    def _redefined(self, what: str, first: int, position: int) -> FileError:
        cause = f"{what} is described differently at {self.tokens.place(first)}."
        return self.tokens.error(f"{cause} Make the two agree, or give one a new number.", position)

    def _sum(self, pair: tuple[Fraction, Fraction], position: int) -> Fraction:
        """Fractions that are added again and again can grow without bound."""
        total = pair[0] + pair[1]
        if bit_length(total) > MOST_BITS:
            cause = f"A sum has grown past the limit of {MOST_DIGITS:,} digits."
            raise self.tokens.too_large(cause, position)
        return total


def _unrounded(total: Fraction) -> str:
    """0.999999, if the probabilities were decimals. Rounding would hide why it is not 1."""
    if total < 1000 and total.denominator > 10 and 10**40 % total.denominator == 0:
        return f"{int(total)}.{int(total % 1 * 10**40):040}".rstrip("0")
    return clipped(total)


def _moves(actions: list[str]) -> list[str] | range:
    """Moves named 0, 1, 2 are numbers, as those of a list in a typed tree are."""
    numbers = range(len(actions))
    return numbers if actions == list(map(str, numbers)) else labels(actions)


def _info_set_names(sizes: Counter[_InfoSet]) -> dict[_InfoSet, str]:
    """What each set's player knows. A nameless node on its own needs none: its path will do."""
    infos: dict[_InfoSet, str] = {}
    for player in {each.player for each in sizes} - {CHANCE}:
        own = [s for s, size in sizes.items() if s.player == player and (s.name or size > 1)]
        infos.update(zip(own, labels(s.name or f"set {s.number}" for s in own), strict=True))
    return infos
