"""Getting a plan's games played: in this process, on all cores, or on a cluster."""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from math import ceil
from typing import Any, TypeAlias

from triadlib.core.files import FilePath
from triadlib.core.progress import progress
from triadlib.core.words import quoted, whole_number
from triadlib.lab.checkpoint import Checkpoint
from triadlib.lab.identity import identity
from triadlib.lab.plan import Bot, Plan
from triadlib.lab.record import Record
from triadlib.lab.referee import Referee, Watcher, sheltered
from triadlib.lab.workers import copies
from triadlib.lab.workers.batches import play_batch, play_batch_elsewhere
from triadlib.lab.workers.process import Booth, can_start_processes

BATCH_GAMES = 500
BATCH_SECONDS = 0.25  # then a worker reports, so the bar moves and the checkpoint keeps up
CLUSTER_BATCH_SECONDS = 2  # longer, since there each batch crosses the network

Keep: TypeAlias = Callable[[Iterable[Record]], None]
Submit: TypeAlias = Callable[[list[int]], "Future[list[Record]]"]


class Crew:
    """Who is to play the games."""

    def __init__(self, workers: int | None, executor: Any, time_limit: float | None) -> None:
        self.workers = None if workers is None else whole_number("workers", workers, least=1)
        if executor is not None and not hasattr(executor, "submit"):
            raise ValueError(
                "executor must be a Dask client or a concurrent.futures executor, not "
                f"{quoted(executor)}. For this computer's cores, use workers=."
            )
        self.executor = executor
        wants_process = executor is not None or workers != 1 or time_limit is not None
        self.is_elsewhere = wants_process and can_start_processes()

    def run(
        self, plan: Plan, kind: str, bots: Mapping[str, Bot], checkpoint: FilePath | None
    ) -> list[Record]:
        """The finished games in order: all of them, unless the user interrupts."""
        records: dict[int, Record] = {}
        with ExitStack() as stack:
            file = None
            if checkpoint is not None:
                file = stack.enter_context(Checkpoint(checkpoint, identity(plan, kind, bots)))
                records = {record.number: record.compact() for record in file.read(plan)}
            waiting = deque(number for number in range(len(plan)) if number not in records)
            bar = stack.enter_context(progress(kind.title(), total=len(waiting)))

            def keep(batch: Iterable[Record]) -> None:
                for record in batch:
                    if record.number not in records:
                        if file:
                            file.append(record)
                        records[record.number] = record.compact()
                        bar.update()

            try:
                if waiting:
                    self._play(plan, waiting, keep)
            except KeyboardInterrupt:
                done = f"{len(records):,} of {len(plan):,} games"
                print(f"Interrupted: these results cover {done}.", file=sys.stderr)
        return [records[number] for number in sorted(records)]

    def _play(self, plan: Plan, waiting: deque[int], keep: Keep) -> None:
        if not self.is_elsewhere:
            with sheltered():
                keep(Referee(plan, number, Watcher()).play() for number in waiting)
            return
        from loky import cpu_count

        parcel = copies.packed(plan, "The game", (), travels=True)
        executor, workers = self.executor, self.workers or cpu_count()
        if executor is None:
            return _on_this_computer(parcel, plan.max_moves, workers, waiting, keep)
        if hasattr(executor, "get_executor"):  # Dask
            workers = self.workers or sum(executor.nthreads().values()) or workers
            executor = executor.get_executor(pure=False)

        def submit(numbers: list[int]) -> Future[list[Record]]:
            task = (parcel, plan.max_moves, numbers, CLUSTER_BATCH_SECONDS)
            return executor.submit(play_batch_elsewhere, *task)

        _hand_out(submit, workers, waiting, keep, {})


def _on_this_computer(
    parcel: bytes, max_moves: int, workers: int, waiting: deque[int], keep: Keep
) -> None:
    """A thread for each booth does nothing but watch it."""
    from concurrent.futures import ThreadPoolExecutor

    stop, mine = threading.Event(), threading.local()
    booths: list[Booth] = []
    running: dict[Future[list[Record]], list[int]] = {}

    def open_booth() -> None:
        mine.booth = Booth(parcel, stop)
        booths.append(mine.booth)

    def play(numbers: list[int]) -> list[Record]:
        return play_batch(mine.booth, max_moves, numbers, BATCH_SECONDS)

    threads = ThreadPoolExecutor(workers, initializer=open_booth)
    try:
        _hand_out(lambda numbers: threads.submit(play, numbers), workers, waiting, keep, running)
    finally:
        stop.set()
        threads.shutdown()
        for booth in booths:
            booth.close()
        for future in running:  # what was finished when an interrupt came
            if not future.cancelled() and not future.exception():
                keep(future.result())


def _hand_out(
    submit: Submit,
    workers: int,
    waiting: deque[int],
    keep: Keep,
    running: dict[Future[list[Record]], list[int]],
) -> None:
    """Keep a batch ready behind each worker and no more, so that none idles and memory stays flat.

    Batches shrink towards the end, so that all finish together.
    """
    try:
        while waiting or running:
            while waiting and len(running) < 2 * workers:
                size = min(BATCH_GAMES, ceil(len(waiting) / (2 * workers)))
                numbers = [waiting.popleft() for _ in range(size)]
                running[submit(numbers)] = numbers
            for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                keep(future.result())
                played = {record.number for record in future.result()}
                waiting.extendleft(n for n in reversed(running.pop(future)) if n not in played)
    finally:
        for future in running:
            future.cancel()
