"""What users' files call Cove's things. A name may be added here, but none may ever change."""

import json

import triadlib as tl
from tests.games.cove.helpers import LOAD, ROGUES, position
from triadlib.core.contract.checks import fingerprint
from triadlib.games.cove import saving
from triadlib.games.cove.rules import rogues
from triadlib.games.cove.rules.phases import call_hook
from triadlib.games.cove.rules.steps import STEPS, step

# As the first release named them, by the number of their arguments.
STORED_STEPS = {
    0: """arrival clean_up embark end lapse meet pay_sponsors production refill turn_boat_card
        turn_card turn_challenge""",
    1: """activate assassinate choose_action corrupt discard draw drown fetch follow_boat_card
        last_call load moment play_card raid reach recruit reveal show_challenge unseat""",
    2: """act advance arrive choose_boat choose_hall choose_lure choose_pier choose_space die
        dismiss earn gain hire hold invite oust perform put_away remark shed shelve shield
        spend take""",
    3: """assign borrow choose_sale dock fill launch own question rolled sit""",
    4: """sell send""",
}


def test_the_steps_keep_their_stored_names_and_arguments():
    found = {name: kind.run.__code__.co_argcount - 1 for name, kind in STEPS.items()}
    assert found == {name: n for n, names in STORED_STEPS.items() for name in names.split()}


def test_a_step_is_stored_by_the_name_that_it_declares(monkeypatch):
    monkeypatch.setitem(STEPS, "declared", None)
    del STEPS["declared"]  # and the patch takes it out again at the end

    @step("declared")
    def renamed(game, seat):
        game.do(seat, "gold 5")

    assert renamed(0) == ("declared", 0)
    assert position(renamed(0)).scores() == (5, 0)


def test_a_pending_hook_is_stored_by_its_first_name():
    hooks = "setup", "_arriving", "arrived", "scoring"
    start = position(LOAD, *map(call_hook, hooks), modules=["boat-cards"])
    state = saving.read(json.loads(json.dumps(saving.write(start))))
    assert state.play("draw red", "seat boat 1").moves()[0].startswith("boats ")


def test_the_rogues_keep_the_names_that_checkpoints_hash():
    stored = """Criminals Pirates Kraken GhostSailors GreyWalkers Raiders Charlatans Doppelgangers
        Assassins Warlocks MindControllers Backers"""
    found = {name: card._stored_name for name, card in rogues.ROGUES.items()}
    assert found == dict(zip(ROGUES, stored.split(), strict=True))


def test_a_saved_start_and_a_fingerprint_give_each_pile_its_own_name(tmp_path):
    piles = {"_under_deck": ("piper",), "_discards": ("crier",), "_unplaced_cards": ("baker",)}
    state = position(board={**piles, "_unseen_cards": ("priest",)})
    tl.Match(state).save(tmp_path / "game.json")
    start = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))["start"]
    stored = {"townsfolk": "priest", "under": "piper", "discards": "crier", "visitors": "baker"}
    for name, card in stored.items():
        assert start[name] == [card]
        assert f" _{name}=('{card}')," in fingerprint(state)
    assert tl.Match.load(tmp_path / "game.json").state == state
