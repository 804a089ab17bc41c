"""Repeated games: their states, their standard strategies, and the folk theorem."""
