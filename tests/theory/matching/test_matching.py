import random
from itertools import product

import numpy as np
import pandas as pd
import pytest

import triadlib as tl

STUDENTS = {"Ann": ["X", "Y"], "Bob": ["X", "Y"], "Cy": ["X"]}
COLLEGES = {"X": ["Bob", "Cy", "Ann"], "Y": ["Ann"]}
FOUND = tl.stable_matching(STUDENTS, COLLEGES)


def markets(seed, count):
    """Both sides are numbered from 0, so names are shared and one is falsy."""
    rng = random.Random(seed)

    def side(size, others):
        lengths = [others] * 12 + list(range(others))
        return {n: rng.sample(range(others), rng.choice(lengths)) for n in range(size)}

    for _ in range(count):
        m, n = rng.choice([(2, 4), (3, 3), (3, 3), (4, 2), (4, 3)])
        proposers, receivers = side(m, n), side(n, m)
        if rng.random() < 0.5:  # opposed tastes make for several stable matchings
            for r, choices in receivers.items():
                choices.sort(key=lambda p, r=r: -place(proposers[p], r))
        yield proposers, receivers, {r: rng.choice([0, 1, 1, 1, 1, 1, 2]) for r in range(n)}


def place(choices, partner):
    """Being alone comes after the whole list, and before anyone who is not on it."""
    order = [*choices, None]
    return order.index(partner) if partner in order else len(order)


def faults(proposers, receivers, capacities, pairs):
    """Straight from the definitions. `pairs` has None for a proposer who is alone."""
    held = {r: [p for p in pairs if pairs[p] == r] for r in receivers}
    seats = {r: held[r] + [None] * (capacities[r] - len(held[r])) for r in receivers}
    blocking = {
        (p, r)
        for p, r in product(proposers, receivers)
        if r in proposers[p] and p in receivers[r]
        if place(proposers[p], r) < place(proposers[p], pairs[p])
        if any(place(receivers[r], p) < place(receivers[r], other) for other in seats[r])
    }
    unacceptable = {
        (p, r) for r in receivers for p in held[r] if not (r in proposers[p] and p in receivers[r])
    }
    return blocking, unacceptable, {r for r in receivers if len(held[r]) > capacities[r]}


def test_against_all_matchings():
    with_several = 0
    for market in markets(seed=1, count=60):
        proposers, receivers, _ = market
        found, stable = tl.stable_matching(*market), []
        for partners in product([None, *receivers], repeat=len(proposers)):
            pairs = dict(enumerate(partners))
            verdict, expected = found.check(pairs), faults(*market, pairs)
            named = verdict.blocking, verdict.unacceptable, verdict.overfull
            assert tuple(map(set, named)) == expected and bool(verdict) != any(expected)
            stable += [pairs] * (not any(expected))
        ours = found.pairs | dict.fromkeys(found.unmatched)
        assert ours in stable
        for other, (p, choices) in product(stable, proposers.items()):
            assert place(choices, ours[p]) <= place(choices, other[p])
        with_several += len(stable) > 1
    assert with_several >= 5


def test_gale_and_shapleys_first_example():
    men = {"α": list("ABC"), "β": list("BCA"), "γ": list("CAB")}
    women = {"A": list("βγα"), "B": list("γαβ"), "C": list("αβγ")}
    found = tl.stable_matching(men, women)
    assert found.pairs == {"α": "A", "β": "B", "γ": "C"}
    assert tl.stable_matching(women, men).pairs == {"A": "β", "B": "γ", "C": "α"}
    assert found.check(zip("αβγ", "BCA", strict=True)) and found.check(found)


def test_hundreds_a_side_with_one_ranking_pair_off_in_order():
    everyone = range(200)
    found = tl.stable_matching(
        dict.fromkeys(everyone, everyone), dict.fromkeys(everyone, everyone[::-1])
    )
    assert found.pairs == {p: 199 - p for p in everyone}
    assert repr(found.check({})).endswith("… and 39,980 more")


def test_each_fault_is_told_in_words():
    verdict = FOUND.check({"Ann": "Y", "Bob": "Y", "Cy": None})
    assert list(verdict.to_frame().reason) == [
        "Y has 2 partners, but room for 1.",
        "Y is matched with Bob, who is not on Y's list.",
        "Ann and X block it: Ann prefers X to Y, and X prefers Ann to being alone.",
        "Bob and X block it: Bob prefers X to Y, and X prefers Bob to being alone.",
        "Cy and X block it: Cy prefers X to being alone, and X prefers Cy to being alone.",
    ]
    roomy = tl.stable_matching(STUDENTS, COLLEGES, 2)
    assert "X prefers Cy to Ann." in repr(roomy.check({"Ann": "X", "Bob": "X"}))
    assert roomy.vacancies == {"Y": 1}


def test_pandas_and_numpy():
    frame = FOUND.to_frame()
    assert frame.values.tolist() == [["Y", 2, 1], ["X", 1, 1], [None] * 3]
    assert FOUND.check(frame.receiver)
    places = pd.Series({"Y": 0, "X": 2})
    assert tl.stable_matching(pd.Series(STUDENTS), COLLEGES, places).unmatched == ("Ann",)
    assert repr(tl.stable_matching({0: np.array([1])}, {1: np.array([0])}).pairs) == "{0: 1}"


def test_names_stay_text():
    found = tl.stable_matching({"<i>": ["<u>"], "<s>": []}, {"<u>": ["<i>"]})
    for html in found._repr_html_(), found.check({"<s>": "<u>"})._repr_html_():
        assert not any(name in html for name in ("<i>", "<u>", "<s>")) and "&lt;s&gt;" in html


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: tl.stable_matching([["X"]], COLLEGES), "proposers as a dict"),
        (lambda: tl.stable_matching({None: []}, {}), "None stands for"),
        (lambda: tl.stable_matching({"a": "XY"}, COLLEGES), "'a' needs a list"),
        (lambda: tl.stable_matching({"a": {"X", "Y"}}, COLLEGES), "no order"),
        (lambda: tl.stable_matching({"a": [["X", "Y"]]}, COLLEGES), "ties are not allowed"),
        (lambda: tl.stable_matching({"a": ["X", "X"]}, COLLEGES), "list of 'a' twice"),
        (lambda: tl.stable_matching(STUDENTS, COLLEGES | {"Y": ["Bop"]}), "Did you mean 'Bob'"),
        (lambda: tl.stable_matching(STUDENTS, COLLEGES, {"Ann": 2}), "not one of the receivers"),
        (lambda: tl.stable_matching(STUDENTS, COLLEGES, {"X": 1.5}), "whole number"),
        (lambda: tl.stable_matching(STUDENTS, COLLEGES, -1), "0 or more"),
        (lambda: FOUND.check({"X": "Ann"}), "proposer first"),
        (lambda: FOUND.check({"Ann": "Z"}), "'Z', in the matching"),
        (lambda: FOUND.check([("Ann", "X"), ("Ann", "Y")]), "in two pairs"),
        (lambda: FOUND.check(["Ann", "X"]), "as a dict"),
    ],
)
def test_bad_input_is_refused_with_the_cause(attempt, cause):
    with pytest.raises(tl.GameError, match=cause):
        attempt()


def test_lists_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr("triadlib.theory.matching.market.MOST_ENTRIES", 4)
    with pytest.raises(tl.TooLarge, match="4 names in all"):
        tl.stable_matching(STUDENTS, COLLEGES)


def test_the_other_sides_best_matching_is_checked_as_it_is():
    men, women = {"a": ["X", "Y"], "b": ["Y", "X"]}, {"X": ["b", "a"], "Y": ["a", "b"]}
    ours, theirs = tl.stable_matching(men, women), tl.stable_matching(women, men)
    assert theirs.pairs == {"X": "b", "Y": "a"} and ours.check(theirs) and ours.check(ours)
