import math
import runpy
import sys
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
import pytest

import triadlib as tl
from triadlib import exercises
from triadlib.games import classics

THIRD = Fraction(1, 3)
TAKE = classics.nim(2).moves()[1]

SAME = [
    (
        THIRD,
        [1 / 3, "1/3", " 2 / 6 ", 0.333, "0.3333", "33.3%", Decimal("0.333"), np.float32(1 / 3)],
    ),
    (1 / 3, [THIRD, 0.333]),
    ("1/3", [THIRD, 0.333]),
    (Fraction(2, 3), [0.667, 0.666, 0.66667]),
    (Fraction(-1, 18), [-0.056, "−1/18", -0.0556]),
    (Fraction(1, 3000), [0.00033]),
    (0.3, [0.1 + 0.2, "3/10"]),
    (255168, ["255,168", 255168.0, np.int64(255168)]),
    (math.inf, [float("inf")]),
    (0, [0.0, "0", 0.1 + 0.2 - 0.3]),
    (False, [False, "No", np.False_]),
    ("take 1", ["Take  1"]),
    (TAKE, [TAKE, "take 2 from 1"]),
    ((THIRD, 2 * THIRD), [[0.333, 0.667], np.array([1, 2]) / 3, "(1/3, 2/3)"]),
    ({4, 8}, [[8, 4], range(4, 9, 4), "4, 8", (n for n in (4, 8))]),
    (set(), [[], {}]),
    ({"a": THIRD}, [{"A": 0.333}, pd.Series({"a": 1 / 3})]),
]
DIFFERENT = [
    (THIRD, [0.3, 0.33, 0.334, 0.3334, -1 / 3, "a third", "1/0", math.nan, [THIRD], True, len]),
    (Fraction(1, 3000), [0, 0.001, 0.0003]),
    (Fraction(1, 2), [0.499, 0.5004]),
    (1, [True, 1.0004, 0.9999]),
    (10**15, [10**15 + 1]),
    (False, [True, "perhaps", 7]),
    (TAKE, ["take 1 from 1", pd.Series([2, 1])]),
    ((1, 2), [(2, 1), (1,), (1, 2, 3), {1, 2}, 1]),
    ({4, 8}, [[4], [4, 8, 12], 4]),
    ({"a": 1}, [{"a": 2}, {"b": 1}, {}, [1]]),
]


@pytest.mark.parametrize(("right", "answers"), SAME)
def test_equal_answers_pass_however_typed(right, answers):
    for answer in answers:
        assert exercises.value(right).check(answer, raises=True).passed


@pytest.mark.parametrize(("right", "answers"), DIFFERENT)
def test_other_answers_fail_without_raising(right, answers):
    for answer in answers:
        verdict = exercises.value(right).check(answer)
        assert verdict.answered and not verdict.passed and not verdict, answer


def test_a_reply_helps_and_does_not_tell():
    exercise = exercises.value(lambda: THIRD, hint="Count.", mistakes={0.5: "Not even."})
    assert exercise.check("1/2").message == "Not even.\nHint: Count."
    assert "more decimal places" in exercise.check(0.33).message
    assert "1/3" not in repr(exercise.check(7)) + repr(exercise) + exercise._repr_html_()


def test_within():
    exercise = exercises.value(10, within=0.5)
    assert [exercise.check(n).passed for n in (9.4, 9.5, 10.5, 10.6)] == [False, True, True, False]


def empty(n):
    """To do."""


def half_written(n):
    return n + ...


def unwritten(n):
    raise NotImplementedError


@pytest.mark.parametrize("blank", [..., None, "", [..., 1], {"a": ...}, empty, half_written])
def test_a_blank_says_so_and_raises_only_if_asked(blank):
    for exercise in (
        exercises.value(1),
        exercises.function(abs, [1]),
        exercises.custom(lambda f: None if f(1) == 1 else "No."),
    ):
        verdict = exercise.check(blank)
        assert not verdict.answered and not verdict.passed
        with pytest.raises(AssertionError, match="Not answered"):
            exercise.check(blank, raises=True)


def test_nbgraders_blank_is_unanswered_and_numpys_dots_are_not():
    assert not exercises.function(abs, [1]).check(unwritten).answered
    assert exercises.function(abs, [1]).check(lambda n: np.array([n])[...][0]).passed


def test_a_function_is_shown_its_first_failure(capsys):
    def total(a, b):
        print("working")
        return a + b if a < 3 else 0

    exercise = exercises.function(lambda a, b: a + b, [(n, 1) for n in range(9)])
    verdict = exercise.check(total)
    assert (verdict.message, verdict.case) == ("total(3, 1) gave 0, but should give 4.", (3, 1))
    assert capsys.readouterr().out == ""
    assert exercise.check(lambda a, b: b + a).message == "It passed 9 cases."


def test_a_student_who_gives_a_list_is_shown_a_list():
    check = exercises.function(lambda n: {n, 1}, [2]).check
    assert check(lambda n: []).message.endswith("should give [1, 2].")


def test_slips_in_a_function_become_replies():
    def endless(n):
        return endless(n)

    check = exercises.function(abs, [0]).check
    assert "ZeroDivisionError" in check(lambda n: 1 / n).message
    assert "base case" in check(endless).message
    assert "return" in check(lambda n: print(n)).message
    assert "not a function" in check(3).message


def test_a_function_that_changes_its_argument_spoils_nothing():
    exercise = exercises.function(max, [[1, 2, 3]])
    assert exercise.check(list.pop) and exercise.check(list.pop)


def test_a_teachers_slips_raise():
    with pytest.raises(ValueError, match="no cases"):
        exercises.function(abs, []).check(abs)
    with pytest.raises(TypeError, match="must give None"):
        exercises.custom(lambda answer: answer == 1).check(1)


def test_an_illegal_move_is_explained_by_the_game():
    exercise = exercises.custom(lambda move: classics.tic_tac_toe().play(5, move) and None)
    assert exercise.check(5).message.startswith("Square 5 is taken.")


def test_text_stays_text():
    exercise = exercises.value(1, question="<i>", given=["<i>"], hint="<i>")
    assert "<i>" not in exercise._repr_html_() + exercise.check("<i>")._repr_html_()


def test_a_missing_lesson_or_exercise_is_named():
    with pytest.raises(ValueError, match="no lesson 99"):
        exercises.lesson(99)
    with pytest.raises(AttributeError, match="Did you mean 'alphabeta'"):
        exercises.lesson(5).alpha_beta  # noqa: B018


def test_the_alphabeta_exercise_accepts_any_real_pruning_and_no_minimax():
    def negamax(state, low=-math.inf, high=math.inf):
        if state.is_over:
            return state.payoffs()[state.to_move]
        for move in state.moves():
            low = max(low, -negamax(state.after(move), -high, -low))
            if low >= high:
                break
        return low

    check = exercises.lesson(5).alphabeta.check
    assert check(negamax).passed
    assert "plain minimax" in check(lambda state: tl.minimax(state).value[0]).message


def test_source_is_the_code_that_runs():
    assert repr(exercises.source(half_written)) == "def half_written(n):\n    return n + ..."
    with pytest.raises(ValueError, match="no source"):
        exercises.source(3)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("minimax", "value[player]"),
        ("minimax", "if state.is_over:"),
        ("chance", "odds"),
        ("alphabeta", "alpha >= beta"),
        ("alphabeta", "alpha = max("),
        ("alphabeta", "beta = min("),
        *(
            ("mcts", f"def {name}")
            for name in ("select", "expand", "simulate", "backpropagate", "ucb")
        ),
        ("paying", "def can_pay"),
        ("cfr", "others_reach"),
    ],
)
def test_an_algorithm_is_shown_by_name(name, words):
    assert words in repr(exercises.source(name))
    with pytest.raises(ValueError, match=f"Did you mean '{name}'"):
        exercises.source(name + "x")


def test_an_unmarked_game_shows_its_payoffs_and_no_answer():
    game = tl.MatrixGame([[(31, 32), (0, 57)], [(58, 0), (11, 12)]], strategies=["<i>", "D"])
    marked, plain = (
        each._repr_html_().split("</style>")[-1] for each in (game, exercises.unmarked(game))
    )
    assert all(mark in marked and mark not in plain for mark in ("<u ", "tl-nash", "underlined"))
    assert all(f">{n}<" in plain for n in (31, 32, 57, 58, 11, 12)) and "<i>" not in plain
    with pytest.raises(TypeError, match="needs a MatrixGame"):
        exercises.unmarked([[1]])


def test_an_assert_of_dots_is_unanswered(tmp_path):
    path = tmp_path / "cell.py"  # since pytest would rewrite an assert in this file
    path.write_text("def test(Game):\n    assert Game((1,)).moves()\n    assert ...\n")
    assert not exercises.lesson(14).test_ends.check(runpy.run_path(str(path))["test"]).answered


def test_an_endless_loop_keeps_no_prints_and_can_be_interrupted():
    def endless(n):
        for _ in range(100):
            print("x" * 1_000_000)
        raise KeyboardInterrupt

    screen = sys.stdout
    for exercise in (exercises.function(abs, [1]), exercises.custom(lambda f: f(1) and None)):
        tracemalloc.start()
        with pytest.raises(KeyboardInterrupt, match="look in your code for a loop"):
            exercise.check(endless)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert most < 10_000_000 and sys.stdout is screen and exercise.check(abs).passed


def test_an_endless_generator_is_stopped():
    assert "ever stop" in exercises.function(lambda n: [n], [1]).check(count).message
