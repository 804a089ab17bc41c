"""`tl.policy_editor`: pick moves and beliefs on the tree, and the verdict follows."""

from typing import Any

from triadlib.core.state import State
from triadlib.theory.extensive.beliefs import checked_beliefs
from triadlib.theory.extensive.figures.policy_scene import require_drawable
from triadlib.theory.extensive.figures.verdict_tables import STYLES
from triadlib.theory.extensive.policies.checking import Policy
from triadlib.theory.extensive.subgames import tree_of
from triadlib.theory.extensive.verdict import Verdict, exact_mixes
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.theory.policy_model import PolicyModel


class PolicyEditor(Panel[PolicyModel]):
    _css = styles("tree/trees.css", STYLES, "theory/policy.css")

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(PolicyModel(verdict))

    @property
    def verdict(self) -> Verdict:
        """On what is picked now. It has the `.policy` and the `.beliefs`."""
        return self._model.verdict


def policy_editor(state: State, policy: Policy | None = None, beliefs: Any = None) -> PolicyEditor:
    """A widget for `tl.check_equilibrium`. Without a policy, all begin with their first move."""
    tree = tree_of(state)
    require_drawable(tree)
    if policy is None:
        policy = {info.key: {info.moves[0]: 1} for info in tree.sets}
    return PolicyEditor(Verdict(tree, exact_mixes(tree, policy), checked_beliefs(tree, beliefs)))
