"""Behaviour strategies (policies): `{information set: {move: probability}}`.

An information set is `(player, view(player))`, or in a game of perfect information `(player, the
tuple of move texts so far)`. Given whole numbers and `Fraction`s, every answer here is exact.
"""

from triadlib.theory.extensive.policies.checking import uniform
from triadlib.theory.extensive.policies.frames import to_frame
from triadlib.theory.extensive.policies.playing import bot
from triadlib.theory.extensive.policies.values import (
    best_response,
    expected_payoffs,
    exploitability,
)

_stored_name = "triadlib.theory.policies"
__all__ = ["best_response", "bot", "expected_payoffs", "exploitability", "to_frame", "uniform"]
