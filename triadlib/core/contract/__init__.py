"""The contract that a `State` must keep, and `tl.check_game`, which tests it."""
