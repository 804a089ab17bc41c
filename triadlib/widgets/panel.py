"""The one shell around every model: it draws the model's HTML and passes clicks on."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from triadlib.core.markup import Html, joined, tag
from triadlib.widgets.kernel import between_messages, on_main_thread
from triadlib.widgets.model import Model
from triadlib.widgets.still import HasStill

M = TypeVar("M", bound=Model)

_HERE = Path(__file__).parent
_SCRIPTS = ("morph", "fields", "answers", "life", "plot", "panel")  # joined, with no build step
_numbers = count(1)


class Panel(HasStill, anywidget.AnyWidget, Generic[M]):
    """A subclass adds its own styles with `_css = styles("mine.css")`."""

    _esm = "\n".join((_HERE / f"page/{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    _css = (_HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)
    _figure = traitlets.Unicode("null").tag(sync=True)
    _error = traitlets.Unicode().tag(sync=True)
    _still_number = traitlets.Int().tag(sync=True)
    _on_screen = _answering = False
    _acts = 0  # how many have been answered
    _missed: Callable[[], object] | None = None  # the newest change that is not yet drawn

    def __init__(self, model: M) -> None:
        self._model = model
        self._host: HasStill = self  # or the larger widget whose picture this is a part of
        html, figure = model.html(), _json(model.figure())
        super().__init__(_html=html, _figure=figure, _still_number=next(_numbers))
        self.on_msg(self._receive)

    def _draw(self) -> None:
        with self.hold_sync():
            self._html, self._figure = self._model.html(), "null"  # no old plot, if the new fails
            self._figure = _json(self._model.figure())

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "plotly":
            from plotly.offline import get_plotlyjs

            self.send({}, [get_plotlyjs().encode()])
        else:
            on_main_thread(lambda: self._answer(message))

    def _answer(self, message: dict[str, Any]) -> None:
        event = message.get("event")
        self._on_screen = event != "hidden" and self.comm is not None
        if not self._on_screen:
            return
        self._catch_up()
        if event == "rest":
            self._host._renew_still()
        elif not event:
            self._act(message)

    def _act(self, message: dict[str, Any]) -> None:
        act, value, position = message["act"], message["value"], message.get("position")
        self._answering, self._model.looks_the_same = True, False
        refusal = _problem_with(lambda: self._model.act(act, value, position))
        self._answering, self._missed = False, None
        failure = "" if self._model.looks_the_same else _problem_with(self._draw)
        # The page keeps the refusal of a typed value with its field, until that is mended.
        for_field = refusal if message.get("typed") else ""
        self._error = failure if for_field else refusal or failure
        self.send({"ticket": message.get("ticket"), "problem": for_field})
        self._acts = latest = self._acts + 1
        between_messages(lambda: self._acts == latest and self._on_screen and self._model.work_on())

    def _follow(self, change: Callable[[], object] = lambda: None) -> None:
        """For a change in what the widget follows. It is put off until somebody looks."""
        self._missed = change if self.comm else None  # a closed widget follows nothing
        if self._on_screen and not self._answering:
            self._catch_up()

    def _catch_up(self) -> None:
        change, self._missed = self._missed, None
        if change:
            self._redraw(change)

    def _redraw(self, change: Callable[[], object] = lambda: None) -> None:
        problems = _problem_with(change), _problem_with(self._draw)
        self._error = problems[0] or problems[1]

    def _will_be_shown(self) -> None:
        self._on_screen = True
        self._catch_up()

    def _still(self) -> Html:
        return joined(tag("style", Html(self._css)), tag("div.tl-panel.still", Html(self._html)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def styles(*names: str | Path) -> str:
    """The shared styles, followed by these CSS files. A relative path starts at `widgets/`."""
    return "\n".join((_HERE / name).read_text(encoding="utf-8") for name in ("panel.css", *names))


def in_words(error: Exception) -> str:
    ours = isinstance(error, ValueError) and str(error)
    return ours or f"{type(error).__name__}: {error}"


def _problem_with(work: Callable[[], object]) -> str:
    """Do the work. ipywidgets would swallow an error, so give it back in words."""
    try:
        work()
    except KeyboardInterrupt:
        return "Interrupted. Nothing was lost."
    except Exception as error:
        return in_words(error)
    return ""


def _json(figure: Any) -> str:
    if figure is None:
        return "null"
    from plotly.io.json import to_json_plotly  # a widget without a plot need not load plotly

    return str(to_json_plotly(figure))
