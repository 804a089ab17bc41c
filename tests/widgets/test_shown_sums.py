"""The numbers on a stepper's screen add up, redone from that screen as with a calculator."""

import re
from fractions import Fraction
from html import unescape
from math import log, sqrt
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Maze, Sticks, plain
from tests.widgets.explorers import press
from triadlib.games import classics
from triadlib.search.figures.sentences import sentence
from triadlib.search.figures.tables import line_table, ucb_table
from triadlib.widgets.search.questions import question

TERM = r"[\d./e−]+ × (?:\(.*?\)|[\d./e−]+)"
SUM = rf"((?:−?[\d./]+ \+ )?{TERM}(?: \+ {TERM})*) ([=≈]) (\(.*?\)|[\d./e−]*\d)"


def read(text):
    return Fraction(text.strip("≈()").replace("−", "-"))


def rows(html):
    found = (re.findall("<td>(.*?)<", row) for row in re.findall("<tr.*?</tr>", html))
    return [list(map(unescape, row)) for row in found if row]


def rounds_to(number, text):
    """Exactly, if the text is a fraction."""
    if "/" in text:
        return abs(number - read(text)) < 1e-12
    digits, _, power = text.replace("−", "-").partition("e")
    places = len(digits.partition(".")[2]) - int(power or 0)
    return abs(number - read(text)) <= 0.5000001 * 10 ** -(places or 3)


def check_sums(text):
    """Gives the sign of each weighted sum."""
    signs = []
    for left, sign, right in re.findall(SUM, text):
        for player, total in enumerate(right.split(", ")):
            terms = (f"1 × {term}".split(" × ")[-2:] for term in left.split(" + "))
            gap = sum(read(p) * read(v.split(", ")[player]) for p, v in terms) - read(total)
            assert gap == 0 if sign == "=" else abs(gap) < 0.02, text
        signs.append(sign)
    return signs


def untidy(state):
    return [payoff / 7 + 0.01 * state.room for payoff in state.estimate()]


def simulations():
    yield tl.mcts(classics.tic_tac_toe().play(2, 7), 120, trace=True)
    yield tl.mcts(tl.TreeGame(list(range(14))), 40, trace=True)
    yield tl.mcts(classics.kuhn_poker().play("Q", "K"), 40, trace=True)
    yield tl.mcts(Sticks(6), 40, trace=True, exploration=sqrt(2))
    for seed in range(6):
        yield tl.mcts(Maze(seed, 3, None), 40, seed=seed, trace=True, rollout=1, estimate=untidy)


def test_ucb_adds_up_and_its_highest_sum_is_the_move_that_is_taken():
    reasons = set()
    for result in simulations():
        reading = tl.explore(result)._model.readings[0]
        for step, event in enumerate(reading.events):
            if event.kind != "select":
                for *_, total, visits, mean in rows(line_table(reading, step)):
                    assert rounds_to(read(total) / int(visits), mean) if mean else visits == "0"
                continue
            html, told = ucb_table(reading, step), sentence(reading, step)
            c, spread, total = map(read, re.search(r"= (\S+) × (\S+) × √\(ln (\d+)", html).groups())
            assert sum(int(row[1]) for row in rows(html)) == total
            table = {move: row for move, *row in rows(html) if row[-1]}
            for visits, mean, bonus, ucb in table.values():
                assert read(mean) + read(bonus) == read(ucb)
                assert rounds_to(c * spread * sqrt(log(total) / int(visits)), bonus)
            visits, mean, bonus, ucb = table[str(event.child.move)]
            assert re.search(f"{mean} plus a bonus of {bonus} after {visits} .* {ucb}.$", told)
            sums = {move: read(row[-1]) for move, row in table.items()}
            highest = {move for move in sums if sums[move] == max(sums.values())}
            assert str(event.child.move) in highest and ("joint" in told) == (len(highest) > 1)
            if asked := question(reading, step - 1):
                assert {move for move in table if asked.mark(move).right} == highest
            on_node = reading.label(event.node, step).notes[0]
            if event.state.has_secrets:
                reasons.add(re.search("look like this one", html)[0])
            elif on_node != f"n={total}":
                assert on_node == f"n={total + 1}"
                reasons.add(re.search(f"first of the node’s {total + 1} visits (chose)", html)[1])
    assert len(reasons) == 2


def test_a_weighted_sum_is_exact_or_says_that_it_is_not():
    dice = tl.TreeGame(tl.node(tl.CHANCE, list(range(-3, 8))))
    results = [tl.minimax(dice, trace=True)]
    for seed in (1, 3, 5, 7):
        results.append(tl.minimax(Maze(seed), 3, trace=True))
        results.append(tl.minimax(Maze(seed, 3, None), 3, trace=True, estimate=untidy))
    signs = []
    for result in results:
        reading = tl.explore(result)._model.readings[0]
        for step in (n for n, event in enumerate(reading.events) if event.kind == "weigh"):
            [sign] = check_sums(sentence(reading, step))
            signs.append(sign)
    assert signs[:11] == ["="] * 11 and "≈" in signs


@pytest.mark.parametrize("variant", ["cfr", "cfr+", "dcfr"])
def test_each_regret_follows_from_the_numbers_before_it(variant):
    solved, marked, cells = tl.cfr(classics.kuhn_poker(), 14, variant), 0, 0
    for key in solved.policy:
        model, earlier = tl.explore(solved, key)._model, [0, 0]
        for t in range(1, 15):
            model.iteration = t
            html = model.html()
            played, values, regrets, before, totals, following, _ = zip(*rows(html), strict=True)
            mix = "0"
            if found := re.search(SUM, html):
                check_sums(found[0])
                assert re.findall(r"(\S+) × \(?([^\s)]+)", found[1]) == [
                    *zip(played, values, strict=True)
                ]
                mix = found[3]
            assert list(map(read, before)) == pytest.approx(earlier, abs=6e-4)
            earlier = list(map(read, totals))
            positive = [max(total, 0) for total in earlier]
            assert ("No total is positive" in html) == (not any(positive))
            for n in range(2):
                total = read(before[n]) + read(regrets[n])
                kept = {
                    "cfr": 1,
                    "cfr+": total > 0,
                    "dcfr": 1 / (1 + t**-1.5) if total > 0 else 0.5,
                }
                share = positive[n] / sum(positive) if any(positive) else 0.5
                redone = read(values[n]) - read(mix), total * kept[variant], share
                for number, text in zip(redone, (regrets[n], totals[n], following[n]), strict=True):
                    assert (
                        abs(number - read(text)) < 0.005 if "≈" in text else rounds_to(number, text)
                    )
                    marked, cells = marked + ("≈" in text), cells + 1
    assert 0 < marked < cells / 3


def test_the_regret_explorer_says_whose_mix_the_values_are_against():
    solved = tl.cfr(classics.kuhn_poker(), 1, "cfr")
    bets = [read(rows(tl.explore(solved, card)._html)[1][5]) for card in "JK"]
    bob = tl.explore(solved, "Q bet")._html
    assert "update in turn: Ann, then Bob. So these values are against the new mix of Ann" in bob
    # Each deal has odds 1/6. A fold loses 1, and a call wins 2 from a jack and loses 2 to a king.
    assert [read(row[1]) for row in rows(bob)] == [-sum(bets) / 6, 2 * (bets[0] - bets[1]) / 6]


def test_backward_induction_says_what_the_plain_recursion_finds():
    def grow(rng, levels):
        if not levels:
            return rng.randint(-1, 1)
        below = [grow(rng, levels - 1) for _ in range(2)]
        return tl.node(tl.CHANCE, below, odds=["1/3", "2/3"]) if rng.random() < 0.3 else below

    signs = []
    for seed in range(6):
        model = tl.explore(tl.subgame_perfect(tl.TreeGame(grow(Random(seed), 3))))._model
        for node in model.steps:
            model.act("by", "1")
            told, state = model.explanation(), node.state
            worth = re.search(r"worth \((.*)\)\.$", told)[1]
            assert tuple(map(read, worth.split(", "))) == plain(state)[0]
            if state.to_move == tl.CHANCE:
                signs += check_sums(told)
                continue
            pays = {str(m): plain(state.after(m))[0][state.to_move] for m in state.moves()}
            move, paid = re.search(r"plays (\w+) and gets (\S+)\.", told).groups()
            assert pays.pop(move) == read(paid)
            [(other, less)] = pays.items()
            assert less <= read(paid) and (f"tie: {other}" in told) == (less == read(paid))
            assert all(read(n) == less for n in re.findall(r"would give (\S+)\.", told))
    assert set(signs) == {"="}


def test_elimination_shows_how_a_mix_earns_more():
    game = tl.MatrixGame([[(4, 0), (-1, 0)], [(0, 0), (5, 0)], [(1, 0), (1, 0)]])
    stepper = tl.explore(game.eliminate(mixed=True))
    proof = rows(stepper._html.split("tl-proof")[1])
    for (_, worse, sign, better), column in zip(proof, (["4", "0"], ["−1", "5"]), strict=True):
        assert check_sums(better) == ["="]
        assert re.findall(r"× \(?(−?\d)", better) == column
        assert sign == "<" and read(worse) < read(better.split(" = ")[1])
    assert press(stepper, "by", 1) == ""
