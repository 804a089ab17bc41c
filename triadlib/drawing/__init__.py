"""What all pictures share: the palette, the look of plots, and parts for small games."""
