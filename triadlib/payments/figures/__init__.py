"""Pictures of payments and of trades."""
