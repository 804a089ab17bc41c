"""`tl.solve`: one equilibrium of a tree, without its normal form."""
