"""`tl.evaluate`: what each move is worth, proved where that is quick, and sampled elsewhere."""
