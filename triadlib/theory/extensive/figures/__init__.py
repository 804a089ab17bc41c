"""Pictures of behaviour strategies on a tree, and of verdicts on them."""
