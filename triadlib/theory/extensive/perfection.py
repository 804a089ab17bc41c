"""`tl.subgame_perfect`, and the Nash equilibria set beside its answers."""

from __future__ import annotations

from math import log10

from triadlib.core.errors import TooLarge
from triadlib.core.state import Move, State
from triadlib.core.words import counted, whole_number
from triadlib.theory.extensive.figures.verdict_tables import listing
from triadlib.theory.extensive.induction import Induction
from triadlib.theory.extensive.policies.checking import exact_profile
from triadlib.theory.extensive.profiles import Profile, Value, node_values
from triadlib.theory.extensive.pure_strategies import normal_form
from triadlib.theory.extensive.subgames import tree_of
from triadlib.theory.extensive.tree import ExtensiveForm, Key
from triadlib.theory.extensive.verdict import Verdict
from triadlib.theory.extensive.verdict_words import Wording
from triadlib.theory.matrix.words import numbers_text

MOST_LISTED = 50_000
MOST_ENTRIES = 1_000_000  # policies times information sets
MOST_COMPARED = 1_000_000  # Nash equilibria times nodes
MOST_SHOWN = 20


def subgame_perfect(state: State, *, first: int | None = None) -> PerfectEquilibria:
    """Every pure subgame-perfect equilibrium, by backward induction that keeps all ties.

    A subgame with imperfect information is solved whole. `tl.explore` steps through the result.

    Parameters
    ----------
    state : State
        The start of the game.
    first : int, optional
        List only this many. By default, all.

    Returns
    -------
    PerfectEquilibria
        A list of policies, `{information set: {move: 1}}`. If it is empty, it says why.

    Raises
    ------
    TooLarge
        Past 200,000 nodes, or with too many equilibria to list and no `first`.

    References
    ----------
    Osborne and Rubinstein, "A Course in Game Theory" (1994), chapter 6.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> tl.subgame_perfect(entry)
    1 pure subgame-perfect equilibrium
      In | Yield pays 1, 1
    """
    wanted = None if first is None else whole_number("first", first, 1)
    tree = tree_of(state)
    induction, root = Induction(tree), tree.nodes[0]
    total = sum(induction.counts(root).values())
    listed = min(total, wanted or total)
    most = min(MOST_LISTED, MOST_ENTRIES // (len(tree.sets) or 1))
    if listed > most:
        raise TooLarge(
            f"This game has {_how_many(total)} pure subgame-perfect equilibria, too many to list: "
            f"the limit here is {most:,}. tl.subgame_perfect(state, first={min(most, 5)}) gives "
            "a few, and its .outcomes has the payoffs of them all."
        )
    plans = (induction.plan(root, number) for number in range(listed))
    rows = sorted([plan.get(info.number, 0) for info in tree.sets] for plan in plans)
    found = PerfectEquilibria(
        {info.key: {info.moves[branch]: 1} for info, branch in zip(tree.sets, row, strict=True)}
        for row in rows
    )
    found._tree, found._total = tree, total
    found._outcomes = sorted(induction.counts(root), reverse=True)
    found._stuck = induction.stuck.place() if induction.stuck else ""
    return found


class PerfectEquilibria(list[dict[Key, dict[Move, int]]]):
    """A game's pure subgame-perfect equilibria: a list of policies that shows itself as a table.

    Attributes
    ----------
    total : int
        How many there are, listed or not.
    outcomes : list of tuple of Fraction
        The different payoffs of them all.
    """

    _tree: ExtensiveForm
    _total: int
    _outcomes: list[Value]
    _stuck: str

    @property
    def total(self) -> int:
        """How many there are, listed or not."""
        return self._total

    @property
    def outcomes(self) -> list[Value]:
        """The different payoffs of them all, the best for the first player first."""
        return list(self._outcomes)

    def beside_nash(self, *, mixed: bool = False) -> Comparison:
        """A verdict on each Nash equilibrium of the strategic form: which threats are credible?

        Parameters
        ----------
        mixed : bool, default False
            Judge every extreme equilibrium, which needs two players, and not only the pure ones.

        Returns
        -------
        Comparison
            A list of `Verdict`, the subgame-perfect ones first.

        Raises
        ------
        TooLarge
            If the strategic form is too large, or has too many equilibria.
        """
        tree, game = self._tree, normal_form(self._tree.start)
        nash = game.equilibria() if mixed else game.pure_equilibria()
        if len(nash) * len(tree.nodes) > MOST_COMPARED:
            raise TooLarge(
                f"The normal form has {len(nash):,} equilibria, too many to judge. Make the game "
                "smaller, or judge one with tl.check_equilibrium."
            )
        verdicts = (Verdict(tree, exact_profile(tree, game.policy(each))) for each in nash)
        return Comparison(sorted(verdicts, key=lambda verdict: not verdict.subgame_perfect))

    def _heading(self) -> str:
        if not self.total:
            where = "this game" if self._stuck == "at the start" else f"the subgame {self._stuck}"
            return (
                f"No pure subgame-perfect equilibrium: in {where}, whatever the players do, one "
                "would rather do something else. Some player must mix."
            )
        noun = f"pure subgame-perfect {'equilibrium' if self.total == 1 else 'equilibria'}"
        return f"{f'{len(self):,} of ' * (len(self) < self.total)}{_how_many(self.total)} {noun}"

    def _table(self) -> tuple[list[str], list[list[str]]]:
        tree, words, rows = self._tree, Wording(self._tree), []
        for policy in self[:MOST_SHOWN]:
            profile: Profile = exact_profile(tree, policy)
            rows.append([*words.plans(profile), numbers_text(node_values(tree, profile)[0])])
        return [*tree.players, "Payoffs"], rows

    def __repr__(self) -> str:
        lines = [f"{' | '.join(plans)} pays {payoffs}" for *plans, payoffs in self._table()[1]]
        return _in_lines(self._heading(), lines, len(self))

    def _repr_html_(self) -> str:
        return listing(self._heading(), *self._table(), len(self))


class Comparison(list[Verdict]):
    """A list with a `Verdict` on each Nash equilibrium, the subgame-perfect ones first."""

    def _heading(self) -> str:
        nash = counted(len(self), "Nash equilibrium", "Nash equilibria")
        return f"{nash}, {sum(verdict.subgame_perfect for verdict in self):,} subgame-perfect"

    def _table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [
                *verdict._words.plans(verdict._profile),
                numbers_text(verdict.payoffs),
                *("✓ yes" if holds else "✗ no" for holds, _ in list(verdict._tests().values())[1:]),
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
        return _in_lines(self._heading(), lines, len(self))

    def _repr_html_(self) -> str:
        return listing(self._heading(), *self._table(), len(self))


def _in_lines(heading: str, lines: list[str], count: int) -> str:
    more = [f"… and {count - len(lines):,} more"] if count > len(lines) else []
    return "\n  ".join([heading, *lines, *more])


def _how_many(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"about 10^{round(log10(count))}"
