"""The nine roles (M19 to M28). What a role does holds only once its card is red."""

from collections.abc import Callable
from typing import NamedTuple

from triadlib.games.macao.rules.cards import WIDOW, Card
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import Step
from triadlib.payments import Discount, Part, Source, Substitution


class Role(NamedTuple):
    rule: str
    text: str
    # What follows a recruit, given who recruited, and the others in seat order from the next.
    on_recruit: Callable[[int, list[int]], list[Step]] = lambda player, others: []
    # What the red card adds to a payment, beyond its own resource.
    in_paying: Callable[[Card, Rules], list[Part]] = lambda card, rules: []
    blue_places: int = 0
    effect_resources: int = 0  # how many the deck table names under "effect"


ROLES = {
    "Singer": Role(
        "M19",
        "On recruiting, take a card at once.",
        on_recruit=lambda player, others: [Step("take", player)],
    ),
    "Assassin": Role(
        "M20",
        "On recruiting, each other player discards a blue card.",
        on_recruit=lambda player, others: [Step("discard", other) for other in others],
    ),
    "Policeman": Role(
        "M21",
        "On recruiting, reserve a business. Only you can open it.",
        on_recruit=lambda player, others: [Step("reserve", player)],
    ),
    "Croupier": Role(
        "M22",
        "Once red, a character whose price repeats a resource costs you 1 less.",
        in_paying=lambda card, rules: [Discount(card.id, keep=1, each=rules.croupier == "each")],
    ),
    "Trader": Role(
        "M24",
        "Once red, her two resources stand for each other.",
        in_paying=lambda card, rules: [
            Substitution(card.id, card.effect[:1], card.effect[1:], both_ways=True)
        ],
        effect_resources=2,
    ),
    "Bartender": Role("M26", "Once red, you may hold one more blue card.", blue_places=1),
    "Sailor": Role(
        "M27",
        "Once red, this card produces a second resource.",
        in_paying=lambda card, rules: [Source(card.id, card.effect)],
        effect_resources=1,
    ),
    "Politician": Role("M27", "No effect, only coins."),
    WIDOW: Role(
        "M14",
        "She pays for any resource. Spent while blue, she dies and fills a blue place for good. "
        "Once red, she pays every time.",
    ),
}
