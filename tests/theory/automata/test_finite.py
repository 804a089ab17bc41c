import random
from fractions import Fraction as F
from itertools import count

import pytest

import triadlib as tl

PD = tl.matrices.prisoners_dilemma()
C, D = "Cooperate", "Defect"
S = tl.strategies


def test_cooperation_unravels_in_the_last_round():
    game = tl.repeated(PD, 3)
    verdict = tl.check_equilibrium(game, [S.grim] * 2)
    assert verdict.payoffs == (9, 9) and not verdict.nash and verdict.deviation.gain == 2
    assert verdict.deviation.information_set == (0, ((C, C), (C, C)))
    assert tl.check_equilibrium(game, S.always_defect).subgame_perfect


def test_two_stage_equilibria_can_reward_a_first_round_that_is_none():
    # Gibbons, "A Primer in Game Theory" (1992), section 2.3.A.
    row = [[1, 5, 0], [0, 4, 0], [0, 0, 3]]
    game = tl.MatrixGame(row, list(zip(*row, strict=True)), strategies=[list("LMR")] * 2)
    bot = tl.automaton({1: ("M", {("M", "M"): 2, ...: 3}), 2: "R", 3: "L"})
    verdict = tl.check_equilibrium(tl.repeated(game, 2), {"Row": bot, 1: bot})
    assert verdict.subgame_perfect and verdict.payoffs == (7, 7)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_function_gives_the_policy_that_its_automaton_does(noise):
    def copy(state, rng):
        return state.past[-1][1 - state.to_move] if state.past else C

    game = tl.repeated(PD, 2, noise=noise)
    assert tl.check_equilibrium(game, copy).policy == tl.check_equilibrium(game, S.grim).policy


def test_generous_tit_for_tat_keeps_its_odds():
    verdict = tl.check_equilibrium(tl.repeated(PD, 2), [S.generous_tit_for_tat, S.always_defect])
    assert verdict.policy[0, ((C, D),)] == {C: F(1, 3), D: F(2, 3)}


def test_bots_of_any_other_game():
    verdict = tl.check_equilibrium(tl.textbook.entry_deterrence(), lambda s, rng: s.moves()[-1])
    assert list(verdict.policy.values()) == [{"In": 1}, {"Yield": 1}]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (tl.bots.random, "Column's bot uses chance"),
        (lambda state, rng: D if random.random() < 1e-9 else C, "uses chance"),
        (lambda state, rng: state.after(C).past[-1][0], "different answers"),
        (lambda state, rng, calls=count(): C if next(calls) < 2 else D, "different answers"),  # noqa: B008
        (lambda state, rng: state.past[-1][0], "failed after Cooperate. IndexError"),
        (lambda state, rng: "Wait", "illegal move"),
        ("grim", "must map seats to functions"),
    ],
)
def test_bots_that_cannot_be_judged(bot, words):
    with pytest.raises(ValueError, match=words):
        tl.check_equilibrium(tl.repeated(PD, 2), [S.grim, bot])
