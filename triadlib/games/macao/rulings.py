"""Each option of `Rules` in words, with a position in which it matters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from triadlib.games.macao.positions import position
from triadlib.games.macao.rules.options import CHOICES, Rules
from triadlib.games.macao.state import Macao


class Example(NamedTuple):
    story: str
    ann: dict[str, Any]
    move: str = ""  # the readings part after it, or else at once
    bob: dict[str, Any] | None = None  # if he is given, it is his move
    centre: tuple[str, ...] = ("casino",)
    round: int = 1

    def start(self, rules: Rules) -> Macao:
        players, seat = [self.ann, self.bob or {"blue": ["widow"]}], 1 if self.bob else 0
        return position(players, _STACKS, self.centre, seat, self.round, rules=rules)


class Ruling(NamedTuple):
    rule: str
    title: str
    printed: str
    decided: str
    reading: Callable[[Any], str]  # a value of the option, in words
    example: Callable[[Any], Example]  # given the lower of the two values that are compared
    rival: int | None = None  # for a number: what to compare the default with


class Trial(NamedTuple):
    """An example under one reading. Every other option has its default."""

    value: Any
    example: Example
    before: Macao
    after: Macao


def trials(option: str, rules: Rules) -> list[Trial]:
    """The option's example under our reading, and under the other or the chosen one."""
    ruling, ours, chosen = RULINGS[option], getattr(Rules(), option), getattr(rules, option)
    values: Any = CHOICES.get(option) or (ours, ruling.rival if chosen == ours else chosen)
    example = ruling.example(min(values))
    found = []
    for value in values:
        state = example.start(Rules(**{option: value}))
        after = state.play(example.move) if example.move else state
        found.append(Trial(value, example, state, after))
    return found


_STACKS = [["singer-weapons"], ["bartender-weapons"], ["assassin-weapons"], []]


def _enough_red(count: int) -> Example:
    red = [f"politician-{resource}" for resource in ("jade", "dice", "alcohol")] * 2
    return Example(
        f"Bob, the last in the round, recruits his red character number {count}.",
        {"blue": ["widow"], "opened": ["harbour"]},
        "recruit croupier-jade with sailor-cash trader-cash",
        bob={"blue": ["croupier-jade", "sailor-cash", "trader-cash"], "red": red[: count - 1]},
    )


def _last_round(number: int) -> Example:
    return Example(
        f"Bob takes the last turn of round {number}.",
        {"red": ["politician-jade"]},
        "take 1",
        bob={"blue": ["widow"], "red": ["sailor-cash"]},
        round=number,
    )


RULINGS = {
    "dead_widows_count": Ruling(
        "M15",
        "Dead widows",
        "A dead widow fills one of the blue places, and an Assassin cannot remove her. "
        "It does not say whether she is still a character for a business's condition.",
        "She counts for no condition. Her death is meant as a cost.",
        {False: "She counts for nothing", True: "She counts as a blue Widow"}.__getitem__,
        lambda _: Example(
            "The Grand hotel needs six different roles. Ann has five, and a dead widow.",
            {
                "blue": ["singer-jade", "politician-jade", "assassin-jade"],
                "red": ["policeman-jade", "bartender-jade"],
                "dead_widows": 1,
            },
            centre=("casino", "grand-hotel"),
        ),
    ),
    "burial": Ruling(
        "M17",
        "Burying cards",
        "Discarded cards go under the smallest stack, in any order. "
        "It does not say what happens when several stacks are the smallest.",
        "They go under the leftmost of the smallest, in alphabetical order. This drops a choice "
        "that the rulebook gives, but one that seldom matters and would slow every payment.",
        {"fixed": "A fixed place and order", "choose": "The player chooses"}.__getitem__,
        lambda _: Example(
            "Ann spends two cards. Stack 4 is empty, so the first to go there is Bob's to take.",
            {"blue": ["policeman-cash", "sailor-cash", "croupier-jade"]},
            "recruit croupier-jade with policeman-cash sailor-cash",
        ),
    ),
    "wasteful_payments": Ruling(
        "M18",
        "Wasteful payments",
        "A blue card is discarded once it has been used to pay. "
        "It does not say whether one may use a blue card where a red one would do.",
        "No blue card is spent without need. That keeps the list of moves short.",
        {False: "Spend only what is needed", True: "Any card that covers a unit"}.__getitem__,
        lambda _: Example(
            "Ann's red cards pay for her Singer in full. May she spend her blue Sailor instead?",
            {"blue": ["singer-cash", "sailor-dice"], "red": ["policeman-dice", "assassin-jade"]},
        ),
    ),
    "croupier": Ruling(
        "M23",
        "The Croupier",
        "A character's price that holds the same resource several times costs 1 less. "
        "It does not say what happens when two resources are each repeated.",
        "Each Croupier takes off one unit in all, of whichever repeated resource suits the payer.",
        {"one": "One unit in all", "each": "One unit of each repeat"}.__getitem__,
        lambda _: Example(
            "Ann's Politician costs 2 cash and 2 dice. Her red cards give one of each.",
            {"blue": ["politician-jade"], "red": ["croupier-cash", "policeman-dice"]},
        ),
    ),
    "trader_chains": Ruling(
        "M25",
        "Chains of Traders",
        "A Trader's two resources stand for each other, any number of times. "
        "It does not say whether one Trader may take what another gives.",
        "Traders chain, since nothing printed forbids it.",
        {True: "Traders chain", False: "One Trader to a unit"}.__getitem__,
        lambda _: Example(
            "Ann's Croupier costs 2 weapons. Her dice make one. Her alcohol makes the other only "
            "by way of dice, through both Traders.",
            {"blue": ["croupier-cash"], "red": ["trader-alcohol", "trader-dice"]},
        ),
    ),
    "red_to_end": Ruling(
        "M32",
        "Red cards to end",
        "The round is finished and the game ends once the centre is empty, or once a player has "
        "done something that is lost from our copy.",
        "That is to have 7 red characters, as public reviews of the game report.",
        "{} red to end the game".format,
        _enough_red,
        rival=5,
    ),
    "max_rounds": Ruling(
        "M35",
        "Last round",
        "Nothing. By the printed rules, players could take and discard for ever.",
        "The game also ends after round 60, so that every game and every search ends.",
        "Round {} is the last".format,
        _last_round,
        rival=20,
    ),
}
