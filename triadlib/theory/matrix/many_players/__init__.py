"""Mixed equilibria for any number of players. They can be irrational, so these are floats."""
