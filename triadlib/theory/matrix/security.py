"""Security levels: what a player can make sure of, even if all the others gang up."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from triadlib.core.errors import TooLarge
from triadlib.theory.matrix.responses import averaged, own_rows
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.vertex_enumeration import MOST_CELLS, Mix, whole
from triadlib.theory.matrix.words import mix_in_words, written
from triadlib.theory.matrix.work_limit import LONG, work_limit

if TYPE_CHECKING:
    from triadlib.theory.matrix.game import MatrixGame


@dataclass(frozen=True, repr=False)
class Security:
    """By playing the mix `strategy`, `player` expects at least `value`. No mix promises more."""

    player: str
    value: Fraction
    strategy: Mix
    _names: tuple[str, ...] = field(compare=False)

    def __repr__(self) -> str:
        how = mix_in_words(self.strategy, self._names)
        return f"<{self.player} is sure of {written(self.value)} with {how}>"


def security(game: "MatrixGame", player: int, mixed: bool) -> Security:
    rows = own_rows(game.payoffs[player], player)
    worst = rows.min(axis=1)
    safest = int(worst.argmax())
    value, mix = worst[safest], tuple(Fraction(i == safest) for i in range(len(rows)))
    if mixed and value < rows.max(axis=0).min():  # at a saddle point, mixing cannot help
        mix = _maximin(rows.tolist())
        value = averaged(rows.T, [mix]).min()
    return Security(game.players[player], value, mix, game.strategies[player])


def _maximin(rows: list[list[Fraction]]) -> Mix:
    """With positive losses L, the largest Σx for which Lᵀx ≤ 1 is the mix that loses least."""
    refusal = (
        f"Security levels with mixes are found in up to {MOST_CELLS:,} cells, and "
        "fewer with very long numbers. Pass mixed=False to consider single strategies only."
    )
    if len(rows) * len(rows[0]) > MOST_CELLS:
        raise TooLarge(refusal)
    losses = whole([[-payoff for payoff in column] for column in zip(*rows, strict=True)])
    with work_limit("Finding a security level", LONG, refusal) as watch:
        best = Tableau.origin(losses, [1] * len(losses), [1] * len(rows)).best(watch)
    x = best.positive()
    return tuple(Fraction(x.get(i, 0), best.scale) / best.value for i in range(len(rows)))
