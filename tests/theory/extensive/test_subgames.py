import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import triadlib as tl
from tests.theory.extensive import oracles as brute
from triadlib.games import classics

ENTRY = tl.textbook.entry_deterrence()
QUICHE = tl.textbook.beer_and_quiche()
ALL_BEER = {"strong": "beer", "weak": "beer", "beer": "leave", "quiche": "duel"}


def keys_of(root, game):
    return {
        label: (spots[0].player, label if game.has_secrets else spots[0].path)
        for label, spots in brute.sets_in(root).items()
    }


def random_mix(rng, moves):
    weights = [rng.choice([0, 0, 1, 2]) for _ in moves]
    weights[rng.randrange(len(moves))] += 1
    return {move: Fraction(w, sum(weights)) for move, w in zip(moves, weights, strict=True)}


def answers(verdict):
    return verdict.nash, verdict.subgame_perfect, verdict.perfect_bayesian


@pytest.mark.parametrize("forgetful", [False, True])
def test_subgame_perfect_agrees_with_the_normal_form_of_every_subgame(forgetful):
    met = Counter()
    for seed in range(250):
        root, game = brute.random_tree(Random(seed), forgetful)
        keys, subgames = keys_of(root, game), brute.subgames(root)[::-1]
        expected = [
            {keys[label]: mix for label, mix in plan.items()}
            for plan in brute.plans(root)
            if not any(brute.best_gain(spot, plan) for spot in subgames)
        ]
        found = tl.subgame_perfect(game)
        assert found == expected, seed
        assert found.total == len(expected)
        met[min(len(found), 2), game.has_secrets and len(subgames) > 1] += 1
    assert met[0, True] + met[0, False] and met[1, True] > 5 and met[2, True] > 20


@pytest.mark.parametrize("forgetful", [False, True])
def test_check_equilibrium_agrees_with_brute_force(forgetful):
    met = Counter()
    for seed in range(90):
        rng = Random(seed)
        root, game = brute.random_tree(rng, forgetful)
        keys, sets = keys_of(root, game), brute.sets_in(root)
        nash = [plan for plan in brute.plans(root) if not brute.best_gain(root, plan)]
        policies = [*rng.sample(nash, min(len(nash), 4)), rng.choice(list(brute.plans(root)))]
        for label in rng.choices(list(sets), k=2):
            policies.append(policies[0] | {label: random_mix(rng, sets[label][0].children)})
        for policy in policies:
            given = {
                k: [*random_mix(rng, v).values()] for k, v in sets.items() if rng.random() < 0.3
            }
            verdict = tl.check_equilibrium(
                game,
                {keys[k]: v for k, v in policy.items()},
                {keys[k]: v for k, v in given.items()},
            )
            gains = [brute.best_gain(spot, policy) for spot in brute.subgames(root)]
            expected = not gains[0], not any(gains), brute.is_weak_bayesian(root, policy, given)
            assert answers(verdict) == expected, seed
            assert (verdict.deviation is None) == all(expected)
            met[expected] += 1
            if verdict.perfect_bayesian:
                for label, spots in sets.items():
                    belief = [verdict.beliefs[keys[label]][spot.path] for spot in spots]
                    assert sum(belief) == 1
                    assert brute.supports(belief, brute.gains_at(root, spots, policy))
            if not verdict.nash:
                who, plan = verdict.deviation.player, verdict.deviation.plan
                changed = {label: plan.get(keys[label], mix) for label, mix in policy.items()}
                gain = brute.worth(root, changed, who) - brute.worth(root, policy, who)
                assert verdict.deviation.gain == gain == gains[0]
    assert min(met[True, True, True], met[True, False, False], met[True, True, False]) > 5


def test_a_threat_that_is_not_credible_is_named():
    verdict = tl.check_equilibrium(ENTRY, {(0, ()): {"Out": 1}, (1, ("In",)): {"Fight": 1}})
    found = verdict.deviation
    assert answers(verdict) == (True, False, False)
    assert (found.player, found.information_set) == (1, (1, ("In",)))
    assert (found.move, found.gain) == ("Yield", 2)
    assert "after In, Incumbent gains 2 by playing Yield instead of Fight" in repr(verdict)
    assert repr(pickle.loads(pickle.dumps(verdict))) == repr(verdict)


@pytest.mark.parametrize(("fight", "nash"), [(0.5, True), (0.4999999999, False), (2 / 3, True)])
def test_floats_are_read_as_they_were_meant(fight, nash):
    policy = {"start": "Out", "In": {"Fight": fight, "Yield": 1 - fight}}
    verdict = tl.check_equilibrium(ENTRY, policy)
    assert verdict.nash is nash
    assert verdict.deviation.gain in (1, Fraction(4, 3), Fraction(2, 10**10))


def off_the_path(last):
    """The first player stays out, and the second would not know which way they had come in."""
    ways = {way: tl.node(1, moves, info="in") for way, moves in last.items()}
    return tl.TreeGame({"Out": (9, 0), **ways})


def test_only_one_exact_belief_supports_the_policy():
    def verdict(safe):
        left = {"l": (0, 2), "safe": (0, safe), "r": (0, -1)}
        right = {"l": (0, -1), "safe": (0, safe), "r": (0, 5)}
        game = off_the_path({"L": left, "R": right})
        return tl.check_equilibrium(game, {"start": "Out", "in": "safe"})

    assert verdict(1).beliefs[1, "in"] == {("L",): Fraction(2, 3), ("R",): Fraction(1, 3)}
    assert verdict(1).perfect_bayesian
    hair = Fraction(1, 10**30)
    assert answers(verdict(1 - hair)) == (True, True, False)
    assert verdict(1 - hair).deviation.gain == hair
    assert "No belief at “in” supports" in str(verdict(0).deviation)


def test_a_whole_plan_can_gain_where_no_single_step_does():
    def way(x, y):
        return {"stop": (0, 1), "go": tl.node(1, {"x": (0, x), "y": (0, y)}, info="later")}

    game = off_the_path({"L": way(0, 2), "R": way(2, 0)})
    policy = {"start": "Out", "in": "stop", "later": "x"}
    verdict = tl.check_equilibrium(game, policy, {"in": "L", "later": "R"})
    assert answers(verdict) == (True, True, False)
    assert verdict.deviation.plan == {(1, "in"): {"go": 1}, (1, "later"): {"y": 1}}
    assert tl.check_equilibrium(game, policy).perfect_bayesian


def test_weak_perfect_bayesian_need_not_be_subgame_perfect():
    """The incumbent fights because of a belief that contradicts the entrant's own plan."""
    fight = tl.node(1, {"Fight": (-3, -1), "Share": (1, -2)}, info="entry")
    share = tl.node(1, {"Fight": (-2, -1), "Share": (3, 1)}, info="entry")
    game = tl.TreeGame({"Out": (0, 2), "In": tl.node(0, {"Fight": fight, "Share": share})})
    verdict = tl.check_equilibrium(game, {"start": "Out", "In": "Share", "entry": "Fight"})
    assert answers(verdict) == (True, False, True)


def test_kuhn_poker_has_no_pure_equilibrium_but_kuhns_own_passes():
    game = classics.kuhn_poker()
    assert tl.subgame_perfect(game) == []
    form = tl.normal_form(game, reduced=True)
    verdict = tl.check_equilibrium(
        game, form.policy(form.eliminate(weak=True).game.equilibria()[0])
    )
    assert verdict.subgame_perfect and verdict.payoffs[0] == Fraction(-1, 18)


def test_none_says_where():
    pennies = {a: tl.node(0, {b: int(a == b) for b in "HT"}, info="?") for a in "HT"}
    found = tl.subgame_perfect(tl.TreeGame({"ties": [[0] * 9] * 9, "play": pennies}))
    assert found == [] and "No pure subgame-perfect equilibrium: in the subgame after play" in repr(
        found
    )


def test_too_many_are_counted_and_a_few_can_be_had():
    game = tl.TreeGame([[0] * 9] * 9)
    with pytest.raises(tl.TooLarge, match=f"{9**10:,} pure .* first="):
        tl.subgame_perfect(game)
    few = tl.subgame_perfect(game, first=3)
    assert len(set(map(str, few))) == 3 and few.total == 9**10 and few.outcomes == [(0, 0)]
    assert tl.subgame_perfect(tl.TreeGame([0] * 3000), first=1).total == 3000
    with pytest.raises(tl.TooLarge, match="too many to try"):
        tl.subgame_perfect(tl.textbook.first_price_auction(range(6)))


def test_a_long_game_and_huge_payoffs():
    tree = (0, 0)
    for turn in range(1500):
        tree = tl.node(turn % 2, {"stop": (turn + 1, turn + 1), "go": tree})
    game = tl.TreeGame(tree)
    (policy,) = tl.subgame_perfect(game)
    assert answers(tl.check_equilibrium(game, policy)) == (True, True, True)
    big = tl.matrices.prisoners_dilemma(temptation=10**30 + 1, reward=10**30)
    assert tl.subgame_perfect(tl.repeated(big)).outcomes == [(1, 1)]


def test_a_game_from_a_file_and_a_class(tmp_path):
    tl.write_game(QUICHE, tmp_path / "quiche.efg")
    game = tl.read_game(tmp_path / "quiche.efg")
    found = tl.subgame_perfect(game)
    assert [tl.check_equilibrium(game, policy).perfect_bayesian for policy in found] == [True] * 2
    assert tl.subgame_perfect(classics.nim(1, 2)).outcomes == [(1, -1)]
    over = ENTRY.play("Out")
    assert tl.subgame_perfect(over) == [{}] and all(answers(tl.check_equilibrium(over, {})))


def test_an_absent_minded_player_has_pure_plans_but_no_beliefs():
    second = tl.node(0, {"exit": (4,), "on": (1,)}, info="junction")
    game = tl.TreeGame(tl.node(0, {"exit": (0,), "on": second}, info="junction"))
    assert tl.subgame_perfect(game) == [{(0, "junction"): {"on": 1}}]
    with pytest.raises(tl.GameError, match="absent-minded"):
        tl.check_equilibrium(game, {"junction": "on"})


def test_the_nash_equilibria_stand_beside_the_perfect_ones():
    found = tl.subgame_perfect(ENTRY)
    assert [(v.payoffs, v.subgame_perfect) for v in found.beside_nash()] == [
        ((1, 1), True),
        ((0, 2), False),
    ]
    assert [v.deviation and v.deviation.gain for v in found.beside_nash(mixed=True)] == [None, 2, 1]
    assert "not credible" in found.beside_nash()._repr_html_()


@pytest.mark.parametrize(
    "belief",
    [
        {("weak", "quiche"): 1},
        {"weak": 1},
        {"weak, quiche": "1"},
        {QUICHE.play("weak", "quiche"): 1.0},
        ("weak", "quiche"),
        "weak",
        [0, 1],
        (0, 1),
    ],
)
def test_ways_to_write_a_belief(belief):
    verdict = tl.check_equilibrium(QUICHE, ALL_BEER, {"quiche": belief})
    assert verdict.beliefs[1, "quiche"] == {("strong", "quiche"): 0, ("weak", "quiche"): 1}


def test_on_the_path_bayes_rule_overrules_the_student():
    verdict = tl.check_equilibrium(QUICHE, ALL_BEER, {"beer": "weak"})
    assert verdict.perfect_bayesian
    assert verdict.beliefs[1, "beer"]["weak", "beer"] == Fraction(1, 10)
    assert "in place of yours" in verdict._repr_html_()


@pytest.mark.parametrize(
    ("policy", "beliefs", "words"),
    [
        ({"strong": "beer"}, None, r"(?s)leaves out 3.*\(1, 'quiche'\), where Receiver plays"),
        (ALL_BEER | {"quiche": "dual"}, None, "'duel' and 'leave'"),
        (ALL_BEER | {"kiche": "duel"}, None, "Did you mean 'quiche'"),
        ([ALL_BEER], None, "list of policies"),
        (ALL_BEER, [0.5], "Beliefs are a dict"),
        (ALL_BEER, {"quiche": {"week": 1}}, "Did you mean 'weak'"),
        (ALL_BEER, {"quiche": {"quiche": 1}}, "more than one node"),
        (ALL_BEER, {"quiche": {"weak": 0.5}}, "add up to 1/2"),
        (ALL_BEER, {"quiche": [2, -1]}, "not a probability"),
        (ALL_BEER, {"quiche": [1]}, "needs 2 probabilities"),
        (ALL_BEER, {"quiche": [None, 1]}, "not a finite number"),
    ],
)
def test_a_mistake_is_explained(policy, beliefs, words):
    with pytest.raises(ValueError, match=words):
        tl.check_equilibrium(QUICHE, policy, beliefs)
