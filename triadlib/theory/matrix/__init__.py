"""Games in strategic form. The solvers take plain payoffs, and `table.py` stands on top."""
