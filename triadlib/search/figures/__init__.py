"""A traced search, step by step, as scenes, charts and sentences."""
