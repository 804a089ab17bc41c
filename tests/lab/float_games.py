"""Games whose computed payoffs the first release took with their rounding errors."""

import numpy as np

import triadlib as tl

A = np.array([[0.7, 0.1], [0.9, 0.3]])
GAMES = {
    "repeated": tl.repeated(tl.MatrixGame(A, 1 - A), rounds=2),
    "zero-sum": tl.repeated(tl.MatrixGame(1 - A), rounds=2, noise=0.25),
    "tree": tl.TreeGame((1 - A).tolist()),
}
