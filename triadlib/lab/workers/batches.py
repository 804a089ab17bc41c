"""Playing a batch of games in a worker, and blaming the right bot if the worker hangs or dies."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache
from threading import Timer
from time import monotonic

from triadlib.core.errors import GameError
from triadlib.core.words import clipped
from triadlib.lab.plan import Plan
from triadlib.lab.record import Record
from triadlib.lab.referee import ENDED_PROCESS, Referee, sheltered, too_slow
from triadlib.lab.workers import copies
from triadlib.lab.workers import process as booths
from triadlib.lab.workers.journal import NOBODY, Journal
from triadlib.lab.workers.process import Booth, Killed, Overdue, new_journal

# On a cluster a booth waits this long for another batch: to start a process is slow, and no task
# knows that it is the last.
REST_SECONDS = 1
_resting: dict[Booth, Timer] = {}
if hasattr(os, "register_at_fork"):  # a fork cannot use its parent's booths
    os.register_at_fork(after_in_child=_resting.clear)


def play_batch(
    booth: Booth, max_moves: int, numbers: Sequence[int], seconds: float
) -> list[Record]:
    """The first of these games, and as many more as begin within the time."""
    records: list[Record] = []
    suspect: tuple[int, int] | None = None
    while not booth.stop.is_set():
        with new_journal(max_moves) as journal:
            try:
                booth.call(journal, _play_in_worker, journal.path, numbers, seconds)
                return [*records, *journal.finished()]
            except Killed as death:
                records += journal.finished()
                number, seat, _, limit, _ = journal.status()
                # One death may be an accident, such as a full memory, so that game is replayed.
                is_proven = isinstance(death, Overdue) or suspect == (number, seat)
                if is_proven and not booth.stop.is_set():
                    if seat == NOBODY:
                        raise _no_bots_fault(number, death) from None
                    reason = too_slow(limit) if isinstance(death, Overdue) else ENDED_PROCESS
                    return [*records, Record(number, journal.choices(), (), seat, reason)]
        suspect = number, seat
        numbers = numbers if number == NOBODY else [number]
    return records


def play_batch_elsewhere(
    plan: bytes, max_moves: int, numbers: Sequence[int], seconds: float
) -> list[Record]:
    """The same as a task for a cluster, whose own workers never run a bot's code."""
    rested = (booth for booth in list(_resting) if booth.luggage == plan and _claim(booth))
    booth = next(rested, None) or Booth(plan)
    try:
        return play_batch(booth, max_moves, numbers, seconds)
    finally:
        _resting[booth] = timer = Timer(REST_SECONDS, _retire, [booth])
        timer.start()


def _retire(booth: Booth) -> None:
    if _claim(booth):
        booth.close()


def _claim(booth: Booth) -> bool:
    """Take a resting booth, unless another thread just has."""
    if timer := _resting.pop(booth, None):
        timer.cancel()
    return timer is not None


def _play_in_worker(path: str, numbers: Sequence[int], seconds: float) -> None:
    plan, until = _plan_in_worker(), monotonic() + seconds
    with Journal(path, plan.max_moves) as journal, sheltered():
        for number in numbers:
            journal.finish(Referee(plan, number, journal).play())
            if monotonic() > until:
                return


@cache
def _plan_in_worker() -> Plan:
    return copies.unpacked(booths.luggage)


def _no_bots_fault(number: int, death: Killed) -> Exception:
    if number == NOBODY:
        return RuntimeError(
            f"A worker process could not start ({clipped(death, 300)}). With workers=1 and no "
            "time_limit, none is needed."
        )
    return GameError(
        f"Game {number} ended its process twice while no bot was thinking, so the fault lies in "
        "the game's own code, or the memory is full. Try tl.check_game on it."
    )
