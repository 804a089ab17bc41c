"""The set-up panel and the calculators. Importing the game loads none of them."""
