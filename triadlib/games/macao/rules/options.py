"""The options, for where the rulebook is silent."""

from dataclasses import dataclass, fields

from triadlib.core.words import listed, quoted, whole_number

CHOICES: dict[str, tuple[object, ...]] = {
    "dead_widows_count": (False, True),
    "burial": ("fixed", "choose"),
    "wasteful_payments": (False, True),
    "croupier": ("one", "each"),
    "trader_chains": (True, False),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """House rules: the options for where the rulebook is silent. The defaults are our rulings.

    Give them to `macao.new_game` or `macao.position`. `tl.house_rules()` shows what each changes.

    Parameters
    ----------
    dead_widows_count : bool, default False
        Whether a dead widow counts as a blue Widow for a business's condition (M15).
    burial : {"fixed", "choose"}, default "fixed"
        Discarded cards go under the smallest stack. With "fixed" it is the leftmost of equals, and
        they go in alphabetical order. With "choose" the player picks both (M17).
    wasteful_payments : bool, default False
        Whether a player may spend a blue card that is not needed, if it covers a unit (M18).
    croupier : {"one", "each"}, default "one"
        Whether a Croupier takes off one unit in all, or one of each repeated resource (M23).
    trader_chains : bool, default True
        Whether a unit may pass through several Traders (M25).
    red_to_end : int, default 7
        How many red characters of one player make this round the last (M32).
    max_rounds : int, default 60
        The round after which the game ends in any case (M35).

    Examples
    --------
    >>> from triadlib.games import macao
    >>> macao.new_game(seed=1, rules=macao.Rules(red_to_end=5)).rules
    Rules(red_to_end=5)
    """

    dead_widows_count: bool = False  # M15
    burial: str = "fixed"  # M17
    wasteful_payments: bool = False  # M18
    croupier: str = "one"  # M23
    trader_chains: bool = True  # M25
    red_to_end: int = 7  # M32
    max_rounds: int = 60  # M35

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name not in CHOICES:
                value = whole_number(name, value, least=1)
            elif value in CHOICES[name]:
                value = CHOICES[name][CHOICES[name].index(value)]  # 1 becomes True
            else:
                choices = listed(map(repr, CHOICES[name]), "or")
                raise ValueError(f"{name} must be {choices}, not {quoted(value)}.")
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        changed = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


OUR_RULINGS = Rules()


def checked_rules(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise ValueError(f"rules must be a macao.Rules(...), not {quoted(rules)}.")
    return rules or OUR_RULINGS
