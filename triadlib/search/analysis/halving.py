"""Sequential halving (Karnin, Koren and Somekh, 2013): sample the moves, drop the worse half, and
go on, so that most of the work goes to the moves that may be best."""

from collections.abc import Collection, Sequence
from math import ceil, fsum, hypot, log2, sqrt

from triadlib.core.state import Move
from triadlib.search.analysis.playouts import Sampler
from triadlib.search.analysis.values import MoveValue, Scale
from triadlib.search.analysis.work import Steps, Work

LEAST_SAMPLES = 4
PRIOR = 8  # samples that the mean of all the moves counts for
MOST_SAMPLES = 50_000  # of one move: they are kept

Samples = list[tuple[float, ...]]


class Race:
    def __init__(self, sampler: Sampler, player: int, scale: Scale, work: Work) -> None:
        self.sampler, self.player, self.scale, self.work = sampler, player, scale, work

    def run(
        self, moves: Sequence[Move], focus: Collection[str], limit: float
    ) -> Steps[list[MoveValue]]:
        """The moves whose texts are in `focus` are never dropped."""
        least = LEAST_SAMPLES * (2 if self.sampler.learns else 1)
        samples: list[Samples] = [[] for _ in moves]
        running = list(range(len(moves)))
        for rounds_left in range(ceil(log2(len(moves))) or 1, 0, -1):
            until = self.work.done + (limit - self.work.done) / rounds_left
            for count in range(len(samples[running[0]]), MOST_SAMPLES):
                if count >= least and self.work.done >= until:
                    break
                for place in running:
                    sample = self.sampler.sample(moves[place], count)
                    samples[place].append(tuple(map(float, sample)))
                    yield
            running.sort(key=lambda place: -_mean(self.own(samples[place])))
            half = ceil(len(running) / 2)
            running[half:] = [place for place in running[half:] if str(moves[place]) in focus]
        leader = samples[running[0]]
        rows = [self.value(move, own, leader) for move, own in zip(moves, samples, strict=True)]
        if self.sampler.learns and self.scale.win_or_lose:
            usual = _means([tuple(map(float, row.payoffs)) for row in rows])
            rows = [self.shrunk(r, len(s), usual) for r, s in zip(rows, samples, strict=True)]
        # A move that was dropped may look better still, but only for want of samples.
        top = rows[running[0]]
        return [
            row._replace(payoffs=top.payoffs, value=top.value) if row.value > top.value else row
            for row in rows
        ]

    def shrunk(self, row: MoveValue, count: int, usual: Sequence[float]) -> MoveValue:
        """Four wins in four random games are no sure win: few samples lean on the moves' mean."""
        weight = PRIOR / (PRIOR + count)
        payoffs = tuple(n + weight * (u - n) for n, u in zip(row.payoffs, usual, strict=True))
        return row._replace(payoffs=payoffs, value=payoffs[self.player])

    def counted(self, samples: Samples) -> Samples:
        return samples[len(samples) // 2 :] if self.sampler.learns else samples

    def own(self, samples: Samples) -> list[float]:
        return [sample[self.player] for sample in self.counted(samples)]

    def value(self, move: Move, samples: Samples, leader: Samples) -> MoveValue:
        """A move that was dropped met only some of the luck. The leader, which met that and much
        more, shows how unusual it was, and the value is corrected by it (a control variate)."""
        alongside = leader[: len(samples)]
        own, theirs = self.own(samples), self.own(alongside)
        slope = 0.0 if samples is leader or self.sampler.learns else _slope(own, theirs)
        means = (_means(self.counted(each)) for each in (samples, alongside, leader))
        payoffs = [mine - slope * (then - now) for mine, then, now in zip(*means, strict=True)]
        if self.scale.win_or_lose:
            payoffs = [min(max(each, self.scale.low), self.scale.high) for each in payoffs]
        rest = [mine - slope * other for mine, other in zip(own, theirs, strict=True)]
        error = hypot(_error(rest), slope * _error(self.own(leader)), self.unseen(samples))
        error = min(error, self.scale.span) if self.scale.win_or_lose else error
        gap_error = None
        if not self.sampler.learns:
            gaps = [other - mine for mine, other in zip(own, theirs, strict=True)]
            gap_error = 0.0 if samples is leader else hypot(_error(gaps), self.unseen(samples))
        return MoveValue(move, tuple(payoffs), payoffs[self.player], error, gap_error=gap_error)

    def unseen(self, samples: Samples) -> float:
        """What the spread cannot show: a rare result that has not come up, and learning to come."""
        own = self.own(samples)
        repeats = 1 - len(set(own)) / len(own)
        rare = self.scale.span * (0.25 + 2.75 * repeats) / len(own)
        if not self.sampler.learns:
            return rare
        return hypot(rare, _mean(own) - _means(samples[: len(samples) // 2])[self.player])


def _mean(numbers: Sequence[float]) -> float:
    return fsum(numbers) / len(numbers)


def _means(samples: Samples) -> list[float]:
    return [_mean(column) for column in zip(*samples, strict=True)]


def _covariance(xs: Sequence[float], ys: Sequence[float]) -> float:
    x_mean, y_mean = _mean(xs), _mean(ys)
    return fsum((x - x_mean) * (y - y_mean) for x, y in zip(xs, ys, strict=True)) / (len(xs) - 1)


def _slope(ys: Sequence[float], xs: Sequence[float]) -> float:
    return min(max(_covariance(xs, ys) / (_covariance(xs, xs) or 1.0), 0.0), 1.0)


def _error(numbers: Sequence[float]) -> float:
    """Half the 95% interval of their mean. The series gives Student's t without loading SciPy."""
    freedom = len(numbers) - 1
    t = 1.96 + 2.37 / freedom + 2.82 / freedom**2 + 3.2 / freedom**3
    return t * sqrt(_covariance(numbers, numbers) / len(numbers))
