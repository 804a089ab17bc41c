import ast
import json
import re
from html import unescape
from random import Random

import pytest

import triadlib as tl
from triadlib.games import macao
from triadlib.games.macao.data.deck_files import load_deck
from triadlib.games.macao.widgets.editor_view import EditorView
from triadlib.games.macao.widgets.position_text import read, written

RULES = macao.Rules(burial="choose", trader_chains=False, max_rounds=9)
SMALL = {
    "players": [{"blue": ["singer-jade", "widow"]}, {"name": 'B"ø<b>', "red": ["sailor-cash"]}],
    "stacks": [["trader-dice", "?", "trader-cash"], [], [], []],
    "centre": ["casino"],
    "to_move": 1,
    "round": 3,
}
STATE = macao.position(**SMALL)
OWN_DECK = """id,role,copies,produces,price,coins,effect
寡妇,Widow,5,any,茶 丝,-2,
a:b,Singer,9,茶,丝,1,
<i>,Singer,9,茶,丝 丝,1,
商人,Trader,9,丝,茶,1,茶 丝
茶楼,Business,5,,茶 茶 丝,6,
"""


@pytest.fixture
def own_game(tmp_path):
    (tmp_path / "deck.csv").write_text(OWN_DECK, encoding="utf-8")
    return macao.new_game(seed=1, deck=load_deck(tmp_path / "deck.csv"), rules=RULES)


def move(editor, source, target):
    editor.act("hold", source)
    editor.act("put", target)


def test_cards_go_where_they_are_put():
    editor = EditorView(STATE)
    move(editor, "blue:0:0:singer-jade", "red:1")
    move(editor, "blue:0:0:widow", "dead_widows:0")
    move(editor, "centre:0:0:casino", "reserved:1")
    move(editor, "box:0:0:bank", "centre:0")
    move(editor, "stack:0:2:trader-cash", "stack:3")
    move(editor, "box:0:0:?", "under:3")
    move(editor, "red:1:0:sailor-cash", "box:0")
    editor.act("name", "1:Bob")
    editor.act("turn", "0")
    editor.act("round", "5")
    assert macao.to_dict(editor.state) == {
        "players": [{"dead_widows": 1}, {"red": ["singer-jade"], "reserved": ["casino"]}],
        "stacks": [["trader-dice", "?"], [], [], ["trader-cash", "?"]],
        "centre": ["bank"],
        "to_move": 0,
        "round": 5,
    }
    for _ in range(20):
        editor.act("undo")
    assert editor.state == STATE


def test_a_card_from_the_box_comes_out_of_the_unseen_ones_of_a_deal():
    editor = EditorView(macao.new_game(seed=0))
    card = next(card for card in editor.state.deck if card.id in editor.state._position.unseen)
    move(editor, f"box:0:0:{card.id}", "red:0")
    assert editor.state.triads[0].red == (card.id,)
    assert sum(map(len, editor.state.stacks)) == 45
    assert "1 unseen card fewer" in editor.html()
    with pytest.raises(ValueError, match="can still be unseen"):
        move(editor, "box:0:0:?", "under:0")


def test_a_refused_change_says_why_and_loses_nothing():
    editor = EditorView(STATE)
    for resource in ("cash", "dice", "alcohol"):
        move(editor, f"box:0:0:singer-{resource}", "blue:0")
    before = editor.state
    with pytest.raises(ValueError, match=r"only 5 blue places \(M9\)"):
        move(editor, "stack:0:0:trader-dice", "blue:0")
    assert editor.state == before
    editor.act("put", "blue:1")  # the card is still held
    assert editor.state.triads[1].blue == ("trader-dice",)


def test_players_come_and_go():
    editor = EditorView(macao.new_game(["Cai", "Eve"], seed=0))
    editor.act("players", "4")
    assert editor.state.players == ("Cai", "Eve", "Ann", "Bob")
    editor.act("deal")
    assert [triad.blue for triad in editor.state.triads] == [("widow",)] * 4
    # Seeded from here: about one deal in 80 shows more widows than two players may have (M5).
    editor = EditorView(macao.new_game(editor.state.players, seed=0))
    editor.act("turn", "3")
    editor.act("players", "2")
    assert (editor.state.players, editor.state.to_move) == (("Cai", "Eve"), 1)


@pytest.mark.parametrize("own", [False, True])
def test_any_clicks_leave_a_position_whose_text_makes_it_again(own, own_game):
    editor, rng, seen = EditorView(own_game if own else macao.new_game(4, seed=2)), Random(0), set()
    for _ in range(150):
        before, page = editor.state, editor.html()
        assert "<i>" not in page
        act = "put" if editor.held and rng.random() < 0.8 else "hold"
        values = re.findall(f'data-act="{act}" data-value="(.*?)"', page)
        try:
            editor.act(act, unescape(rng.choice(values)))
        except ValueError as refusal:
            assert re.search("deck has|blue places|widows|unseen", str(refusal))
            assert editor.state == before
        state = editor.state
        seen.add(state)
        assert read(written(state), state.deck) == state
    assert len(seen) > 30


def test_the_text_works_in_a_lesson_with_its_rules():
    assert ast.literal_eval(written(STATE)) == SMALL
    state = macao.position(**SMALL, rules=RULES)
    assert eval(f"macao.position(**{written(state)})") == state


@pytest.mark.parametrize(
    "text",
    [
        str(SMALL | {"rules": RULES}),
        json.dumps(SMALL | {"rules": vars(RULES)}, indent=2),
        f"from triadlib.games import macao\ns = macao.position(**{SMALL}, rules=macao.{RULES})",
        f"\n    dict(**{SMALL}, deck=mine, rules={RULES})  # mine\n",
        f"position({SMALL['players']}, {SMALL['stacks']}, ['Casino'], 1, 3, rules={RULES})",
    ],
)
def test_a_position_is_read_however_it_was_copied(text):
    assert read(text, STATE.deck) == macao.position(**SMALL, rules=RULES)


def test_a_printed_dict_with_an_owners_deck_is_read(own_game):
    assert read(str(macao.to_dict(own_game)), own_game.deck) == own_game


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Paste one dict"),
        ("[1]", "must be a dict"),
        ("{\n'players': [}", "Line 2 cannot be read"),
        ("{'center': []}", "Did you mean 'centre'"),
        ("{'round': 2}", 'needs "players"'),
        ("{'players': [{'blue': [widow]}, {}]}", "Line 1 has 'widow'"),
        ("{'players': [{'blue': ['singer-jad']}, {}]}", "nearest is 'singer-jade'"),
        ("{'players': [{}, {}], 'rules': Rules(trader_chain=False)}", "'trader_chains'"),
        ("{'players': [{}, {}], 'rules': Rules(False)}", "by name"),
        ("{'players': [{}, {}], 'rules': {'burial': 3}}", "burial must be"),
        ("{'players': open('ran', 'w')}", "only plain lists"),
        ("[" * 1000, "cannot be read"),
        ("1" * 100_001, "limit of 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_refused_text_is_explained_kept_and_never_run(text, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = EditorView(STATE)
    editor.act("paste", text)
    assert words in unescape(editor.html())
    assert editor.state == STATE
    assert f"{text}</textarea>" in unescape(editor.html())
    assert list(tmp_path.iterdir()) == []
    editor.act("forget")
    assert written(STATE) in unescape(editor.html())


def test_the_position_is_handed_to_a_table_or_a_tree_below():
    editor = tl.position_editor(macao.position(**SMALL, rules=RULES))
    editor._model.act("hand", "bots")
    assert editor.children[1].match.state == editor.state
    assert list(editor.children[1]._model.bots) == [0]
    editor._model.act("hand", "tree")
    assert [child.state for child in editor.children[1:]] == [editor.state]


def test_only_the_start_of_a_macao_turn_is_taken():
    with pytest.raises(ValueError, match="Expected a Macao state"):
        tl.position_editor(SMALL)
    with pytest.raises(ValueError, match="middle of a turn"):
        tl.position_editor(STATE.play("take 1"))
