"""A Bayesian game as Harsanyi's tree: chance deals the types, and each player sees their own."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import as_dict, in_order, in_seats, is_frame, is_series
from triadlib.core.state import CHANCE, Move
from triadlib.core.words import counted, listed, quoted
from triadlib.treegame.branches import Branching, odds_of
from triadlib.treegame.game import TreeGame
from triadlib.treegame.nodes import player_names

MOST_LEAVES = 200_000
MOST_PLAYERS = 32

Types = tuple[Hashable, ...]
Prior = dict[Types, Fraction]


def bayesian(
    prior: Mapping[Any, Any],
    actions: Sequence[Iterable[Move]],
    payoffs: Callable[[Any, Any], Sequence[Any]],
    players: Sequence[str] | None = None,
) -> TreeGame:
    """A static game of incomplete information, from its types, prior and payoffs.

    Parameters
    ----------
    prior : dict, Series or DataFrame
        The common prior: `{(a type per player): probability}`. Types may be correlated. A
        DataFrame has the first player's types down, and the second's across.
    actions : list of lists
        Each player's moves.
    payoffs : callable
        `payoffs(types, moves)` is given two tuples, and returns a number per player.
    players : sequence of str, optional
        The names. By default "Player 1" and so on.

    Returns
    -------
    TreeGame
        Chance draws the type of each player who has several. Then all move in seat order, and
        each one's information set is their own type. Its Nash equilibria are the Bayes–Nash
        equilibria.

    Raises
    ------
    TooLarge
        Past 200,000 combinations of types and moves, or 32 players.

    Examples
    --------
    Bob's cost of coming is low or high, and only he knows which. Both gain 3 if both come.

    >>> import triadlib as tl
    >>> def payoffs(costs, moves):
    ...     gain = 3 * (moves == ("come", "come"))
    ...     return [gain - cost * (move == "come") for cost, move in zip(costs, moves)]
    >>> prior = {(1, 1): 1 / 2, (1, 4): 1 / 2}
    >>> game = tl.bayesian(prior, [["come", "stay"]] * 2, payoffs, players=("Ann", "Bob"))
    >>> game.play(4, "come").view(1)
    4
    >>> len(tl.normal_form(game).pure_equilibria())
    2
    """
    choices = _actions(actions)
    chances = _prior(prior, len(choices))
    if not callable(payoffs):
        raise GameError(f"payoffs must be a function of (types, moves), not {quoted(payoffs)}.")
    if len(chances) * prod(map(len, choices)) > MOST_LEAVES:
        raise TooLarge(
            f"The types and moves make over {MOST_LEAVES:,} combinations. Give fewer of either."
        )
    names = player_names(len(choices) if players is None else players)
    if len(names) != len(choices):
        raise GameError(
            f"There are actions for {counted(len(choices), 'player')}, but "
            f"{counted(len(names), 'name')} in players. Give one of each for every player."
        )
    uncertain = [p for p in range(len(choices)) if len({types[p] for types in chances}) > 1]

    def dealing(possible: Prior, waiting: list[int]) -> object:
        """One type at a time, so that a player can be shown theirs alone."""
        if not waiting:
            return playing(next(iter(possible)), ())
        by_type: dict[Hashable, Prior] = defaultdict(dict)
        for types, chance in possible.items():
            by_type[types[waiting[0]]][types] = chance
        total = sum(possible.values())
        odds = [sum(part.values()) / total for part in by_type.values()]
        branches = {kind: dealing(part, waiting[1:]) for kind, part in by_type.items()}
        return Branching(CHANCE, branches, odds=odds)

    def playing(types: Types, moves: tuple[Move, ...]) -> object:
        if (player := len(moves)) == len(choices):
            return _paid(payoffs, types, moves, names)
        branches = {move: playing(types, (*moves, move)) for move in choices[player]}
        return Branching(player, branches, () if types[player] is None else types[player])

    return TreeGame(dealing(chances, uncertain), names)


def _actions(actions: Any) -> list[list[Move]]:
    def is_list(given: object) -> bool:
        return isinstance(given, Iterable) and not isinstance(given, str | Mapping)

    lists = in_order(actions, "the players", MOST_PLAYERS) if is_list(actions) else []
    if not lists or not all(map(is_list, lists)):
        raise GameError(
            'actions must hold a list of moves for each player, such as [["in", "out"]] * 2, '
            f"not {quoted(actions)}."
        )
    choices = [in_order(own, "the actions", MOST_LEAVES) for own in lists]
    for own in choices:
        if not own or len(set(map(str, own))) < len(own):
            raise GameError(f"A player's actions are {quoted(own)}. Give one or more, each once.")
        if not all(isinstance(move, Hashable) for move in own):
            raise GameError(f"A player's actions are {quoted(own)}. Use text, numbers or tuples.")
    return choices


def _prior(prior: Any, players: int) -> Prior:
    """Without the types that never occur."""
    if is_frame(prior):
        prior = {(a, b): p for a, row in as_dict(prior).items() for b, p in row.items()}
    prior = as_dict(prior) if is_series(prior) else prior
    if not isinstance(prior, Mapping) or not prior:
        raise GameError(
            'The prior must be a dict such as {("weak", "rich"): 0.25, ...}, with a type for '
            f"each player in a key, not {quoted(prior)}."
        )
    for types in prior:
        if not isinstance(types, tuple) or len(types) != players:
            raise GameError(
                f"The prior has the key {quoted(types)}, but there are actions for "
                f"{counted(players, 'player')}. A key is a tuple with a type for each, even for "
                "one who has only a single type."
            )
    try:
        odds = odds_of(list(prior.values()), list(prior))
    except ValueError as error:
        raise GameError(f"In the prior, {error}") from None
    return {types: chance for types, chance in zip(prior, odds, strict=True) if chance}


def _paid(payoffs: Callable[..., Any], types: Types, moves: Types, names: Sequence[str]) -> Any:
    def call() -> str:
        return f"payoffs({quoted(types)}, {quoted(moves)})"

    try:
        answer = payoffs(types, moves)
    except Exception as error:
        raise GameError(f"{call()} raised {type(error).__name__}: {error}") from error
    if len(paid := in_seats(answer, names)) != len(names):
        raise GameError(
            f"{call()} returned {quoted(answer)}. It must return "
            f"{counted(len(names), 'number')}: a payoff for {listed(names)}."
        )
    return tuple(paid)
