"""Games in strategic form. The solvers take plain payoffs, and `game.py` stands on top."""
