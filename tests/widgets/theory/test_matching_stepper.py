import pytest

import triadlib as tl
from tests.widgets.explorers import press

STUDENTS = {"Ann": ["X", "Y"], "Bob": ["X"], "Cy": ["Z", "Y", "X"]}
COLLEGES = {"X": ["Bob", "Cy", "Ann"], "Y": ["Ann"], "Z": ["Cy"]}
FOUND = tl.stable_matching(STUDENTS, COLLEGES, {"Z": 0})


def test_each_proposal_is_told_and_drawn():
    panel, told, lines = tl.explore(FOUND), [], []
    for _ in range(6):
        assert not press(panel, "by", 1)
        told.append(panel._model.explanation())
        lines.append([panel._html.count(f'<line class="{look}') for look in ("held", "rejected")])
    assert told == [
        "Round 1: Ann proposes to X. X holds Ann for now.",
        "Round 1: Bob proposes to X. X prefers Bob to Ann, who is rejected.",
        "Round 1: Cy proposes to Z. Z has no places, so Cy is rejected.",
        "Round 2: Ann proposes to Y. Y holds Ann for now.",
        "Round 2: Cy proposes to Y. Cy is not on Y's list, and is rejected.",
        "Round 3: Cy proposes to X. X prefers Bob, so Cy is rejected. Cy has nobody left to ask. "
        "No proposal is left to make, so the matching is final. Unmatched: Cy.",
    ]
    assert lines == [[1, 0], [1, 1], [1, 1], [2, 0], [2, 1], [2, 1]]


def test_a_round_is_finished_in_one_click():
    panel, stops = tl.explore(FOUND), []
    for _ in range(4):
        assert not press(panel, "round")
        stops.append(panel._model.done)
    assert stops == [3, 5, 6, 6]


def test_names_stay_text_and_sizes_are_handled():
    panel = tl.explore(tl.stable_matching({"<i>": ["<u>"]}, {"<u>": ["<i>"]}))
    press(panel, "go", 1)
    assert "<i>" not in panel._html and "<u>" not in panel._html and "&lt;u&gt;" in panel._html
    assert "final" in tl.explore(tl.stable_matching({}, {}))._html
    with pytest.raises(tl.TooLarge, match="20 a side"):
        tl.explore(tl.stable_matching({n: [] for n in range(21)}, {}))
