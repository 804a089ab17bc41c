"""The rules of Merchants Cove. Start at `steps.py` and `phases.py`."""
