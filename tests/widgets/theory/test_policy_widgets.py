from fractions import Fraction

import pytest

import triadlib as tl
from tests.widgets.explorers import press
from triadlib.games import classics

QUICHE = tl.textbook.beer_and_quiche()
ALL_BEER = {"strong": "beer", "weak": "beer", "beer": "leave", "quiche": "duel"}


def click(editor, act, *history):
    number = next(n.number for n in editor._model.tree.nodes if n.history() == history)
    assert f'data-act="{act}" data-value="{number}"' in editor._html
    assert press(editor, act, number) == ""


def steps(stepper):
    explanation = []
    while stepper._model.done < len(stepper._model.steps):
        assert press(stepper, "by", 1) == ""
        explanation.append(stepper._model.explanation())
    return explanation


def test_moves_are_picked_and_deviations_lead_to_the_equilibrium():
    editor = tl.policy_editor(tl.textbook.entry_deterrence())
    click(editor, "pick", "In", "Yield")
    assert "Entrant gains 1" in editor._html
    click(editor, "pick", "In", "Fight")
    assert "not credible" in editor._html and "would pay more" in editor._html
    for _ in range(2):
        press(editor, "deviate")
    assert editor.verdict.deviation is None and editor.verdict.payoffs == (1, 1)


def test_beliefs_are_picked_off_the_path_only():
    editor = tl.explore(tl.check_equilibrium(QUICHE, ALL_BEER))
    click(editor, "suspect", "weak", "beer")
    assert editor.verdict._given == {} and "On the path" in editor._html
    click(editor, "suspect", "strong", "quiche")
    assert not editor.verdict.perfect_bayesian
    click(editor, "suspect", "strong", "quiche")
    assert editor.verdict.perfect_bayesian
    for typed, holds in [("0:1/2", True), ("1:0.49", False)]:
        assert press(editor, "believe", f"{editor._model.selected.number}:{typed}") == ""
        assert editor.verdict.perfect_bayesian is holds
    press(editor, "find")
    assert editor.verdict.perfect_bayesian


def test_a_mix_is_typed_and_a_mistake_loses_nothing():
    editor = tl.policy_editor(tl.textbook.stackelberg())
    press(editor, "mix", "0:0:1/5")
    assert "from 0 to 1" in press(editor, "mix", "0:1:half")
    press(editor, "select", 1)  # before the next entry has reached the kernel
    press(editor, "mix", "0:1:0.3")
    assert list(editor.verdict.policy[0, ()].values()) == [Fraction(n, 10) for n in (2, 3, 5)]
    press(editor, "mix", "0:1:0.93")
    assert list(editor.verdict.policy[0, ()].values()) == [Fraction(n, 100) for n in (2, 93, 5)]


def test_induction_tells_of_ties_and_follows_the_chosen_equilibrium():
    stepper = tl.explore(tl.subgame_perfect(tl.textbook.ultimatum(2)))
    explanation = steps(stepper)
    assert explanation[0].startswith(
        "After 0, Responder plays Accept and gets 0. It is a tie: Reject"
    )
    assert explanation[-1].endswith("The whole game is worth (2, 0).")
    press(stepper, "equilibrium", 1)
    assert "The whole game is worth (1, 1)." in stepper._html
    assert stepper._html.count('<path class="best"') == 4 + 1  # and one in the legend


def test_induction_solves_a_set_whole_averages_chance_and_stops_where_it_must():
    def pennies(win):
        return {a: tl.node(1, {b: win(a, b) for b in "HT"}, info="?") for a in "HT"}

    def explanation(win):
        game = tl.TreeGame(tl.node(tl.CHANCE, {"play": pennies(win), "rest": 0}))
        return steps(tl.explore(tl.subgame_perfect(game)))

    whole, chance = explanation(lambda a, b: 2 * (a == "T") + (b == "H"))
    assert "solved whole" in whole and "Max plays T; Min plays T" in whole
    assert "average" in chance and "(1, −1)" in chance
    (stuck,) = explanation(lambda a, b: int(a == b))
    assert "no pure subgame-perfect equilibrium" in stuck


def test_names_stay_text_and_odd_games_are_handled():
    game = tl.TreeGame({"<i>": (0, 2), "<u>": {"<s>": (0, 0), "b": (1, 1)}}, ["<q>", "<em>"])
    found, editor = tl.subgame_perfect(game), tl.policy_editor(game)
    steps(stepper := tl.explore(found))
    shown = [found, found.beside_nash(), editor.verdict]
    page = "".join([editor._html, stepper._html, *(each._repr_html_() for each in shown)])
    assert not any(text in page for text in ("<i>", "<u>", "<s>", "<q>", "<em>"))
    over = game.play("<i>")
    assert tl.policy_editor(over).verdict.nash and steps(tl.explore(tl.subgame_perfect(over))) == []
    with pytest.raises(tl.TooLarge, match="500"):
        tl.policy_editor(classics.nim(2, 3, 3))
