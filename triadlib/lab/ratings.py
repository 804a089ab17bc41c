"""Bradley and Terry's ratings, fitted to all games at once, so that their order does not matter."""

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from triadlib.lab.intervals import margins

AVERAGE = 1500
POINTS = 400 / np.log(10)  # Elo's scale: 400 points more means odds of 10 to 1


def ratings(
    bots: int, first: np.ndarray, second: np.ndarray, scores: np.ndarray, deals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each bot's rating and margin. `scores` has 1, 1/2 or 0 for the first bot of each duel.

    This is logistic regression, with a row for each duel: +1 for its first bot, -1 for its second.
    Every bot also gets one draw with an imagined bot, which keeps a perfect record finite.
    """
    unit = sparse.eye_array(bots, format="csr")
    duels = unit[first] - unit[second]
    rows, outcomes = sparse.vstack([duels, unit]), np.append(scores, np.full(bots, 0.5))

    def gradient(strength: np.ndarray) -> np.ndarray:
        return rows.T @ (expit(rows @ strength) - outcomes)

    def hessian(strength: np.ndarray) -> np.ndarray:
        chance = expit(rows @ strength)
        return (rows.T * (chance * (1 - chance)) @ rows).toarray()

    strength = optimize.root(gradient, np.zeros(bots), jac=hessian, tol=1e-12).x

    # The sandwich estimate, with each deal as one sample. The imagined games are in doubt too.
    seen, deals = np.unique(deals, return_inverse=True)
    in_deal = sparse.eye_array(len(seen), format="csr")[deals]
    by_deal = (in_deal.T * (scores - expit(duels @ strength)) @ duels).toarray()
    influences = np.linalg.solve(hessian(strength), np.vstack([by_deal, np.eye(bots) / 2]).T)
    influences -= influences.mean(axis=0)
    margin = margins((influences**2).sum(axis=1), len(seen))
    return AVERAGE + POINTS * (strength - strength.mean()), POINTS * margin
