"""Games to and from files: Gambit's formats, and payoff tables."""
