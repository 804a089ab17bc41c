"""Evolution and learning in a matrix game: what is stable, and how play moves."""
