"""What `tl.evaluate` knows of Macao. Nothing here is a rule."""

from triadlib.core.guide import Guide
from triadlib.games.macao.rules.evaluation import win_chances

GUIDE = Guide(lambda state: win_chances(state._position), work=12_000, horizon=8)
