"""Getting a plan's games played: in this process, on all cores, or on a cluster."""

import sys
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from math import ceil
from typing import Any

from triadlib.core.files import FilePath
from triadlib.core.progress import progress
from triadlib.core.words import quoted, whole_number
from triadlib.lab import pickling, recomputed
from triadlib.lab.checkpoint import Checkpoint, saved_header
from triadlib.lab.identity import identity
from triadlib.lab.isolation import contain_side_effects
from triadlib.lab.plan import Bot, Entrant, Plan
from triadlib.lab.record import GameRecord
from triadlib.lab.referee import Referee, Watcher
from triadlib.lab.strikes import Strikes
from triadlib.lab.workers.batches import play_batch, play_batch_on_cluster
from triadlib.lab.workers.journal import Status
from triadlib.lab.workers.process import Worker, can_start_processes

BATCH_GAMES = 500


class Runner:
    """Plays the games of one tournament or study."""

    def __init__(self, workers: int | None, executor: Any, time_limit: float | None) -> None:
        self.workers = None if workers is None else whole_number("workers", workers, least=1)
        if executor is not None and not hasattr(executor, "submit"):
            raise ValueError(
                "executor must be a Dask client or a concurrent.futures executor, not "
                f"{quoted(executor)}. For this computer's cores, use workers=."
            )
        self.executor = executor
        wants_process = executor is not None or workers != 1 or time_limit is not None
        self.uses_workers = wants_process and can_start_processes()
        self._checkpoint: Checkpoint | None = None
        self._told: set[tuple[Entrant, str]] = set()
        self._running: dict[Future[list[GameRecord]], list[int]] = {}

    def run(
        self, plan: Plan, kind: str, bots: Mapping[str, Bot], path: FilePath | None
    ) -> dict[int, GameRecord]:
        """The finished games by number, in order: all of them, unless the user interrupts."""
        self._games = games = Strikes(plan)
        with ExitStack() as stack:
            if path is not None:
                self._resume(kind, bots, path, stack)
            self._saved = len(games.records)
            self._bar = stack.enter_context(progress(kind.title(), total=len(plan) - self._saved))
            try:
                self._settle()
                if not self.uses_workers:
                    with self._one_at_a_time(plan) as play:
                        while games.settled < len(plan):
                            self._keep([play(games.settled)])
                elif games.settled < len(plan):
                    self._play_in_workers(plan)
            except KeyboardInterrupt:
                done = f"{len(games.records):,} of {len(plan):,} games"
                print(f"Interrupted: these results cover {done}.", file=sys.stderr)
        return dict(sorted(games.records.items()))

    def _resume(self, kind: str, bots: Mapping[str, Bot], path: FilePath, stack: ExitStack) -> None:
        """Open the checkpoint, and take over its games."""
        games, plan, saved = self._games, self._games.plan, saved_header(path)
        plan.keep_rules_of(saved, bots)
        header = identity(plan, kind, bots)
        in_doubt = recomputed.digests_in_doubt(plan, bots, header, saved)
        self._checkpoint = Checkpoint(path, header | {"bots": header["bots"] | in_doubt})
        stack.callback(self._checkpoint.close)
        for record in self._checkpoint.read(plan):
            if record.number not in games.records:  # two runs may have shared the file
                games.add(record)
        if in_doubt:
            with self._one_at_a_time(plan) as play:
                replay = cache(play)  # two of these bots may have met
                for bot in in_doubt:
                    recomputed.check_moves(bot, plan, games.records, replay, path)

    @contextmanager
    def _one_at_a_time(self, plan: Plan) -> Iterator[Callable[[int], GameRecord]]:
        """A function that plays the game of some number on this computer."""
        if self.uses_workers:
            pickled = pickling.dumps(plan, "The game", (), for_workers=True)
            with closing(Worker(pickled)) as worker:
                yield lambda number: play_batch(worker, plan.max_moves, [number])[0]
        else:
            with contain_side_effects():
                yield lambda number: Referee(plan, number, Watcher()).play()

    def _keep(self, records: Iterable[GameRecord]) -> None:
        for record in records:
            if record.number not in self._games.records:
                if self._checkpoint:
                    self._checkpoint.append(record)
                self._games.add(record)
                if culprit := self._games.struck_in(record):
                    self._tell(culprit, "strike", record.reason)
        self._settle()

    def _settle(self) -> None:
        for culprit, reason in self._games.settle():
            self._tell(culprit, "out", f"{reason}. It forfeits the rest unplayed")
        self._bar.update(len(self._games.records) - self._saved - self._bar.n)

    def _stalled(self, status: Status) -> None:
        culprit = self._games.plan.entrants(status.number)[status.seat]
        remedy = "If it is stuck in a loop, interrupt the run and give it a time_limit"
        self._tell(culprit, "stall", f"is still thinking in game {status.number}. {remedy}")

    def _tell(self, culprit: Entrant, topic: str, words: str) -> None:
        """Name a bot now, so that the user can mend or drop it without waiting for the end."""
        if (culprit, topic) not in self._told:
            self._told.add((culprit, topic))
            self._bar.clear()
            print(f"{culprit} {words}.", file=sys.stderr, flush=True)

    def _play_in_workers(self, plan: Plan) -> None:
        from loky import cpu_count

        pickled = pickling.dumps(plan, "The game", (), for_workers=True)
        executor, count = self.executor, self.workers or cpu_count()
        if executor is None:
            return self._play_on_this_computer(pickled, plan.max_moves, count)
        if hasattr(executor, "get_executor"):  # Dask
            count = self.workers or sum(executor.nthreads().values()) or count
            executor = executor.get_executor(pure=False)
        submit = partial(executor.submit, play_batch_on_cluster, pickled, plan.max_moves)
        self._hand_out(submit, count)

    def _play_on_this_computer(self, pickled_plan: bytes, max_moves: int, count: int) -> None:
        """Each worker has a thread here, which does nothing but watch it."""
        stop, threads = threading.Event(), ThreadPoolExecutor(count)
        by_thread: dict[int, Worker] = defaultdict(
            lambda: Worker(pickled_plan, stop, self._stalled)
        )

        def play(numbers: list[int]) -> list[GameRecord]:
            return play_batch(by_thread[threading.get_ident()], max_moves, numbers)

        try:
            self._hand_out(lambda numbers: threads.submit(play, numbers), count)
        finally:
            stop.set()
            threads.shutdown()
            for worker in by_thread.values():
                worker.close()
            for future in self._running:  # what was finished when an interrupt came
                if not future.cancelled() and not future.exception():
                    self._keep(future.result())

    def _hand_out(self, submit: Callable[[list[int]], Future[Any]], workers: int) -> None:
        """Keep one batch ready behind each worker, so that none idles and memory stays flat.

        Batches shrink towards the end, so that all finish together.
        """
        games, running = self._games, self._running
        waiting: deque[int] = deque()
        try:
            while games.settled < len(games.plan):
                if not waiting and not running:  # at first, and for the games that were put off
                    waiting.extend(filter(games.is_due, range(games.settled, len(games.plan))))
                while waiting and len(running) < 2 * workers:
                    size = min(BATCH_GAMES, ceil(len(waiting) / (2 * workers)))
                    taken = [waiting.popleft() for _ in range(size)]
                    if numbers := list(filter(games.is_due, taken)):
                        running[submit(numbers)] = numbers
                for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    self._keep(future.result())
                    waiting.extendleft(reversed([*filter(games.is_due, running.pop(future))]))
        finally:
            for future in running:
                future.cancel()
