"""Which hidden moves a player has since learned, such as a sealed bid that was then shown."""

from random import Random

from triadlib.core.errors import GameError
from triadlib.core.match import Match
from triadlib.core.resampling import is_opening
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.turns import Turn

MOST_STATES = 5_000  # that the viewer may think possible at once: a click waits for them


class Witness:
    """Follows every line of play that looks to a viewer like the true one.

    A move is known once all those lines have it. So two secret bids stay secret if only their sum
    is shown. Where the lines cannot be followed, no more moves become known.
    """

    def __init__(self, viewer: int) -> None:
        self.viewer = viewer
        self._followed: list[Turn] = []

    def known(self, match: Match) -> set[int]:
        """The places of the known moves, in the match's history."""
        line = match._turn.line()
        done, self._followed = self._followed, []  # so that after an interrupt it begins again
        if not done or done != line[: len(done)]:
            self._begin(match.start)
            done = []
        for each in line[len(done) :]:
            afters = [state for state, _ in each.steps[1:]] + [each.state]
            for (_, move), after in zip(each.steps, afters, strict=False):
                self._follow(move, after)
        self._followed = line
        return self._known

    def _begin(self, start: State) -> None:
        # Each possible state, with the places at which a line to it differs from the true one.
        self._possible: dict[State, set[int]] = {start: set()} if self._knows(start) else {}
        self._length, self._known = 0, set[int]()

    def _knows(self, start: State) -> bool:
        """Lines from a start that holds a secret would all share it, and might give it away."""
        if start.to_move == CHANCE:
            return True
        try:
            return all(start.resample(self.viewer, Random(seed)) == start for seed in range(30))
        except GameError:
            return is_opening(start)
        except Exception:  # `resample` need only work for the player to move
            return False

    def _follow(self, played: Move, truth: State) -> None:
        try:
            self._possible = self._possible and self._after(played, truth)
        except Exception:  # and so need `view`
            self._possible = {}
        self._length += 1
        if self._possible:
            self._known = set(range(self._length)).difference(*self._possible.values())

    def _after(self, played: Move, truth: State) -> dict[State, set[int]]:
        possible: dict[State, set[int]] = {}
        seen, tried = self._seen(truth), 0
        for state, doubts in self._possible.items():
            if (tried := tried + len(moves := state.moves())) > MOST_STATES:
                return {}
            for move in moves:
                if self._seen(after := state.after(move)) == seen:
                    more = () if str(move) == str(played) else (self._length,)
                    possible.setdefault(after, set()).update(doubts, more)
        return possible

    def _seen(self, state: State) -> object:
        """At the table, everyone sees whose turn it is. Nobody is shown chance's states."""
        if state.is_over:
            return "over", state.view(self.viewer)
        return state.to_move, state.to_move == CHANCE or state.view(self.viewer)
