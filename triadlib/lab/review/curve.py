"""The same curve as SVG, which needs no plotly: for the analysis board and the exported page.

It stretches to fit its box, so its words and marks are HTML, laid over it by percentages.
"""

from collections.abc import Iterator

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.drawing.palette import colour
from triadlib.drawing.tree.shapes import between
from triadlib.lab.review.story import Moment, Story
from triadlib.lab.review.words import luck_in_words, verdict

SHORTEST = 8  # moves that there is room for, so that a young game does not fill the width
_DASHES = ("", "7 4", "2 3", "9 3 2 3", "12 3")


def curve(story: Story, cursor: int) -> Html:
    """A click on a moment calls `do_go` with its number."""
    scale, shown, last = story.scale, story.shown_players, story.moments[-1]
    across = last.number or 1 if last.state.is_over else max(last.number, SHORTEST)

    def place(moment: Moment, player: int) -> tuple[float, float]:
        value = (moment.payoffs or ())[player if player in shown else 0]
        height = min(max((value - scale.low) / scale.span, 0), 1)
        return round(100 * moment.number / across, 2), round(100 - 100 * height, 1)

    def lines() -> Iterator[Html]:
        for player in shown:
            points = [place(moment, player) for moment in story.moments if moment.payoffs]
            route = " ".join(f"{x},{y}" for x, y in points[:1] + points)
            if points and len(shown) == 1 and scale.win_or_lose:
                ends = f"{points[0][0]},50 {route} {points[-1][0]},50"
                yield tag("polygon", points=ends, fill=colour(player), opacity=0.18)
            dashes = _DASHES[player % len(_DASHES)] or None
            yield tag("polyline", points=route, stroke=colour(player), stroke_dasharray=dashes)

    def mark(kind: str, sign: str, moment: Moment, player: int, words: str) -> Html:
        x, y = place(moment, player)
        before = story.moments[moment.number - 1]
        if kind == "luck" and moment.number and before.payoffs:  # it came on the way here
            x, y = between((x, y), place(before, player), 0.5)
        style = f"left:{x:.2f}%;top:{y:.1f}%"
        act = {"data_act": "go", "data_value": moment.number}
        return tag(f"span.tl-mark.{kind}", sign, style=style, title=words, aria_label=words, **act)

    stops = (
        tag(
            "span.tl-stop" + ".here" * (moment.number == cursor),
            style=f"left:{100 * (moment.number - 0.5) / across:.2f}%;width:{100 / across:.2f}%",
            title=f"Move {moment.number + 1}" if moment.following else "The last position",
            data_act="go",
            data_value=moment.number,
            tabindex=-1,  # the arrow keys go through them
        )
        for moment in story.moments
    )
    lucky = (
        mark("luck", "◆", moment, who, luck_in_words(story, moment, who, step))
        for moment, who, step in story.lucky()
        if moment.payoffs
    )
    mistakes = (mark("mistake", "✕", m, m.state.to_move, verdict(story, m)) for m in story.mistakes)
    doubts = (mark("doubt", "?", m, m.state.to_move, verdict(story, m)) for m in story.doubts)
    here = story.moments[cursor]
    dots = (
        tag(
            "span.tl-dot", style="left:{}%;top:{}%;background:{}".format(*place(here, n), colour(n))
        )
        for n in shown
        if here.payoffs and len(story.moments) == 1  # one point makes no line
    )
    picture = tag("svg", lines(), viewBox="0 0 100 100", preserveAspectRatio="none")
    ticks = (scale.high, (scale.high + scale.low) / 2, scale.low)
    return tag(
        "div.tl-curve",
        _legend(story),
        tag("div.tl-axis", (tag("span", scale.text(tick, exact=True)) for tick in ticks)),
        tag("div.tl-area", picture, tag("div", stops), tag("div", dots, lucky, doubts, mistakes)),
    )


def _legend(story: Story) -> Html:
    names, title = [clipped(name, 20) for name in story.players], story.scale.title
    keys: list[object] = [tag("b", f"{names[0]}’s {title.lower()}")]
    if len(story.shown_players) > 1:
        keys = [tag("b", title)]
        for player, name in enumerate(names):
            pen = {"stroke": colour(player), "stroke_dasharray": _DASHES[player % len(_DASHES)]}
            line = tag("svg", tag("polyline", points="0,5 26,5", **pen), width=26, height=10)
            keys.append(tag("span", line, name))
    signs = [("mistake", "✕"), ("luck", "◆"), *[("doubt", "?")] * bool(story.doubts)]
    return tag("div.tl-keys", keys, (tag("span", tag(f"i.{k}", sign), k) for k, sign in signs))
