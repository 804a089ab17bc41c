"""The explorer of game trees."""
