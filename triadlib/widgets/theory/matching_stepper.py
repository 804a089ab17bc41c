"""`tl.explore(tl.stable_matching(...))`: deferred acceptance, one proposal at a time."""

from typing import Any

from triadlib.core.errors import TooLarge
from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped, listed
from triadlib.theory.matching.deferred_acceptance import Proposal, deferred_acceptance, held_after
from triadlib.theory.matching.matching import Matching
from triadlib.theory.matrix.figures.tables import FRAME, STYLES
from triadlib.widgets.model import Stepper, button
from triadlib.widgets.panel import Panel, styles

Pair = tuple[Any, Any]  # a proposer and a receiver

MOST_A_SIDE = 20
MOST_WRAPPED = 6  # names in a list. Longer ones scroll, or each row would be many lines high.


class MatchingModel(Stepper):
    """`done` of the proposals are made."""

    def __init__(self, matching: Matching) -> None:
        self.market = market = matching._market
        self.rows = max(len(market.proposers), len(market.receivers), 1)
        if self.rows > MOST_A_SIDE:
            raise TooLarge(
                f"{self.rows:,} on one side are too many to step through: the limit is "
                f"{MOST_A_SIDE} a side."
            )
        self.proposals = list(deferred_acceptance(market))
        lists = [*market.proposers.values(), *market.receivers.values()]
        self.scrolls = any(len(choices) > MOST_WRAPPED for choices in lists)
        self.left_over = matching._left_over()

    @property
    def last(self) -> int:
        return len(self.proposals)

    @property
    def latest(self) -> Proposal | None:
        return self.proposals[self.done - 1] if self.done else None

    def do_round(self, _: str) -> None:
        """Go to the end of the round that the next proposal is in."""
        if self.done < self.last:
            self.done = sum(p.round <= self.proposals[self.done].round for p in self.proposals)

    def html(self) -> str:
        finish = button("Finish round", "round", disabled=self.done == self.last)
        controls = self.controls("Proposal", "Proposals made", finish)
        explanation = tag("div.tl-note.tl-told", self.explanation(), role="status")
        legend = tag(
            "p.tl-key",
            f"Lists are best first{', and scroll sideways' * self.scrolls}.",
            tag("span.tl-choice.held", "matched" if self.done == self.last else "held for now"),
            tag("span.tl-choice.rejected", "rejected"),
            tag("span.tl-choice.latest", "this proposal"),
        )
        stage = tag("div.tl-stage", controls, explanation, self._board(), legend)
        return tag(f"{FRAME}.tl-stepper.tl-matching", stage)

    def explanation(self) -> str:
        if self.latest:
            text = self._story(self.latest)
        else:
            text = "Each free proposer asks the best receiver that has not yet rejected them."
        if self.done == self.last:
            text += f" No proposal is left to make, so the matching is final. {self.left_over}"
        return text.strip()

    def _story(self, proposal: Proposal) -> str:
        number, proposer, receiver, rejected = proposal
        p, r = _name(proposer), _name(receiver)
        held = self.market.partners(held_after(self.proposals[: self.done]))[receiver]
        if rejected is None:
            answer = f"{r} holds {p} for now."
        elif rejected != proposer:
            answer = f"{r} prefers {p} to {_name(rejected)}, who is rejected."
        elif proposer not in self.market.receivers[receiver]:
            answer = f"{p} is not on {r}'s list, and is rejected."
        elif held:
            answer = f"{r} prefers {clipped(listed(map(_name, held)), 80)}, so {p} is rejected."
        else:
            answer = f"{r} has no places, so {p} is rejected."
        if rejected is not None and receiver == [*self.market.proposers[rejected]][-1]:
            answer += f" {_name(rejected)} has nobody left to ask."
        return f"Round {number}: {p} proposes to {r}. {answer}"

    def _board(self) -> Html:
        """The proposers' lists, the lines between the two sides, and the receivers' lists."""
        made, market = self.proposals[: self.done], self.market
        looks = {(p.rejected, p.receiver): "rejected" for p in made if p.rejected is not None}
        looks |= dict.fromkeys(held_after(made).items(), "held")
        now = self.latest and (self.latest.proposer, self.latest.receiver)

        def person(side: str, row: int, name: str, choices: dict[Pair, Any], active: bool) -> Html:
            # A long list scrolls, to this proposal or else to a partner.
            seen = now if active else next((c for c in choices if looks.get(c) == "held"), None)
            chips = (
                tag(
                    f"span.tl-choice.{looks.get(pair, '')}.{'latest' * (pair == now)}",
                    _name(other),
                    data_reveal=pair == seen,
                )
                for pair, other in choices.items()
            )
            who = tag(f"b.{'latest' * active}", name, data_reveal=active and side == "proposer")
            return tag(f"div.tl-{side}", who, tag("div", chips), style=f"grid-row:{row}")

        people = []
        for row, (p, choices) in enumerate(market.proposers.items(), 2):
            pairs = {(p, r): r for r in choices}
            people.append(person("proposer", row, _name(p), pairs, bool(now and now[0] == p)))
        for row, (r, choices) in enumerate(market.receivers.items(), 2):
            pairs, places = {(p, r): p for p in choices}, market.capacities[r]
            name = _name(r) + f" ({places} places)" * (places != 1)
            people.append(person("receiver", row, name, pairs, bool(now and now[1] == r)))
        heads = tag("h4.tl-proposer", "Proposers"), tag("h4.tl-receiver", "Receivers")
        grid = tag("div.tl-people", heads, people, self._lines(looks), style=f"--rows:{self.rows}")
        return tag(f"div.tl-market.{'wrapped' * (not self.scrolls)}", grid)

    def _lines(self, looks: dict[Pair, str]) -> Html:
        """One for each pair that is held, and for the pair that has just been rejected."""
        drawn = {pair: look for pair, look in looks.items() if look == "held"}
        if (step := self.latest) and step.rejected is not None:
            drawn[step.rejected, step.receiver] = "rejected"
        left, right = (
            {name: f"{(row + 0.5) / self.rows:.2%}" for row, name in enumerate(side)}
            for side in (self.market.proposers, self.market.receivers)
        )
        lines = []
        for (p, r), look in drawn.items():
            latest = "latest" * bool(step and step.proposer == p)
            lines.append(tag(f"line.{look}.{latest}", x1="3%", y1=left[p], x2="97%", y2=right[r]))
        return tag("svg", lines, aria_hidden="true")


def _name(name: object) -> str:
    return clipped(name, 20)


class MatchingStepper(Panel[MatchingModel]):
    """What `tl.explore(tl.stable_matching(...))` opens: deferred acceptance, step by step.

    Parameters
    ----------
    matching : Matching
        With up to 20 a side. There are no options.
    """

    _css = styles(STYLES, "search/stepper.css", "theory/matching.css")

    def __init__(self, matching: Matching) -> None:
        super().__init__(MatchingModel(matching))
