import pickle
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Maze, Sticks, plain
from triadlib.games import classics, macao

BOTS = {
    "bots.random": tl.bots.random,
    "bots.greedy": tl.bots.greedy,
    "bots.mcts(simulations=30)": tl.bots.mcts(30),
    "bots.alphabeta(depth=2, table=True)": tl.bots.alphabeta(2, table=True),
    "bots.expert(effort=0.02)": tl.bots.expert(0.02),
}


def play(state, bots, seed):
    match, rng = tl.Match(state, seed=seed), Random(seed)
    while not match.state.is_over:
        match.play(bots[match.state.to_move](match.state, rng))
    return match


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_has_a_name_pickles_and_follows_its_rng(name):
    bot, copy = BOTS[name], pickle.loads(pickle.dumps(BOTS[name]))
    assert repr(bot) == repr(copy) == name
    for game in classics.pig(15), classics.tic_tac_toe():
        assert play(game, [bot, bot], 1).history == play(game, [copy, copy], 1).history


@pytest.mark.parametrize("bot", BOTS.values(), ids=repr)
def test_a_bot_needs_a_choice_to_make(bot):
    with pytest.raises(tl.GameError, match="the game is over"):
        bot(Sticks(0), Random(0))
    with pytest.raises(tl.GameError, match="chance's move"):
        bot(classics.pig().play("roll"), Random(0))


def test_greedy_looks_one_move_ahead_and_draws_lots():
    for seed in range(0, 60, 2):
        game = Maze(seed, 3)
        after = game.after(tl.bots.greedy(game, Random(0)))
        assert after.estimate()[game.to_move] == plain(game, 1)[0][game.to_move]
    assert {tl.bots.greedy(Sticks(), Random(seed)) for seed in range(30)} == {1, 2, 3}
    assert {tl.bots.greedy(Sticks(2), Random(seed)) for seed in range(30)} == {2}


@pytest.mark.parametrize("bot", [tl.bots.greedy, tl.bots.mcts(30)], ids=repr)
def test_a_bot_does_not_peek(bot):
    hands = [classics.kuhn_poker().play(theirs, "Q", "bet") for theirs in "JK"]
    for seed in range(20):
        assert bot(hands[0], Random(seed)) == bot(hands[1], Random(seed))

    class Secret(Sticks):
        def view(self, player):
            return self.left

    for game in Secret(7), Secret(1):
        with pytest.raises(tl.GameError, match="Write resample"):
            bot(game, Random(0))


def test_alpha_beta_never_loses_at_tic_tac_toe():
    bot = tl.bots.alphabeta(9, table=True)
    for seed in range(10):
        end = play(classics.tic_tac_toe(), [tl.bots.random, bot], seed).state
        assert end.payoffs()[1] >= 0
    assert repr(tl.bots.alphabeta()) == "bots.alphabeta(seconds=1)"


def test_bots_finish_macao_with_three_players():
    bots = [tl.bots.random, tl.bots.greedy, tl.bots.mcts(10)]
    assert sum(play(macao.new_game(players=3, seed=1), bots, 1).state.payoffs()) == 1


def test_bad_options_are_refused_when_the_bot_is_made():
    with pytest.raises(ValueError, match="simulations must be a whole number"):
        tl.bots.mcts(0)
    with pytest.raises(ValueError, match="depth must be a whole number, 1 or more"):
        tl.bots.alphabeta(0)
    with pytest.raises(ValueError, match="effort must be a number, above 0"):
        tl.bots.expert(0)
