"""`tl.explore`: one door to every explorer."""

from pkgutil import resolve_name
from typing import Any

from triadlib.core.contract.checks import require_state
from triadlib.core.errors import GameError
from triadlib.core.words import quoted

# By name, so that exploring one kind of thing does not load what all the others need.
_EXPLORERS = {
    "State": "tree.explorer:TreeExplorer",
    "Match": "tree.explorer:TreeExplorer",
    "Table": "tree.explorer:TreeExplorer",
    "SearchResult": "search.explorer:SearchExplorer",
    "Bill": "payments.explorer:PaymentExplorer",
    "MatrixGame": "theory.matrix_editor:MatrixEditor",
    "Elimination": "theory.elimination_stepper:EliminationStepper",
    "CfrResult": "theory.regret_explorer:RegretExplorer",
    "PerfectEquilibria": "theory.induction_stepper:InductionStepper",
    "Verdict": "theory.policy_editor:PolicyEditor",
}


def explore(subject: object, *others: object, **options: Any) -> Any:
    """A widget for looking into something.

    | give it | to |
    |---|---|
    | a state | open its game tree, node by node |
    | a match or a table | the same, following the game as it goes on |
    | a search's result, or two | step through the search, or compare them |
    | a `Bill` | see the ways to pay it, and try changes |
    | a `MatrixGame` | edit its payoffs, and watch its equilibria |
    | an elimination of dominated strategies | step through it |
    | the result of `tl.cfr` | follow the regrets of one information set |
    | the result of `tl.subgame_perfect` | step through backward induction |
    | the verdict of `tl.check_equilibrium` | change its moves and beliefs on the tree |
    """
    for kind in type(subject).__mro__:
        if kind.__module__.startswith("triadlib.") and kind.__name__ in _EXPLORERS:
            explorer = resolve_name(f"triadlib.widgets.{_EXPLORERS[kind.__name__]}")
            return explorer(subject, *others, **options)
    if callable(subject):
        require_state(subject)
    raise GameError(
        f"There is no explorer for {quoted(subject)}. Give a state, a match, a table, a bill, "
        "a MatrixGame, or the result of a search, tl.cfr, tl.subgame_perfect or "
        "tl.check_equilibrium."
    )
