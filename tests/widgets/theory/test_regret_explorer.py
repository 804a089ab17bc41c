import pytest

import triadlib as tl
from triadlib.games import classics
from triadlib.widgets.theory.regret_model import RegretModel


@pytest.fixture(scope="module")
def solved():
    return tl.cfr(classics.kuhn_poker(), 40, "cfr")


def test_the_first_step_is_the_textbooks(solved):
    model = tl.explore(solved, "J")._model
    # Against even play, a jack loses 5/4 by a check and 1/2 by a bet. It is dealt one time in 3.
    assert model.now("value") == pytest.approx([-5 / 12, -1 / 6])
    assert "Only bet has a positive total, so Ann plays it next." in model.html()


def test_steps_stay_within_the_run_and_end_at_its_result(solved):
    model = RegretModel(solved, "Q bet", None)
    model.act("step", "-1")
    assert model.iteration == 1
    model.act("play")
    while "data-tick" in model.html():
        model.act("tick")
    model.act("step", "1")
    assert model.iteration == 40
    assert model.now("average").tolist() == pytest.approx(list(solved.policy[1, "Q bet"].values()))


def test_a_large_game_is_searched_and_says_what_it_leaves_out():
    model = RegretModel(tl.cfr(classics.leduc_poker(), 5), None, 3)
    assert "936 sets, of which 300 are listed" in model.html()
    assert "the first 3 of 5 iterations" in model.html()
    model.act("search", "bob: k♥ raise")
    assert model.info.key == (1, "K♥ raise")
    model.act("search", "no such set")
    assert "0 sets" in model.html()
    assert model.info.key == (1, "K♥ raise")


def test_users_text_stays_text():
    game = tl.TreeGame({"<b>x": {"<b>y": 1, "z": 0}, "w": 0}, players=("<b>Ann", "Bob"))
    solved = tl.cfr(game, 1)
    for html in (RegretModel(solved, None, None).html(), solved._repr_html_()):
        assert "&lt;b&gt;Ann" in html
        assert not any(f"<b>{text}" in html for text in ("Ann", "x", "y"))


def test_a_game_without_a_choice_has_nothing_to_show():
    with pytest.raises(tl.GameError, match="no regrets"):
        tl.explore(tl.cfr(tl.TreeGame([[1]]), 1))
