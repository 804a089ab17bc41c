"""A policy as a pandas DataFrame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from triadlib.core.errors import TooLarge
from triadlib.core.state import State
from triadlib.theory.extensive.policies.checking import Policy, checked_policy
from triadlib.theory.extensive.policies.naming import reading_order, set_names
from triadlib.theory.extensive.profiles import Profile
from triadlib.theory.extensive.tree import ExtensiveForm

if TYPE_CHECKING:
    import pandas as pd

MOST_CELLS = 20_000_000


def to_frame(state: State, policy: Policy) -> pd.DataFrame:
    """Behaviour strategies (a policy) as a table.

    Parameters
    ----------
    state : State
        The start of the game.
    policy : dict
        `{information set: {move: probability}}`. A set may go by its name, and a bare move stands
        for `{move: 1}`. Any set may be left out.

    Returns
    -------
    pandas.DataFrame
        A row for each information set, and a column for each move. An illegal move has NaN.
    """
    tree = ExtensiveForm(state)
    return frame_of(tree, checked_policy(tree, policy, players=()))


def frame_of(tree: ExtensiveForm, profile: Profile) -> pd.DataFrame:
    import pandas as pd

    names = set_names(tree)
    sets = [info for info in reading_order(tree, names) if profile[info.number]]
    rows = [dict(zip(map(str, info.moves), profile[info.number], strict=True)) for info in sets]
    if len(rows) * len({move for row in rows for move in row}) > MOST_CELLS:
        raise TooLarge(f"This table would have over {MOST_CELLS:,} cells. Use the policy's dict.")
    index = pd.MultiIndex.from_arrays(
        [[tree.players[info.player] for info in sets], [names[info.number] for info in sets]],
        names=["player", "information set"],
    )
    return pd.DataFrame(rows, index=index)
