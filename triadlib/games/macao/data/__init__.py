"""The stand-in deck, the puzzles' positions, and owners' decks."""
