"""Infinitely repeated games, in which each strategy is a finite automaton."""
