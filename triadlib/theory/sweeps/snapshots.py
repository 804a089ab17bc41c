"""The equilibria at one value of the parameter, in a form that is alike for every kind of game."""

from collections.abc import Iterable, Sequence, Sized
from itertools import compress
from typing import Any, NamedTuple

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import State
from triadlib.core.words import clipped, listed, quoted
from triadlib.theory.continuous.game import ContinuousGame
from triadlib.theory.extensive.perfection import subgame_perfect
from triadlib.theory.extensive.policies.checking import exact_profile
from triadlib.theory.extensive.policies.naming import set_names
from triadlib.theory.extensive.profiles import Profile, node_values, reaches
from triadlib.theory.extensive.subgames import tree_of
from triadlib.theory.extensive.tree import ExtensiveForm
from triadlib.theory.matrix.game import MatrixGame

CONTINUUM = "a continuum"
MOST_EQUILIBRIA = 500


class Outline(NamedTuple):
    """One equilibrium."""

    kind: str  # what is played, without the numbers. The equilibria change where the kinds do
    strategies: dict[str, Any]  # the numbers, by the names of their lines in the plot
    payoffs: dict[str, Any]


class Snapshot(NamedTuple):
    game: Any
    answer: Any  # as the game's own solver gave it
    outlines: list[Outline]  # in an order that is alike from one value to the next
    has_continuum: bool

    @property
    def kinds(self) -> list[str]:
        named = [each.kind for each in self.outlines if each.kind != CONTINUUM]
        return named + [CONTINUUM] * self.has_continuum


def snapshot(game: object, leader: int | str | None) -> Snapshot:
    if isinstance(game, ContinuousGame):
        return _of_formula(game, leader)
    if not isinstance(game, MatrixGame | State):
        raise GameError(
            f"The function gave {quoted(game)}. It must return a MatrixGame, a ContinuousGame or "
            "a state such as a TreeGame."
        )
    if leader is not None:
        raise GameError("Only a ContinuousGame can have a leader. Leave leader out.")
    return _of_matrix(game) if isinstance(game, MatrixGame) else _of_tree(game)


def _of_formula(game: ContinuousGame, leader: int | str | None) -> Snapshot:
    answer, outlines = game.equilibria(leader), []
    for each in answer:
        choices = dict(zip(game.players, each.strategies, strict=True))
        ends = [
            f"{who} at the {'lowest' if x == interval[0] else 'highest'}"
            for (who, x), interval in zip(choices.items(), game.intervals, strict=True)
            if x in interval
        ]
        kind = f"a corner with {listed(ends)}" if ends else "an interior equilibrium"
        kind = kind if each.isolated else CONTINUUM
        outlines.append(Outline(kind, choices, dict(zip(game.players, each.payoffs, strict=True))))
    return _snapshot(game, answer, outlines, answer.continuum)


def _of_matrix(game: MatrixGame) -> Snapshot:
    is_pair = len(game.players) == 2
    answer: Any = game.equilibria() if is_pair else game.find_equilibria()
    outlines = []
    for each in answer:
        mixes = dict(zip(game.players, each._by_name(), strict=True))
        kind = " | ".join(_used(name for name in mix if mix[name]) for mix in mixes.values())
        chances = {f"{who}: {name}": p for who, mix in mixes.items() for name, p in mix.items()}
        outlines.append(
            Outline(f"({kind})", chances, dict(zip(game.players, each.payoffs, strict=True)))
        )
    return _snapshot(game, answer, outlines, is_pair and len(answer.components) < len(answer))


def _of_tree(state: State) -> Snapshot:
    tree = tree_of(state)
    answer = subgame_perfect(state, first=MOST_EQUILIBRIA + 1, mixed=tree.has_secrets)
    outcomes = set()  # equilibria that differ only off the path of play count as one
    for policy in answer:
        profile = exact_profile(tree, policy)
        reach = reaches(tree, profile)
        played = _choices(tree, profile, reach) if tree.has_secrets else _paths(tree, reach)
        outcomes.add((f"({played})", node_values(tree, profile)[0]))
    outlines = [
        Outline(kind, {}, dict(zip(tree.players, paid, strict=True))) for kind, paid in outcomes
    ]
    return _snapshot(state, answer, outlines, bool(answer.continua))


def _paths(tree: ExtensiveForm, reach: Sequence[Any]) -> str:
    ends = (node for node in tree.nodes if reach[node.number] and not node.moves)
    return " or ".join(" → ".join(end.history()) for end in ends)


def _choices(tree: ExtensiveForm, profile: Profile, reach: Sequence[Any]) -> str:
    """Such as "B | B if meet, S if avoid": with types, there are too many paths to read."""
    names, players = set_names(tree), []
    for player in range(len(tree.players)):
        own = tree.sets_of(player)
        choices = (
            _used(compress(info.moves, profile[info.number]))
            + f" if {names[info.number]}" * (len(own) > 1)
            for info in own
            if any(reach[node.number] for node in info.nodes)
        )
        players.append(", ".join(choices) or "no move")
    return " | ".join(players)


def _snapshot(game: object, answer: Sized, outlines: list[Outline], continuum: bool) -> Snapshot:
    def place(each: Outline) -> tuple[Any, ...]:
        return each.kind == CONTINUUM, each.kind, *each.strategies.values(), *each.payoffs.values()

    if len(answer) > MOST_EQUILIBRIA:
        raise TooLarge(f"A sweep can follow {MOST_EQUILIBRIA} equilibria. Try a smaller game.")
    return Snapshot(game, answer, sorted(outlines, key=place), continuum)


def _used(moves: Iterable[object]) -> str:
    first, *others = map(clipped, moves)
    return f"mix of {listed([first, *others])}" if others else first
