"""`tl.tournament`: who plays whom."""

from collections.abc import Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb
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
    max_moves: int | None = None,
    openings: int = 0,
    workers: int | None = None,
    executor: Any = None,
    checkpoint: FilePath | None = None,
) -> Tournament:
    """Play a round-robin tournament among bots, and rank them.

    Each pairing, a set of bots that fills the seats, plays the same deals with the seats in every
    rotation. A bot that raises an error or chooses an illegal move forfeits that game. Bots are
    trusted code: they can do whatever you can.

    Parameters
    ----------
    game : State or callable
        The start, or a function that takes `seed=` and returns one.
    bots : dict of str to callable
        The entrants by name. Each is a function `(state, rng) -> move`.
    games : int, default 200
        The games for each pairing, rounded up to a multiple of the seats.
    seed : int, default 0
        Fixes the deals, chance's moves and every bot's `rng`.
    against : dict of str to callable, optional
        The teacher's bots. If they are given, each entrant meets only these.
    self_play : bool, default False
        Whether a bot also meets copies of itself.
    time_limit : float, optional
        Seconds for one move, by the clock. A bot that takes longer forfeits that game. After
        three such games, if they are a tenth of its games so far, it forfeits the rest unplayed.
    max_moves : int, optional
        The players' moves after which a game is cut off, and paid by the state's `estimate()`. By
        default 10,000, but a repeated game is played to its end.
    openings : int, default 0
        How many of the players' first moves are made at random, the same in all games of a deal.
        Without them, bots that leave nothing to chance play one game again and again.
    workers : int, optional
        The number of processes; by default, one for each core. With 1 and no `time_limit`, the
        games are played in this process. The results do not depend on it.
    executor : distributed.Client or concurrent.futures.Executor, optional
        A cluster on which to play the games.
    checkpoint : str or path, optional
        A file that keeps each finished game. The same call then plays only those that it lacks.

    Returns
    -------
    Tournament
        The results: after an interrupt, those of the finished games.

    Raises
    ------
    GameError
        If the game's own code fails, or it needs a `resample` and has none.
    FileError
        If the checkpoint belongs to another run, or it or a temporary file cannot be written.
    TooLarge
        If that makes more than 2,000,000 games.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> bots = {"random": tl.bots.random, "perfect": tl.bots.alphabeta(7)}
    >>> results = tl.tournament(classics.nim(1, 2, 4), bots, games=10, workers=1)
    >>> results
    <Tournament of 2 bots: 10 games>
    >>> list(results.standings().index)
    ['perfect', 'random']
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
    plan = Plan(
        {"": game}, everyone, {}, seed, time_limit, max_moves, openings, runner.uses_workers
    )
    seats = plan.seats[""]
    deals = (games + seats - 1) // seats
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
