"""All that the stepper says of minimax and alpha-beta, held against the plain recursion."""

import operator
import re
from fractions import Fraction
from functools import cache
from math import inf
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Maze, plain
from tests.widgets.explorers import press
from triadlib.search.figures.sentences import sentence
from triadlib.widgets.search import questions

AT_MOST_FIVE = tl.TreeGame(
    [[[[10, 11], [9, 12]], [[14, 15], [13, 14]]], [[[5, 2], [4, 1]], [[3, 22], [20, 21]]]]
)
TWO_BOUNDS = tl.TreeGame(
    [[[[7, 6], [5, 6]], [[8, 4], [9, 3]]], [[[1, 6], [2, 0]], [[3, 9], [8, 6]]]]
)
HOLDS = {
    **dict.fromkeys(("", "= "), operator.eq),
    **dict.fromkeys(("at most ", "≤ ", "<= ", "no more than "), operator.le),
    **dict.fromkeys(("at least ", "≥ ", ">= ", "no less than "), operator.ge),
    **dict.fromkeys(("more than ", "> "), operator.gt),
    **dict.fromkeys(("less than ", "< "), operator.lt),
}
N, BOUND = r"(−?(?:∞|[\d/]+))", "(at most |at least |)"
OWN_WORTH = "(?:over, worth|estimated, at|answers|(?:node|root) is worth(?: [^,]* =)?)"


def number(text):
    text = text.replace("−", "-")
    return float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)


def random_tree(rng, levels=4):
    if not levels:
        return rng.randint(-2, 3)  # so few values that ties abound
    return [random_tree(rng, levels - 1) for _ in range(rng.choice([2, 2, 3]))]


def searches():
    trees = [AT_MOST_FIVE, TWO_BOUNDS, *(tl.TreeGame(random_tree(Random(n))) for n in range(24))]
    for n, tree in enumerate(trees):
        yield tl.alphabeta(tree, trace=True, prune_ties=n % 4 != 3)
    yield from (tl.minimax(tree, trace=True) for tree in trees[:4])
    for seed in range(16):  # with chance, extra turns, a table and a depth limit
        yield tl.alphabeta(Maze(seed), 4, table=seed % 4 < 2, trace=True)


@cache
def value(state, depth):
    return plain(state, depth)[0][0]


class Facts:
    """What is so at a step. Only the search's way through the tree comes from the trace."""

    def __init__(self, trace, step):
        self.trace, self.step, self.event = trace, step, trace.events[step]
        self.node = self.event.node
        self.sign = -1 if self.node.state.to_move == 1 else 1
        self.tried = [child for child in trace.children(self.node, step) if not child.pruned]

    def worth(self, node):
        return value(node.state, self.trace.events[node.born].depth)

    def move(self, name):
        return self.worth(next(child for child in self.tried if str(child.move) == name))

    def sure_of(self, name, here=True):
        """The best that α's or β's player can really get by a finished move on the way here."""
        player, pick = (0, max) if name == "α" else (1, min)
        found, node = [inf if player else -inf], self.node
        while node and node.state.to_move != tl.CHANCE:
            if node.state.to_move == player and (here or node is not self.node):
                done = (c for c in node.children if c.steps and c.steps[-1] < self.step)
                found += map(self.worth, done)
            node = node.parent
        return pick(found)

    def is_window(self, name, n):
        """Once α and β have met, a player may really be able to get more than the search knows."""
        if self.event.alpha < self.event.beta:
            return n == self.sure_of(name)
        return n <= self.sure_of(name) if name == "α" else n >= self.sure_of(name)

    def is_best(self, worth):
        return all(self.sign * worth >= self.sign * self.worth(child) for child in self.tried)

    def claims(self):
        """A pattern for each thing that a sentence may say, and whether it is so."""
        own, tried = self.worth(self.node), list(map(self.worth, self.tried))
        whole = (
            self.sign * value(s, self.event.depth and self.event.depth - 1) for s in self.after()
        )
        return {
            rf"^(?:Move|Outcome) ‘(\w+)’ .*?is worth {BOUND}{N}": (
                lambda move, bound, n: HOLDS[bound](self.move(move), number(n))
            ),
            rf", ((?:no )?(?:more|less) than ){N}": lambda how, n: (
                HOLDS[how](tried[-1], number(n))
                and self.sign * number(n) == max(self.sign * each for each in tried[:-1])
            ),
            rf"no earlier move is worth (more|less) than {N}": (
                lambda how, n: all(HOLDS[f"no {how} than "](each, number(n)) for each in tried[:-1])
            ),
            rf"it is no better than ([αβ]) = {N}": lambda name, n: (
                self.sign * tried[-1] <= self.sign * number(n) and number(n) == self.sure_of(name)
            ),
            "first and so best": lambda: len(tried) == 1,
            "best so far": lambda: self.is_best(tried[-1]),
            r"keeps move ‘(\w+)’": lambda move: self.is_best(self.move(move)),
            r"(?:no better move than|best move is) ‘(\w+)’": (
                lambda move: self.sign * self.move(move) == max(whole)
            ),
            rf"([αβ]) (?:(?:rises|falls) from \S+ to|stays at) {N}": (
                lambda name, n: self.is_window(name, number(n))
            ),
            rf"with (?:a fresh )?α = {N} and β = {N}": (
                lambda a, b: (number(a), number(b)) == (self.sure_of("α"), self.sure_of("β"))
            ),
            rf"{OWN_WORTH} {BOUND}{N}": (lambda bound, n: HOLDS[bound](own, number(n))),
            rf"can get {N} or more here": lambda n: own >= number(n),
            rf"can keep it to {N} or less here": lambda n: own <= number(n),
            rf"sure of (?:α = )?{N} elsewhere": lambda n: number(n) == self.sure_of("α", False),
            rf"keep it to (?:β = )?{N} elsewhere": lambda n: number(n) == self.sure_of("β", False),
            rf"\(α = {N} ([≥>] )β = {N}\)": lambda a, sign, b: HOLDS[sign](number(a), number(b)),
            r"with (\d+) moves? to compare": lambda n: int(n) == len(self.node.state.moves()),
            rf"probability {N}": lambda p: number(p) == (self.event.child or self.node).odds,
            r"(\d+) lea(?:f|ves) scored": lambda n: (
                int(n) == sum(e.kind in ("leaf", "estimate") for e in self.trace.events)
            ),
            r"sum so far is .* = (\S+)\.": (
                lambda n: number(n) == sum(c.odds * self.worth(c) for c in self.tried)
            ),
        }

    def after(self):
        return map(self.node.state.after, self.node.state.moves())


@pytest.fixture(scope="module")
def readings():
    return [tl.explore(result)._model.readings[0] for result in searches()]


def test_every_claim_of_every_sentence_is_true(readings):
    met = set()
    for reading in readings:
        for step in range(reading.last + 1):
            told = rest = sentence(reading, step)
            claims = Facts(reading.trace, step).claims()
            for pattern, holds in claims.items():
                for found in re.finditer(pattern, told):
                    assert holds(*found.groups()), (reading.start, step, told, found[0])
                    met.add(pattern)
                    rest = rest.replace(found[0], "")
            unchecked = re.sub("‘.*?’", "", rest)
            assert not re.search(r"\d|∞|best|better", unchecked), told
    assert met == set(claims)


def test_every_label_is_true(readings):
    for reading in readings:
        for step, event in enumerate(reading.events):
            facts, (written, notes) = Facts(reading.trace, step), reading.label(event.node, step)
            if written and not written.endswith("?"):
                bound, n = re.fullmatch(f"([≤≥] |){N}", written).groups()
                assert HOLDS[bound](facts.worth(event.node), number(n))
            for name, n in re.findall(f"([αβ])={N}", " ".join(notes)):
                assert facts.is_window(name, number(n))


def test_a_reply_is_called_wrong_if_and_only_if_it_is_false(readings):
    rng, marks = Random(0), set()
    for reading in readings:
        for step in range(reading.last):
            asked = questions.question(reading, step)
            if not isinstance(asked, questions.Worth):
                continue
            truth = Facts(reading.trace, step).worth(reading.events[step + 1].node)
            assert asked.mark(asked.answer).right and asked.mark(str(truth)).right
            for n in {truth, asked.number, truth + rng.choice([-1, 1])}:
                for sign in rng.sample([s for s in HOLDS if "than" not in s], 3):
                    right, text = asked.mark(f"{sign}{n}")
                    assert (right is not False) == HOLDS[sign](truth, n), (step, text)
                    marks.add(right)
    assert marks == {True, False, None}


@pytest.mark.parametrize(
    ("reply", "verdict", "score"),
    [
        (">= 5", "✗ You said “>= 5”, but the answer is “≤ 5”.", "0 of 1"),
        ("5", "✗ You said “5”, but the answer is “≤ 5”: it is only a bound.", "0 of 1"),
        ("<=5", "✓ Right: “<=5”.", "1 of 1"),
        ("2", "✓ Right: “2”. The search itself learns only “≤ 5”.", "1 of 1"),
        ("< 99", "“< 99” is true, but the answer is “≤ 5”.", None),
    ],
)
def test_a_node_of_which_only_a_bound_is_known(reply, verdict, score):
    explorer = tl.explore(tl.alphabeta(AT_MOST_FIVE, trace=True), step=43, predict=True)
    assert press(explorer, "answer", reply) == ""
    assert explorer._model.verdict == verdict
    assert re.findall(r"(\d of \d) right", explorer._html) == [score] * bool(score)


def test_a_reply_that_is_too_costly_to_check_is_not_marked(monkeypatch):
    monkeypatch.setattr(questions, "MOST_POSITIONS", 2)
    explorer = tl.explore(tl.alphabeta(AT_MOST_FIVE, trace=True), step=43, predict=True)
    assert "Give the bound" in press(explorer, "answer", "2")
    assert (explorer.step, press(explorer, "answer", "at most 5")) == (43, "")
    assert "1 of 1 right" in explorer._html


def test_two_bounds_are_not_ranked():
    assert tl.explore(tl.alphabeta(TWO_BOUNDS, trace=True), step=50).sentence == (
        "Move ‘1’ is worth at most 2, so for Max it is no better than α = 4."
    )
