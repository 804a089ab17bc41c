"""`tl.house_rules`: switch each option of `macao.Rules`, and see what it changes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import mover_name
from triadlib.core.words import listed, quoted
from triadlib.games.macao.pictures import table
from triadlib.games.macao.rules.options import CHOICES, Rules, checked_rules
from triadlib.games.macao.rules.scoring import winners
from triadlib.games.macao.rulings import RULINGS, Trial, trials
from triadlib.games.macao.state import Macao
from triadlib.widgets.model import Model, button, select, switch
from triadlib.widgets.panel import Panel, styles


def house_rules(rules: Rules | None = None) -> "HouseRules":
    """A widget for the rule variants (house rules) of Shadows of Macao.

    For each option of `macao.Rules` it says what the rulebook prints and what we decided, and
    plays one example under both readings.

    Parameters
    ----------
    rules : macao.Rules, optional
        How the switches start. By default, at our rulings.

    Returns
    -------
    HouseRules
        Hand its `.rules` to `macao.new_game` or `macao.position`.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import macao
    >>> tl.house_rules(macao.Rules(croupier="each")).rules
    Rules(croupier='each')
    """
    return HouseRules(RulesModel(checked_rules(rules)))


class RulesModel(Model):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.option = next(iter(RULINGS))  # the one that is explained

    def do_show(self, option: str) -> None:
        self.option = option

    def do_rule(self, choice: str) -> None:
        self.option = choice.partition(":")[0]
        self.rules = switched(self.rules, choice)

    def do_reset(self, _: str) -> None:
        self.rules = Rules()

    def html(self) -> str:
        return joined(
            tag(
                "div.tl-columns",
                tag("div.tl-options", map(self._switch, RULINGS)),
                tag("div.tl-wide", self._explanation()),
            ),
            tag(
                "div.tl-row",
                tag("code", f"rules=macao.{self.rules}"),
                button("Back to our rulings", "reset", disabled=self.rules == Rules()),
            ),
        )

    def _switch(self, option: str) -> Html:
        ruling, shown = RULINGS[option], option == self.option
        changed = getattr(self.rules, option) != getattr(Rules(), option)
        label = [tag("b", ruling.title), f" {ruling.rule}", " · changed" * changed]
        return tag("div", switch(label, "show", option, on=shown), control(self.rules, option))

    def _explanation(self) -> Iterator[Html]:
        ruling, both = RULINGS[self.option], trials(self.option, self.rules)
        chosen = next(t for t in both if t.value == getattr(self.rules, self.option))
        yield tag("p", tag("b", "The rulebook. "), ruling.printed)
        yield tag("p", tag("b", "Our ruling. "), ruling.decided)
        yield tag(
            "div.tl-readings",
            (self._reading(one, other, one is chosen) for one, other in (both, both[::-1])),
        )
        yield table.draw(chosen.before._position, lambda *_: {}, chosen.example.story)

    def _reading(self, trial: Trial, other: Trial, in_force: bool) -> Html:
        move = trial.example.move
        return tag(
            f"div.tl-box.{'in-force' * in_force}",
            tag("h4", RULINGS[self.option].reading(trial.value), " (in force)" * in_force),
            tag("p.tl-faint", "After ", tag("code", move), " below:") if move else None,
            (tag("p", line) for line in differences(trial.after, other.after)),
        )


class HouseRules(Panel[RulesModel]):
    """The widget that `tl.house_rules` gives. End a cell with it, and later read `rules`."""

    _css = styles(Path(__file__).with_name("panels.css"))

    @property
    def rules(self) -> Rules:
        """The `macao.Rules` as they are now switched."""
        return self._model.rules

    def __repr__(self) -> str:
        return f"<HouseRules: {self.rules}>"


def differences(state: Macao, other: Macao) -> Iterator[str]:
    """What is so in one state and not in the other, as the rules themselves answer."""
    if state.is_over:
        coins = " to ".join(map(str, sorted(state.scores(), reverse=True)))
        yield f"The game is over, and goes to {listed(winners(state._position))} by {coins}."
    elif other.is_over:
        yield f"The game goes on, with {mover_name(state)} to move in round {state.round}."
    else:
        if gained := [move for move in state.moves() if move not in other.moves()]:
            yield f"✓ {mover_name(state)} may {listed(gained, 'or')}."
        reasons = (state.why_not(move) for move in other.moves())
        yield from (f"✗ {reason}" for reason in dict.fromkeys(reasons) if reason)


def control(rules: Rules, option: str) -> Html:
    """A field that sends `do_rule` a choice for `switched`."""
    ruling, value = RULINGS[option], getattr(rules, option)
    if option not in CHOICES:
        return number_field("rule", value, ruling.title, key=option)
    readings = [(choice, ruling.reading(choice)) for choice in CHOICES[option]]
    return select("rule", readings, value, ruling.title, key=option)


def switched(rules: Rules, choice: str) -> Rules:
    option, _, text = choice.partition(":")
    named: dict[str, object] = {str(value): value for value in CHOICES.get(option, ())}
    value = named[text] if named else typed_count(RULINGS[option].title, text)
    return replace(rules, **{option: value})  # type: ignore[arg-type]


def number_field(act: str, value: int, name: str, key: object = None) -> Html:
    where = {"data_act": act, "data_value": key, "aria_label": name}
    return tag("input.tl-number", type="number", min=1, value=value, **where)


def typed_count(name: str, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) >= 1):
        raise ValueError(f"{name}: type a whole number, 1 or more, not {quoted(text)}.")
    return int(text)
