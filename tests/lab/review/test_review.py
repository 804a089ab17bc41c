import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Maze, plain
from triadlib.games import classics, cove, macao
from triadlib.lab.review import running
from triadlib.lab.review.words import verdict
from triadlib.search.analysis.contrast import contrast
from triadlib.search.analysis.work import finished

PARTS = ["start", "luck", "own_moves", "other_moves", "revised"]


def match_of(state, *moves):
    match = tl.Match(state, seed=0)
    match.play(*moves)
    return match


def at_random(state, seed, moves=10**6):
    match, rng = tl.Match(state, seed), Random(seed)
    while not match.state.is_over and (moves := moves - 1) >= 0:
        match.play(rng.choice(match.state.moves()))
    return match


def test_a_game_of_tic_tac_toe_in_which_each_side_goes_wrong():
    review = tl.review(match_of(classics.tic_tac_toe(), 1, 2, 3, 6, 5, 7, 9))
    moves = review.moves
    assert list(moves.columns) == ["player", "move", "best", "value", "loss", "error", "mistake"]
    assert moves["loss"].tolist() == [0, 1, 1, 1, 0, 0, 0] and not moves["error"].any()
    assert moves["mistake"].tolist() == [loss > 0 for loss in moves["loss"]]
    assert moves.loc[2].tolist() == ["O", "2", "5", -1, 1, 0, True]
    assert review.summary().to_dict("index") == {
        "X": {"start": 0, "luck": 0, "own_moves": -1, "other_moves": 2, "revised": 0, "end": 1},
        "O": {"start": 0, "luck": 0, "own_moves": -2, "other_moves": 1, "revised": 0, "end": -1},
    }
    assert repr(review) == "<Review of TicTacToe: 7 moves, 3 mistakes>"


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_where_all_is_exact_luck_and_skill_are_those_of_plain_recursion(seats):
    for seed in range(1, 40, 2):
        match = at_random(Maze(seed, seats, None), seed)
        expected = {part: [0] * seats for part in PARTS} | {"start": plain(match.start)[0]}
        state = match.start
        for move in match.history:
            before, after = plain(state)[0], plain(state.play(move))[0]
            for seat in range(seats):
                part = {tl.CHANCE: "luck", seat: "own_moves"}.get(state.to_move, "other_moves")
                expected[part][seat] += after[seat] - before[seat]
            state = state.play(move)
        summary = tl.review(match, workers=1).summary()
        for part in PARTS:
            assert summary[part].tolist() == pytest.approx([float(n) for n in expected[part]])
        assert summary["end"].tolist() == list(state.payoffs())


@pytest.mark.parametrize(
    "start", [macao.new_game(3, 1), cove.new_game(2, 1), classics.leduc_poker(), classics.pig()]
)
def test_a_sampled_review_adds_up_and_stops_at_the_cursor(start):
    match = at_random(start, 1, moves=6)
    match.undo()
    review = tl.review(match, effort=0.05, workers=1)
    moves, summary = review.moves, review.summary()
    assert len(moves) == len(match.states()) - 1 and list(summary.index) == list(start.players)
    assert summary[PARTS].sum(axis=1).tolist() == pytest.approx(summary["end"].tolist())
    lost = moves.groupby("player")["loss"].sum().reindex(summary.index, fill_value=0)
    assert (-summary["own_moves"]).tolist() == pytest.approx(lost.tolist())
    assert (moves["loss"] >= 0).all() and (moves["loss"] > moves["error"])[moves["mistake"]].all()


def test_a_game_without_chance_has_no_luck():
    review = tl.review(at_random(classics.connect_four(), 1, moves=5), effort=0.05, workers=1)
    assert not review.summary()["luck"].any()


def test_a_match_with_no_moves_has_an_empty_review():
    review = tl.review(tl.Match(classics.tic_tac_toe()))
    assert review.moves.empty and review.summary()["end"].tolist() == [0, 0]
    assert review.plot().data[0].y == (0,)


def test_workers_give_the_same_review_of_a_notebooks_own_game():
    @dataclass(frozen=True)
    class Take:
        count: int

    @dataclass(frozen=True)
    class Mine(tl.State):
        left: int = 90
        dealt: tuple = ()
        players = ("Ann", "Bob")
        to_move = property(lambda self: len(self.dealt) % 2)

        def moves(self):
            return [Take(n) for n in (1, 2, 3) if n <= self.left]

        def after(self, move):
            return Mine(self.left - move.count, (*self.dealt, move))

        def payoffs(self):
            return (1, -1) if self.to_move else (-1, 1)

    match = at_random(Mine(), 1, moves=3)
    assert tl.review(match, 0.05, workers=2).moves.equals(tl.review(match, 0.05, workers=1).moves)


@pytest.mark.parametrize("done", [0, 3])
def test_an_interrupt_keeps_what_is_done(done, monkeypatch, capsys):
    match = match_of(classics.tic_tac_toe(), 1, 2, 3, 6, 5, 7, 9)
    whole, analyse, calls = tl.review(match).moves, running.analyse, iter(range(99))

    def interrupted(*given):
        if next(calls) == done:
            raise KeyboardInterrupt
        return analyse(*given)

    monkeypatch.setattr(running, "analyse", interrupted)
    review = tl.review(match, workers=1)
    assert review.moves.equals(whole.head(done)) and len(review.summary()) == 2
    assert f"the first {done} of 7 moves" in capsys.readouterr().err


def test_the_plot_marks_mistakes_and_luck_and_names_stay_text():
    coin = tl.node(tl.CHANCE, {"<i>heads": (1, -1), "tails": (-1, 1)})
    game = tl.TreeGame({"toss": coin, "keep": (0.5, -0.5)}, players=("<b>Ann", "Bob"))
    match = match_of(game, "toss")
    line, luck, mistakes = tl.review(match).plot().data
    won = match.state.payoffs()[0]
    assert (line.x, line.y) == ((1, 2), (0.5, won)) and line.name == "&lt;b&gt;Ann"
    assert (luck.x, mistakes.x) == ((2,), (1,))
    assert "Better was “keep” (0.5)" in mistakes.hovertext[0].replace("<br>", " ")
    assert not re.search("<[bi]>", luck.hovertext[0] + mistakes.hovertext[0])


def test_a_mistake_is_explained_by_its_refutation():
    story = tl.review(match_of(classics.connect_four(), 1, 4, 1, 4, 1, 4), 0.2, workers=1)._story
    assert verdict(story, story.moments[5]).endswith(
        "The move played loses by force, once Blue answers “column 1”."
    )
    assert verdict(story, story.moments[6]) == "Best for Blue: “column 1” (1). It wins at once."


def test_in_macao_it_is_explained_by_what_the_playouts_go_on_to_do():
    ann = {
        "red": ["singer-jade", "singer-weapons"],
        "blue": ["assassin-jade", "politician-alcohol"],
    }
    tops = ["trader-weapons", "trader-dice", "croupier-dice", "bartender-dice"]
    state = macao.position(
        [ann, {}], [[top] for top in tops], centre=["bank", "tea-house", "casino"]
    )
    own = finished(contrast(state, "take 1", "take 2"))[0]
    assert own[:2] == (0, "recruit the Politician") and own.after_better - own.after_worse > 0.5


def test_the_page_needs_no_network_and_names_stay_text(tmp_path):
    match = at_random(macao.new_game(["</script><b>", "Bob"], 1), 1, moves=2)
    review = tl.review(match, 0.05, workers=1)
    review.save(tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert "&lt;/script&gt;&lt;b&gt;" in page and "</script><b>" not in page
    assert not re.search(r'(src|href)="http', page) and "Luck and skill" in page
    with pytest.raises(tl.FileError, match=r"must end in \.html"):
        review.save(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"match": classics.tic_tac_toe()}, "needs a Match"),
        ({"effort": -1}, "effort must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": "a"}, "seed must be"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        tl.review(**{"match": tl.Match(classics.tic_tac_toe()), **options})


def test_no_sentence_claims_more_than_is_known():
    def said(match, number):
        story = tl.review(match, 0.1, workers=1)._story
        return verdict(story, story.moments[number])

    kingmaker = tl.node(2, {"crown A": (1, 0, 0), "crown B": (0, 1, 0)})
    three = tl.TreeGame(tl.node(0, {"ask": kingmaker, "quit": (0, 0, 1)}), players=list("ABC"))
    assert "That wins in the best line within 2 moves." in said(match_of(three, "quit"), 0)
    assert "as good as any" in said(match_of(classics.tic_tac_toe(), 1), 0)
    unseen = said(match_of(tl.repeated(tl.matrices.prisoners_dilemma(), 1), "Cooperate"), 0)
    assert "Better was “Defect”" in unseen and "answers" not in unseen


def test_a_value_that_the_next_search_overturns_is_marked():
    story = tl.review(match_of(classics.tic_tac_toe(), 1, 2), workers=1)._story
    first = story.moments[0]
    assert not story.doubts
    hopeful = [row._replace(value=0.8, error=0.1, exact=False) for row in first.evaluation.moves]
    story.moments[0] = first._replace(evaluation=first.evaluation._replace(moves=hopeful))
    assert verdict(story, story.moments[0]).endswith("the search puts the move played at 0.")


def test_or_by_the_order_in_which_two_things_can_both_be_done():
    # Once he is red the Croupier still gives his dice, but to pay for the Politician he is spent.
    state = tl.Match.load(Path(tl.__file__).parents[1] / "notebooks/recorded.json").states()[15]
    better, worse = (move for move in state.moves() if move.startswith("recruit"))
    (order,) = finished(contrast(state, better, worse))
    assert (order.deed, order.is_the_worse_move) == ("recruit the Politician", True)
    assert order.after_better > 0.8 > 0.2 > order.after_worse
