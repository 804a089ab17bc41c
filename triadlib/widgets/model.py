"""The plain half of every widget: it knows what is shown, and tests can drive it."""

from collections.abc import Iterable
from typing import Any

from triadlib.core.markup import Html, tag


class Model:
    """Draws itself as HTML, and has a method `do_x(value)` for each `data-act="x"` in it.

    `page/panel.js` lists the attributes that the page understands.
    """

    position = 0  # a click inside `data-position` counts only while this is still its number
    looks_the_same = False  # an act may set it, to spare the panel a drawing

    def html(self) -> str:
        raise NotImplementedError

    def figure(self) -> Any:
        """The plotly figure for the `plot_box()` in the HTML that was just drawn, if it has one."""
        return None

    def act(self, name: str, value: str = "", position: int | None = None) -> None:
        if position in (None, self.position):
            getattr(self, f"do_{name}")(value)

    def work_on(self) -> bool:
        """Do a slice of background work while no act is waiting. Say whether to do another."""
        return False


class Stepper(Model):
    """`done` of its steps are taken, up to `last`."""

    done = 0

    @property
    def last(self) -> int:
        raise NotImplementedError

    def do_go(self, step: str) -> None:
        self.done = min(max(int(step), 0), self.last)

    def do_by(self, steps: str) -> None:
        self.do_go(str(self.done + int(steps)))

    def controls(self, noun: str, name: str, *more: object) -> Html:
        """`noun` is the word for a step, and a screen reader calls the slider `name`."""
        done, last = self.done, self.last
        return tag(
            "div.tl-row",
            button("← Back", "by", -1, data_key="ArrowLeft", disabled=done == 0),
            button("Next →", "by", 1, look="primary", data_key="ArrowRight", disabled=done == last),
            slider("go", done, last, name),
            tag("output", f"{noun} {done} of {last}"),
            more,
        )


def button(label: object, act: str, value: object = "", *, look: str = "", **more: Any) -> Html:
    """`look` may be "primary", for the likeliest action, or "chosen", for a switch that is on."""
    return tag(f"button.tl-button.{look}", label, data_act=act, data_value=value, **more)


def switch(label: object, act: str, value: object = "", *, on: bool, **more: Any) -> Html:
    return button(label, act, value, look="chosen" * on, aria_pressed=str(on).lower(), **more)


def select(
    act: str,
    options: Iterable[tuple[object, object]],
    chosen: object,
    name: str,
    key: object = None,
) -> Html:
    """A drop-down of (value, label) pairs, which a screen reader calls `name`.

    With a `key`, the model is sent "key:value".
    """
    choices = (tag("option", text, value=str(v), selected=v == chosen) for v, text in options)
    return tag("select", choices, data_act=act, data_value=key, aria_label=name)


def text_field(act: str, text: object, name: str, key: object = None, **more: Any) -> Html:
    """`name` and `key` are as for `select`."""
    return tag(
        "input", type="text", value=text, data_act=act, data_value=key, aria_label=name, **more
    )


def slider(act: str, value: int, last: int, name: str) -> Html:
    return tag("input", type="range", min=0, max=last, value=value, data_act=act, aria_label=name)


def plot_box(*, clickable: bool = False) -> Html:
    """Where the model's figure goes. A clickable point's `customdata` is [position, act, value]."""
    return tag("div.tl-plot-box", data_plot="clickable" if clickable else True, data_keep="plot")
