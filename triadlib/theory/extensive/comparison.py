"""Nash equilibria side by side, each with its verdict."""

from triadlib.core.words import counted
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, in_lines, listing
from triadlib.theory.extensive.verdict import Verdict
from triadlib.theory.matrix.words import numbers_text


class Comparison(list[Verdict]):
    """A list with a `Verdict` on each Nash equilibrium, the subgame-perfect ones first."""

    _remark = ""

    def _heading(self) -> str:
        nash = counted(len(self), "Nash equilibrium", "Nash equilibria")
        perfect = sum(verdict.subgame_perfect for verdict in self)
        return f"{nash}, {perfect:,} subgame-perfect{self._remark}"

    def _table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [
                *verdict._words.plans(verdict._profile),
                numbers_text(verdict.payoffs),
                "✓ yes" if verdict.subgame_perfect else "✗ no",
                "✓ yes" if verdict.perfect_bayesian else "✗ no",
                str(verdict.deviation or ""),
            ]
            for verdict in self[:MOST_SHOWN]
        ]
        players = self[0]._tree.players if self else ()
        return [*players, "Payoffs", "Subgame-perfect", "Weak perfect Bayesian", "Why not"], rows

    def __repr__(self) -> str:
        lines = [
            f"{' | '.join(plans)} pays {payoffs}"
            + f"\n    Subgame-perfect: {perfect[2:]}. Weak perfect Bayesian: {bayesian[2:]}."
            + (f"\n    {why}" if why else "")
            for *plans, payoffs, perfect, bayesian, why in self._table()[1]
        ]
        return in_lines(self._heading(), lines, len(self))

    def _repr_html_(self) -> str:
        return listing(self._heading(), *self._table(), len(self))
