"""Pieces of HTML that the explorers of trees and of searches share."""

from triadlib.core.contract.checks import checked_picture
from triadlib.core.markup import Html, tag
from triadlib.core.state import State

_BUSY = 300  # tags; a picture with so much in it is given more width


def position_html(state: State, viewer: int | None) -> Html:
    picture = checked_picture(state, viewer)
    return tag("div.tl-position" + ".busy" * (picture.count("<") > _BUSY), Html(picture))
