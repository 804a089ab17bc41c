import re
from html import unescape
from itertools import count
from pathlib import Path
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Sticks
from tests.widgets.explorers import click, press, shown
from triadlib.core.markup import values_of
from triadlib.games import classics, cove, macao
from triadlib.widgets import analyst
from triadlib.widgets.analyst import Urgency


def text(board, pane=""):
    html = re.sub("<style>.*?</style>", "", board._html, flags=re.S)
    html = html[html.index(pane) :]
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def refined(board, up_to=Urgency.AHEAD):
    board._model.analyst.finish(board._model.html, up_to)
    board._draw()
    return board


def finished_game(bots=None):
    """O goes wrong at once, X hands it back, and O goes wrong again."""
    match = tl.Match(classics.tic_tac_toe())
    match.play(1, 2, 3, 6, 5, 7, 9)
    board = shown(tl.analysis_board(match, bots))
    click(board, "refine")
    return board


def node(board, tip):
    pattern = rf'data-act="open" data-value="(\d+)"><title>{re.escape(tip)}'
    return re.search(pattern, board._html)[1]


def test_next_mistake_goes_through_them_and_says_why():
    board = finished_game()
    assert "X: 1 mistake. O: 2 mistakes." in text(board)
    visited = []
    for _ in range(4):
        click(board, "mistake")
        visited.append(board.match.history)
    assert visited == [["1"], ["1", "2"], ["1", "2", "3"], ["1"]]
    assert "O chose “2” (−1). Better was “5” (0). The move played loses by force" in text(board)
    assert "played" in text(board, "tl-lines") and 'class="best"' in board._html


def test_a_mistake_is_tried_again_as_a_branch_even_in_a_bots_seat():
    board = finished_game({"O": tl.bots.random})
    click(board, "mistake")
    click(board, "retry")
    assert "Find a better move for O" in text(board)
    assert "Better was" not in board._html and "tl-curve" not in board._html
    click(board, "move", 9)
    assert "There is a better move: this one gives up 1." in text(board)
    click(board, "take_back")
    assert "Find a better move" in text(board)
    click(board, "move", 5)
    assert "O chose “5” (0), the best move." in text(board)
    click(board, "accept")
    click(board, "resume")
    assert board.match.history == ["1"] and board.match.branches == ["2", "9", "5"]
    assert "move 1 of 7" in text(board)
    click(board, "better", 5)
    click(board, "mistake")
    assert board.match.history == ["1", "2"]


def test_the_coach_is_off_at_first_and_then_holds_the_bot_after_a_bad_move():
    board = shown(tl.analysis_board(Sticks(6), {1: tl.bots.expert()}))
    click(board, "move", 1)
    assert board.match.history == ["1", "1"]
    click(board, "undo")
    click(board, "coach")
    click(board, "move", 3)
    press(board, "think")
    assert board.match.history == ["3"] and "Better was “2” (1)" in text(board)
    click(board, "take_back")
    click(board, "move", 2)
    assert len(board.match.history) == 2 and "Take it back" not in board._html
    click(board, "move", board.match.state.moves()[0])
    click(board, "accept")
    assert board.match.state.is_over


def test_a_click_in_the_tree_shows_that_position_and_leaves_the_match_alone():
    start = macao.new_game(seed=7)
    board = shown(tl.analysis_board(start))
    best = start.label(board._model.evaluation_here().best.move)
    press(board, "open", node(board, best))
    assert f"After “{best}”" in text(board) and "Chance reveals" in text(board)
    assert not board.match.history
    press(board, "back", 0)
    assert "Ann may take" in text(board)
    press(board, "move", "take 2")
    assert board.match.history[0] == "take 2" and "Bob to move" in text(board)


def test_no_click_searches_and_the_values_are_then_refined(monkeypatch):
    board = shown(tl.analysis_board(macao.new_game(seed=7)))
    rough = re.search(r"±(\d+)", text(board))[1]
    assert int(re.search(r"±(\d+)", text(refined(board, Urgency.HERE_AGAIN)))[1]) < int(rough)
    monkeypatch.setattr(analyst, "analysing", None)
    for act, value in [("move", "take 1"), ("go", 0), ("mistake", ""), ("redo", ""), ("coach", "")]:
        assert not press(board, act, value) and not board._model.analyst.problem
    assert values_of("data-tick", board._html) == ["refine"]


def test_the_search_goes_on_for_a_while_after_the_page_has_asked(monkeypatch):
    now = [100]
    monkeypatch.setattr(analyst, "monotonic", lambda: now[0])
    board = shown(tl.analysis_board(macao.new_game(seed=7)))
    model = board._model
    assert not model.work_on()
    with monkeypatch.context() as idle:
        idle.setattr(model.analyst, "work", lambda: False)
        press(board, "refine")
        rough = board._html
    assert model.work_on() and board._html == rough
    monkeypatch.setattr(model.analyst, "work", lambda: False)
    press(board, "refine")  # finds nothing itself, and draws what was found meanwhile
    assert board._html != rough and model.analyst.urgency is not None
    now[0] += 2 * analyst.LEAD
    assert not model.work_on()


def payable():
    ann = {"blue": ["croupier-jade", "sailor-cash", "widow"], "red": ["singer-cash"]}
    return macao.position([ann, {}], [["trader-dice"], ["sailor-jade"]], ["casino", "bank"])


def test_the_ways_to_pay_are_ranked_and_an_unpayable_card_says_what_it_lacks():
    board = shown(tl.analysis_board(payable()))
    found = board._model.evaluation_here()
    ways = [row.move for row in found.moves if row.move.startswith("recruit")]
    assert len(ways) == 2
    assert values_of("data-move", board._html[board._html.index("tl-paying") :]) == ways
    press(board, "try", "open casino")
    assert "No way to pay" in text(board, "tl-paying")


def test_hidden_values_leave_no_number_and_no_order():
    board = shown(tl.analysis_board(payable()))
    press(board, "values")
    assert not re.search(r"\d%|Best", text(board)) and 'class="best"' not in board._html
    tree, state = text(board, "tl-lines"), payable()
    places = [tree.index(state.label(move)[:26]) for move in state.moves()]
    assert places == sorted(places)


def test_a_game_with_secrets_looks_the_same_whatever_the_rival_holds():
    def pages(card):
        start = classics.kuhn_poker().play("Q", card)
        board = shown(tl.analysis_board(tl.Match(start, 1), {1: lambda state, rng: "bet"}))
        seen = []
        for act, value in [("move", "check"), ("think", ""), ("go", 1), ("go", 0)]:
            assert not press(board, act, value)
            seen.append(refined(board, Urgency.GAME)._html)
        return seen

    assert pages("J") == pages("K")


def test_a_game_that_cannot_be_searched_can_still_be_played():
    class Secret(Sticks):
        def view(self, player):
            return self.left

    board = shown(tl.analysis_board(Secret()))
    assert "Write resample" in text(board)
    assert not click(board, "move", 2) and board.match.history == ["2"]


@pytest.mark.parametrize(
    "start",
    [
        cove.new_game(2, 1),
        cove.new_game(1, 1),
        macao.new_game(4, 1),
        classics.connect_four(),
        classics.pig(),
        classics.leduc_poker(),
        classics.nim(),
        classics.centipede(),
        tl.textbook.beer_and_quiche(),
    ],
    ids=lambda state: type(state).__name__,
)
def test_every_kind_of_game_survives_random_clicks(start):
    board, rng = shown(tl.analysis_board(tl.Match(start, 1))), Random(0)
    assert "Best for" in text(board)
    pattern = r'data-act="(?!dialog|export)(\w+)" data-value="([^"]*)"|data-(move|try)="([^"]*)"'
    for _ in range(25):
        act, value, other_act, other_value = rng.choice(re.findall(pattern, board._html))
        error = press(board, act or other_act, unescape(value or other_value))
        assert not re.match(r"\w+Error", error or press(board, "refine"))
        assert not board._model.analyst.problem


def test_export_waits_for_the_review_and_replaces_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("review.html").write_text("mine")
    board = finished_game()
    click(board, "export")
    assert Path("review.html").read_text() == "mine" and "Saved as review-2.html" in text(board)
    assert 'data-mistakes="1 2 3"' in Path("review-2.html").read_text(encoding="utf-8")


def test_a_review_brings_its_values_and_the_board_stands_for_a_table():
    match = finished_game().match
    board = shown(tl.analysis_board(tl.review(match)))
    assert "O: 2 mistakes" in text(board) and board.match is match
    explorer = tl.explore(board)
    press(board, "go", 1)
    assert explorer.state == classics.tic_tac_toe().play(1)
    assert len(tl.review(board).moves) == 1


def test_names_and_labels_stay_text():
    class Loud(Sticks):
        players = ("<b>Ann", "<i>Bob")

        def label(self, move):
            return f"<u>{move}"

    board = shown(tl.analysis_board(Loud(5)))
    click(board, "move", 2)
    click(board, "mistake")
    assert "<b>Ann chose “<u>2”" in text(board)
    assert not re.search("<b>Ann|<i>Bob|<u>", board._html)


def test_with_secrets_the_coach_speaks_before_the_turn_is_handed_over():
    match = tl.Match(classics.kuhn_poker().play("K", "J"))
    match.play("check", "bet", "fold")
    board = refined(shown(tl.analysis_board(match, {1: tl.bots.random})), Urgency.GAME)
    press(board, "go", 0)
    press(board, "retry")
    press(board, "move", "bet")
    assert "chose “bet”" in text(refined(board), "tl-coach") and "Play on" in board._html


def test_after_a_retry_it_is_still_the_game_that_is_exported(tmp_path):
    board = finished_game()
    for act, value in [("mistake", ""), ("retry", ""), ("move", 5), ("accept", "")]:
        click(board, act, value)
    board.save(tmp_path / "game.html")
    assert 'data-mistakes="1 2 3"' in (tmp_path / "game.html").read_text(encoding="utf-8")


def test_a_slow_game_opens_with_what_is_known_and_the_page_asks_for_the_rest(monkeypatch):
    monkeypatch.setattr("triadlib.widgets.analyst.monotonic", count(step=1).__next__)
    board = tl.analysis_board(classics.connect_four())
    assert board._model.analyst.urgency == Urgency.HERE
    assert "refine" in values_of("data-tick", board._html)
