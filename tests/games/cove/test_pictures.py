import json
import re
from dataclasses import fields
from xml.etree.ElementTree import fromstring

import triadlib as tl
from tests.games.cove.helpers import (
    LOAD,
    MODULES,
    ROGUES,
    THREE,
    effect,
    line,
    market,
    new_game,
    position,
)
from triadlib.games import cove
from triadlib.games.cove.pictures import table, wording
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.effects import VERBS


def test_a_picture_needs_only_a_board_and_a_menu():
    for state, _ in list(line(cove.scenario(2, 1)))[::-20]:
        board = Board(**{field.name: getattr(state, field.name) for field in fields(Board)})
        assert table.draw(board, state._menu, 0) == state.picture(0)


def parts(state, kind):
    """The elements of the mover's picture that have this class."""
    page = fromstring(re.sub("(?s)<style>.*?</style>", "", state.picture(state.to_move)))
    return [each for each in page.iter() if kind in each.get("class", "").split()]


def texts(state, kind):
    return ["".join(each.itertext()) for each in parts(state, kind)]


def tip(state, element):
    marked = json.loads(element.get("data-marks"))
    return next(each.text for each in parts(state, "tip") if each.get("data-piece") in marked)


def test_boats_piers_and_the_prompt_say_which_piers_can_be_reached():
    state = position(LOAD, docked={"boat 1": "plaza"}, modules=["two-seat-boat"]).play("draw red")
    right = " → Plaza or Black Market"
    assert texts(state, "reach") == [" → Bazaar"] * 2 + [" → any pier"] + [right] * 3
    assert texts(state, "berths") == [
        "open to boats 2, 3 and 7",
        "open to boats 4, 5, 6 and 7",
        "open to boats 4, 5, 6 and 7",
    ]
    assert texts(state, "guide") == [
        "Boats 2 and 3 can reach the Bazaar. Boats 4, 5 and 6 can reach the Grand Plaza or the "
        "Black Market. Boat 7 can reach any pier. Whoever fills a boat docks it."
    ]


def test_the_prompt_says_what_follows_from_docking():
    docked = {"boat 1": "plaza", "boat 4": "plaza", "boat 5": "black market"}
    state = position(LOAD, at={"boat 2": THREE}, docked=docked, bob={"hour": 6}, rogue="warlocks")
    assert texts(state.play("draw grey", "seat boat 2"), "guide") == [
        "It can reach the Bazaar (large goods). Then boat 3 must unload to the halls and the Lair. "
        "The market marker moves to 7. Docking a boat with a rogue moves your marker 1 hour on."
    ]
    state = position(LOAD, at={"boat 2": THREE}, rogue="warlocks").play("draw red", "seat boat 2")
    assert texts(state, "guide") == [
        "It can reach the Bazaar (large goods) or the Grand Plaza (small goods)."
    ]


def test_every_kind_of_choice_is_explained_and_no_browser_tip_lies_by_the_prompt():
    kinds = {  # three that random play seldom meets
        "drown": position(LOAD, at={"boat 1": "red"}, rogue="kraken").play("draw grey"),
        "assassinate": position(LOAD, rogue="assassins").play("draw grey"),
        "dismiss": position(LOAD, at={"boat 1": "red"}, rogue="mind-controllers").play(
            "draw grey", "seat boat 1"
        ),
    }
    for seed, rogue in enumerate(ROGUES):
        packs = (("sailors", "officials"), ("underworld", "artisans"))[seed % 2]
        for state, _ in line(new_game(1 + seed % 2, seed, rogue, packs, MODULES[1:-1]), seed):
            if state.to_move != tl.CHANCE and not state.is_over:
                kinds[state._pending[-1][0]] = state
    assert len(kinds) == 20
    for kind, state in kinds.items():
        if kind == "choose_action":
            assert all(tip(state, action) for action in parts(state, "action"))
        else:
            assert texts(state, "guide"), kind
        for near in ("square", "clock", "strip", "merchants"):
            inner = list(parts(state, near)[0].iter())
            assert not [each for each in inner if each.get("title") or each.tag == "title"]


def test_every_effect_has_words_and_load_is_spelled_out():
    assert all(wording.effect(verb.example) for verb in VERBS.values())
    state = position()
    assert tip(state, parts(state, "space")[3]) == (
        "Staff space 4 is empty. Its ability: gain 3 gold, then draw an adventurer from the bag "
        "and seat it in a boat."
    )
    assert "draw & seat" in texts(state, "space")[3]


def test_costs_are_said_before_the_click():
    state = position(LOAD, modules=["festival"])
    assert "1 corruption card, pay any good, pay 4 gold or spend 1 hour" in texts(state, "guide")[0]
    state = market({"goods": "small-red small-red"}, at={"black market": "red"})
    assert texts(state, "guide") == ["Your first sale here draws a corruption card."]
    state = position(effect("recruit"), modules=["halls-of-plenty"])
    assert "gains 2 more icons" in texts(state, "guide")[0]
    state = position()  # at hour 1, and the first mark is on 3
    small, large = (tip(state, action) for action in parts(state, "action")[:2])
    assert small == "For 1 hour, gain a small good."
    assert "You pass 1 mark" in large


def test_a_click_on_a_townsfolk_card_begins_recruiting():
    class Guild(cove.Shop):
        def actions(self, game, seat):
            shut = cove.Action("poach", 0, "recruit", unless="Not today.")
            return [shut, cove.Action("sing", 1, "gold 1"), cove.Action("enlist", 0, "recruit")]

    def clicks(state, attribute):
        return [place.get(attribute) for place in parts(state, "place")]

    state = position(board={"square": ("baker", "", "piper", "crier")})
    assert clicks(state, "data-move") == ["recruit", None, "recruit", "recruit"]
    assert clicks(state.play("recruit"), "data-move") == ["hire 1", None, "hire 3", "hire 4"]
    assert clicks(position(shops=Guild), "data-move") == ["enlist"] * 4
    assert clicks(position(ann={"last_action": "recruit"}), "data-try") == ["recruit"] * 4
