import warnings
from collections import Counter
from dataclasses import dataclass, replace

import pytest

import triadlib as tl
from tests.core.secret_games import Bidding, Guessing
from tests.widgets.explorers import click, shown
from triadlib.core import resampling


def test_a_bot_is_dealt_each_state_as_often_as_bayes_rule_says_whatever_the_truth():
    dealt = Counter()

    def spy(state, rng):
        dealt[match.history[0], state.said] += 1
        return 1

    for seed in range(1500):
        match = tl.Match(Guessing(), seed=seed)
        match.play_out([lambda state, rng: "oh", spy])
    assert {said for _, said in dealt} == {(1, "oh"), (2, "oh")}
    for truth in "12":
        ones, twos = (dealt[truth, (guess, "oh")] for guess in (1, 2))
        assert ones / (ones + twos) == pytest.approx(0.7, abs=0.06)


@pytest.mark.parametrize("bot", [tl.bots.greedy, tl.bots.mcts(200), tl.bots.expert(0.1)], ids=repr)
def test_every_bot_guesses_the_likelier_face_and_never_peeks(bot):
    games = []
    for seed in range(8):
        match = tl.Match(Guessing(), seed=seed)
        match.play_out([tl.bots.random, bot])
        games.append(match.history[::2])
    assert ["2", "1"] in games
    assert sum(guess == "1" for _, guess in games) >= 7


def test_the_table_its_hint_the_board_and_a_review_all_work():
    match = tl.Match(Bidding(), seed=1)
    table = tl.table(match, bots={0: tl.bots.mcts(20)})
    assert not click(table, "think") and not click(table, "hint")
    assert "Expected payoff" in table._html
    board = shown(tl.analysis_board(tl.Match(Guessing(), seed=1)))
    assert "Write resample" not in board._html and "are guessed" in board._html
    match.play_out(tl.bots.random)
    assert len(tl.review(match, effort=0.05, workers=1).moves) == 6


def test_the_explorer_guesses_only_for_the_player_who_is_choosing():
    match = tl.Match(Bidding(), seed=1)
    explorer = shown(tl.explore(tl.table(match, viewer=1)))
    assert "would give away" in explorer._html  # though Bob's view is already that of his turn
    match.play(1)
    assert "would give away" not in explorer._html and "guess" in explorer._html


def test_a_tournament_keeps_the_secret_from_a_cheat():
    def cheat(state, rng):
        return state.said[0] if state.to_move else "hm"

    games = tl.tournament(Guessing(), {"a": cheat, "b": cheat}, games=300, workers=1).games
    assert games["payoff_1"].mean() == pytest.approx(0.7**2 + 0.3**2, abs=0.1)


def test_a_bare_state_is_still_refused_after_a_match():
    match = tl.Match(Guessing(), seed=1)
    match.play_out(tl.bots.random)
    with pytest.raises(tl.GameError, match="Write resample"):
        tl.mcts(match.states()[1])


def test_a_secret_in_the_start_is_refused_or_warned_of():
    with pytest.raises(tl.GameError, match=r"must be in its start. Write resample"):
        tl.Match(Guessing((2,))).play_out(tl.bots.random)
    with pytest.warns(UserWarning, match=r"take the start, Bidding\(.*as known to all"):
        tl.Match(Bidding(prizes=(2,))).play_out(tl.bots.random)


@dataclass(frozen=True)
class Circling(Guessing):
    def after(self, move):
        return replace(self, said=(*self.said, move) if len(self.said) < 2 else ())


@pytest.mark.parametrize("game", [Bidding(13), Circling()], ids=repr)
def test_a_large_game_is_refused_before_any_move(game, monkeypatch):
    monkeypatch.setattr(resampling, "MOST_STATES", 1000)
    match = tl.Match(game)
    with pytest.raises(tl.GameError, match=r"over 1,000 states.*Write resample"):
        match.play_out(tl.bots.random)
    assert len(match.states()) == 1


def test_a_picture_that_shows_a_secret_is_noticed_without_resample():
    class Careless(Guessing):
        def picture(self, viewer=None):
            return str(self.said)

    with pytest.warns(UserWarning, match=r"picture\(1\) shows something that is not in view"):
        tl.check_game(Careless())
    with warnings.catch_warnings(action="error"):
        tl.check_game(Guessing())
