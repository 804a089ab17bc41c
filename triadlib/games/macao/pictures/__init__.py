"""How Shadows of Macao is drawn."""
