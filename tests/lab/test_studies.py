from functools import partial

import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, bids, first, luck
from triadlib.games import classics, macao

study = partial(tl.study, workers=1)


def covers(row, measure, truth):
    return row[f"{measure}_low"] <= truth <= row[f"{measure}_high"]


def test_random_tic_tac_toe_agrees_with_an_exact_count():
    def expected(state, known={}):  # noqa: B006
        """X's share of the win, and the moves still to come."""
        if state.is_over:
            return (state.payoffs()[0] + 1) / 2, 0
        if state not in known:
            after = [expected(state.after(move)) for move in state.moves()]
            share, length = (sum(column) / len(after) for column in zip(*after, strict=True))
            known[state] = share, length + 1
        return known[state]

    share, length = expected(classics.tic_tac_toe())
    results = study({"plain": classics.tic_tac_toe()}, games=1000)
    row, games = results.summary().loc["plain"], results.games
    assert covers(row, "first_player_edge", share - 0.5)
    assert row["first_player_edge_low"] > 0.1
    assert covers(row, "length", length)
    assert list(games["branching"]) == list((9 + 10 - games["length"]) / 2)


def test_the_edge_belongs_to_whoever_moves_first():
    game = tl.TreeGame(tl.node(2, {"win": (0, 1, 5)}))
    row = study({"third seat": game}, games=3).summary().iloc[0]
    assert (row["first_player_edge"], row["score_spread"]) == pytest.approx((2 / 3, 5))


def test_differences_are_taken_deal_by_deal():
    results = study({"even": luck, "tilted": partial(luck, odds=0.55)}, games=400)
    apart = results.summary("first_player_edge")
    assert apart.loc["tilted", "first_player_edge_low"] < apart.iloc[0]["first_player_edge_high"]
    change = results.summary("first_player_edge", baseline="even")
    assert list(change.index) == ["tilted"]
    assert covers(change.iloc[0], "first_player_edge", 0.05)
    assert change.iloc[0]["first_player_edge_low"] > 0


def test_measures_and_holdings_by_hand():
    results = study(
        {"bids": Bids()},
        games=600,
        measures={
            "tie": lambda end: len(set(end.bids)) == 1,
            "big": lambda end: end.bids[0] or None,
        },
        holdings=lambda end, player: [end.bids[player], "hat"],
    )
    row, held = results.summary().iloc[0], results.holdings()
    assert covers(row, "tie", 1 / 3) and covers(row, "big", 1.5)
    assert (held.index[0], held.index[-1]) == ("2", "0")
    assert held.loc["hat", ["winners", "others", "gap"]].tolist() == [1, 1, 0]
    assert held.loc["2", "others"] == held.loc["0", "winners"] == 0
    ends = [results.match(n).state.bids for n in range(600)]
    won_with_two = [max(pair) == 2 for pair in ends if pair[0] != pair[1]]
    assert held.loc["2", "gap"] == pytest.approx(sum(won_with_two) / len(won_with_two))
    assert list(results.plot_holdings().data[0].x) == list(held["gap"])


def test_macao_on_two_workers_and_from_a_checkpoint(tmp_path):
    variants = {"two": macao.new_game, "three": partial(macao.new_game, 3)}
    run = partial(tl.study, variants, games=3, holdings=lambda end, seat: end.triads[seat].red)
    path = tmp_path / "study.jsonl"
    one, two = run(workers=1), run(workers=2, checkpoint=path)
    for other in (two, run(workers=1, checkpoint=path)):
        assert_frame_equal(one.games, other.games)
        assert_frame_equal(one.holdings("three"), other.holdings("three"))
    scores = one.match(0).state.scores()
    assert one.games.loc[0, "score_spread"] == max(scores) - min(scores)
    assert list(one.summary().index) == ["two", "three"]
    with pytest.raises(tl.FileError, match="the measures"):
        run(checkpoint=path, measures={"rounds": lambda end: end.round})


def test_forfeited_games_are_counted_and_left_out():
    results = study({"v": Bids()}, bids(9), games=3, holdings=lambda end, player: [])
    assert repr(results) == "<Study of 1 variant: 3 games, 3 forfeited, 2 repeated>"
    assert results.summary().loc["v", "games"] == 0
    assert results.holdings().empty


def test_plots_and_files_keep_names_as_text(tmp_path):
    results = study({"<i>": Bids(), "=A1": Bids(3)}, first, games=3)
    plot = results.plot("length", baseline="<i>")
    assert (plot.layout.title.text, plot.data[0].x) == ("Length: change from &lt;i&gt;", (1,))
    results.save_summary(tmp_path / "study.csv")
    assert "\n'=A1,3," in (tmp_path / "study.csv").read_text()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"variants": Bids()}, "variants must be a dict"),
        ({"variants": {}}, "variants is empty"),
        ({"bot": {"a": first}}, "The bot must be a function"),
        ({"measures": {"length": len}}, "would clash"),
        ({"measures": {"m": 3}}, "must be a function"),
        ({"measures": {"m": lambda end: "3"}}, "'m' returned '3'"),
        ({"measures": {"m": lambda end: end.bids}}, "one finite number"),
        ({"measures": {"m": lambda end: end.nope}}, "'m' raised AttributeError"),
        ({"holdings": lambda end: []}, r"holdings\(state, player\) must"),
    ],
)
def test_bad_input_is_explained(changes, message):
    with pytest.raises(ValueError, match=message):
        study(**{"variants": {"v": Bids()}, "games": 2, **changes})
