import sys
from dataclasses import dataclass
from random import Random

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.games.macao.helpers import at
from tests.widgets.explorers import click, shown
from triadlib.core.markup import values_of
from triadlib.games import classics, macao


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


def test_no_click_kills_a_widow_without_the_warning():
    table = tl.table(at("croupier-jade widow", "singer-cash"))
    assert table._model.ways("recruit croupier-jade") == ["recruit croupier-jade with widow"]
    assert not any("widow" in move for move in values_of("data-move", table._html))
    click(table, "try", "recruit croupier-jade")
    assert "⚠ widow dies" in table._html and table.match.history == []
    click(table, "dismiss")
    assert "⚠" not in table._html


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


def test_what_a_bot_prints_is_shown_as_text_and_only_its_end_is_kept(capsys):
    def chatty(state, rng):
        print("first", "." * 10**6)
        print(f"<b>{state.left} left", file=sys.stderr)
        return 1

    table = tl.table(Sticks(), bots={1: chatty})
    click(table, "move", 2)
    assert "&lt;b&gt;5 left" in table._html and len(table._html) < 10_000
    assert capsys.readouterr() == ("", "")
    click(table, "wipe")
    assert "5 left" not in table._html


def test_a_tournaments_game_names_its_bots_and_shows_a_forfeit_where_it_happened():
    bots = {"steady": take_one, "shaky": lambda state, rng: 1 // (state.left > 4)}
    results = tl.tournament(Sticks(), bots, games=2, workers=1)
    for number, game in results.games.iterrows():
        table = tl.table(results.match(number))
        seat = "Ann" if game["bot_0"] == "shaky" else "Bob"
        forfeit = f"{seat} (shaky) forfeits: it raised ZeroDivisionError"
        assert f"Ann ({game['bot_0']}) and Bob ({game['bot_1']})" in table._html
        for text in (table._html, repr(table.match), table.match._repr_html_()):
            assert forfeit in text
        assert "to move" not in table._html
        click(table, "undo")
        assert "forfeits" not in table._html and "(steady) to move" in table._html


def test_the_hint_gives_chances_in_macao_and_finds_the_win_at_sticks():
    table = tl.table(Sticks(6))
    click(table, "hint")
    assert values_of("data-move", table._html)[0] == "2" and "Expected payoff" in table._html
    table = tl.table(macao.new_game(seed=1))
    click(table, "hint")
    assert "Chance of winning" in table._html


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
