"""`tl.subgame_perfect`: which kind of backward induction suits a game, and how many to list."""

from itertools import islice

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import State
from triadlib.core.words import whole_number
from triadlib.theory.extensive.induction import Induction, at_least
from triadlib.theory.extensive.merged import MergedTree
from triadlib.theory.extensive.mixed_induction import MixedInduction
from triadlib.theory.extensive.perfect_equilibria import (
    MergedEquilibria,
    PerfectEquilibria,
    how_many,
)
from triadlib.theory.extensive.profiles import played
from triadlib.theory.extensive.subgames import tree_of
from triadlib.theory.extensive.tree import ExtensiveForm, require_tree

MOST_LISTED = 50_000
MOST_ENTRIES = 1_000_000  # policies times information sets


def subgame_perfect(
    state: State, *, first: int | None = None, mixed: bool = False, merge: bool = False
) -> PerfectEquilibria:
    """The subgame-perfect equilibria, by backward induction that keeps all ties. They are exact.

    A subgame with imperfect information is solved whole. `tl.explore` steps through the result.

    Parameters
    ----------
    state : State
        The start of the game.
    first : int, optional
        List only this many, even where they are too many to count. By default, all.
    mixed : bool, default False
        Let players mix: combine each subgame's extreme equilibria, and not only its pure ones.
    merge : bool, default False
        Solve equal subgames once, and list only the equilibria that play them alike. It needs
        perfect information. A tree of over 200,000 nodes is always merged.

    Returns
    -------
    PerfectEquilibria
        A list of policies, `{information set: {move: probability}}`. If it is empty, it says why.

    Raises
    ------
    TooLarge
        Past 200,000 nodes, or if they are merged 50,000 different states. Also with too many
        equilibria to list and no `first`.

    References
    ----------
    Osborne and Rubinstein, "A Course in Game Theory" (1994), chapter 6.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> tl.subgame_perfect(entry)
    1 pure subgame-perfect equilibrium
      In | Yield pays 1, 1
    """
    wanted = None if first is None else whole_number("first", first, 1)
    require_tree(state)
    if merge and state.has_secrets:
        raise GameError("Subgames are merged only in a game without secrets. Leave merge out.")
    try:
        tree = None if merge else tree_of(state)
    except TooLarge:
        if state.has_secrets:
            raise
        tree = None
    return _listed(tree, wanted, mixed) if tree else _merged(state, wanted, mixed)


def _listed(tree: ExtensiveForm, wanted: int | None, mixed: bool) -> PerfectEquilibria:
    if mixed:
        tree.require_perfect_recall("mixed=True")
    induction, root = _induction(tree, wanted, mixed), tree.nodes[0]
    total = induction.found
    listed = min(total, wanted or total)
    most = min(MOST_LISTED, MOST_ENTRIES // (len(tree.sets) or 1))
    if listed > most:
        alike = " merge=True gives those that play equal subgames alike." * (not tree.has_secrets)
        raise TooLarge(
            f"This game has {how_many(total)}{' pure' * (not mixed)} subgame-perfect equilibria, "
            f"too many to list: the limit here is {most:,}. tl.subgame_perfect(state, first="
            f"{min(most, 5)}) gives a few, and its .outcomes has the payoffs of them all.{alike}"
        )
    found = PerfectEquilibria(
        {
            info.key: played(info, mix) if mixed else dict.fromkeys(played(info, mix), 1)
            for info, mix in zip(tree.sets, profile, strict=True)
        }
        for profile in sorted(map(induction.profile, range(listed)), reverse=True)
    )
    is_counted = induction.counted or (induction.all_outcomes and not total)
    found._tree, found._total, found._mixed = tree, total if is_counted else None, mixed
    outcomes = sorted(induction.counts(root), reverse=True)
    found._outcomes = outcomes if induction.all_outcomes else None
    found._stuck = induction.stuck.place() if induction.stuck else ""
    tied = sorted(induction.tied if mixed else (), key=lambda node: node.number)
    found._continua = tuple(node.history() for node in tied)
    return found


def _induction(tree: ExtensiveForm, wanted: int | None, mixed: bool) -> Induction:
    kind = MixedInduction if mixed else Induction
    try:
        return at_least(kind, tree, wanted) if wanted else kind(tree)
    except (TooLarge, GameError):
        if not (mixed and wanted and (pure := at_least(Induction, tree, wanted)).found):
            raise
    pure.counted = pure.all_outcomes = False  # the mixed ones are out of reach, but these will do
    return pure


def _merged(state: State, wanted: int | None, mixed: bool) -> MergedEquilibria:
    tree = MergedTree(state)
    most = min(MOST_LISTED, 5 * MOST_ENTRIES // len(tree.subgames))
    policies = list(islice(tree.equilibria(), min(wanted or most, most) + 1))
    if len(policies[:wanted]) > most:
        raise TooLarge(
            f"Even with equal subgames played alike, this game has over {most:,} subgame-perfect "
            "equilibria, too many to list. tl.subgame_perfect(state, first=1) gives one, and its "
            ".outcomes has the payoffs of them all."
        )
    found = MergedEquilibria(policies[:wanted])
    found._start, found._merged = state, tree
    found._outcomes, found._mixed = tree.outcomes(), mixed
    found._total, found._is_cut = None if tree.tied else 1, len(found) < len(policies)
    ways = tree.histories() if mixed else {}
    found._continua = tuple(way for number, way in ways.items() if number in tree.tied)
    return found
