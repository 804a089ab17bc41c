"""Renaming something private in the library must not make a user's checkpoint another run's."""

import pytest

import triadlib as tl
from triadlib.lab.identity import Digester


@pytest.fixture(params=["bot", "submission", "matrix", "repeated"])
def thing(request, tmp_path):
    (tmp_path / "ann.py").write_text("def bot(state, rng): return 0")
    return {
        "bot": tl.bots.mcts(5, estimate=tl.State.estimate),
        "submission": tl.load_bots(tmp_path, time_limit=None)["ann"],
        "matrix": tl.MatrixGame([[1, -1], [-1, 1]]),
        "repeated": tl.repeated(tl.MatrixGame([[1, -1], [-1, 1]]), rounds=2),
    }[request.param]


@pytest.mark.parametrize("thing", ["bot", "submission", "matrix"], indirect=True)
def test_the_names_of_private_attributes_do_not_count(thing, monkeypatch):
    before = Digester().digest(thing)
    for name in [name for name in vars(thing) if name.startswith("_") and name != "__doc__"]:
        vars(thing)[f"{name}_renamed"] = vars(thing).pop(name)
        forward = property(lambda self, name=name: vars(self)[f"{name}_renamed"])
        monkeypatch.setattr(type(thing), name, forward, raising=False)
    vars(thing)["_new_cache"] = 1
    assert Digester().digest(thing) == before


def test_a_class_can_be_renamed(thing, monkeypatch):
    before, kind = Digester().digest(thing), type(thing)
    if hasattr(kind, "_value"):  # these are known by their class too, so they keep the old name
        monkeypatch.setattr(kind, "_stored_name", kind.__name__, raising=False)
    name = kind.__name__
    try:
        kind.__name__ = kind.__qualname__ = "Renamed"
        assert Digester().digest(thing) == before
    finally:
        kind.__name__ = kind.__qualname__ = name
