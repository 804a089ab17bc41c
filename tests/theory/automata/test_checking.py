import pickle
from fractions import Fraction as F
from functools import partial
from itertools import product
from random import Random

import numpy as np
import pytest

import triadlib as tl
from triadlib.theory.automata import verdict as verdicts

PD = tl.matrices.prisoners_dilemma()  # T, R, P, S = 5, 3, 1, 0
C, D = "Cooperate", "Defect"
S = tl.strategies


def dilemma(t, r, p, s):
    return tl.MatrixGame([[r, s], [t, p]], [[r, t], [s, p]], strategies=[[C, D]] * 2)


def trigger(cooperate=C, punish=D, players=2):
    arrows = {(cooperate,) * players: "peace", ...: "war"}
    return tl.automaton({"peace": (cooperate, arrows), "war": punish})


def punishment(rounds):
    later = {n: (D, n + 1 if n < rounds else "peace") for n in range(1, rounds + 1)}
    return tl.automaton({"peace": (C, {(C, C): "peace", ...: 1})} | later)


def both(verdict):
    return verdict.nash_discounts.intervals, verdict.subgame_perfect_discounts.intervals


@pytest.mark.parametrize(("discount", "holds"), [(0, False), (0.4999, False), ("1/2", True)])
def test_grim_trigger_holds_from_one_half_on(discount, holds):
    verdict = tl.check_repeated(PD, trigger(), discount)
    assert verdict.nash is verdict.subgame_perfect is (verdict.deviation is None) is holds
    assert both(verdict) == (((F(1, 2), 1),),) * 2


def test_the_grim_that_overlooks_its_own_defection_is_only_nash():
    verdict = tl.check_repeated(PD, [S.grim] * 2, 0.9)
    assert both(verdict) == (((F(1, 2), 1),), ())
    found = verdict.deviation  # 3 + 0.9 × 14, where to punish at once pays 5 + 9
    assert (found.player, found.history, found.move, found.gain) == (0, ((C, D),), C, F(8, 5))
    assert "set off only by another" in repr(verdict)
    assert "set off" not in repr(tl.check_repeated(PD, S.tit_for_tat, 0.9))


@pytest.mark.parametrize(
    ("payoffs", "nash", "perfect"),
    [
        ((5, 3, 1, 0), F(2, 3), ()),  # Axelrod's max((T − R) / (R − S), (T − R) / (T − P))
        ((5, 3, 2, 1), None, ()),
        ((3, 2, 1, 0), F(1, 2), ((F(1, 2), F(1, 2)),)),  # perfect on a knife's edge
    ],
)
def test_tit_for_tat(payoffs, nash, perfect):
    verdict = tl.check_repeated(dilemma(*payoffs), S.tit_for_tat, 0.5)
    assert both(verdict) == (((nash, 1),) if nash else (), perfect)
    assert verdict.subgame_perfect is bool(perfect)


def test_generous_tit_for_tat_is_judged_with_its_odds():
    # With a benefit b and a cost c, all replies tie where δ (1 − generosity) = c / b.
    bot = partial(S.generous_tit_for_tat, generosity=0.25)
    verdict = tl.check_repeated(dilemma(3, 2, 0, -1), bot, 0.9)
    assert both(verdict) == (((F(4, 9), 1),), ((F(4, 9), F(4, 9)),))


def test_win_stay_lose_shift_needs_t_less_r_over_r_less_p():
    verdict = tl.check_repeated(dilemma(4, 3, 1, 0), S.win_stay_lose_shift, 0.9)
    assert both(verdict) == (((F(1, 2), 1),),) * 2


def test_nash_looks_beyond_one_shot_deviations():
    # It lets one defection pass, at a price, and gives in after two.
    pushover = tl.automaton({1: (C, {D: 2}), 2: (D, {C: 1, D: 3}), 3: C})
    verdict = tl.check_repeated(PD, [S.always_cooperate, pushover], 0.9)
    assert verdict.payoffs[0] == 30  # and to defect just once pays 5 + 0 + 0.81 × 30, which is less
    assert verdict.to_frame().best_reply["Row"] == 5 + F("0.9") * 1 + F("0.81") * 50


def test_an_irrational_end_is_decided_exactly():
    # Two rounds of punishment need δ + δ² ≥ 1. Fibonacci's ratios lie by turns on each side.
    discounts = tl.check_repeated(PD, punishment(2), 0.9).subgame_perfect_discounts
    assert discounts.intervals == ((pytest.approx((5**0.5 - 1) / 2, abs=2e-16), 1),)
    assert repr(discounts) == "<Discounts: 0.6180… ≤ δ < 1>" and 1 not in discounts
    a, b = 1, 2
    for n in range(120):
        assert (F(a, b) in discounts) is bool(n % 2)
        a, b = b, a + b


def test_the_discounts_may_be_several_intervals():
    # To leave pays 2, then −9, then 9, then 0 for ever: (1 − 3δ)(2 − 3δ) in all.
    game = tl.MatrixGame([[0, -9, 9], [2, -9, 9]], [[0] * 3] * 2, strategies=[[C, D], list("abc")])
    other = tl.automaton({1: ("a", {D: 2}), 2: ("b", 3), 3: ("c", 1)})
    for sign, expected in [(1, "1/3 ≤ δ ≤ 2/3"), (-1, "0 ≤ δ ≤ 1/3 or 2/3 ≤ δ < 1")]:
        signed = tl.MatrixGame(sign * game.payoffs[0], game.payoffs[1], strategies=game.strategies)
        verdict = tl.check_repeated(signed, [S.always_cooperate, other], 0.5)
        assert str(verdict.nash_discounts) == str(verdict.subgame_perfect_discounts) == expected


def test_a_state_counts_if_several_must_deviate_to_reach_it_but_not_if_none_can():
    def with_a_silly_state(arrows):
        return tl.automaton({"start": (D, arrows), "silly": C})

    verdict = tl.check_repeated(PD, with_a_silly_state({(C, C): "silly"}), 0.9)
    assert verdict.nash and verdict.deviation.history == ((C, C),)
    assert tl.check_repeated(PD, with_a_silly_state({}), 0.9).subgame_perfect


def test_grim_discount_agrees_with_more_players_and_with_a_mixed_punishment():
    goods, chicken = tl.matrices.public_goods(players=5), tl.matrices.chicken()
    verdict = tl.check_repeated(goods, trigger("Give", "Keep", players=5), 0.9)
    assert both(verdict)[1] == ((tl.grim_discount(goods), 1),)
    mixed, names = chicken.equilibria()[-1], chicken.strategies[0]
    bot = trigger(names[0], dict(zip(names, mixed.strategies[0], strict=True)))
    assert both(tl.check_repeated(chicken, bot, 0.9))[1] == ((F(3, 7), 1),)


def test_payoffs_are_the_limit_of_the_finite_games():
    bots = {"Column": S.tit_for_tat, "Row": tl.automaton({1: (D, 2), 2: (C, 1)})}
    verdict = tl.check_repeated(PD, bots, np.float32(0.5))
    match = tl.Match(tl.repeated(PD, 60, 0.5))
    match.play_out(bots)
    assert verdict.payoffs == (F(20, 3), F(10, 3)) == pytest.approx(match.state.payoffs())
    assert verdict.average_payoffs == (F(10, 3), F(5, 3))


class RandomProfile:
    """Random automata as plain dicts, with a brute force that shares nothing with the library."""

    def __init__(self, seed):
        rng = Random(seed)
        shape = rng.choice([(2, 2), (2, 2), (2, 3), (2, 2, 2)])
        self.cells, self.seats = list(product(*map(range, shape))), range(len(shape))
        self.pay = [np.reshape(rng.choices(range(4), k=len(self.cells)), shape) for _ in shape]
        states = range(3 if len(shape) == 2 else 2)
        self.moves = [[rng.randrange(size) for _ in states] for size in shape]
        self.next = [
            {(s, c): rng.choice(states) for s in states for c in self.cells} for _ in shape
        ]
        if seed % 2:  # with one public state and a tempting start, more of them are equilibria
            self.next = [self.next[0]] * len(shape)
            for pay, state in product(self.pay, states):
                pay[self.played((state,) * len(shape))] += 2
        self.game = tl.MatrixGame(*self.pay, strategies=[list(map(str, range(n))) for n in shape])
        self.bots = [
            tl.automaton({s: (self.moves[p][s], self.arrows(p, s)) for s in states})
            for p in self.seats
        ]

    def arrows(self, p, state):
        return {(c[p], *c[:p], *c[p + 1 :]): self.next[p][state, c] for c in self.cells}

    def played(self, joint):
        return tuple(self.moves[p][joint[p]] for p in self.seats)

    def after(self, joint, cell):
        return tuple(self.next[p][joint[p], cell] for p in self.seats)

    def best(self, joint, p, discount, free, seen=(), paid=()):
        """Of every path that ends in a cycle. A free player's own state does not matter."""
        key = joint[:p] + joint[p + 1 :] if free else joint
        if key in seen:
            terms, n = [x * discount**t for t, x in enumerate(paid)], seen.index(key)
            return sum(terms[:n]) + sum(terms[n:]) / (1 - discount ** (len(seen) - n))
        usual = self.played(joint)
        cells = [c for c in self.cells if all(c[q] == usual[q] or q == p for q in self.seats)]
        return max(
            self.best(
                self.after(joint, c), p, discount, free, (*seen, key), (*paid, self.pay[p].item(c))
            )
            for c in (cells if free else [usual])
        )

    def gain(self, joint, discount):
        best = partial(self.best, joint, discount=discount)
        return max(best(p, free=True) - best(p, free=False) for p in self.seats)

    def verdict(self, discount):
        """Subgame perfection by its definition: Nash after every history."""
        reached = [(0,) * len(self.seats)]
        for joint in reached:
            reached += {self.after(joint, cell) for cell in self.cells} - set(reached)
        return self.gain(reached[0], discount), not any(self.gain(j, discount) for j in reached)


@pytest.mark.parametrize("seed", range(40))
def test_random_automata_against_a_brute_force(seed):
    profile = RandomProfile(seed)
    first = tl.check_repeated(profile.game, profile.bots, 0)
    ends = {F(end) for each in both(first) for interval in each for end in interval}
    near = {end + step for end in ends for step in (F(-1, 10**9), 0, F(1, 10**9))}
    for discount in sorted(x for x in {F(0), F(1, 3), F(9, 10), *near} if 0 <= x < 1):
        gain, perfect = profile.verdict(discount)
        verdict = tl.check_repeated(profile.game, profile.bots, discount)
        assert verdict.nash is (discount in first.nash_discounts) is (gain == 0)
        assert verdict.subgame_perfect is (discount in first.subgame_perfect_discounts) is perfect
        assert verdict.nash or verdict.deviation.gain == gain


@pytest.mark.parametrize(
    ("bots", "discount", "words"),
    [
        (
            S.always_cooperate,
            0.5,
            "In the first round, Row gains 4 by playing Defect instead of Cooperate, and then "
            "playing Defect for ever. That pays 10 rather than 6.",
        ),
        (
            S.tit_for_tat,
            0.8,
            "After (Cooperate, Defect), Row gains 10/9 by playing Cooperate instead of Defect, and "
            "then keeping to the strategy. That pays 15 rather than 125/9, from that round on.",
        ),
        (
            [S.always_cooperate, tl.automaton({1: (C, {D: 2}), 2: (C, {C: 1, D: 3}), 3: D})],
            0.9,
            "and then playing [Cooperate, Defect] over and over.",
        ),
        (
            [S.always_cooperate, tl.automaton({1: (C, {C: 2, D: 4}), 2: (C, 3), 3: C, 4: D})],
            0.9,
            "After (Cooperate, Cooperate), Row gains 18 by playing Defect",
        ),
        (
            [S.grim, tl.automaton({1: (C, 2), 2: (C, 3), 3: (C, 4), 4: (C, {D: 5}), 5: D})],
            0.9,
            "and then playing Defect for 2 rounds, and after that Cooperate for ever.",
        ),
        (S.generous_tit_for_tat, 0.9, "the best reply to whatever chance brings"),
    ],
)
def test_a_deviation_in_words(bots, discount, words):
    only_row_cares = tl.MatrixGame(PD.payoffs[0], [[0, 0], [0, 0]], strategies=PD.strategies)
    assert words in str(tl.check_repeated(only_row_cares, bots, discount).deviation)


def test_a_verdict_shows_names_as_text_and_pickles():
    game = tl.MatrixGame(*PD.payoffs, players=["<i>Ann", "Bob"], strategies=PD.strategies)
    verdict = tl.check_repeated(game, punishment(3), 0.5)
    assert "&lt;i&gt;Ann gains" in verdict._repr_html_()
    assert repr(pickle.loads(pickle.dumps(verdict))) == repr(verdict)
    assert "6, 6 as discounted sums, or 3, 3 on average" in repr(verdict)


@pytest.mark.parametrize(
    ("game", "bots", "discount", "words"),
    [
        (PD, [S.grim, lambda state, rng: C], 0.9, "Column's strategy, '<lambda>'.*tl.automaton"),
        (PD, [S.grim], 0.9, "2 players, and the list has 1"),
        (PD, S.grim, 1, "below 1"),
        (PD, S.grim, 90, "from 0 to 1"),
        (tl.repeated(PD, 3), S.grim, 0.9, "Give its .game"),
        (tl.matrices.public_goods(players=10), S.win_stay_lose_shift, 0.9, "over 1,000 states"),
    ],
)
def test_refusals(game, bots, discount, words):
    with pytest.raises(ValueError, match=words):
        tl.check_repeated(game, bots, discount)


def test_a_verdict_still_shows_if_its_discounts_are_too_much_work(monkeypatch):
    verdict = tl.check_repeated(PD, punishment(3), 0.9)
    monkeypatch.setattr(verdicts, "MOST_WORK", 100)
    assert repr(verdict).startswith("Nash: yes. To find all the discounts")
    with pytest.raises(tl.TooLarge, match="each discount that matters"):
        _ = verdict.nash_discounts


def test_the_verdict_says_which_move_was_taken_to_cooperate_unless_its_name_does():
    grims = [tl.strategies.grim] * 2
    game = tl.MatrixGame([[1, 5], [0, 4]], [[1, 0], [5, 4]], strategies=["Fink", "Mum"])
    assert repr(tl.check_repeated(game, grims, 0.9)).count("take Fink as cooperating") == 1
    named = tl.MatrixGame(*game.payoffs, strategies=["D", "C"])
    assert "as cooperating" not in repr(tl.check_repeated(named, grims, 0.9))
    with pytest.raises(tl.GameError, match="the strategies themselves"):
        tl.check_repeated(game, ["grim", "grim"], 0.9)
