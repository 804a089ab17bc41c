"""Games in which each player picks a number from an interval."""
