import pickle
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from nashpy.egt.moran_process import score_all_individuals

import triadlib as tl
from tests.theory.matrix.oracles import only_solution
from triadlib.theory.evolution.birth_death import fitnesses

m = tl.matrices


def symmetric(a, names=None):
    return tl.MatrixGame(a, np.transpose(a), strategies=names)


def by_markov_chain(a, mutant, resident, size, w):
    """Lists the members one by one, and solves for the chance of ending with all mutants."""
    equations = np.zeros((size + 1, size + 2), dtype=object)
    equations[0, 0] = equations[size, size] = equations[size, -1] = 1
    for count in range(1, size):
        members = [mutant] * count + [resident] * (size - count)
        met = [members[:n] + members[n + 1 :] for n in range(size)]
        paid = [sum(a[me][other] for other in met[n]) for n, me in enumerate(members)]
        fitness = [1 - w + w * Fraction(total, size - 1) for total in paid]
        for parent, weight in zip(members, fitness if any(fitness) else [1] * size, strict=True):
            for dead in members:
                equations[count, count + (parent == mutant) - (dead == mutant)] += weight
                equations[count, count] -= weight
    return only_solution(equations.tolist())


def test_fixation_is_what_the_markov_chain_gives_even_where_fitness_is_zero():
    rng = random.Random(0)
    for _ in range(80):
        a = [[rng.choice([0, 0, 1, 4]) for _ in range(3)] for _ in range(3)]
        size, w, pair = rng.randint(2, 6), rng.choice([1, Fraction(2, 7)]), rng.sample(range(3), 2)
        process = symmetric(a).moran_process(size, w)
        found = [process.fixation(*pair, count) for count in range(size + 1)]
        assert found == by_markov_chain(a, *pair, size, w)


def test_neutral_drift_and_constant_fitness():
    assert set(m.hawk_dove().moran_process(50, 0).to_frame().stack()) == {Fraction(1, 50)}
    r, process = Fraction(11, 10), symmetric([[1.1, 1.1], [1, 1]]).moran_process(100)
    for count in 1, 30:
        assert process.fixation(0, 1, count) == (1 - r**-count) / (1 - r**-100)
    assert process.to_frame().loc["R2", "R1"] == (1 - r) / (1 - r**100)


def test_the_one_third_law():
    """Under weak selection, a mutant is favoured if it does better once it has a third."""
    for a, is_favoured in [(2.2, True), (1.8, False)]:  # it does from a share of 1 / (a + 1)
        chance = symmetric([[a, 0], [0, 1]]).moran_process(200, "1/100000").fixation(0, 1)
        assert (chance > Fraction(1, 200)) == is_favoured


def test_fitness_is_nashpys():
    a = [[3, 0, 2], [5, 1, 0], [4, 4, 7]]
    scores = score_all_individuals(np.array(a), np.array([0, 0, 1, 2, 2, 2]))
    assert fitnesses(a, [2, 1, 3]) == list(scores[[0, 2, 3]])


def test_simulated_paths_fix_as_often_as_they_should():
    process = m.prisoners_dilemma().moran_process(4, 0.5)
    ends = [process.simulate([2, 2], seed=seed).iloc[-1, 0] for seed in range(500)]
    assert set(ends) == {0, 4}
    assert np.mean(ends) / 4 == pytest.approx(process.fixation("Cooperate", "Defect", 2), abs=0.04)


def test_a_path_is_seeded_and_moves_one_member_at_a_time():
    process = m.rock_paper_scissors().moran_process(30, 0.5)
    start = pd.Series({"Scissors": 5, "Rock": 15, "Paper": 10})
    path = process.simulate(start, steps=60, seed=3)
    assert (list(path.loc[0]), len(path), set(path.sum(axis=1))) == ([15, 10, 5], 61, {30})
    assert path.diff().abs().sum(axis=1).max() == 2
    assert path.equals(process.simulate([15, 10, 5], steps=60, seed=3))
    assert not path.equals(process.simulate(start, steps=60, seed=4))


def test_a_fraction_too_long_for_python_to_print_shows_rounded():
    process = symmetric([[1.001, 1.001], [1, 1]]).moran_process(1000, 0.01)
    chance = process.fixation(0, 1)
    assert chance.denominator > 10**4300 and pickle.loads(pickle.dumps(chance)) == chance
    assert (str(chance), repr(chance)) == ("≈0.00101", "<Fraction ≈0.00101>")
    for text in repr(process), process._repr_html_(), repr(process.to_frame()):
        assert "≈0.00101" in text and len(text) < 5000


def test_the_picture_has_the_exact_chances_and_names_stay_text():
    process = symmetric([[4, 0], [3, 3]], ["<i>Stag", "Hare"]).moran_process(5)
    figure = process.plot("Hare", "<i>Stag")
    drift, curve = figure.data
    assert list(curve.y) == list(map(float, by_markov_chain([[4, 0], [3, 3]], 1, 0, 5, 1)))
    assert (drift.x, drift.y) == ((0, 5), (0, 1))
    assert "<i>" not in str(figure.to_dict()) + process._repr_html_()


def test_a_negative_fitness_is_refused_with_a_remedy_that_works():
    with pytest.raises(tl.GameError, match=r"Hawk earns −2 against Hawk.*at most 1/3"):
        m.hawk_dove().moran_process(10)
    assert 0 < m.hawk_dove().moran_process(10, 1 / 3).fixation("Hawk", "Dove") < 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: m.matching_pennies().moran_process(5), "needs a symmetric game"),
        (lambda: m.stag_hunt().moran_process(1), "population must be a whole number, 2 or more"),
        (lambda: m.stag_hunt().moran_process(5, 2), "intensity must be a number from 0 to 1"),
        (lambda: m.stag_hunt().moran_process(1001), "1,000 members"),
        (lambda: m.stag_hunt().moran_process(1000, 1e-50), "30,000 digits"),
        (lambda: m.stag_hunt().moran_process(5).fixation("Stagg", 1), "Did you mean 'Stag'"),
        (lambda: m.stag_hunt().moran_process(5).fixation(0, 1, 6), "at most 5"),
        (lambda: m.stag_hunt().moran_process(5).simulate([2, 2]), "population of 5"),
        (lambda: m.stag_hunt().moran_process(5).simulate(5), "a count for each"),
        (lambda: m.stag_hunt().moran_process(5).simulate([0.5, 0.5]), "whole number"),
        (lambda: m.stag_hunt().moran_process(5).simulate([2, 3], steps=10**7), "1,000,000 steps"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
