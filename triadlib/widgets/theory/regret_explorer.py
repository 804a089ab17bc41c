"""The widget that `tl.explore(tl.cfr(...))` opens."""

from triadlib.theory.cfr.result import CfrResult
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.theory.regret_model import RegretModel


class RegretExplorer(Panel[RegretModel]):
    """What `tl.explore(tl.cfr(state))` opens: the regrets at one information set, step by step.

    Parameters
    ----------
    result : CfrResult
        The run to follow.
    information_set : tuple or str, optional
        The set to open at, by its key or its name. By default, the first with a choice.
    iterations : int, optional
        How many to show. By default the result's first 1,000, or fewer above 20,000 nodes.
    """

    _css = styles("theory/regrets.css")

    def __init__(
        self, result: CfrResult, information_set: object = None, *, iterations: int | None = None
    ) -> None:
        super().__init__(RegretModel(result, information_set, iterations))
