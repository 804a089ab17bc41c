"""`tl.TreeGame`: a game in extensive form, typed as a textbook draws it."""
