"""Disqualifying a bot that keeps hanging or crashing, since each such game costs seconds.

The rule goes by the games' numbers, and not by the order in which workers finish them. So a game
that was played too early may still be forfeited here, and the results follow from the seed.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator

from triadlib.lab.faults import is_costly
from triadlib.lab.plan import Entrant, Plan
from triadlib.lab.record import GameRecord

ONE_IN = 10  # games. A bot whose strikes are rarer loses only those games.


class Strikes:
    """A run's games. Those before `settled` are final."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.settled = plan, 0
        self.records: dict[int, GameRecord] = {}
        self.played: Counter[Entrant] = Counter()  # among the settled games
        self.strikes: dict[Entrant, list[int]] = defaultdict(list)  # the games' numbers, in order

    def add(self, record: GameRecord) -> None:
        self.records[record.number] = record.compact()
        if culprit := self.struck_in(record):
            insort(self.strikes[culprit], record.number)

    def struck_in(self, record: GameRecord) -> Entrant | None:
        if record.forfeit is None or not is_costly(record.reason):
            return None
        return self.plan.entrants(record.number)[record.forfeit]

    def settle(self) -> Iterator[tuple[Entrant, str]]:
        """Go on to the first game that must still be played. Yield who forfeits on the way."""
        while (number := self.settled) < len(self.plan):
            if (seat := self._barred_seat(number)) is not None:
                if number in self.records and (culprit := self.struck_in(self.records[number])):
                    self.strikes[culprit].remove(number)  # that game never took place
                entrant = self.plan.entrants(number)[seat]
                count = bisect_left(self.strikes[entrant], number)
                reason = f"was disqualified after {count} games in which it hung or crashed"
                self.records[number] = GameRecord(number, b"", (), seat, reason)
                yield entrant, reason
            elif number in self.records:
                self.played.update(set(self.plan.entrants(number)))
            else:
                return
            self.settled += 1

    def is_due(self, number: int) -> bool:
        """Whether a game is worth playing now. A suspect plays only in the first open deal, or
        else every worker would wait for it in games that will not count."""
        if number in self.records or self._barred_seat(number) is not None:
            return False
        is_near = self.plan.deal(number) == self.plan.deal(self.settled)
        return is_near or not any(map(self._is_suspect, self._at_risk(number)))

    def _barred_seat(self, number: int) -> int | None:
        """The first seat whose bot is disqualified by then. Past `settled`, this is a forecast."""
        for seat, entrant in enumerate(self._at_risk(number)):
            count = bisect_left(self.strikes[entrant], number)
            if count >= self.plan.strikes and count * ONE_IN >= self.played[entrant]:
                return seat
        return None

    def _is_suspect(self, entrant: Entrant) -> bool:
        return len(self.strikes[entrant]) * ONE_IN > self.played[entrant]

    def _at_risk(self, number: int) -> list[Entrant]:
        """A game's bots, unless nobody can be disqualified yet."""
        return self.plan.entrants(number) if self.strikes and self.plan.strikes else []
