"""The stand-in tables, and owners' own."""
