"""What the tests of widgets share."""

import json
from xml.etree import ElementTree

import plotly.graph_objects as go

import triadlib as tl
from triadlib.core.markup import values_of

TEXTBOOK = tl.TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def press(panel, act, value="", position=None):
    """What the page sends for a click. Gives the error that is then shown."""
    panel._receive(panel, {"act": act, "value": str(value), "position": position}, [])
    return panel._error


def click(table, act, value="", position=None):
    """A press, followed by each tick that the new drawing asks for."""
    press(table, act, value, position)
    while not table._error and (ticks := values_of("data-tick", table._html)):
        press(table, ticks[0])
    return table._error


def shown(panel):
    """What the page sends once it has drawn the widget."""
    panel._receive(panel, {"event": "shown"}, [])
    return panel


def figure(panel):
    return go.Figure(json.loads(panel._figure))


def saved(explorer, folder, **options):
    explorer.save(folder / "tree.svg", **options)
    return ElementTree.parse(folder / "tree.svg").getroot()


def numbers(svg):
    """The bold numbers of a picture, by row and from the left."""
    bold = [e for e in svg.iter() if e.get("font-weight") and e.text[-1] in "0123456789)?"]
    return [e.text for e in sorted(bold, key=lambda e: (int(e.get("y")), int(e.get("x"))))]


def lines(svg, pen):
    return sum(element.get("class") == pen for element in svg.iter())
