"""`tl.puzzle`: a table at which each move is judged."""
