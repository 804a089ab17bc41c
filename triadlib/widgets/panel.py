"""The one shell around every model: it draws the model's HTML and passes clicks on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from triadlib.core.markup import Html, tag
from triadlib.widgets.kernel import on_main_thread
from triadlib.widgets.model import Model

M = TypeVar("M", bound=Model)

_HERE = Path(__file__).parent


class Panel(anywidget.AnyWidget, Generic[M]):
    """A subclass adds its own styles with `_css = styles("mine.css")`."""

    _esm = (_HERE / "panel.js").read_text(encoding="utf-8")
    _css = (_HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)
    _error = traitlets.Unicode().tag(sync=True)
    _answering = False

    def __init__(self, model: M) -> None:
        super().__init__(_html=model.html())
        self._model = model
        self.on_msg(self._receive)

    def _draw(self) -> None:
        self._html = self._model.html()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        on_main_thread(lambda: self._answer(message))

    def _answer(self, message: dict[str, Any]) -> None:
        act, value, position = message["act"], message["value"], message.get("position")
        self._answering = True
        self._attempt(lambda: self._model.act(act, value, position))
        self._answering = False
        self.send({"done": True})

    def _redraw(self) -> None:
        """For a change that comes from outside. A click of our own is drawn when it is done."""
        if not self._answering:
            self._attempt()

    def _attempt(self, change: Callable[[], object] = lambda: None) -> None:
        """Change the model and redraw. ipywidgets would swallow an error, so show it in words."""
        problem = ""
        for step in (change, self._draw):
            try:
                step()
            except KeyboardInterrupt:
                problem = problem or "Interrupted. Nothing was lost."
            except Exception as error:
                problem = problem or in_words(error)
        self._error = problem

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**bundle, "text/plain": repr(self), "text/html": self._still()}, metadata

    def _still(self) -> str:
        """What is shown where there is no kernel, as on GitHub."""
        return tag("style", Html(self._css)) + tag("div.tl-panel.still", Html(self._html))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Part(Panel[Model]):
    """One of the panels of a larger widget. They share a model, so a click redraws them all."""

    def __init__(self, model: Model, draw_all: Callable[[], None]) -> None:
        super().__init__(model)
        self._draw_all = draw_all

    def _draw(self) -> None:
        self._draw_all()


def styles(*names: str | Path) -> str:
    """The shared styles, followed by these CSS files. A relative path starts at `widgets/`."""
    return "\n".join((_HERE / name).read_text(encoding="utf-8") for name in ("panel.css", *names))


def in_words(error: Exception) -> str:
    ours = isinstance(error, ValueError) and str(error)
    return ours or f"{type(error).__name__}: {error}"
