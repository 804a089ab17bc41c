"""`tl.table`: play any game by clicking."""
