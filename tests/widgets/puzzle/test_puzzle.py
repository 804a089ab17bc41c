from dataclasses import dataclass
from html import unescape

import pytest

import triadlib as tl
from triadlib.games import classics, macao
from triadlib.widgets.puzzle import solving

PUZZLES = macao.puzzles()
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.title)


def play_out(model):
    while not model.match.state.is_over:
        if model.is_bots:
            assert not model.paused
            model.act("think")
        else:
            model.act("move", str(model.solver.best(model.match.state)))
    return model.match.state.payoffs()


@each_puzzle
def test_the_answer_is_accepted_and_wins_against_best_defence(puzzle):
    table = tl.puzzle(puzzle)
    model = table._model
    assert puzzle.explanation not in unescape(model.html())
    model.act("move", puzzle.answer)
    assert table.solved == [puzzle.title]
    assert play_out(model)[puzzle.state.to_move] == 1
    assert puzzle.explanation in unescape(model.html())


@each_puzzle
def test_every_wrong_move_is_refuted_by_a_legal_line_that_the_other_side_wins(puzzle):
    table = tl.puzzle(puzzle)
    model, rival = table._model, 1 - puzzle.state.to_move
    for move in set(puzzle.state.moves()) - {puzzle.answer}:
        model.act("move", move)
        *sentences, result = model.feedback.line
        assert sentences[0] == puzzle.state.describe(move)
        state = puzzle.state
        for sentence in sentences:
            state = state.after(next(m for m in state.moves() if state.describe(m) == sentence))
        assert state.is_over and state.payoffs()[rival] == 1
        assert result.startswith(f"{state.players[rival]} wins")
        model.act("think")
        assert model.match.history == [move]
        model.act("again")
        assert model.match.state == puzzle.state and model.feedback is None
    assert table.solved == []


def test_playing_on_after_a_wrong_move_meets_the_refutation():
    model = tl.puzzle(PUZZLES[0])._model
    model.act("move", "open brothel")
    assert model.feedback.line[-1] == "Ann wins: Ann 21, Bob 20."
    model.act("on")
    assert play_out(model) == (1, 0)
    assert model.match.history[1] == "open grand-hotel"


def test_a_later_slip_is_caught_and_trying_again_returns_to_it():
    puzzle = PUZZLES[4]
    model = tl.puzzle(puzzle)._model
    model.act("move", puzzle.answer)
    while model.is_bots:
        model.act("think")
    before = model.match.state
    model.act("move", "take 1")
    assert model.feedback.kind == "wrong"
    model.act("again")
    assert model.match.state == before


def test_a_puzzle_whose_answer_was_shown_does_not_count_as_solved():
    table = tl.puzzle(PUZZLES)
    model = table._model
    model.act("choose", "2")
    model.act("hint")
    assert PUZZLES[2].hint in model.html()
    model.act("answer")
    assert model.feedback.line[-1] == "Bob wins on the tie-break: Ann 22, Bob 22."
    model.act("move", PUZZLES[2].answer)
    assert repr(table) == "<10 puzzles, 0 solved>"


def test_nim_is_judged_as_boutons_theorem_says():
    start = classics.nim(1, 3, 5)  # the nim-sum is 7, so only 5 → 2 wins
    for move in start.moves():
        table = tl.puzzle({"state": start, "title": "<Nim>"})
        table._model.act("move", str(move))
        assert bool(table.solved) == (str(move) == "take 3 from 3")
        assert "&lt;Nim&gt;" in table._model.html()


def test_a_game_with_chance_and_no_constant_sum():
    gamble = tl.node(tl.CHANCE, {"hit": (10, 0), "miss": (0, 3)}, odds={"hit": 0.1, "miss": 0.9})
    model = tl.puzzle([tl.TreeGame({"safe": (2, 2), "gamble": gamble})])._model
    model.act("move", "gamble")
    assert "is 1, and another move gets 2" in model.feedback.text
    assert "miss" in model.feedback.line[1]


@dataclass
class Record:
    state: object


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([], "at least one"),
        ("nim", "A puzzle is a state"),
        (macao.puzzles, "A puzzle is a state"),
        ({"title": "x"}, "A puzzle is a state"),
        (Record(3), "State"),
        (classics.kuhn_poker().play("K", "J"), "without secrets"),
        (PUZZLES[0].state.play(PUZZLES[0].answer), "the game is over"),
    ],
)
def test_what_is_no_puzzle_is_refused_in_words(given, words):
    with pytest.raises(ValueError, match=words):
        tl.puzzle(given)


def test_a_position_too_far_from_the_end_is_refused_and_the_table_stays(monkeypatch):
    monkeypatch.setattr(solving, "MOST_POSITIONS", 500)
    model = tl.puzzle([classics.nim(1, 2), classics.connect_four()])._model
    with pytest.raises(tl.TooLarge, match="nearer to the end"):
        model.act("choose", "1")
    assert model.match.state == classics.nim(1, 2)
