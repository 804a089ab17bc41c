"""`tl.SimultaneousState`: the turn order and the secrets of a game of sealed moves."""
