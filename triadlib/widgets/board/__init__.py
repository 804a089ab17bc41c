"""`tl.analysis_board`: the table, the tree, the ways to pay and the review, on one screen."""
