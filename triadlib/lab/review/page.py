"""A reviewed game as one HTML file that needs no kernel and no network."""

from collections.abc import Callable, Sequence
from pathlib import Path

from triadlib.core.contract.checks import checked_picture
from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import label_of, mover_name
from triadlib.core.words import listed
from triadlib.drawing.pages import frames_script, write_page
from triadlib.lab.review.curve import curve
from triadlib.lab.review.story import Moment, Story
from triadlib.lab.review.words import luck_in_words, verdict, with_error
from triadlib.search.analysis.contrast import Difference, contrast
from triadlib.search.analysis.work import finished

LISTED_MOVES = 6
_KEY = (
    "The first five columns add up to the end. Luck is what chance changed, and the next two what "
    "the players’ moves did. Revised is what is left when the search changes its mind."
)
_HERE = Path(__file__).parent


def write_review(
    path: FilePath, story: Story, viewer_at: Callable[[Moment], int | None] | None = None
) -> None:
    """Each position is seen by the player to move, and the last by the last to move."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise FileError(f"{path} cannot be written: its name must end in .html.")
    lucky = {m.number: luck_in_words(story, m, who, step) for m, who, step in story.lucky()}
    frames = [
        _frame(story, m, (viewer_at or _mover)(m), lucky.get(m.number)) for m in story.moments
    ]
    title = f"{type(story.moments[0].state).__name__}: {listed(story.players)}"
    buttons = (
        tag("button", text, id=name, disabled=name == "mistake" and not story.mistakes)
        for name, text in (("back", "◀ Back"), ("on", "On ▶"), ("mistake", "Next mistake"))
    )
    mistakes = " ".join(str(moment.number) for moment in story.mistakes)
    write_page(
        path,
        title,
        tag("header", tag("h1", title), buttons, data_mistakes=mistakes),
        tag("div.tl-chart", curve(story, 0)),
        tag("main", Html(frames[0])),
        _summary(story),
        frames_script(frames, (_HERE / "page.js").read_text(encoding="utf-8")),
        css="\n".join((_HERE / n).read_text(encoding="utf-8") for n in ("curve.css", "page.css")),
    )


def _mover(moment: Moment) -> int | None:
    turn = moment.turn.parent if moment.state.is_over else moment.turn
    return turn.state.to_move if turn else None


def _frame(story: Story, moment: Moment, viewer: int | None, luck: str | None) -> str:
    state, found, played = moment.state, moment.evaluation, moment.played
    differences: Sequence[Difference] = ()
    if found and played and moment.is_mistake:
        differences = finished(contrast(state, found.best.move, played.move))
    heading = "The end" if state.is_over else f"Move {moment.number + 1}: {mover_name(state)}"
    rows = [
        tag(
            "tr",
            tag("th", label_of(state, row.move), row is played and tag("i", " played")),
            tag("td", with_error(row, story.scale)),
        )
        for place, row in enumerate(found.moves if found else [])
        if place < LISTED_MOVES or row is played
    ]
    whose = found and f"{mover_name(state)}’s {story.scale.title.lower()}"
    words = verdict(story, moment, differences)
    return joined(
        tag("div", Html(checked_picture(state, viewer))),
        tag(
            "div",
            tag("h2", heading),
            luck and tag("p", luck),
            tag("p" + ".mistake" * moment.is_mistake, words),
            bool(rows) and tag("table", tag("caption", whose), rows),
        ),
    )


def _summary(story: Story) -> Html | None:
    """Not where some moves are unknown, since their losses would pass for the search's errors."""
    if not all(moment.played for moment in story.moments[:-1]):
        return None
    accounts = story.accounts()
    head = tag("tr", tag("td"), (tag("th", name.replace("_", " ")) for name in accounts))
    rows = (
        tag("tr", tag("th", name), (tag("td", f"{part[n]:.2f}") for part in accounts.values()))
        for n, name in enumerate(story.players)
    )
    return joined(tag("table", tag("caption", "Luck and skill"), head, rows), tag("p", _KEY))
