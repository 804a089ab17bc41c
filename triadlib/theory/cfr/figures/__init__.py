"""Pictures of convergence and of regrets."""
