"""`tl.review`: where a game was won and lost, and how much of that was luck."""
