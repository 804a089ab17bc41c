"""The principal branch of logit equilibria, and the Nash equilibrium at its end.

At precision λ, each strategy is played in proportion to exp(λ · what it earns). At λ = 0 all are
equally likely, and as λ grows the players come to play best responses. The branch may bend back,
so it is followed by its length and not by λ: step along the tangent, then return by Newton's
method. A point on it is the logarithms of the probabilities, and then λ.

McKelvey and Palfrey, "Quantal response equilibria for normal form games" (1995). The method is
Turocy's, "A dynamic homotopy interpretation of the logistic quantal response equilibrium
correspondence" (2005).
"""

from collections.abc import Iterator

import numpy as np

from triadlib.core.progress import progress
from triadlib.theory.matrix.many_players.earnings import Earnings

MOST_STEPS = 20_000
MOST_PRECISION = 1e11  # if payoffs span 1: beyond it, rounding errors decide the probabilities
MOST_CHANGE = 0.02  # of a probability in one step, which also keeps a plot smooth


def branch(game: Earnings) -> Iterator[np.ndarray]:
    """Points from λ = 0 on. They end early only if floats cannot follow the branch."""
    point = np.append(-np.log(game.totals(np.ones(game.size))), 0)
    tangent, handedness = _tangent(game, point, np.eye(game.size + 1)[-1])
    step = 0.03
    yield point
    for _ in progress("Following the logit path", iter(range(MOST_STEPS))):
        if step < 1e-10 or not 0 <= point[-1] < MOST_PRECISION:
            return
        there = _corrected(game, point + step * tangent, tangent, step / 3)
        if there is None or abs(np.exp(there[:-1]) - np.exp(point[:-1])).max() > MOST_CHANGE:
            step /= 2
            continue
        onward, hand = _tangent(game, there, tangent)
        # The handedness flips where two branches cross, but also on a leap to one that only comes
        # close. A short step tells which. At a true crossing, go straight on.
        if onward @ tangent < 0.98 or (hand != handedness and step > 1e-5 * (1 + point[-1])):
            step /= 2
            continue
        point, tangent, handedness, step = there, onward, hand, step * 1.4
        yield point


def up_to(game: Earnings, precision: float) -> list[np.ndarray] | None:
    """The points until the branch first reaches this precision, at which the last one lies."""
    points: list[np.ndarray] = []
    for point in branch(game):
        if point[-1] == precision:
            return [*points, point]
        if point[-1] > precision:
            return [*points, _between(game, points[-1], point, precision)]
        points.append(point)
    return None


def limit(game: Earnings, judge: Earnings) -> np.ndarray | None:
    """The equilibrium at the end. `judge` is the same game, with each player's payoffs spanning 1.

    Near the end it is plain which strategies stay in use, and Newton's method does the rest.
    """
    for point in branch(game):
        profile = np.exp(point[:-1])
        if max(judge.gains(profile)) < 1e-6:
            for least in (1e-3, 1e-6, 1e-12):
                found = judge.as_equilibrium(judge.newton(profile * (profile > least)))
                if found is not None and abs(found - profile).max() < 0.01:
                    return found
            if (found := judge.as_equilibrium(profile)) is not None:
                return found
    return None


def is_on_branch(game: Earnings, point: np.ndarray) -> bool:
    return bool(abs(_equations(game, point)[0]).max() < 1e-9 * (1 + point[-1]))


def _equations(game: Earnings, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far the point is from the branch, and the Jacobian of that.

    A player's first equation says that their mix adds up to 1. Each of the others says that
    log p − λ · earnings is the same for that strategy as for the first.
    """
    logs, precision = point[:-1], point[-1]
    profile = np.exp(logs)
    earned, slopes = game.at(profile)
    errors = logs - precision * earned
    jacobian = np.column_stack([np.eye(game.size) - precision * slopes * profile, -earned])
    for own in game.blocks:
        errors[own] -= errors[own.start]
        jacobian[own] -= jacobian[own.start].copy()
        errors[own.start], jacobian[own.start, own] = profile[own].sum() - 1, profile[own]
    return errors, jacobian


def _tangent(game: Earnings, point: np.ndarray, before: np.ndarray) -> tuple[np.ndarray, float]:
    square = np.vstack([_equations(game, point)[1], before])
    if not (handedness := np.linalg.slogdet(square).sign):
        return before, handedness
    tangent = np.linalg.solve(square, np.eye(len(point))[-1])
    return tangent / np.linalg.norm(tangent), handedness


def _corrected(
    game: Earnings, point: np.ndarray, tangent: np.ndarray, reach: float
) -> np.ndarray | None:
    """The branch, square to the tangent from here. `None` unless Newton's steps shrink quickly."""
    for _ in range(10):
        if point[:-1].max() > 1:
            return None
        errors, jacobian = _equations(game, point)
        if abs(errors).max() < 1e-14 * (1 + point[-1]):
            return point
        try:
            move = np.linalg.solve(np.vstack([jacobian, tangent]), np.append(errors, 0))
        except np.linalg.LinAlgError:
            return None
        if not (length := float(np.linalg.norm(move))) <= reach:
            return None
        point, reach = point - move, length / 2
        if (abs(move) < 1e-10 * (1 + abs(point))).all():
            return point
    return None


def _between(game: Earnings, below: np.ndarray, above: np.ndarray, precision: float) -> np.ndarray:
    """By halving the arc, since at a bend or a crossing λ alone does not fix the point."""
    along = (above - below) / (length := float(np.linalg.norm(above - below)))
    for _ in range(40):
        if (middle := _corrected(game, (below + above) / 2, along, length)) is None:
            break
        below, above = (middle, above) if middle[-1] < precision else (below, middle)
    return below + (above - below) * (precision - below[-1]) / (above[-1] - below[-1])
