"""How the equilibria of a game change with one of its numbers."""
