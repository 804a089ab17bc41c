"""`Macao`, the face that a `Position` shows to the rest of the library, and a new game of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from triadlib.core.contract.checks import in_its_place
from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.guide import Guide
from triadlib.core.state import CHANCE, Number, State
from triadlib.core.words import checked_seed
from triadlib.games.macao.data.deck_files import standin
from triadlib.games.macao.guide import GUIDE
from triadlib.games.macao.pictures import table
from triadlib.games.macao.rules import bills, choices, dealing, narration, refusals, scoring, turn
from triadlib.games.macao.rules.box import NAMES, box_for
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.deck import Deck
from triadlib.games.macao.rules.evaluation import win_chances
from triadlib.games.macao.rules.labels import labels
from triadlib.games.macao.rules.notation import normalized, parsed
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.remedies import remedies
from triadlib.payments import Bill
from triadlib.payments.sandbox import Sandbox


@dataclass(frozen=True, repr=False)
class Macao(State):
    """A state of Shadows of Macao: a game of perfect information, with chance.

    Make one with `macao.new_game` or `macao.position`. Its moves are text, such as "take 2" or
    "recruit croupier-jade with widow". A player's utility (payoff) is their share of the win, and
    the evaluation function, `estimate`, guesses at it. A state never holds the order of the unseen
    cards, so no bot can peek: chance reveals each one as it comes to the top.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> ann = {"blue": ["croupier-jade", "widow"], "red": ["singer-cash"]}
    >>> state = macao.position([ann, {}], stacks=[["trader-dice"]], centre=["casino"])
    >>> state.moves()
    ['take 1', 'recruit croupier-jade with widow']
    >>> state.play("recruit croupier-jade with widow").triads[0].red
    ('croupier-jade', 'singer-cash')
    >>> state.why_not("take 2")
    'Stack 2 is empty (M8).'
    """

    _position: Position

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._position.box.players

    @property
    def deck(self) -> Deck:
        """Every kind of card in this game, by its id."""
        return self._position.box.deck

    @property
    def rules(self) -> Rules:
        """The house rules in force."""
        return self._position.box.rules

    @property
    def triads(self) -> tuple[Triad, ...]:
        """Each player's tableau: `blue`, `red`, `dead_widows`, `reserved` and `opened`."""
        return self._position.triads

    @property
    def stacks(self) -> tuple[Cards, ...]:
        """The ids in each of the four stacks, top first, with "?" for a card not yet seen."""
        return self._position.stacks

    @property
    def centre(self) -> Cards:
        """The ids of the businesses that anyone may open, sorted."""
        return self._position.centre

    @property
    def round(self) -> int:
        """The number of the round, from 1."""
        return self._position.round

    @property
    def to_move(self) -> int:
        """The seat that must choose now, even within another's turn, or else `tl.CHANCE`."""
        return self._position.to_move

    @property
    def is_over(self) -> bool:
        return self._position.is_over

    def moves(self) -> list[str]:
        return choices.legal_moves(self._position)

    def after(self, move: str) -> "Macao":
        return Macao(turn.after(self._position, parsed(move)))

    def odds(self) -> dict[str, Fraction]:
        if self.to_move != CHANCE:
            raise GameError(f"Only chance has odds, and it is not chance's move in {self}.")
        unseen = self._position.unseen
        return {f"reveal {card}": Fraction(n, len(unseen)) for card, n in Counter(unseen).items()}

    def scores(self) -> tuple[int | Fraction, ...]:
        """Each player's score: the coins on their red characters and opened businesses."""
        return tuple(scoring.score(self._position.box, triad) for triad in self.triads)

    def payoffs(self) -> tuple[int | Fraction, ...]:
        """Each player's utility (payoff): their share of the win, from 0 to 1."""
        return scoring.shares(self._position)

    def estimate(self) -> tuple[Number, ...]:
        """The evaluation function: each player's chance of winning, by a rule of thumb."""
        return self.payoffs() if self.is_over else win_chances(self._position)

    def parse(self, text: str) -> str:
        if reason := self.why_not(text):
            raise IllegalMove(reason)
        return normalized(text, self.deck)

    def why_not(self, move_text: str) -> str | None:
        return refusals.why_not(self._position, normalized(str(move_text), self.deck))

    def describe(self, move: str, viewer: int | None = None) -> str:
        legal = move if move in self.moves() else self.parse(move)
        return narration.describe(self._position, parsed(legal))

    def label(self, move: str) -> str:
        named = labels(self._position)
        return named[move if move in named else self.parse(move)]

    def picture(self, viewer: int | None = None) -> str:
        return table.draw(self._position)

    def bills(self) -> dict[str, Bill]:
        return bills.movers_bills(self._position)

    def _remedies(self, action: str) -> list[str]:
        return remedies(self._position, parsed(action).card)

    def _within_reach(self, move: str) -> tuple[str, ...]:
        return bills.within_reach(self._position, parsed(move))

    def _sandbox(self, action: str) -> Sandbox:
        return bills.sandbox(self._position, parsed(action).card)

    def _guide(self) -> Guide:
        return GUIDE

    def _score_sheet(self) -> list[tuple[str, dict[str, Any]]]:
        sheets = (scoring.score_sheet(self._position.box, triad) for triad in self.triads)
        return list(zip(self.players, sheets, strict=True))

    def _line_ups(self) -> dict[int, tuple[str, ...]]:
        return {count: NAMES[:count] for count in dealing.BUSINESSES}

    def _dealt_for(self, names: tuple[str, ...]) -> State:
        return new_game(names, deck=self.deck, rules=self.rules)

    def _roll(self, rng: Random) -> str:
        return f"reveal {rng.choice(self._position.unseen)}"

    def _stored(self) -> dict[str, Any]:
        at = self._position
        cards = {"triads": at.triads, "stacks": at.stacks, "centre": at.centre}
        progress = {"round": at.round, "to_move": at.to_move, "is_over": at.is_over}
        rest = {"_box": at.box, "_unseen": at.unseen, "_turn": at.turn, "_pending": at.pending}
        return cards | progress | rest

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"round {self.round}, {self._position.mover} to move"
        return f"<Macao, {status}; coins {' : '.join(map(str, self.scores()))}>"


def new_game(
    players: int | Iterable[str] = 2,
    seed: int | None = None,
    deck: Deck | None = None,
    rules: Rules | None = None,
) -> Macao:
    """The initial state of a game of Shadows of Macao: a new deal.

    Parameters
    ----------
    players : int or list of str, default 2
        How many play, from 2 to 4, or their names in seat order.
    seed : int, optional
        Fixes the businesses and the four top cards. By default each deal is different. Cards
        revealed later depend on the seed of the `Match`.
    deck : Deck, optional
        Cards from `load_deck`. By default, our stand-in deck, which is not the published one.
    rules : Rules, optional
        House rules. By default, `Rules()`.

    Returns
    -------
    Macao
        Round 1, with seat 0 to move.

    Raises
    ------
    ValueError
        If there are not 2 to 4 players, or the deck has too few widows or businesses for them.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> state = macao.new_game(["Mei", "Raj"], seed=7)
    >>> state
    <Macao, round 1, Mei to move; coins 0 : 0>
    >>> state.moves()
    ['take 1', 'take 2', 'take 3', 'take 4']
    """
    box = box_for(players, standin() if deck is None else deck, rules)
    return Macao(dealing.deal(box, Random(None if seed is None else checked_seed(seed))))


def position_of(state: Any) -> Position:
    """The position in what a user gave as a Macao state."""
    if not isinstance(getattr(state, "_position", None), Position):
        raise ValueError(
            "Expected a Macao state, such as macao.new_game() or macao.position(**a_dict), "
            + in_its_place(state)
        )
    return state._position
