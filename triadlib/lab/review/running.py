"""Evaluating a game's positions: in this process, or on several cores."""

from collections.abc import Generator, Sequence
from functools import cache
from time import monotonic
from typing import NamedTuple

from triadlib.core.resampling import resampling_from
from triadlib.core.state import Move, State, place_of
from triadlib.lab import pickling
from triadlib.lab.review.story import Luck, Step, weighing_luck
from triadlib.lab.workers import process
from triadlib.search.analysis.evaluate import analyse
from triadlib.search.analysis.values import Evaluation
from triadlib.search.analysis.work import finished

WORTH_WORKERS = 3  # seconds of work. For less, starting them would cost what they save.

Finding = tuple[Evaluation | None, Luck | None]


class Task(NamedTuple):
    state: State
    played: list[Move]  # the move made there, if there was one
    rolls: list[Step]  # chance's moves on the way there
    effort: float
    seed: int
    start: State  # of the match

    def done(self) -> Finding:
        with resampling_from(self.start):
            luck = finished(weighing_luck(self.rolls)) if self.rolls else None
            if self.state.is_over:
                return None, luck
            return analyse(self.state, self.effort, self.seed, self.played), luck


def findings(tasks: Sequence[Task], workers: int | None) -> Generator[Finding, None, None]:
    """In order. The answers are the same for any number of workers."""
    if workers is None:
        from loky import cpu_count

        began = monotonic()
        yield tasks[0].done()
        tasks = tasks[1:]
        is_long = (monotonic() - began) * len(tasks) > WORTH_WORKERS
        workers = cpu_count() if is_long and _can_be_copied(tasks) else 1
    if workers == 1 or not process.can_start_processes():
        yield from map(Task.done, tasks)
        return
    pool = process.new_pool(pickling.dumps(tasks, "The game", (), True), min(workers, len(tasks)))
    try:
        futures = [pool.submit(_do_in_worker, number) for number in range(len(tasks))]
        for task, future in zip(tasks, futures, strict=True):
            found, luck = future.result()
            if found:
                moves = task.state.moves()
                found = found._replace(moves=[r._replace(move=moves[r.move]) for r in found.moves])
            yield found, luck
    finally:
        pool.shutdown(kill_workers=True)


def _can_be_copied(tasks: Sequence[Task]) -> bool:
    try:
        return bool(pickling.dumps(tasks, "The game", (), True))
    except ValueError:
        return False


_load_once = cache(pickling.loads)


def _do_in_worker(number: int) -> Finding:
    """Moves go back as their places, since a notebook's own classes here are only copies."""
    task = _load_once(process.received_plan)[number]
    found, luck = task.done()
    if found:
        moves = task.state.moves()
        found = found._replace(
            moves=[r._replace(move=place_of(r.move, moves)) for r in found.moves]
        )
    return found, luck
