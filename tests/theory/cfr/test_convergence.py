import pytest

import triadlib as tl
from triadlib.games import classics


def test_runs_are_drawn_side_by_side_on_logarithmic_axes():
    plain, plus = (tl.cfr(classics.kuhn_poker(), 100, variant) for variant in ("cfr", "cfr+"))
    plot = plain.plot(plus)
    assert [line.name for line in plot.data] == ["CFR", "CFR+"]
    assert [line.y[-1] for line in plot.data] == pytest.approx([0.00822598, 0.00119440], rel=1e-5)
    assert plot.data[0].line.dash != plot.data[1].line.dash
    assert plot.layout.xaxis.type == plot.layout.yaxis.type == "log"


def test_an_exploitability_of_zero_can_be_seen():
    plot = tl.cfr(tl.TreeGame([0, 0]), 20).plot()
    assert set(plot.data[0].y) == {0}
    assert plot.layout.yaxis.type != "log"
