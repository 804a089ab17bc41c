"""Sparse linear algebra in whole numbers, beneath the solvers of large games."""
