"""`tl.check_repeated`: are these strategies an equilibrium, if the game goes on for ever?"""

from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.numbers import share
from triadlib.core.seats import Bot, Bots, all_seated
from triadlib.core.words import quoted
from triadlib.theory.automata.automaton import Automaton
from triadlib.theory.automata.joint import JointStates
from triadlib.theory.automata.reading import EXAMPLE
from triadlib.theory.automata.standard import machine_of
from triadlib.theory.automata.verdict import RepeatedVerdict
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.repeated.game import repeated, require_matrix
from triadlib.theory.repeated.strategies import cooperate_and_defect, grim

ON_GRIM = (
    "tl.strategies.grim is set off only by another player's defection. The grim trigger of "
    "tl.grim_discount is set off by its own too, and can be written with tl.automaton."
)


def check_repeated(game: MatrixGame, strategies: Bots, discount: Any) -> RepeatedVerdict:
    """Whether strategies are Nash, and subgame-perfect, in the infinitely repeated game.

    The strategies are finite automata, and all players see every move. The arithmetic is exact.

    Parameters
    ----------
    game : MatrixGame
        The stage game, for any number of players.
    strategies : list
        One for each player: any of `tl.strategies`, or a `tl.automaton`. A dict by player, or one
        strategy for all, will do too.
    discount : number
        The discount factor δ, from 0 to below 1. Round t, counting from 0, is worth `δ ** t`.

    Returns
    -------
    RepeatedVerdict
        The answers, who would deviate, the payoffs, and the discounts for which each answer is yes.

    Raises
    ------
    GameError
        If a strategy is a function of your own. Write it with `tl.automaton`.
    TooLarge
        If the strategies together can be in over 1,000 states.

    References
    ----------
    Mailath and Samuelson, "Repeated Games and Reputations" (2006), chapter 2.

    Examples
    --------
    >>> import triadlib as tl
    >>> dilemma = tl.matrices.prisoners_dilemma()
    >>> verdict = tl.check_repeated(dilemma, [tl.strategies.tit_for_tat] * 2, 0.9)
    >>> verdict.nash, verdict.subgame_perfect, verdict.nash_discounts
    (True, False, <Discounts: 2/3 ≤ δ < 1>)
    """
    require_matrix(game, "tl.check_repeated")
    if (delta := share("discount", discount)) == 1:
        raise GameError(
            "The discount must be below 1, such as 0.99, or payoffs for ever have no finite sum."
        )
    if isinstance(strategies, str) or (
        isinstance(strategies, list | tuple) and not all(map(callable, strategies))
    ):
        raise GameError(
            "Give the strategies themselves, such as [tl.strategies.grim, tl.automaton(...)], not "
            f"{quoted(strategies)}."
        )
    bots, machines = all_seated(repeated(game), strategies), []
    for seat, player in enumerate(game.players):
        if (machine := machine_of(bots[seat], game, seat)) is None:
            name = getattr(bots[seat], "__name__", bots[seat])
            raise GameError(
                f"{player}'s strategy, {quoted(name)}, is not an automaton, and no number of "
                "trials shows what a function does for ever. Write it as one, such as "
                f"tl.automaton({EXAMPLE}). Or judge it over a few rounds, with "
                "tl.check_equilibrium(tl.repeated(game, rounds=4), strategies)."
            )
        machines.append(machine)
    remark = ON_GRIM if grim in bots.values() else ""
    return RepeatedVerdict(JointStates(game, machines), delta, remark, _readings(game, bots))


def _readings(game: MatrixGame, bots: dict[int, Bot]) -> list[str]:
    """Where the names do not say which move cooperates, `tl.strategies` go by their order."""
    named = (own for p, own in enumerate(game.strategies) if not isinstance(bots[p], Automaton))
    return [
        f"The standard strategies take {cooperate} as cooperating, and {defect} as defecting. If "
        'that is not meant, call those moves "Cooperate" and "Defect".'
        for cooperate, defect in dict.fromkeys(map(cooperate_and_defect, named))
        if cooperate.casefold() not in ("cooperate", "c")
    ]
