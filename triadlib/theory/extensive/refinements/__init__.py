"""Refinements that limit beliefs off the path: sequential equilibrium, and signalling games."""
