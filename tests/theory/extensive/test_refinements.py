"""Sequential equilibrium and signalling games, against brute force from the definitions."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

import triadlib as tl
from tests.theory.extensive import oracles
from tests.theory.extensive.oracles import Spot
from tests.theory.little_games import Forgetful
from triadlib.games import classics

QUICHE = tl.textbook.beer_and_quiche()
ALL_BEER = {"strong": "beer", "weak": "beer", "beer": "leave", "quiche": "duel"}
ALL_QUICHE = {"strong": "quiche", "weak": "quiche", "beer": "duel", "quiche": "leave"}


def hidden_moves(rng):
    """One stays out, so all else is off the path. Those who follow see little or nothing."""

    def grow(path):
        if len(path) == 3 or path == ("a",) or (path[1:] and rng.random() < 0.15):
            stays_out = 9 * (path == ("a",))
            return Spot(path, payoffs=(stays_out, rng.randrange(5), rng.randrange(5)))
        spot = Spot(path, len(path), f"{len(path)} {rng.choice('xxy') if path[1:] else ''}")
        spot.children = {move: grow((*path, move)) for move in ("ab" if path else "abc")}
        return spot

    root = grow(())
    return root, tl.TreeGame(root.typed(), 3)


def steps(root, spot):
    for move in spot.path:
        yield root, move
        root = root.children[move]


def some_trembles_support(root, policy):
    sets = oracles.sets_in(root)
    gains = {label: oracles.gains_at(root, spots, policy) for label, spots in sets.items()}
    ways = {
        label: [{(at.label, m) for at, m in steps(root, s)} for s in sets[label]] for label in sets
    }
    unused = {step for each in ways.values() for way in each for step in way}
    unused = sorted((label, move) for label, move in unused if move not in policy[label])
    for sizes in product([(1, 1), (3, 1), (1, 2)], repeat=len(unused)):
        size = dict(zip(unused, sizes, strict=True))
        for label in sets:
            terms = [[size[step] for step in way if step in size] for way in ways[label]]
            powers = [sum(k for _, k in term) for term in terms]
            belief = [
                np.prod([c for c, _ in term]) * (power == min(powers))
                for term, power in zip(terms, powers, strict=True)
            ]
            if not oracles.supports(belief, gains[label]):
                break
        else:
            return True
    return False


def is_a_limit_of_bayes_rule(root, policy, beliefs):
    """In logarithms, by SciPy: believed nodes keep their ratios, and others are far rarer."""
    unused = [(label, m) for label, (s, *_) in oracles.sets_in(root).items() for m in s.children]
    unused = [(label, move) for label, move in unused if move not in policy[label]]
    equal, ratios, rarer = [np.zeros(len(unused))], [0], [np.zeros(len(unused))]
    for label, spots in oracles.sets_in(root).items():
        belief = beliefs[spots[0].player, label]
        rows = {s.path: [(at.label, m) for at, m in steps(root, s)] for s in spots}
        rows = {path: np.array([t in way for t in unused], int) for path, way in rows.items()}
        first = max(belief, key=belief.get)
        for path, p in belief.items():
            (equal if p else rarer).append(rows[path] - rows[first])
            ratios += [np.log(float(p / belief[first]))] if p else []
    bounds = [0] + [-1000] * (len(rarer) - 1)
    return linprog(np.zeros(len(unused)), rarer, bounds, equal, ratios, (None, -1000)).success


def test_sequential_equilibria_of_random_games_off_the_path():
    rng, answers = Random(0), Counter()
    for _ in range(150):
        root, state = hidden_moves(rng)
        for policy in oracles.plans(root):
            if not state.has_secrets or "a" not in policy[root.label]:
                continue
            if (verdict := tl.check_equilibrium(state, policy)).deviation:
                assert verdict.sequential is False
                continue
            answers[verdict.sequential] += 1
            if verdict.sequential:
                assert is_a_limit_of_bayes_rule(root, policy, verdict.beliefs)
                beliefs = {key[1]: list(each.values()) for key, each in verdict.beliefs.items()}
                assert oracles.is_weak_bayesian(root, policy, beliefs)
                assert tl.check_equilibrium(state, policy, verdict.beliefs).sequential
            else:
                assert not some_trembles_support(root, policy)
    assert answers[True] > 100 and answers[False] > 50 and answers[None] < 10


def test_trembles_say_nothing_of_what_their_maker_does_not_know():
    """Mas-Colell, Whinston and Green's example 9.C.4: One cannot signal chance's move."""

    def one(paid):
        return tl.node(
            0, {"x": (2, 10), "y": tl.node(1, {"l": (0, 5), "r": paid}, info="2")}, info="1"
        )

    state = tl.TreeGame(tl.node(tl.CHANCE, {"a": one((5, 2)), "b": one((5, 10))}))
    verdict = tl.check_equilibrium(state, {"1": "x", "2": "l"})
    assert verdict.perfect_bayesian and verdict.subgame_perfect and verdict.sequential is False
    assert verdict.reasons["Sequential"] == (
        "At “2”, trembles can give only the belief (a: 1/2; b: 1/2), "
        "and then Player 2 gains 1 by r."
    )
    assert tl.check_equilibrium(state, {"1": "y", "2": "r"}).sequential is True


def test_two_players_must_explain_one_tremble_alike():
    def rest(second, third):
        last = tl.node(2, {"l": (0, second, third), "r": (0, second, 1)}, info="3")
        return tl.node(1, {"l": last, "r": (0, 1, 0)}, info="2")

    policy = {"start": "out", "2": "l", "3": "l"}
    tree = {"out": (1, 0, 0), "a": rest(2, 0), "b": rest(0, 2)}  # both at 1/2, and only there
    verdict = tl.check_equilibrium(state := tl.TreeGame(tree), policy)
    assert verdict.sequential and set(verdict.beliefs[2, "3"].values()) == {Fraction(1, 2)}
    given = tl.check_equilibrium(state, policy, {"2": "a", "3": "b"})
    assert given.perfect_bayesian and given.sequential is False
    assert "that are given at “2” and at “3”" in given.reasons["Sequential"]
    apart = tl.check_equilibrium(tl.TreeGame(tree | {"b": rest(-1, 2)}), policy)
    assert apart.perfect_bayesian and apart.sequential is False


def test_seltens_horse_and_games_that_lack_recall_or_signals():
    verdicts = tl.subgame_perfect(tl.textbook.seltens_horse()).beside_nash()
    assert {v.payoffs: v.sequential for v in verdicts} == {(3, 3, 2): False, (1, 1, 1): True}
    assert all(v.intuitive is None and "Intuitive" not in repr(v) for v in verdicts)
    forgetful = tl.check_equilibrium(Forgetful(), {(0, 0): "L", (0, 1): "l"})
    assert forgetful.sequential is None and "not decided" in repr(forgetful)
    for state in (tl.textbook.cournot(), classics.kuhn_poker(), tl.textbook.first_price_auction()):
        with pytest.raises(tl.GameError, match="not a signalling game"):
            tl.signalling_equilibria(state)


def test_cho_and_kreps_keep_beer_and_rule_out_quiche():
    beer, quiche = (tl.check_equilibrium(QUICHE, each) for each in (ALL_BEER, ALL_QUICHE))
    assert (beer.sequential, beer.intuitive, quiche.sequential, quiche.intuitive) == (1, 1, 1, 0)
    assert "strong gets at least 3 by it rather than 2" in quiche.reasons["Intuitive criterion"]
    assert tl.check_equilibrium(QUICHE, ALL_BEER | {"beer": "duel"}).intuitive is False
    html = tl.explore(quiche)._model.html()
    assert "✓ Sequential: yes" in html and "✗ Intuitive criterion: no" in html


def test_the_beliefs_that_support_beer_and_the_job_market():
    beer, _ = found = tl.signalling_equilibria(QUICHE)
    corners = beer.supporting_beliefs[1, "quiche"]["duel"]
    assert sorted(belief["weak", "quiche"] for belief in corners) == [Fraction(1, 2), 1]
    assert "After quiche: duel, if P(weak) ≥ 1/2." in repr(found)
    assert pickle.loads(pickle.dumps(beer)).kind == "pooling"
    spence = tl.signalling_equilibria(tl.textbook.job_market())
    assert [(e.kind, e.intuitive) for e in spence] == [("separating", True), ("pooling", False)]
    none = tl.signalling_equilibria(tl.textbook.beer_and_quiche(strong=0.3))
    assert not none and "must mix" in repr(none)


def random_signalling(rng, types):
    root = Spot((), odds={f"t{n}": Fraction(n + 1, types * (types + 1) // 2) for n in range(types)})
    ends = rng.random() < 0.3  # one message may end the game
    for kind in root.odds:
        sender = root.children[kind] = Spot((kind,), 0, kind)
        for message in "mn":
            heard = sender.children[message] = Spot((kind, message), 1, message)
            for reply in "abc"[: 5 - types]:
                paid = rng.randrange(5), rng.randrange(5)
                heard.children[reply] = Spot((kind, message, reply), payoffs=paid)
        if ends:
            sender.children["n"] = Spot((kind, "n"), payoffs=(2, 0))
    return root, tl.TreeGame(root.typed(), 2)


def sensible_replies(spots):
    """Best under a belief in one node, or one in two nodes at which two replies tie."""
    rows = {r: np.array([s.children[r].payoffs[1] for s in spots]) for r in spots[0].children}
    beliefs = list(np.eye(len(spots), dtype=int))
    for (a, b), (x, y) in product(combinations(rows.values(), 2), combinations(beliefs, 2)):
        beliefs.append(abs((a - b) @ y) * x + abs((a - b) @ x) * y)
    best = [(w, max(row @ w for row in rows.values())) for w in beliefs if w.any()]
    return [r for r in rows if any(rows[r] @ w == most for w, most in best)]


def is_intuitive(root, policy):
    now = {kind: oracles.worth(spot, policy, 0) for kind, spot in root.children.items()}
    for spots in oracles.sets_in(root, 1).values():
        if not any(oracles.reach(root, spot, policy) for spot in spots):

            def gains(spot, among):
                return [
                    spot.children[r].payoffs[0] - now[spot.path[0]] for r in sensible_replies(among)
                ]

            left = [spot for spot in spots if max(gains(spot, spots)) >= 0]
            if any(min(gains(spot, left)) > 0 for spot in left):
                return False
    return True


def test_signalling_equilibria_are_all_the_pure_perfect_bayesian_ones():
    rng, seen = Random(1), Counter()
    for number in range(80):
        root, state = random_signalling(rng, 2 + number % 2)
        expected = [p for p in oracles.plans(root) if oracles.is_weak_bayesian(root, p, {})]
        listed = []
        for each in tl.signalling_equilibria(state):
            policy = {key[1]: mix for key, mix in each.policy.items()}
            assert each.intuitive == is_intuitive(root, policy) and each.sequential
            messages = len({repr(policy[kind]) for kind in root.odds})
            assert (each.kind == "pooling", each.kind == "separating") == (
                messages == 1,
                messages == len(root.odds),
            )
            seen.update([each.kind, each.intuitive])
            listed.append(policy)
            for key, replies in each.supporting_beliefs.items():
                listed += [policy | {key[1]: {reply: 1}} for reply in replies]
                for reply, belief in [(r, b) for r in replies for b in replies[r]]:
                    changed = each.policy | {key: reply}
                    assert tl.check_equilibrium(state, changed, {key: belief}).perfect_bayesian
        assert all(p in listed for p in expected) and all(p in expected for p in listed)
    assert len(seen) == 5
