"""Playing a batch of games in a worker, and blaming the right bot if the worker hangs or dies."""

import os
from collections.abc import Sequence
from functools import cache
from threading import Timer
from time import monotonic

from triadlib.core.errors import GameError
from triadlib.core.words import clipped
from triadlib.lab import pickling
from triadlib.lab.faults import ENDED_PROCESS, too_slow
from triadlib.lab.isolation import contain_side_effects
from triadlib.lab.record import GameRecord
from triadlib.lab.referee import Referee
from triadlib.lab.workers import process
from triadlib.lab.workers.journal import NOBODY, Journal, new_journal
from triadlib.lab.workers.process import TimedOut, Worker, WorkerLost

BATCH_SECONDS = 0.25  # then a worker reports, so the bar moves and the checkpoint keeps up
CLUSTER_BATCH_SECONDS = 2  # longer, since there each batch crosses the network
# On a cluster a worker waits this long for another batch: to start a process is slow, and no task
# knows that it is the last.
IDLE_SECONDS = 1

_idle: dict[Worker, Timer] = {}
if hasattr(os, "register_at_fork"):  # a fork cannot use its parent's workers
    os.register_at_fork(after_in_child=_idle.clear)

_load_plan_once = cache(pickling.loads)


def play_batch(
    worker: Worker, max_moves: int, numbers: Sequence[int], seconds: float = BATCH_SECONDS
) -> list[GameRecord]:
    """The first of these games, and as many more as begin within the time."""
    records: list[GameRecord] = []
    suspect: tuple[int, int] | None = None
    while not worker.stop.is_set():
        with new_journal(max_moves) as journal:
            try:
                worker.call(_play_in_worker, journal, numbers, seconds)
                return [*records, *journal.finished()]
            except WorkerLost as loss:
                records += journal.finished()
                number, seat, _, limit, _ = journal.status()
                # One death may be an accident, such as a full memory, so that game is replayed.
                is_proven = isinstance(loss, TimedOut) or suspect == (number, seat)
                if is_proven and not worker.stop.is_set():
                    if seat == NOBODY:
                        raise _error_outside_bots(number, loss) from None
                    reason = too_slow(limit) if isinstance(loss, TimedOut) else ENDED_PROCESS
                    return [*records, GameRecord(number, journal.choices(), (), seat, reason)]
        suspect = number, seat
        numbers = numbers if number == NOBODY else [number]
    return records


def play_batch_on_cluster(plan: bytes, max_moves: int, numbers: Sequence[int]) -> list[GameRecord]:
    """The same as a task for a cluster, whose own processes never run a bot's code."""
    idle = (worker for worker in list(_idle) if worker.pickled_plan == plan and _claim(worker))
    worker = next(idle, None) or Worker(plan)
    try:
        return play_batch(worker, max_moves, numbers, CLUSTER_BATCH_SECONDS)
    finally:
        _idle[worker] = timer = Timer(IDLE_SECONDS, _close_if_idle, [worker])
        timer.start()


def _close_if_idle(worker: Worker) -> None:
    if _claim(worker):
        worker.close()


def _claim(worker: Worker) -> bool:
    """Take an idle worker, unless another thread just has."""
    if timer := _idle.pop(worker, None):
        timer.cancel()
    return timer is not None


def _play_in_worker(journal: Journal, numbers: Sequence[int], seconds: float) -> None:
    plan, until = _load_plan_once(process.received_plan), monotonic() + seconds
    with contain_side_effects():
        for number in numbers:
            journal.finish(Referee(plan, number, journal).play())
            if monotonic() > until:
                return


def _error_outside_bots(number: int, loss: WorkerLost) -> Exception:
    if number == NOBODY:
        return RuntimeError(
            f"A worker process could not start ({clipped(loss, 300)}). With workers=1 and no "
            "time_limit, none is needed."
        )
    return GameError(
        f"Game {number} ended its process twice while no bot was thinking, so the fault lies in "
        "the game's own code, or the memory is full. Try tl.check_game on it."
    )
