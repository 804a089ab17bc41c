from dataclasses import dataclass
from random import Random

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.games.macao.helpers import at
from tests.widgets.explorers import shown
from triadlib.core.markup import values_of
from triadlib.games import classics, macao


def click(table, act, value="", position=None):
    """What the page does, followed by each tick that the new drawing asks for."""
    table._answer({"act": act, "value": str(value), "position": position})
    while not table._error and (ticks := values_of("data-tick", table._html)):
        table._answer({"act": ticks[0], "value": ""})


def take_one(state, rng):
    return 1


@pytest.mark.parametrize(
    "rules", [macao.Rules(), macao.Rules(burial="choose", wasteful_payments=True)]
)
def test_the_moves_that_clicks_reach_are_exactly_the_legal_ones(rules):
    table, rng = tl.table(tl.Match(macao.new_game(3, 1, rules=rules), seed=1)), Random(1)
    while not (state := table.match.state).is_over:
        reached = set(values_of("data-move", table._html))
        for action in set(values_of("data-try", table._html)):
            table._model.do_try(action)
            assert bool(table._model.note) != bool(table._model.offered)
            if table._model.offered:
                reached |= set(values_of("data-move", table._model.html()))
        assert reached == set(state.moves())
        click(table, "move", tl.bots.greedy(state, rng))
    assert "Coins on red cards" in table._html and not table._error


def test_a_way_to_pay_marks_what_it_spends_and_warns_of_a_death():
    table = tl.table(at("croupier-jade widow sailor-cash", "singer-cash"))
    click(table, "try", "recruit croupier-jade")
    assert values_of("data-marks", table._html)[-2:] == ['["sailor-cash"]', '["widow"]']
    assert table._html.count("⚠ widow dies") == 1


def test_undo_and_redo_step_over_the_bot_and_the_slider_does_not_wake_it():
    table = tl.table(Sticks(9), bots={"Bob": take_one})
    click(table, "move", 2)
    click(table, "move", 3)
    assert table.match.history == ["2", "1", "3", "1"]
    click(table, "undo")
    assert table.match.history == ["2", "1"]
    click(table, "go", 1)
    assert table.match.history == ["2"] and "Bob waits" in table._html
    click(table, "move", 3)
    assert table.match.history == ["2"] and "It is Bob" in table._html
    click(table, "redo")
    click(table, "move", 1)
    click(table, "undo")
    click(table, "branch", 0)
    click(table, "pause", "off")
    assert table.match.history == ["2", "1", "3", "1"] and "2 branches here" in table._html


def test_a_click_on_a_position_that_has_passed_is_dropped():
    table = tl.table(Sticks())
    (drawn,) = map(int, values_of("data-position", table._html))
    click(table, "move", 1, drawn)
    click(table, "move", 1, drawn)
    assert table.match.history == ["1"]


def test_the_table_follows_moves_made_in_code():
    table = shown(tl.table(Sticks()))
    table.match.play(3)
    assert "Ann: 3" in table._html and "Bob to move" in table._html


def interrupted(state, rng):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda state, rng: 1 / 0, "Bob's bot failed. ZeroDivisionError"),
        (lambda state, rng: 9, "Bob's bot chose an illegal move"),
        (interrupted, "Interrupted"),
    ],
)
def test_a_failing_bot_is_reported_and_the_match_stays_whole(bot, words):
    table = tl.table(Sticks(), bots={1: bot})
    click(table, "move", 2)
    assert words in table._error and table.match.history == ["2"] and "Go on" in table._html


def test_the_hint_gives_chances_in_macao_and_finds_the_win_at_sticks():
    table = tl.table(Sticks(6))
    click(table, "hint")
    assert table._model.hint[0].move == 2 and "Expected payoff" in table._html
    table = tl.table(macao.new_game(seed=1))
    click(table, "hint")
    assert "Chance of winning" in table._html


def test_saving_asks_before_it_replaces_another_file(tmp_path):
    path, table = tmp_path / "m.json", tl.table(macao.new_game(seed=1))
    path.write_text("precious")
    click(table, "name", path)
    click(table, "save")
    assert path.read_text() == "precious" and "Replace it" in table._html
    click(table, "save", "y")
    click(table, "move", "take 1")
    click(table, "save")
    assert tl.Match.load(path).history == table.match.history


def test_a_new_game_keeps_the_rules_and_the_old_match_and_the_followers():
    rules = macao.Rules(trader_chains=False)
    table = tl.table(macao.new_game(["Li", "Ann"], 1, rules=rules), bots={1: tl.bots.random})
    follower, old = shown(tl.explore_payments(table)), table.match
    click(table, "move", "take 1")
    for act, value in [
        ("dialog", "new"),
        ("players", 3),
        ("seat", "0:Greedy bot"),
        ("seat", "2:Human"),
    ]:
        click(table, act, value)
    click(table, "start")
    state = table.match.state
    assert (state.players, state.rules, state.to_move) == (("Li", "Ann", "Bob"), rules, 2)
    assert len(old.history) == 4 and follower._model.state is state


def test_with_secrets_neither_the_page_nor_the_bot_learns_the_other_card():
    def page_and_sight(deal):
        seen = []
        start = classics.kuhn_poker()
        for number in deal:
            start = start.after(start.moves()[number])
        table = tl.table(tl.Match(start, 1), bots={1: lambda s, r: seen.append(s) or s.moves()[0]})
        click(table, "hint")
        pages = [table._html]
        click(table, "move", start.moves()[1])  # a bet, at which the bot folds
        return [*pages, table._html], seen

    assert page_and_sight([0, 0])[0] == page_and_sight([0, 1])[0]
    assert page_and_sight([0, 1])[1] == page_and_sight([1, 1])[1]


@dataclass(frozen=True)
class Secretive(Sticks):
    def view(self, player):
        return self.left


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": {2: take_one}}, "from 0 to 1"),
        ({"bots": {"Bobb": take_one}}, "Did you mean 'Bob'"),
        ({"bots": [take_one]}, "must map seats"),
        ({"bots": {1: tl.bots.mcts}}, "needs its brackets"),
        ({"viewer": 5}, "viewer must be"),
        ({"match": Secretive(), "bots": {1: take_one}}, "Write resample"),
        ({"match": Sticks}, r"Sticks\(\)"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        tl.table(**{"match": Sticks(), **arguments})


def test_names_and_moves_stay_text():
    table = tl.table(tl.TreeGame({'<img src="x">': {"a": 1, "b": 0}}, players=("<u>", "<s>")))
    click(table, "move", '<img src="x">')
    click(table, "move", "a")
    page = table._repr_mimebundle_()[0]["text/html"]
    assert table.match.state.is_over and not any(t in page for t in ("<img", "<u>", "<s>"))


@pytest.mark.parametrize(
    ("payoffs", "heading"), [((1, -1), "Ann wins"), ((0, 0), "A tie"), ((5, 3), "The result")]
)
def test_only_rivals_have_a_winner(payoffs, heading):
    table = tl.table(tl.TreeGame({"end": payoffs}, players=("Ann", "Bob")))
    click(table, "move", "end")
    assert f"<h4>{heading}</h4>" in table._html
