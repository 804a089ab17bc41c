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
    """House rules. The defaults are our rulings; `docs/macao.md` gives the other readings."""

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
