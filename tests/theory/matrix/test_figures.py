import re
from xml.etree import ElementTree

import numpy as np
import pytest

import triadlib as tl
from tests.theory.matrix.oracles import table, tied_games
from triadlib.theory.matrix.figures.plots import kinds_for

m = tl.matrices


def points(figure, name):
    (trace,) = (each for each in figure.data if each.name == name)
    return [(x, y) for x, y in zip(trace.x, trace.y, strict=True) if x is not None]


def markup(thing):
    return ElementTree.fromstring(re.sub(r"<style>.*</style>", "", thing._repr_html_(), flags=re.S))


def cells(thing):
    return ["".join(cell.itertext()) for cell in markup(thing).iter("td")]


def test_the_table_underlines_best_responses_and_frames_equilibria():
    game = m.prisoners_dilemma()
    assert cells(game) == ["3, 3", "0, 5", "5, 0", "1, 1"]
    marked = [[mark.text for mark in cell.iter("u")] for cell in markup(game).iter("td")]
    assert marked == [[], ["5"], ["5"], ["1", "1"]]
    assert [cell.get("class") for cell in markup(game).iter("td")] == [None] * 3 + ["tl-nash"]


def test_a_large_table_is_cut_short_but_marked_as_a_whole():
    payoffs = np.arange(30 * 25).reshape(30, 25)
    shown = markup(tl.MatrixGame(payoffs, payoffs))
    assert (len(list(shown.iter("td"))), list(shown.iter("u"))) == (400, [])
    assert "20×20 of 30×25" in "".join(shown.itertext())


def test_a_third_player_picks_the_table():
    captions = [each.text for each in markup(m.public_goods()).iter("caption")]
    assert captions == ["Player 3 plays Give", "Player 3 plays Keep"]


def test_answers_show_as_tables():
    found = tl.MatrixGame(table("-3 3; -3 5"), table("2 7; 4 2")).equilibria()
    assert cells(found) == ["1", "R2", "C1", "−3, 4", "1", "2/7 R1 + 5/7 R2", "C1", "−3, 24/7"]
    assert cells(m.chicken().correlated_equilibrium()) == ["0.5", "0.25", "0.25", "0"]
    struck = [each.text for each in markup(m.prisoners_dilemma().eliminate()).iter("s")]
    assert struck == ["Cooperate", "Cooperate", "3, 3", "0, 5", "5, 0"]


def test_names_stay_text():
    name = "<i>$x$ & %{y}"
    for size in (2, 3):
        payoffs = np.arange(size * size).reshape(size, size)
        names = [f"{name}{n}" for n in range(size)]
        game = tl.MatrixGame(payoffs, payoffs.T, players=names[:2], strategies=names, title=name)
        for thing in (game, game.equilibria(), game.eliminate(), game.correlated_equilibrium()):
            assert name in "".join(markup(thing).itertext())
        for kind in kinds_for(game):
            text = str(game.plot(kind).to_dict())
            assert "&lt;i&gt;" in text
            assert not re.search(r"<i>|\$|%\{", text)


def test_best_response_curves_meet_at_the_equilibria():
    figure = m.battle_of_the_sexes().plot("best responses")
    assert points(figure, "Row's best response") == [(0, 0), (0, 0.4), (1, 0.4), (1, 1)]
    assert points(figure, "Column's best response") == [(0, 0), (0.6, 0), (0.6, 1), (1, 1)]
    assert points(figure, "Equilibrium") == [(1, 1), (0, 0), (0.6, 0.4)]
    tied = tl.MatrixGame(table("-3 3; -3 5"), table("2 7; 4 2")).plot()
    assert points(tied, "More equilibria") == [(0, 1), (2 / 7, 1)]


def test_each_corner_of_a_best_response_curve_is_one():
    for game in (game for game in tied_games(0, 50, longest=3) if game.shape == (2, 2)):
        for p, q in points(game.plot(), "Row's best response"):
            assert game.strategies[0][1 - int(p)] in game.best_responses(0, [q, 1 - q])


def test_the_envelope_bends_where_the_best_reply_changes():
    a, b = np.array([[3, 2, 0], [2, 6, 1]]), np.array([[3, 2, 0], [3, 5, 6]])
    for game in (tl.MatrixGame(a, b), tl.MatrixGame(b.T, a.T)):
        assert points(game.plot(), "Upper envelope") == [(0, 6), (1 / 3, 4), (2 / 3, 3), (1, 3)]


def test_the_payoff_region_and_its_frontier():
    figure = m.prisoners_dilemma().plot("payoffs")
    assert set(points(figure, "Agreed lotteries")) == {(0, 5), (1, 1), (5, 0), (3, 3)}
    assert points(figure, "Pareto frontier") == [(5, 0), (3, 3), (0, 5)]
    assert points(figure, "Equilibrium") == points(figure, "Security levels") == [(1, 1)]
    assert points(m.stag_hunt().plot("payoffs"), "Pareto frontier") == [(4, 4)]
    assert points(m.matching_pennies().plot("payoffs"), "Pareto frontier") == [(1, -1), (-1, 1)]


def test_on_the_line_hawks_settle_at_value_over_cost_and_hunters_tip():
    assert points(m.hawk_dove(value=1, cost=4).plot("replicator"), "Stable") == [(0.25, 0)]
    assert points(m.stag_hunt().plot("replicator"), "Stable") == [(0, 0), (1, 0)]


def test_in_the_square_matching_pennies_keeps_its_constant_of_motion():
    figure = m.matching_pennies().plot("replicator", starts=[(0.2, 0.5)])
    p, q = np.transpose(points(figure, "Path"))
    assert p * (1 - p) * q * (1 - q) == pytest.approx(0.04, abs=1e-5)
    assert q[1] > q[0] and p.max() == pytest.approx(0.8, abs=0.01)
    arrows = figure.data[0]
    angles = dict(zip(zip(arrows.x, arrows.y, strict=True), arrows.marker.angle, strict=True))
    assert (angles[0.2, 0.5], angles[0.5, 1]) == (0, 90)  # up, and to the right


def test_in_the_simplex_a_generous_win_spirals_in_and_a_mean_one_out():
    def last_distance(game):
        figure = game.plot("replicator", starts=[(0.6, 0.3, 0.1)], time=300)
        (centre,) = points(figure, "Equilibrium")
        assert centre == pytest.approx((0.5, 3**0.5 / 6))
        return np.hypot(*np.subtract(points(figure, "Path")[-1], centre))

    assert last_distance(m.rock_paper_scissors(win=2)) < 0.001
    assert last_distance(m.rock_paper_scissors(loss=-2)) > 0.28


def test_fictitious_play_follows_its_rule_and_nears_a_zero_sum_equilibrium():
    # Worked out from the rule: HH, HT, HT, TT, TT, TT, TH.
    figure = m.matching_pennies().plot("fictitious play", rounds=7)
    assert [round(x * y) for x, y in points(figure, "Row: Heads")] == [1, 2, 3, 3, 3, 3, 3]
    assert [round(x * y) for x, y in points(figure, "Column: Heads")] == [1, 1, 1, 1, 1, 1, 2]
    figure = tl.MatrixGame([[3, -1], [-2, 1]]).plot("fictitious play", rounds=20_000)
    assert points(figure, "Row: R1")[-1] == pytest.approx((20_000, 3 / 7), abs=0.01)


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 2), (3, 3)])
def test_every_picture_copes_when_nothing_matters(shape):
    game = tl.MatrixGame(np.zeros(shape))
    assert all(game.plot(kind).data for kind in kinds_for(game))


@pytest.mark.parametrize(
    ("game", "kind", "options", "words"),
    [
        (m.public_goods(), None, {}, "two players"),
        (m.chicken(), "replicater", {}, "Did you mean 'replicator'"),
        (m.shapley(), "replicator", {}, "symmetric 3×3.*try 'payoffs', 'fictitious play' or"),
        (m.chicken(), "payoffs", {"rounds": 3}, "no option rounds"),
        (m.matching_pennies(), "replicator", {"populations": 1}, "symmetric"),
        (m.matching_pennies(), "replicator", {"starts": (0.2, 0.5)}, "list of points"),
        (m.matching_pennies(), "replicator", {"time": float("nan")}, "time must"),
        (m.chicken(), "fictitious play", {"rounds": 10**9}, "100,000 rounds"),
        (m.chicken(), "fictitious play", {"start": ([0.5, 0.5], 0)}, "one strategy"),
        (tl.MatrixGame([[10**400, 0]]), "payoffs", {}, "Scale them down"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(game, kind, options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        game.plot(kind, **options)
