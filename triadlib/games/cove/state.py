"""A position in Merchants Cove."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import FrozenInstanceError, fields
from fractions import Fraction
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any

from triadlib.core import revisions
from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.guide import Guide
from triadlib.core.state import CHANCE, Number, State, mover_name
from triadlib.core.tuples import minus
from triadlib.core.words import checked_seed
from triadlib.games.cove.pictures import labels, table
from triadlib.games.cove.rules import evaluation, refusals, scoring, setup
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.box import Contents, box_for
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.holdings import bill
from triadlib.games.cove.rules.options import NAMES
from triadlib.games.cove.rules.pieces import UNSEEN, Names
from triadlib.games.cove.rules.steps import Menu
from triadlib.payments import Bill

if TYPE_CHECKING:
    import pandas as pd

_FIELDS = [field.name for field in fields(Board)]
_POSITION = [name for name in _FIELDS if name != "_revision"]  # which a file holds by itself
_ALL, _STORED = attrgetter(*_FIELDS), attrgetter(*_POSITION)
_OPEN = attrgetter(*[name for name in _POSITION if name != "merchants"])
# What users' files call the fields of a position, in their order.
_STORED_FIELDS = (
    *("round", "phase", "merchants", "market", "boats", "square", "_box", "_figures", "_stack"),
    *("_townsfolk", "_under", "_discards", "_visitors", "_notes", "_pending"),
)


class Cove(Board, State):
    """A state of Merchants Cove. Make one with `cove.new_game` or `cove.scenario`.

    It has all that a `tl.State` has. Moves are text, and every draw is a move of chance. Corruption
    cards are the only hidden information.

    Attributes
    ----------
    round : int
        From 1 to 3.
    phase : str
        "Arrival", "Production", "Market", "Final scoring" or "over".
    merchants : tuple of Merchant
        By seat, with the Peddler last in a solo game. It shows the secret cards.
    market : int
        The hour of the market marker.
    boats : tuple of Boat
        The boats of this round.
    square : tuple of str
        The four townsfolk on offer, with "" for an empty place.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> state = cove.new_game(2, seed=7).play("make small", "gain small blue")
    >>> state.merchants[0].goods, state.merchants[0].hour
    (('small-blue',), 2)
    >>> state.at("lair")
    ('grey', 'grey')
    """

    _stored_name = "Cove"
    _menu: Menu | None  # follows from the rest, and is kept since both moves and after need it

    @classmethod
    def _settled(cls, game: Draft) -> Cove:
        menu = game._settle()
        state = object.__new__(cls)
        vars(state).update(zip(_FIELDS, _ALL(game), strict=True), _menu=menu)
        return state

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"A state cannot be changed, so {name} cannot be set.")

    @property
    def players(self) -> Names:
        """The players' names, by seat. The Peddler is not among them."""
        return self._box.players

    @property
    def to_move(self) -> int:
        """The seat of the player to move, or `tl.CHANCE`."""
        return self._menu.seat if self._menu else 0

    @property
    def is_over(self) -> bool:
        return self._menu is None

    def moves(self) -> list[str]:
        return list(self._menu.moves) if self._menu else []

    def after(self, move: str) -> Cove:
        return self._following(move, Draft(self))

    def _following(self, move: str, game: Draft) -> Cove:
        steps = self._menu.entries.get(move) if self._menu else None
        if not isinstance(steps, tuple):
            raise IllegalMove(self.why_not(move) or f"Spell it {self.parse(move)!r}, or use play.")
        game._pending = game._pending[:-1]
        game._then(*steps)
        return Cove._settled(game)

    def odds(self) -> dict[str, Fraction]:
        menu = self._menu
        if not menu or menu.seat != CHANCE:
            raise GameError(f"Only chance has odds, and it is not chance's move in {self}.")
        total = sum(menu.weights)
        return {m: Fraction(n, total) for m, n in zip(menu.moves, menu.weights, strict=True)}

    def _roll(self, rng: Random) -> str:
        assert self._menu
        return rng.choices(self._menu.moves, self._menu.weights)[0]

    def _is_long(self) -> bool:
        return True  # random play is slow here, and leaves its goods unsold

    def _guide(self) -> Guide:
        from triadlib.games.cove.guide import GUIDE  # which loads NumPy

        return GUIDE

    def view(self, player: int) -> Hashable:
        """The player's information set: everything but the faces of others' corruption cards.

        Parameters
        ----------
        player : int
            The player's seat.
        """
        merchants = [
            m._replace(corruption=(UNSEEN,) * len(m.corruption)) if self._hides(seat, player) else m
            for seat, m in enumerate(self.merchants)
        ]
        return (*merchants, *_OPEN(self))

    def resample(self, player: int, rng: Random) -> Cove:
        """A determinization: a random state in this player's information set.

        The others' corruption cards are dealt afresh from all that this player does not hold.

        Parameters
        ----------
        player : int
            The seat of the player to whom the state must look the same.
        rng : random.Random
            The source of chance.
        """
        hands = {
            seat: len(merchant.corruption)
            for seat, merchant in enumerate(self.merchants)
            if merchant.corruption and self._hides(seat, player)
        }
        if not hands:
            return self
        unseen = minus(self._box.corruption, *self.merchants[player].corruption)
        dealt, game = rng.sample(unseen, sum(hands.values())), Draft(self)
        for seat, size in hands.items():
            game._change(seat, corruption=tuple(sorted(dealt[:size])))
            del dealt[:size]
        return Cove._settled(game)

    def scores(self) -> tuple[int, ...]:
        """Each player's gold. Once the game is over, it includes final scoring.

        Returns
        -------
        tuple of int
            By seat, without the Peddler.
        """
        gold = scoring.totals(self) if self.is_over else [m.gold for m in self.merchants]
        return tuple(gold[: len(self.players)])

    def score_pad(self) -> pd.DataFrame:
        """Final scoring as it would be now. It gives the secret cards away.

        Returns
        -------
        pandas.DataFrame
            A row per merchant, the Peddler included, with the gold that each step adds, and the
            "total".
        """
        return scoring.pad_of(self).frame(self._box.names)

    def payoffs(self) -> tuple[int | Fraction, ...]:
        """Each player's utility: the share of the win. In a scenario, 1 if its goal is met."""
        return scoring.payoffs(self)

    def estimate(self) -> tuple[Number, ...]:
        """The evaluation function: each player's chance of winning, by a rule of thumb."""
        return self.payoffs() if self.is_over else evaluation.win_chances(self)

    def parse(self, text: str) -> str:
        if reason := self.why_not(text):
            raise IllegalMove(reason)
        return refusals.move_meant(text, self.moves()) or text

    def why_not(self, move_text: str) -> str | None:
        return refusals.why_not(self, self._menu, str(move_text))

    def describe(self, move: str, viewer: int | None = None) -> str:
        log: list[str] = []  # the rules say what they do as they do it
        self._following(self.parse(move), Draft(self, log, viewer))
        return " ".join(log)

    def label(self, move: str) -> str:
        return labels.label(self, move) if move in self.moves() else str(move)

    def picture(self, viewer: int | None = None) -> str:
        return table.draw(self, self._menu, viewer)

    def bills(self) -> dict[str, Bill]:
        charges = self._menu.charges if self._menu else {}
        return {a: bill(cost, self.merchants[self.to_move].goods) for a, cost in charges.items()}

    def _score_sheet(self) -> list[tuple[str, dict[str, Any]]]:
        lines = scoring.pad_of(self).lines
        sheet = [{step.capitalize(): gold for step, gold in line.items()} for line in lines]
        return list(zip(self._box.names, sheet, strict=True))

    def _line_ups(self) -> dict[int, tuple[str, ...]]:
        solo = self._box.contents.scenario or "challenges" in self._box.contents.modules
        return {count: NAMES[:count] for count in range(1, 2 if solo else len(NAMES) + 1)}

    def _dealt_for(self, names: tuple[str, ...]) -> State:
        contents = self._box.contents
        shops = contents.shops + (contents.shops[-1],) * len(NAMES)
        return deal(contents._replace(players=names, shops=shops[: len(names)]))

    def _under_first_rules(self) -> Cove:
        if self._revision == revisions.FIRST:
            return self
        game = Draft(self)
        game._revision = revisions.FIRST
        return Cove._settled(game)

    __deepcopy__ = revisions.deep_copy

    def _stored(self) -> dict[str, Any]:
        return dict(zip(_STORED_FIELDS, _STORED(self), strict=True))

    def _stored_cache(self) -> dict[str, Any]:
        return {"_menu": self._menu}

    def __repr__(self) -> str:
        scenario = self._box.scenario and f" scenario {self._box.scenario.number}"
        gold = scoring.totals(self) if self.is_over else [m.gold for m in self.merchants]
        now = f"round {self.round}, {self.phase}, {mover_name(self)} to move"
        status = "over" if self.is_over else now
        return f"<Cove{scenario or ''}, {status}; gold {' : '.join(map(str, gold))}>"


def deal(contents: Contents, seed: int | None = None) -> Cove:
    """A new game, at the first choice of a player."""
    rng = Random(None if seed is None else checked_seed(seed))
    state = Cove._settled(setup.opening(box_for(contents)))
    while state.to_move == CHANCE:
        state = state.after(state._roll(rng))
    return state
