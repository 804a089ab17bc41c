import pickle
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

import pandas as pd
import pytest

import triadlib as tl
from triadlib.theory.repeated import strategies

PD = tl.matrices.prisoners_dilemma()
GOODS = tl.matrices.public_goods()
C, D = "Cooperate", "Defect"


def played(state, *bots):
    match, rng = tl.Match(state, seed=0), Random(0)
    while not (state := match.state).is_over:
        match.play(bots[state.to_move](state.resample(state.to_move, rng), rng))
    return state


def expected(state, *bots):
    if state.is_over:
        return state.payoffs()[0]
    odds = state.odds() if state.to_move == tl.CHANCE else {bots[state.to_move](state, None): 1}
    return sum(p * expected(state.after(move), *bots) for move, p in odds.items())


def test_the_payoff_is_the_discounted_sum():
    state = tl.repeated(PD, 3, 0.9).play(C, C, D, C, D)
    assert state.past == ((C, C), (D, C)) and state.moves() == [C, D]
    assert state.play(D).payoffs() == (Fraction("8.31"), Fraction("3.81"))
    assert tl.repeated(PD, 2, 0).play(C, D, C, C).payoffs() == (0, 5)


@pytest.mark.parametrize("game", [PD, GOODS, tl.MatrixGame([[1, 2, 3]])], ids=repr)
@pytest.mark.parametrize("noise", [0, 0.1, 1])
def test_it_is_a_state_that_pickles_and_saves(game, noise, tmp_path):
    start = tl.repeated(game, 3, 1 / 3, noise)
    tl.check_game(start, games=10)
    middle = start
    while len(middle.past) < 1 or middle.to_move == 0:
        middle = middle.after(middle.moves()[-1])
    match = tl.Match(middle, seed=1)
    match.play(match.state.moves()[0])
    match.save(tmp_path / "match.json")
    assert tl.Match.load(tmp_path / "match.json").state == match.state != start
    assert pickle.loads(pickle.dumps(match.state)) == match.state


@pytest.mark.parametrize(("game", "noise"), [(PD, 0), (PD, 0.2), (GOODS, 0)])
def test_nobody_sees_a_move_of_the_same_round(game, noise):
    start, last = tl.repeated(game, 3, noise=noise), len(game.players) - 1
    shown = set()
    for moves in product(*game.strategies[:-1]):
        match = tl.Match(start, seed=0)
        match.play(*(names[0] for names in game.strategies), *moves)
        state = match.state
        guesses = tuple(state.resample(last, Random(seed)) for seed in range(8))
        words = tuple(state.describe(move, who) for move in state.moves() for who in (last, None))
        seen = state.view(last), state.past, state.payoffs(), repr(state), repr(match), words
        drawn = state.picture(last), state._repr_html_(), match._repr_html_()
        shown.add((seen, guesses, drawn, tl.table(match)._model.html()))
        assert len(set(guesses)) > 1
    assert len(shown) == 1


def test_noise_is_chance_with_exact_odds():
    state = tl.repeated(tl.matrices.rock_paper_scissors(), noise=0.1).play("Rock", "Paper")
    slip = Fraction(1, 20)
    assert state.odds() == {"Rock": Fraction(9, 10), "Paper": slip, "Scissors": slip}
    assert state.play("Scissors", "Paper").past == (("Scissors", "Paper"),)
    # Each cooperates with probability 9/10 in the first round, and 82/100 in the second.
    means = [3 * p * p + 5 * p * (1 - p) + (1 - p) ** 2 for p in map(Fraction, ("0.9", "0.82"))]
    assert expected(tl.repeated(PD, 2, noise=0.1), *[strategies.tit_for_tat] * 2) == sum(means)


def test_only_its_owner_knows_a_slip_from_malice():
    start = tl.repeated(PD, 2, noise=0.1)
    slip, malice = start.play(C, C, D, C, C), start.play(D, C, D, C, C)
    assert slip.view(1) == malice.view(1) and slip.picture(1) == malice.picture(1)
    assert slip.view(0) != malice.view(0) and "a slip" in slip.picture(0)
    assert start.play(C, C).describe(D, 1) == start.play(D, C).describe(D, 1)


def test_a_finite_dilemma_unravels_but_two_equilibria_can_enforce_a_third_outcome():
    for noise in (0, 0.1):
        start = tl.repeated(PD, 1 if noise else 3, noise=noise)
        (policy,) = tl.subgame_perfect(start)
        assert all(mix == {D: 1} for mix in policy.values())
    table = [[(1, 1), (5, 0), (0, 0)], [(0, 5), (4, 4), (0, 0)], [(0, 0), (0, 0), (3, 3)]]
    assert (7, 7) in tl.subgame_perfect(tl.repeated(tl.MatrixGame(table), 2)).outcomes


def test_matches_agree_with_axelrod():
    axelrod = pytest.importorskip("axelrod")
    peers = {
        strategies.always_cooperate: axelrod.Cooperator,
        strategies.always_defect: axelrod.Defector,
        strategies.tit_for_tat: axelrod.TitForTat,
        strategies.grim: axelrod.Grudger,
        strategies.win_stay_lose_shift: axelrod.WinStayLoseShift,
        partial(strategies.generous_tit_for_tat, generosity=0): axelrod.TitForTat,
        # Against these two, the strategies that all cooperate with each other come apart.
        lambda state, rng: (C, D)[len(state.past) % 2]: axelrod.Alternator,
        lambda state, rng: (C, C, D)[len(state.past) % 3]: axelrod.CyclerCCD,
    }
    for one, other in product(peers, repeat=2):
        match = axelrod.Match((peers[one](), peers[other]()), turns=25)
        rounds = [tuple(map(str, moves)) for moves in match.play()]
        end = played(tl.repeated(PD, 25), one, other)
        assert [(a[0], b[0]) for a, b in end.past] == rounds
        assert end.payoffs() == match.final_score()


def test_generous_tit_for_tat_forgives_a_third_of_the_time():
    start, rng = tl.repeated(PD, 2), Random(0)
    wronged, content = start.play(C, D), start.play(C, C)
    moves = Counter(strategies.generous_tit_for_tat(wronged, rng) for _ in range(3000))
    assert 900 < moves[C] < 1100
    assert {strategies.generous_tit_for_tat(content, rng) for _ in range(50)} == {C}


def test_strategies_suit_other_games():
    backwards = tl.MatrixGame([[(1, 1), (5, 0)], [(0, 5), (3, 3)]], strategies=["D", "C"])
    assert played(tl.repeated(backwards, 2), *[strategies.grim] * 2).payoffs() == (6, 6)
    bots = strategies.grim, strategies.always_cooperate, strategies.always_defect
    assert played(tl.repeated(GOODS, 2), *bots).past[1] == ("Keep", "Give", "Keep")
    assert played(tl.repeated(PD, 9), *[tl.bots.greedy] * 2).payoffs() == (9, 9)


def test_the_picture_keeps_names_as_text_and_stays_small():
    game = tl.MatrixGame([[1, 2]], players=["<i>", "<u>"], strategies=[["<s>"], ["<q>", "b"]])
    picture = tl.repeated(game, 2000).play(*["<s>", "<q>"] * 1000).picture(0)
    assert not any(text in picture for text in ("<i>", "<u>", "<s>", "<q>"))
    assert "Rounds 801 to 1,000" in picture and len(picture) < 60_000


def test_payoffs_in_the_folk_region():
    region = tl.folk_theorem(PD)
    for x, y in product([Fraction(n, 3) for n in range(16)], repeat=2):
        assert ((x, y) in region) is (min(x, y) >= 1 and min(x, y) * 2 + max(x, y) * 3 <= 15)
    assert (13 / 3, 0.1 * 3 + 0.7) in region
    pennies = tl.matrices.matching_pennies()
    assert [0, 0] in tl.folk_theorem(pennies) and (1, -1) not in tl.folk_theorem(pennies)
    assert (0, 0) not in tl.folk_theorem(pennies, mixed=False)
    line = tl.folk_theorem(tl.MatrixGame([[0, 4]], [[1, 1]]))
    assert pd.Series({"Column": 1, "Row": 2}) in line and (5, 1) not in line
    for wrong in 2, "22", (2, 2, 2):
        with pytest.raises(tl.GameError, match="a payoff for each player"):
            _ = wrong in region


def test_the_folk_region():
    region, third = tl.folk_theorem(PD), Fraction(13, 3)
    assert region.minmax == (1, 1) and region.feasible == ((0, 5), (1, 1), (5, 0), (3, 3))
    assert region.corners == ((1, 1), (third, 1), (3, 3), (1, third))
    drawn = next(trace for trace in region.plot().data if trace.name == "Folk theorem")
    assert list(drawn.x[:4]) == [1, 13 / 3, 3, 1]
    pennies = tl.matrices.matching_pennies()
    assert tl.folk_theorem(pennies).corners == ((0, 0),)
    assert tl.folk_theorem(pennies, mixed=False).minmax == (1, 1)
    assert "empty" in repr(tl.folk_theorem(pennies, mixed=False))
    assert tl.folk_theorem(pennies, mixed=False).plot().data
    assert tl.folk_theorem(tl.matrices.battle_of_the_sexes()).minmax == (Fraction(6, 5),) * 2


def test_the_least_discount_for_grim_trigger():
    assert tl.grim_discount(PD) == Fraction(1, 2)
    assert tl.grim_discount(tl.matrices.prisoners_dilemma(reward=4)) == Fraction(1, 4)
    assert tl.grim_discount(tl.matrices.stag_hunt()) == 0
    assert tl.grim_discount(GOODS) == Fraction(1, 4)
    uneven = tl.MatrixGame([[3, 0], [5, 1]], [[3, 9], [0, 1]])
    assert tl.grim_discount(uneven) == Fraction(3, 4)
    chicken = tl.matrices.chicken()
    assert tl.grim_discount(chicken, punish=chicken.equilibria()[-1]) == Fraction(3, 7)
    market = tl.normal_form(
        tl.textbook.cournot([3, 4, 4.5])
    )  # collusion, Cournot, and the best cheat
    assert tl.grim_discount(market, cooperate="3", punish="4") == Fraction(9, 17)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tl.repeated(PD, 0), "whole number"),
        (lambda: tl.repeated(PD, 10**9), "100,000 rounds"),
        (lambda: tl.repeated(PD, 2, 90), "discount must be a number from 0 to 1"),
        (lambda: tl.repeated(PD, noise=None), "noise must be"),
        (lambda: tl.repeated(tl.textbook.cournot()), "normal_form"),
        (lambda: strategies.grim(tl.textbook.cournot(), Random()), "tl.repeated"),
        (lambda: strategies.grim(tl.repeated(PD).play(C, C), Random()), "no player's turn"),
        (lambda: tl.folk_theorem(GOODS), "two players"),
        (lambda: tl.grim_discount(tl.matrices.chicken()), "not credible"),
        (lambda: tl.grim_discount(PD, cooperate=(C, D)), "no discount"),
        (lambda: tl.grim_discount(PD, cooperate=[[0.5, 0.5], C]), "cannot be a mix"),
    ],
)
def test_a_mistake_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_resampling_a_long_noisy_match_draws_little_and_keeps_the_odds(tmp_path):
    state, rng = tl.repeated(PD, 2000, noise=0.2).play(*[D, C, C, C] * 1000), Random(0)
    guess, counter = state.resample(0, rng), Random(0)
    assert any(counter.random() and counter.getstate() == rng.getstate() for _ in range(5))
    assert guess.view(0) == state.view(0) and guess == state.resample(0, Random(0))
    assert 160 < guess.view(1)[-1].count(D) < 240  # a fifth of the other's 1,000 moves were slips
    assert guess.play(C, C, C, C).view(1)[-1] == (*guess.view(1)[-1], C)
    tl.Match(state.resample(0, Random(0))).save(tmp_path / "guess.json")
    assert tl.Match.load(tmp_path / "guess.json").state == guess


@pytest.mark.parametrize("tool", ["cfr", "normal_form", "subgame_perfect", "study"])
def test_a_tool_that_needs_a_state_says_how_to_make_one_of_a_matrix(tool):
    with pytest.raises(tl.GameError, match=r"tl\.repeated\(game"):
        getattr(tl, tool)({"dilemma": PD} if tool == "study" else PD)


@pytest.mark.parametrize("discount", [0, "9/10", 1])
def test_the_estimate_is_the_value_of_random_play(discount):
    def value(state):
        moves = state.moves()
        if not moves:
            return state.payoffs()
        ends = [value(state.after(move)) for move in moves]
        return tuple(sum(payoffs) / len(moves) for payoffs in zip(*ends, strict=True))

    state = tl.repeated(tl.MatrixGame([[3, 0], [5, 1]], [[7, 2], [0, 4]]), 3, discount)
    for move in ["R2", "C1", "R1", "C1", "R1", "C2"]:
        assert state.estimate() == value(state)
        state = state.play(move)
    assert state.estimate() == state.payoffs()


def test_adding_a_hundred_to_every_payoff_does_not_change_what_mcts_plays():
    rich = tl.matrices.prisoners_dilemma(temptation=105, reward=103, punishment=101, sucker=100)
    for seed in range(3):
        assert tl.mcts(tl.repeated(rich, rounds=100), 200, seed=seed).move == "Defect"
