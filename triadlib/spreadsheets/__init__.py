"""Reading and writing users' tables, as CSV or xlsx. `tables.py` is the way in."""
