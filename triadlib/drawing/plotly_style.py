"""What all plotly figures share: a look that suits both themes, and labels that stay text."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from triadlib.drawing.palette import GREY, colour

_GRID = "rgba(128, 128, 128, 0.25)"

TOOLBAR = 30  # pixels at the top of a figure, which plotly's buttons cover under the pointer


def label(text: object) -> str:
    """Users' text, made safe for plotly, which reads tags, `%{…}` and `$…$` in its labels."""
    return escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def figure(**layout: Any) -> go.Figure:
    """An empty figure. Python cannot know the page's theme, so its ground is see-through."""
    axis = {"gridcolor": _GRID, "zerolinecolor": _GRID, "linecolor": GREY, "automargin": True}
    look = go.Layout(
        paper_bgcolor="rgba(0, 0, 0, 0)",
        plot_bgcolor="rgba(0, 0, 0, 0)",
        font={"color": GREY, "size": 15},
        colorway=[colour(number) for number in range(6)],
        margin={"l": 20, "r": 20, "t": TOOLBAR + 36, "b": 20},
        title={
            "font": {"size": 18},
            "yref": "paper",
            "y": 1,
            "yanchor": "bottom",
            "pad": {"b": 14},
        },
        xaxis=axis,
        yaxis=axis,
    )
    return go.Figure(layout={"template": go.layout.Template(layout=look), **layout})
