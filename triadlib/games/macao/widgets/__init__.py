"""The position editor and the house rules. Importing the game loads neither."""
