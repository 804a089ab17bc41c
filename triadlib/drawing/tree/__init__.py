"""Lays out and draws any tree: a `Scene` becomes shapes, and those SVG or a plotly figure."""
