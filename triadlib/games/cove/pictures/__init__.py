"""How Merchants Cove is drawn."""
