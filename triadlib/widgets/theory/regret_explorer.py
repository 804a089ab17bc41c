"""The widget that `tl.explore(tl.cfr(...))` opens."""

from triadlib.theory.cfr.result import CfrResult
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.theory.regret_model import RegretModel


class RegretExplorer(Panel[RegretModel]):
    """Steps through CFR at one information set, given by its key or its name.

    It shows the first 1,000 iterations, or fewer in a large game, unless `iterations` says more.
    """

    _css = styles("theory/regrets.css")

    def __init__(
        self, result: CfrResult, information_set: object = None, *, iterations: int | None = None
    ) -> None:
        super().__init__(RegretModel(result, information_set, iterations))
