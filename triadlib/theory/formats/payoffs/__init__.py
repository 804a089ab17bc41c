"""Payoff tables in spreadsheets. `reading.py` is the way in, and `layouts.py` has the readers."""
