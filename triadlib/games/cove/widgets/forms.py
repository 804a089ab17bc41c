"""What the set-up panel and the calculators have in common."""

from pathlib import Path

from triadlib.core.markup import Html
from triadlib.widgets.model import button

CSS = Path(__file__).with_name("cove.css")


def switch(act: str, name: str, on: bool, title: str | None = None) -> Html:
    return button(name, act, name, look="chosen" * on, aria_pressed=str(on).lower(), title=title)
