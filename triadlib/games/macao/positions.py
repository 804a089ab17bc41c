"""Any position, to and from a plain dict."""

from collections.abc import Mapping, Sequence
from typing import Any

from triadlib.core.state import CHANCE
from triadlib.core.words import counted, did_you_mean, listed, quoted, whole_number
from triadlib.games.macao.data.deck_files import standin
from triadlib.games.macao.rules.box import NAMES, Box, blue_places, box_for
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, Cards, card_id
from triadlib.games.macao.rules.dealing import STACKS, unseen_pool
from triadlib.games.macao.rules.deck import MOST_CARDS, Deck, no_such_card
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import Step, Triad
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.turn import Draft
from triadlib.games.macao.state import Macao, position_of

_KEYS = (*Triad._fields, "name")


def position(
    players: Sequence[Mapping[str, Any]],
    stacks: Sequence[Sequence[str]] = (),
    centre: Sequence[str] = (),
    to_move: int = 0,
    round: int = 1,
    deck: Deck | None = None,
    rules: Rules | None = None,
) -> Macao:
    """Set up any state at the start of a turn, by saying where the cards lie.

    It is checked against the deck and the limits, but need not be one that play could reach.

    Parameters
    ----------
    players : list of dict
        One for each of 2 to 4 players, with any of "blue", "red", "reserved" and "opened" (lists
        of card ids), "dead_widows" (a count) and "name".
    stacks : list of list of str, default ()
        Up to four stacks, each listed top first, with "?" for a card that chance will reveal.
        With no "?", the game has no chance moves.
    centre : list of str, default ()
        The businesses that anyone may open. With none, this round is the last.
    to_move : int, default 0
        The seat whose turn it is.
    round : int, default 1
        The number of the round.
    deck : Deck, optional
        Cards from `load_deck`. By default, our stand-in deck.
    rules : Rules, optional
        House rules. By default, `Rules()`.

    Returns
    -------
    Macao

    Raises
    ------
    ValueError
        If the position is impossible, with the cause.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> ann = {"blue": ["croupier-jade", "sailor-cash"], "red": ["singer-cash"]}
    >>> state = macao.position([ann, {}], stacks=[["trader-dice", "?"]], centre=["casino"])
    >>> state.moves()
    ['take 1', 'recruit croupier-jade with sailor-cash']
    """
    box = box_for(names_in(players), standin() if deck is None else deck, rules)
    state = arranged(box, triads_in(box, players), stacks, centre, to_move, round)
    for name, triad in zip(box.players, state.triads, strict=True):
        if box.free_places(triad) < 0:
            places = blue_places(box, triad.red)
            raise ValueError(
                f"{name} has {counted(len(triad.blue), 'blue card')} and "
                f"{counted(triad.dead_widows, 'dead widow')}, but only {places} blue places (M9)."
            )
    return state


def to_dict(state: Macao) -> dict[str, Any]:
    """A state as a plain dict: the arguments of `position` that make it again.

    Parameters
    ----------
    state : Macao
        A state at the start of a turn.

    Returns
    -------
    dict
        With "players", "stacks", "centre", "to_move" and "round", and also "deck" and "rules"
        where those are not the defaults.

    Raises
    ------
    ValueError
        If the state is in the middle of a turn.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> state = macao.new_game(seed=1)
    >>> macao.to_dict(state)["players"]
    [{'blue': ['widow']}, {'blue': ['widow']}]
    >>> macao.position(**macao.to_dict(state)) == state
    True
    """
    if position_of(state).pending:
        raise ValueError(
            "This state is in the middle of a turn, and a position is the start of one. "
            "Finish the turn, or save it as a match."
        )
    extras = {"deck": state.deck, "rules": state.rules}
    usual = {"deck": standin(), "rules": Rules()}
    return layout(state) | {key: value for key, value in extras.items() if value != usual[key]}


def layout(state: Macao) -> dict[str, Any]:
    """Where every card lies, in plain lists. Empty groups and the usual names are left out."""
    players = []
    for name, usual, triad in zip(state.players, NAMES, state.triads, strict=False):
        groups = {key: v if key == "dead_widows" else list(v) for key, v in triad._asdict().items()}
        players.append({k: v for k, v in {"name": name != usual and name, **groups}.items() if v})
    return {
        "players": players,
        "stacks": [list(stack) for stack in state.stacks],
        "centre": list(state.centre),
        "to_move": state._position.turn,
        "round": state.round,
    }


def names_in(players: Any) -> list[str]:
    if not isinstance(players, list | tuple) or not all(isinstance(p, Mapping) for p in players):
        raise ValueError(
            'players must be a list with a dict for each, such as [{"blue": ["widow"]}, {}], '
            f"not {quoted(players)}."
        )
    for key in (key for player in players for key in player if key not in _KEYS):
        likely = did_you_mean(str(key), _KEYS) or f" The keys are {listed(map(repr, _KEYS))}."
        raise ValueError(f"A player has no key {quoted(key)}.{likely}")
    return [player.get("name", NAMES[seat % len(NAMES)]) for seat, player in enumerate(players)]


def triads_in(box: Box, players: Sequence[Mapping[str, Any]]) -> tuple[Triad, ...]:
    def triad(name: str, player: Mapping[str, Any]) -> Triad:
        def group(key: str, businesses: bool) -> Cards:
            where = f"{name}'s {key} cards"
            return tuple(sorted(cards_in(box, player.get(key, ()), where, businesses)))

        dead = whole_number(f"{name}'s dead_widows", player.get("dead_widows", 0), least=0)
        blue, red = group("blue", False), group("red", False)
        return Triad(blue, red, dead, group("reserved", True), group("opened", True))

    return tuple(map(triad, box.players, players))


def cards_in(box: Box, names: Any, where: str, businesses: bool, unseen: bool = False) -> Cards:
    """The ids of typed cards, once each is known to exist and to be of the right kind."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"Give {where} as a list of card names, not as {quoted(names)}.")
    if len(names) > MOST_CARDS:
        raise ValueError(f"There are more cards in {where} than any deck has.")
    cards = tuple(map(card_id, names))
    for card in cards:
        if card == UNSEEN:
            if not unseen:
                raise ValueError(f"'?' cannot be in {where}: only a stack has unseen cards.")
        elif card not in box.cards:
            raise ValueError(f"In {where}: the deck has {no_such_card(box.deck, card)}")
        elif (box.cards[card].role == BUSINESS) != businesses:
            kind = "character" if businesses else "business"
            raise ValueError(f"{card} is a {kind}, so it cannot be in {where}.")
    return cards


def arranged(
    box: Box,
    triads: tuple[Triad, ...],
    stacks: Any,
    centre: Any,
    turn: Any,
    round: Any,
    pending: tuple[Step, ...] = (),
) -> Macao:
    """The state in which the cards lie so, if the deck has them."""
    if not isinstance(stacks, list | tuple) or len(stacks) > STACKS:
        raise ValueError(f"stacks must be a list of at most {STACKS} lists (M6).")
    stacks = [
        cards_in(box, stack, f"stack {number}", businesses=False, unseen=True)
        for number, stack in enumerate([*stacks, *[()] * STACKS][:STACKS], 1)
    ]
    centre = tuple(sorted(cards_in(box, centre, "the centre", businesses=True)))
    if turn == CHANCE or whole_number("to_move", turn, least=0) >= len(triads):
        raise ValueError(f"to_move must be a seat from 0 to {len(triads) - 1}, not {turn}.")
    turn, round = int(turn), whole_number("round", round, least=1)
    if round > box.rules.max_rounds + (turn == 0):
        raise ValueError(f"The game ends after round {box.rules.max_rounds} (M35), not {round}.")

    groups = [*stacks, centre, *(step.cards for step in pending)]
    groups += [triad.blue + triad.red + triad.reserved + triad.opened for triad in triads]
    cards = [card for group in groups for card in group]
    pool = unseen_pool(box, triads, [card for card in cards if card != UNSEEN])
    if cards.count(UNSEEN) > len(pool):
        raise ValueError(
            f"The stacks have {cards.count(UNSEEN)} '?', but only "
            f"{counted(len(pool), 'card')} can still be unseen."
        )
    unsettled = Position(box, triads, tuple(stacks), centre, pool, round, turn, pending)
    return Macao(Draft(unsettled).settled())
