"""Each solver shows a bar, and an interrupt at it leaves nothing broken."""

import numpy as np
import pytest

import triadlib as tl
from tests.theory.little_games import Kuhn, Sticks
from triadlib.core import progress
from triadlib.theory.matrix import work_limit

PAYOFFS = np.random.default_rng(0).integers(100, size=(3, 2, 2, 2))
TWO, THREE = tl.MatrixGame(*PAYOFFS[:2, 0]), tl.MatrixGame(*PAYOFFS)
WORK = {
    "Lemke–Howson": TWO.find_equilibrium,
    "Proving the mixes": tl.MatrixGame(np.eye(31)).find_equilibrium,
    "Finding corners": TWO.correlated_payoffs,
    "logit path": THREE.find_equilibrium,
    "Trying supports": THREE.find_equilibria,
    "Proving the plans": lambda: tl.solve(Kuhn(3)),
    "Lemke's path": lambda: tl.solve(tl.textbook.cournot()),
    "Merging": lambda: tl.solve(Sticks()),
    "Solving subgames": lambda: tl.subgame_perfect(Kuhn(2), mixed=True),
    "Trying plans": lambda: tl.signalling_equilibria(tl.textbook.job_market()),
}


@pytest.mark.parametrize("title", WORK)
def test_it_shows_progress_and_can_be_interrupted(title, monkeypatch):
    expected = repr(WORK[title]())

    def interrupt(bar, *_, **__):
        if title in bar.desc and not interrupted:
            interrupted.append(bar)
            raise KeyboardInterrupt

    interrupted = []
    monkeypatch.setattr(work_limit, "BRIEF", 0)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress._bar(), "display", interrupt)
    with pytest.raises(KeyboardInterrupt):
        WORK[title]()
    monkeypatch.undo()
    assert repr(WORK[title]()) == expected
