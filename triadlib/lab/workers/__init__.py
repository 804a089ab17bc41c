"""Playing games in other processes."""
