"""Where the payoff editor finds `is_symmetric`."""

from triadlib.theory.matrix.symmetry import is_symmetric

__all__ = ["is_symmetric"]
