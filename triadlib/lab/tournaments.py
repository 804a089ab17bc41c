"""`tl.tournament`: who plays whom."""

from collections.abc import Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from math import ceil, comb
from typing import Any

from triadlib.core.files import FilePath
from triadlib.core.words import counted, listed, quoted, whole_number
from triadlib.lab.plan import Bot, Game, Plan, Seating, check_bot, check_names, check_size
from triadlib.lab.running import Runner
from triadlib.lab.standings import Tournament


def tournament(
    game: Game,
    bots: Mapping[str, Bot],
    games: int = 200,
    *,
    seed: int = 0,
    against: Mapping[str, Bot] | None = None,
    self_play: bool = False,
    time_limit: float | None = None,
    max_moves: int = 10_000,
    workers: int | None = None,
    executor: Any = None,
    checkpoint: FilePath | None = None,
) -> Tournament:
    """Let every set of bots that fills the seats play `games` games, and rank them.

    `game` is a state, or a function that takes `seed=` and gives one. Each deal is played with the
    seats in every rotation, so `games` is rounded up to a multiple of the seats. With `against`,
    each of `bots` meets only those. A bot that fails, or thinks about one move for longer than
    `time_limit` seconds, forfeits that game. The results do not depend on `workers` (by default,
    all cores) or on `executor` (a Dask client). A `checkpoint` file lets a stopped run go on.

    Bots are trusted code: they can do whatever you can.
    """
    rivals = {} if against is None else against
    for argument, group in (("bots", bots), ("against", rivals)):
        check_names(group, argument, '{"greedy": tl.bots.greedy}')
        for name, bot in group.items():
            check_bot(bot, f"The bot {quoted(name)}")
    if not bots or (against is not None and not against):
        raise ValueError(f"{'against' if bots else 'bots'} is empty. Give it at least one bot.")
    if both := sorted(bots.keys() & rivals.keys()):
        raise ValueError(f"Both bots and against have {listed(map(quoted, both))}. Rename one.")
    games = whole_number("games", games, least=1)

    runner, everyone = Runner(workers, executor, time_limit), {**bots, **rivals}
    plan = Plan({"": game}, everyone, {}, seed, time_limit, max_moves, runner.uses_workers)
    seats = plan.seats[""]
    deals = ceil(games / seats)
    lineups = _lineups(sorted(bots), sorted(rivals), seats, self_play, deals * seats)
    plan.schedule([Seating("", lineup) for lineup in lineups], deals, seats)
    records = runner.run(plan, "tournament", everyone, checkpoint)
    return Tournament(plan, records, list(bots), list(rivals))


def _lineups(
    entrants: Sequence[str], rivals: Sequence[str], seats: int, self_play: bool, games: int
) -> list[tuple[str, ...]]:
    if rivals:
        if seats == 1:
            raise ValueError("This game has one seat, so nobody can play against=. Leave it out.")
        tables = _sets(rivals, seats - 1, len(rivals) < seats - 1, games * len(entrants))
        alone = [(name,) * seats for name in entrants if self_play]
        return [(name, *others) for name in entrants for others in tables] + alone
    if len(entrants) < seats and not self_play:
        raise ValueError(
            f"This game has {seats} seats, so it needs at least {seats} entrants, and you gave "
            f"{counted(len(entrants), 'bot')}. Add more, or let one take several seats with "
            "self_play=True."
        )
    return _sets(entrants, seats, self_play, games)


def _sets(names: Sequence[str], size: int, repeats: bool, games: int) -> list[tuple[str, ...]]:
    check_size(games * comb(len(names) + (size - 1 if repeats else 0), size))  # before listing them
    return list((combinations_with_replacement if repeats else combinations)(names, size))
