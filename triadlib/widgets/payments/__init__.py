"""The explorer of payments."""
