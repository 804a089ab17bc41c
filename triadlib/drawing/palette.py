"""The one palette: Okabe and Ito's colours, which colour-blind readers can tell apart."""

BLUE = "#0072b2"
RED = "#d55e00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
ORANGE = "#e69f00"
SKY = "#56b4e9"
GREY = "#808080"  # can be seen on both a white and a black page
PAGE = "var(--jp-layout-color1, #fff)"  # the background, in either theme

_SERIES = (BLUE, RED, GREEN, PURPLE, ORANGE, SKY)


def colour(number: int) -> str:
    """The colour of a player, or of the nth line in a plot. Never use it as the only sign."""
    return _SERIES[number % len(_SERIES)]


def translucent(hex_colour: str, opacity: float = 0.15) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"
