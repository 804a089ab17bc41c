"""The solo challenges (S14, S15)."""

from typing import NamedTuple

from triadlib.core.tuples import plus
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft, log_deed
from triadlib.games.cove.rules.holdings import add_gold, charge, draw_corruption
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import DIAL, Names
from triadlib.games.cove.rules.score_pad import ScorePad, Tally
from triadlib.games.cove.rules.steps import Charge, Menu, Step, step

SOLO = 0  # the player's seat
ORDINARY, MARKED = "?ordinary", "?marked"  # cards that have not yet been turned
LAST_PAID, SET_ASIDE = 6, 7  # hours


class Progress(NamedTuple):
    deck: Names = ()  # the active card first
    seen: Names = ()
    hours: int = 0  # from the challenge marker to the player's
    met: int = 0
    set_aside: int = 0
    tried: bool = False  # in this turn


def progress(game: Board) -> Progress:
    return Progress(*game.recall(Challenges.name, ()))


def marker(game: Board) -> int:
    """The hour of the dial on which the challenge marker stands."""
    return (game.merchants[SOLO].hour - progress(game).hours - 1) % DIAL + 1


def _update(game: Draft, **changes: object) -> None:
    game.remember(Challenges.name, tuple(progress(game)._replace(**changes)))  # type: ignore[arg-type]


class Challenges(Piece):
    """Solo only. Six orders for goods, which pay more gold the sooner they are met. Each that is
    left at the end counts as 2 corruption icons."""

    name, _rule = "challenges", "S14"

    def setup(self, game: Draft) -> None:
        _update(game, deck=(ORDINARY,) * 4 + (MARKED,) * 2)
        game._then(turn_challenge())

    def _turn_begins(self, game: Draft, seat: int) -> None:
        if progress(game).tried:
            _update(game, tried=False)

    def _add_moves(self, game: Board, menu: Menu, before: str, again: Step) -> None:
        if before != "action":
            return
        now, action = progress(game), "meet challenge"
        if not now.deck:
            menu.offer(action, unless="No challenge is left (S14).")
        elif now.tried:
            menu.offer(action, unless="A challenge may be met only once a turn (S14).")
        else:
            card = game._box.tables._challenges[now.deck[0]]
            deed = log_deed(SOLO, f"meets the challenge “{card.id}” after {now.hours} h")
            cost = Charge(card.goods, card.spends, "S14")
            charge(game, menu, action, cost, 0, deed, meet_challenge(), again)

    def _marker_moved(self, game: Draft, seat: int, hours: int) -> None:
        if seat == SOLO and progress(game).deck:
            _update(game, hours=progress(game).hours + hours)
            game._then(expire_challenge())

    def _market_moved(self, game: Draft, was: int) -> None:
        now = progress(game)
        if now.deck and now.hours and game.market <= marker(game) < was:
            _update(game, hours=now.hours - 1)
            game._say("The market marker passes the challenge marker, which moves 1 on.")

    def _markers_reset(self, game: Draft) -> None:
        """Our ruling: the count runs on across rounds, so the challenge marker keeps its gap."""
        now = progress(game)
        if now.deck:
            sentence = "The challenge marker moves with {}'s, to {}, so its count stays at {} h."
            game._say(sentence, game._name(SOLO), marker(game), now.hours)

    def _tally(self, game: Board, seat: int, tally: Tally) -> None:
        if seat == SOLO:
            now = progress(game)
            tally.challenges_left, tally.challenges_set_aside = len(now.deck), now.set_aside

    def _score(self, pad: ScorePad) -> None:
        """S15."""
        icons = [2 * tally.challenges_left + tally.challenges_set_aside for tally in pad.tallies]
        pad.add_corruption("challenges", icons)


@step("turn_challenge")
def turn_challenge(game: Draft) -> Menu | None:
    now = progress(game)
    if not now.deck or now.deck[0] not in (ORDINARY, MARKED):
        return None
    cards = game._box.tables._challenges.values()
    marked = now.deck[0] == MARKED
    pool = tuple(card.id for card in cards if card.marked == marked and card.id not in now.seen)
    return Menu.draw("turn the next challenge", "S14", "challenge", pool, show_challenge)


@step("show_challenge")
def show_challenge(game: Draft, card: str) -> None:
    now = progress(game)
    _update(game, deck=(card, *now.deck[1:]), seen=plus(now.seen, card))
    game._say("The challenge is “{}”.", card)


@step("meet")
def meet_challenge(game: Draft) -> None:
    now = progress(game)
    card, rest = now.deck[0], now.deck[1:]
    if now.hours <= LAST_PAID:
        _update(game, deck=rest, met=now.met + 1)
        game._then(add_gold(SOLO, game._box.tables._challenges[card].gold[now.hours]))
    elif now.hours == SET_ASIDE:
        _update(game, deck=rest, set_aside=now.set_aside + 1)
        game._say("It is set aside.")
    else:
        _update(game, deck=(*rest, card))
        game._say("That is too late: it goes under the deck.")
    _update(game, hours=0, tried=True)
    game._then(turn_challenge())


@step("lapse")
def expire_challenge(game: Draft) -> None:
    """The player's marker reaches the challenge marker after a full lap, and that one stays."""
    now = progress(game)
    if now.hours >= DIAL:
        _update(game, deck=now.deck[1:] + now.deck[:1], hours=now.hours - DIAL)
        game._say("Time is up for the challenge “{}”, which goes under the deck.", now.deck[0])
        game._then(draw_corruption(SOLO), turn_challenge(), expire_challenge())
