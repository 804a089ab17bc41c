"""Cooperative games with transferable utility: what each coalition is worth, and how to share."""
