import pickle
from collections import Counter
from itertools import product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import triadlib as tl
from triadlib.lab.identity import Digester
from triadlib.theory.automata.machine import Machine
from triadlib.theory.automata.standard import machine_of

PD = tl.matrices.prisoners_dilemma()
GOODS = tl.matrices.public_goods()
C, D = "Cooperate", "Defect"
COPYING = {"calm": (C, {D: "angry"}), "angry": (D, {C: "calm"})}


def played(state, bots):
    match = tl.Match(state, seed=0)
    match.play_out(bots)
    return match.state.past


@pytest.mark.parametrize("name", sorted(set(tl.strategies.__all__) - {"generous_tit_for_tat"}))
@pytest.mark.parametrize(
    "names", [[["D", "C"], [C, D]], [["x", C, "y"], ["a", "b"]], [["a", "b"]] * 3], ids=str
)
def test_a_standard_machine_plays_as_its_function_after_every_history(name, names):
    game = tl.MatrixGame(*[np.zeros(list(map(len, names)))] * len(names), strategies=names)
    bot, cells = getattr(tl.strategies, name), list(product(*names))
    machines = [machine_of(bot, game, seat) for seat in range(len(names))]
    for past in (past for n in range(3) for past in product(cells, repeat=n)):
        state = tl.repeated(game, 3).play(*sum(past, ()))
        for machine, own in zip(machines, names, strict=True):
            move = own[machine.mixes[machine.state_after(game, past)].index(1)]
            assert move == bot(state, None)
            state = state.after(move)


def test_one_automaton_plays_both_seats_and_many_matches_as_tit_for_tat_does():
    bot = tl.automaton(COPYING)
    for noise in 0.2, 0.4:
        state = tl.repeated(PD, 40, noise=noise)
        assert played(state, bot) == played(state, tl.strategies.tit_for_tat)
    start = tl.repeated(PD, 3)
    states = [start.play(C, D), start, start.play(C, D), start.play(C, C)]
    assert [bot(state, None) for state in states] == [D, C, D, C]


def test_a_long_match_is_read_only_once(monkeypatch):
    read, follow = [], Machine.state_after
    monkeypatch.setattr(Machine, "state_after", lambda *a: read.extend(a[2]) or follow(*a))
    played(tl.repeated(PD, 100), tl.automaton(COPYING))
    assert len(read) == 2 * 99


def test_a_round_has_ones_own_move_first_and_a_bare_move_is_anyone_elses():
    start = tl.repeated(GOODS, 2)
    for arrow, movers in [(("Keep", ..., ...), [2]), ((..., "Keep", ...), []), ("Keep", [0, 1])]:
        bot = tl.automaton({1: ("Give", {arrow: 2}), 2: "Keep"})
        second = played(start.play("Give", "Give", "Keep"), bot)[1]
        assert [seat for seat in range(3) if second[seat] == "Keep"] == movers


def test_the_start_may_be_named_and_a_move_may_be_mixed():
    bots = [tl.automaton(COPYING, start="angry"), tl.automaton({1: {C: 1 - 0.8, D: 0.8}})]
    past = played(tl.repeated(PD, 500), bots)
    assert past[0][0] == D and 70 < Counter(theirs for _, theirs in past)[C] < 130


def test_a_checkpoint_knows_it_by_its_diagram(tmp_path):
    bot, game = tl.automaton(COPYING), tl.repeated(PD, 5, noise=0.1)

    def run(bot):
        bots = {"mine": bot, "grim": tl.strategies.grim}
        return tl.tournament(game, bots, 4, workers=1, checkpoint=tmp_path / "run.jsonl")

    first, size = run(bot), len(pickle.dumps(bot))
    played(game, bot)
    assert len(pickle.dumps(bot)) == size
    assert repr(run(pickle.loads(pickle.dumps(bot)))) == repr(first)
    assert Digester().digest(bot) == "793c5d989ea89a14"  # users' files hold it
    with pytest.raises(ValueError, match="mine"):
        run(tl.automaton(COPYING, start="angry"))


def test_its_graph_table_and_picture():
    bot = tl.automaton({"<b>": (C, {(C, ...): "<b>", ...: "end"}), "end": {C: 0.5, D: 0.5}})
    assert dict(bot.graph().edges) == {
        ("<b>", "<b>"): {"after": ("(Cooperate, any)",)},
        ("<b>", "end"): {"after": ("otherwise",)},
    }
    last = ["end", "1/2 Cooperate + 1/2 Defect", "always", "end"]
    assert bot.to_frame().iloc[-1].tolist() == last
    texts = {each.text for each in ElementTree.fromstring(bot._repr_html_()).iter("text")}
    assert texts == {"start", "<b>", C, "end", last[1], "(Cooperate, any)", "otherwise"}


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ({}, "An automaton is a dict"),
        (dict.fromkeys(range(1001), C), "may have 1,000 states"),
        ({1: C, "1": D}, "one name"),
        ({"calm": (C, {D: "clam"})}, "state 'calm': 'clam' is not.*Did you mean 'calm'"),
        ({1: (C, 1, 1)}, "should be a pair"),
        ({1: {D: "angry"}}, "Arrows come second"),
        ({1: {C: 2, D: -1}}, "not a mix"),
        ({1: (C, {None: 1})}, "None cannot be the name of a move"),
        ({1: "Coperate"}, "not one of Row's moves.*Did you mean 'Cooperate'"),
        ({1: (C, {"Defekt": 1})}, "not one of Column's moves"),
        ({1: (C, {(C, C, C): 1})}, "names 3 moves"),
        ({1: (C, {D: 1, (D, ...): 2}), 2: D}, r"two arrows fit the round \(Defect, Defect\)"),
    ],
)
def test_refusals(states, words):
    with pytest.raises(ValueError, match=words):
        tl.automaton(states)(tl.repeated(PD), Random(0))
