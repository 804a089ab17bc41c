"""A widget's still picture, which the notebook keeps for when there is no kernel.

It is an output of its own, below the widget's. In one output JupyterLab would prefer the widget,
and say "model not found", and renewing the picture would rebuild the widget under the user's hands.
"""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import publish_display_data
from ipywidgets import DOMWidget

from triadlib.core.markup import Html, joined, stylesheet, tag

NOTE = "A still picture. Run the cell to use it."


class HasStill(DOMWidget):
    """`page/life.js` hides the picture while a view with its number is shown."""

    _still_number: Any
    _stored = ""  # the picture that the notebook has

    def close(self) -> None:
        """Take the widget off every screen for good, and free it with all its parts."""
        if self.comm is not None:
            super().close()
            for part in (*getattr(self, "children", ()), self.layout):
                part.close()

    def _still(self) -> Html:
        """The widget as it looks now."""
        raise NotImplementedError

    def _will_be_shown(self) -> None:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._will_be_shown()
        # anywidget's has the metadata without which Colab draws no widget but its own.
        bundle, metadata = AnyWidget._repr_mimebundle_(self, **options) or ({}, {})
        return {**bundle, "text/plain": repr(self), "text/html": str(self._still())}, metadata

    def _ipython_display_(self) -> None:
        if self.comm is None:  # it was closed
            self._publish(self._still())
            return
        bundle, metadata = self._repr_mimebundle_()
        publish_display_data({**bundle, "text/html": ""}, metadata)
        self._publish(Html(bundle["text/html"]))

    def _renew_still(self) -> None:
        if self._stored and (still := self._still()) != self._stored:
            self._publish(still, update=True)

    def _publish(self, still: Html, **update: bool) -> None:
        self._stored = still
        content = joined(stylesheet(Path(__file__).with_suffix(".css")), tag("p", NOTE), still)
        picture = tag("div.tl-still.tex2jax_ignore", content, data_still=self._still_number)
        name = {"display_id": f"{self.model_id}-still"} if self.comm else {}
        publish_display_data({"text/html": str(picture)}, transient=name, **update)
