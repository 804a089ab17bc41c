"""Counterfactual regret minimisation, for games of imperfect information."""
