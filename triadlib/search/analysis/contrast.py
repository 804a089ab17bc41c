"""Why one move is better than another: what the playouts of one do, and those of the other not."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from triadlib.core.state import CHANCE, Move, State, label_of
from triadlib.search.analysis.playouts import GreedyPlayouts
from triadlib.search.analysis.survey import survey
from triadlib.search.analysis.work import Steps, Work

PLAYOUTS = 20  # of each move
TELLING = 0.4  # the least difference in how often something happens


class Difference(NamedTuple):
    player: int
    deed: str
    after_better: float  # the share of playouts in which it is done
    after_worse: float
    is_the_worse_move: bool = False  # and then `after_worse` is how often the better follows it


def contrast(state: State, better: Move, worse: Move) -> Steps[list[Difference]]:
    """What the better move most lets its maker do, and what the worse most lets a rival do."""
    guide = state._guide()
    if not (guide and guide.horizon):
        return []
    work = Work()
    playouts = GreedyPlayouts(state, survey(state, work), work, seed=0)
    counts: list[Counter[tuple[int, str]]] = [Counter(), Counter()]
    gains: dict[tuple[int, str], list[float]] = defaultdict(list)
    for count, first in zip(counts, (better, worse), strict=True):
        for number in range(PLAYOUTS):
            states, done = playouts.playout(first, number), set()
            for before, move, after in zip(states, work.line[1:], states[1:], strict=False):
                if (player := before.to_move) != CHANCE:
                    deed = player, deed_of(before, move)
                    values = [playouts.score(before.after(m))[player] for m in before.moves()]
                    gains[deed].append(float(playouts.score(after)[player]) - fmean(values))
                    done.add(deed)
            count.update(done)
            yield
    compared = [(state.to_move, deed_of(state, move)) for move in (better, worse)]
    both = counts[0][compared[1]] / PLAYOUTS, counts[1][compared[0]] / PLAYOUTS
    if compared[0] != compared[1] and both[0] - both[1] >= TELLING:  # a matter of their order
        return [Difference(*compared[1], *both, is_the_worse_move=True)]
    found = []
    for own, sign in ((True, 1), (False, -1)):
        more = {
            deed: sign * (counts[0][deed] - counts[1][deed]) / PLAYOUTS
            for deed in gains
            if (deed[0] == state.to_move) == own and deed not in compared
        }
        if telling := [deed for deed in more if more[deed] >= TELLING]:
            deed = max(telling, key=lambda deed: more[deed] * fmean(gains[deed]))
            found.append(Difference(*deed, counts[0][deed] / PLAYOUTS, counts[1][deed] / PLAYOUTS))
    return found


def deed_of(state: State, move: Move) -> str:
    """A move's label, without the way in which it is paid for."""
    return label_of(state, move).partition(" with ")[0]
