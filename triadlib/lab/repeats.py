"""Finding the games that only repeat earlier ones, and so are no further evidence.

Two games may also go alike by luck, as they often do in Kuhn poker, and then both must count. So a
pairing has repeats only if it left nothing to chance: it had one start, no move of chance, and the
same seats and opening always gave the same game.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from triadlib.core.state import CHANCE
from triadlib.lab.plan import Plan
from triadlib.lab.record import GameRecord


def find_repeats(plan: Plan, records: dict[int, GameRecord]) -> dict[int, int]:
    """For the number of each repeat, the deal in which that game was first played."""
    has_one_start = cache(partial(_has_one_start, plan))
    meets_chance = cache(partial(_meets_chance, plan))
    repeats: dict[int, int] = {}
    for pairing, (variant, _) in enumerate(plan.lineups):
        games = (records[number] for number in plan.numbers(pairing) if number in records)
        if has_one_start(variant):
            repeats |= _repeats_in(plan, games, partial(meets_chance, variant))
    return repeats


def _repeats_in(
    plan: Plan, games: Iterable[GameRecord], meets_chance: Callable[[Sequence[int]], bool]
) -> dict[int, int]:
    firsts: dict[object, GameRecord] = {}
    originals: dict[int, GameRecord] = {}
    for game in games:
        setting = plan.seating(game.number), *game.choices[: plan.openings]
        first = firsts.setdefault(setting, game)
        if _course(game) != _course(first):
            return {}
        if plan.deal(game.number) != plan.deal(first.number):
            originals[game.number] = first
    if originals and any(meets_chance(tuple(game.choices)) for game in firsts.values()):
        return {}
    return {number: plan.deal(first.number) for number, first in originals.items()}


def _course(game: GameRecord) -> tuple[object, ...]:
    return game.choices, game.payoffs, game.forfeit


def _has_one_start(plan: Plan, variant: str) -> bool:
    if not plan.dealers[variant].takes_seed:
        return True
    first = plan.start(variant, 0)
    return all(plan.start(variant, deal) == first for deal in range(1, plan.deals))


def _meets_chance(plan: Plan, variant: str, choices: Sequence[int]) -> bool:
    state = plan.start(variant, 0)
    for choice in choices:
        if state.to_move == CHANCE:
            return True
        state = state.after(state.moves()[choice])
    return not state.is_over and state.to_move == CHANCE
