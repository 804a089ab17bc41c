import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import pyspiel
import pytest

import triadlib as tl
from triadlib.interop import from_openspiel, to_pettingzoo
from triadlib.theory.extensive import policies
from triadlib.theory.extensive.tree import ExtensiveForm

GAMES = [
    "tic_tac_toe",
    "pig(winscore=10)",
    "kuhn_poker(players=3)",
    "leduc_poker",
    "liars_dice",
    "phantom_ttt",
    "coin_game(rows=3,columns=3,num_coins_per_color=1,episode_length=4)",
    "matrix_rps",
    "goofspiel(num_cards=3)",
    "goofspiel(num_cards=3,imp_info=True)",
]


def random_game(state, rng):
    while not state.is_over:
        yield state
        state = state.after(rng.choice(state.moves()))
    yield state


@pytest.mark.parametrize("name", GAMES)
def test_a_state_is_a_value_that_keeps_the_promises(name):
    start = from_openspiel(name)
    tl.check_game(start, games=3)
    for state in random_game(start, Random(0)):
        copy = pickle.loads(pickle.dumps(state))
        assert (copy, hash(copy), copy.picture(0)) == (state, hash(state), state.picture(0))
    assert start == from_openspiel(pyspiel.load_game(name)) != from_openspiel("nim")


@pytest.mark.parametrize("name", GAMES)
def test_a_bots_game_ends_as_it_does_in_openspiel(name):
    match, rng = tl.Match(from_openspiel(name), seed=1), Random(1)
    while not (state := match.state).is_over:
        match.play(tl.bots.mcts(5)(state.resample(state.to_move, rng), rng))
    theirs, texts = pyspiel.load_game(name).new_initial_state(), iter(match.history)
    while not theirs.is_terminal():
        if theirs.is_simultaneous_node():
            theirs.apply_actions([theirs.string_to_action(p, next(texts)) for p in (0, 1)])
        else:
            theirs.apply_action(theirs.string_to_action(next(texts)))
    assert list(state.payoffs()) == theirs.returns()


def test_kuhn_has_its_published_figures():
    kuhn = from_openspiel("kuhn_poker")
    assert (len(ExtensiveForm(kuhn).nodes), len(ExtensiveForm(kuhn).sets)) == (58, 12)
    assert policies.exploitability(kuhn, policies.uniform(kuhn)) == Fraction(11, 24)
    assert tl.cfr(kuhn, 100).exploitability == pytest.approx(0.00119440, rel=1e-5)


@pytest.mark.filterwarnings("ignore:.*promises no equilibrium")
@pytest.mark.parametrize("name", ["kuhn_poker(players=3)", "matrix_brps", "goofspiel(num_cards=3)"])
def test_cfr_agrees_with_openspiels(name):
    game = pyspiel.load_game_as_turn_based(name)
    theirs = pyspiel.CFRSolver(game)
    for _ in range(20):
        theirs.evaluate_and_update_policy()
    expected = pyspiel.nash_conv(game, theirs.average_policy())
    assert tl.cfr(from_openspiel(name), 20, "cfr").nash_conv == pytest.approx(expected)


def test_searches_go_on_from_a_position_of_openspiels():
    theirs = pyspiel.load_game("tic_tac_toe").new_initial_state()
    for action in (0, 3, 1, 4):
        theirs.apply_action(action)
    state = from_openspiel(theirs, players=("Cross", "Nought"))
    theirs.apply_action(8)
    assert repr(state) == "<OpenSpiel's tic_tac_toe after 4 moves: Cross to move>"
    assert (tl.alphabeta(state).move, tl.minimax(state).value) == ("x(0,2)", (1, -1))


def test_a_simultaneous_choice_stays_hidden():
    start = from_openspiel("matrix_rps")
    seen = {(s.view(1), s.picture(1)) for s in map(start.after, start.moves())}
    assert len(seen) == 1
    assert start.describe("Rock", 1) == "(hidden)"
    assert start.play("Rock").describe("Paper", 1) == "Paper, while Player 0 chose Rock"
    rng = Random(0)
    assert len({start.play("Rock").resample(1, rng) for _ in range(30)}) == 3
    assert start.play("Rock").resample(0, rng) == start.play("Rock")
    assert tl.normal_form(start).equilibria()[0].strategies == ((Fraction(1, 3),) * 3,) * 2


def test_the_log_shows_bets_and_ones_own_card():
    start = from_openspiel("kuhn_poker")
    assert [start.describe("Deal:2", viewer) for viewer in (0, 1)] == ["Deal:2", "(hidden)"]
    assert start.play("Deal:2", "Deal:0").describe("Bet", 1) == "Bet"


def test_resampling_does_not_depend_on_the_secret():
    start = from_openspiel("liars_dice")
    draws = []
    for secret in start.moves()[:2]:
        state, rng = start.play(secret, start.moves()[3]), Random(0)
        state = state.play(state.moves()[2])
        draws.append([state.resample(1, rng) for _ in range(120)])
    assert draws[0] == draws[1]
    assert {other.view(1) for other in draws[0]} == {state.view(1)}
    assert sorted(Counter(draws[0]).values()) == pytest.approx([20] * 6, abs=10)


def test_a_match_is_saved_and_loaded(tmp_path):
    match = tl.Match(from_openspiel("leduc_poker"), seed=3)
    match.play("Raise")
    match.save(tmp_path / "m.json")
    loaded = tl.Match.load(tmp_path / "m.json", start=from_openspiel("leduc_poker"))
    assert loaded.state == match.state


def test_games_made_from_tables_are_not_mistaken_for_each_other():
    one, other = (from_openspiel(pyspiel.create_matrix_game([[n]], [[0]])) for n in (1, 2))
    assert one != other
    with pytest.raises(tl.GameError, match="cannot be pickled"):
        pickle.dumps(one)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("khun_poker", "Did you mean 'kuhn_poker'"),
        ("kuhn_poker(cards=9)", "cannot load.*cards"),
        ("mfg_garnet", "mean-field"),
        ("negotiation", "rolls its dice in private"),
        (3, "needs a name"),
    ],
)
def test_what_cannot_be_a_state_is_declined_with_the_reason(game, message):
    with pytest.raises(tl.GameError, match=message):
        from_openspiel(game)


def test_a_missing_package_is_named_with_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r'%pip install open_spiel.*"\.\[openspiel\]"'):
        from_openspiel("kuhn_poker")
    with pytest.raises(ImportError, match=r'%pip install pettingzoo.*"\.\[pettingzoo\]"'):
        to_pettingzoo(tl.TreeGame([0, 1]))


def test_importing_the_bridges_loads_no_optional_package():
    code = (
        "import sys; from triadlib.interop import *; from_nashpy, to_nashpy;"
        "assert not {'pyspiel', 'pettingzoo', 'gymnasium', 'nashpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
