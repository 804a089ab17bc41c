import base64
import gzip
import json
import re
from fractions import Fraction
from html import unescape

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.drawing.test_tree_drawing import collisions
from tests.widgets.explorers import TEXTBOOK, lines, numbers, press, saved
from triadlib.drawing.tree.draw import draw
from triadlib.games import classics, macao
from triadlib.search.figures.scenes import StepPicture

LUCK = tl.TreeGame(
    {
        "safe": tl.node(tl.CHANCE, {"heads": [2, 4], "tails": [7, 4]}),
        "bold": tl.node(tl.CHANCE, {"win": [6, 9], "lose": [5, -2]}, odds=[Fraction(2, 3), "1/3"]),
    }
)
THREE = tl.TreeGame([[[(1, 2, 6), (4, 2, 3)], (6, 1, 2)], [(5, 1, 1), (1, 5, 2)]], players=3)
POKER = classics.kuhn_poker().play("Q", "K")
SEARCHES = {
    "ties kept": lambda: tl.alphabeta(classics.random_tree(2, 3, 1), trace=True, prune_ties=False),
    "table": lambda: tl.alphabeta(Sticks(6), table=True, trace=True),
    "deepening": lambda: tl.alphabeta(Sticks(4), seconds=60, order=True, trace=True),
    "chance": lambda: tl.alphabeta(classics.pig(6), depth=2, trace=True),
    "three players": lambda: tl.minimax(THREE, trace=True),
    "wide": lambda: tl.alphabeta(tl.TreeGame([list(range(30)), list(range(-1, 29))]), trace=True),
    "deep": lambda: tl.minimax(classics.centipede(40), trace=True),
    "over": lambda: tl.minimax(Sticks(0), trace=True),
    "no depth": lambda: tl.alphabeta(Sticks(), depth=0, trace=True),
    "mcts": lambda: tl.mcts(Sticks(), 25, trace=True),
    "mcts with secrets": lambda: tl.mcts(POKER, 12, trace=True),
    "mcts from chance": lambda: tl.mcts(classics.kuhn_poker(), 10, trace=True),
    "mcts when over": lambda: tl.mcts(Sticks(0), 2, trace=True),
    "mcts on macao": lambda: tl.mcts(macao.new_game(seed=1), 8, trace=True),
}


@pytest.fixture
def textbook():
    return tl.explore(tl.alphabeta(TEXTBOOK, trace=True))


def text(explorer):
    return unescape(re.sub("<style>.*?</style>|<[^>]*>", " ", explorer._html, flags=re.S))


def scene(explorer):
    return StepPicture(explorer._model.scenes, explorer.step).scene


@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
def test_every_step_has_one_sentence_one_current_node_and_a_clear_picture(search, tmp_path):
    result = search()
    explorer = tl.explore(result)
    for step in range(len(result.trace)):
        assert (explorer.step, explorer._error) == (step, "")
        assert re.fullmatch(r"[A-Z]((?!\. |None).)*\.", explorer.sentence)
        assert explorer.sentence in text(explorer)
        assert sum(node.current for node in scene(explorer).nodes()) == 1
        if step % 7 == 0:
            assert collisions(draw(scene(explorer))) == []
        press(explorer, "by", 1)
    for solution in (True, False):
        assert saved(explorer, tmp_path, solution=solution).tag.endswith("svg")


def test_the_textbook_cut_off(textbook, tmp_path):
    press(textbook, "go", re.search(r'data-value="(\d+)"[^>]*>Next cut-off', textbook._html)[1])
    assert textbook.sentence == (
        "Cut-off: Min can keep it to 2 or less here, but Max is already sure of 3 elsewhere "
        "(α = 3 ≥ β = 2), so moves ‘1’ and ‘2’ are pruned."
    )
    root = scene(textbook).root
    first, second, third = (edge.child for edge in root.edges)
    assert [node.value for node in (root, first, second, third)] == ["≥ 3", "3", "≤ 2", ""]
    assert second.notes == ("α=3", "β=2")
    assert [edge.mark for edge in second.edges] == ["", "cut", "cut"]
    assert [(e.child.mark, e.child.value) for e in third.edges] == [("unseen", "")] * 3
    assert re.search(r"disabled[^>]*>Next cut-off", textbook._html)


def test_a_small_tree_stands_still(textbook):
    places = set()
    for textbook.step in range(26):
        places.add(tuple((spot.x, spot.y) for spot in draw(scene(textbook)).spots))
    assert len(places) == 1


def test_chance_shows_its_weighted_sum():
    explorer = tl.explore(tl.minimax(LUCK, trace=True), step=-3)
    assert explorer.sentence.endswith("is worth 2/3 × 6 + 1/3 × (−2) = 10/3.")
    assert [(edge.child.notes, edge.child.value) for edge in scene(explorer).root.edges] == [
        (("1/2×2", "+ 1/2×4"), "3"),
        (("2/3×6", "+ 1/3×(−2)"), "10/3"),
    ]


def test_play_runs_to_the_end_and_stops(textbook):
    press(textbook, "play")
    ticks = 0
    while "data-tick" in textbook._html:
        press(textbook, "tick")
        ticks += 1
    assert ticks == textbook.step == 25


def test_a_large_tree_folds_and_accounts_for_every_position():
    result = tl.minimax(classics.tic_tac_toe().play(5, 1, 9), trace=True)
    explorer = tl.explore(result, step=-1)
    nodes = scene(explorer).nodes()
    assert len(nodes) < 40
    hidden = sum(int(node.folded.replace(",", "") or 0) for node in nodes)
    assert len(nodes) + hidden == len(tl.game_tree(result._state))
    best = [e.label for node in nodes for e in node.edges if e.mark == "best"]
    assert best == [str(move) for move in result.line[:4]]
    folded = next(s for s in explorer._model.slots if s.parent and s.move == 8)
    press(explorer, "look", explorer._model.slots.index(folded))
    assert result._state.play(8).picture(None) in explorer._html


def test_mcts_shows_its_phases_both_terms_of_ucb_and_the_roots_moves():
    result = tl.mcts(Sticks(), 40, trace=True)
    explorer, phases = tl.explore(result), set()
    for explorer.step in range(20):
        phases.add(re.search(r'aria-current="step">(\w+)', explorer._html)[1])
    assert phases == {"Selection", "Expansion", "Rollout", "Backup"}
    explorer.step = 9  # the first selection: each move has one visit, and has won or lost
    rows = re.findall(r"<td>(\d)</td><td>1</td><td>(−?1.00)</td><td>(.*?)</td>", explorer._html)
    assert [(move, bonus) for move, _, bonus in rows] == [(m, "1.47") for m in "123"]
    assert "0.7 × 2 × √(ln 3 / n)" in text(explorer)  # which is 1.467
    explorer.step = -1
    shown = {edge.label: edge.child.notes for edge in scene(explorer).root.edges}
    assert shown == {
        move: (f"n={visits}", f"{mean:.2f}".replace("-", "−"))
        for move, visits, mean in result.moves.itertuples()
    }
    assert "Visits of the root’s moves" in text(explorer)
    assert scene(explorer).root.current
    assert Sticks().picture(None) in explorer._html


def test_mcts_shows_nothing_that_the_searcher_cannot_see():
    king, jack = (
        tl.explore(tl.mcts(classics.kuhn_poker().play("Q", card), 8, trace=True)) for card in "KJ"
    )
    for step in king._model.span:
        king.step = jack.step = step
        assert king._html == jack._html
    for number in range(len(king._model.slots)):
        press(king, "look", number)
        press(jack, "look", number)
        assert king._html == jack._html


def test_predict_mode_asks_first_and_then_tells(textbook):
    press(textbook, "predict")
    asked = []
    for reply in ("3", "Cut", "Cut", "No cut", "5", "6/2"):
        while not textbook._model.question:
            press(textbook, "by", 1)
        step = textbook.step
        press(textbook, "by", 1)
        assert textbook.step == step
        assert press(textbook, "answer", reply) == ""
        asked.append((step, textbook._model.verdict))
    assert asked == [
        (6, "✓ Right: “3”."),
        (11, "✓ Right: “Cut”."),
        (17, "✗ You said “Cut”, but the answer is “No cut”."),
        (19, "✓ Right: “No cut”."),
        (21, "✗ You said “5”, but the answer is “2”."),
        (23, "✓ Right: “6/2”."),
    ]
    assert "4 of 6 right" in text(textbook)


@pytest.mark.parametrize(
    ("reply", "mark"),
    [("10/3", "✓"), ("3.33", "✓"), ("3,333", "✓"), ("3.3333333", "✓"), ("3", "✗"), ("3.34", "✗")],
)
def test_a_typed_answer_may_be_rounded(reply, mark):
    explorer = tl.explore(tl.minimax(LUCK, trace=True), step=-5, predict=True)
    assert "not a number" in press(explorer, "answer", "three")
    press(explorer, "answer", reply)
    assert explorer._model.verdict[0] == mark


def test_predicting_mcts_hides_the_sums():
    explorer = tl.explore(tl.mcts(Sticks(), 10, trace=True), predict=True)
    press(explorer, "ask")
    assert explorer._html.count("<td>?</td>") == 3
    press(explorer, "tell")
    move = re.search("picks move ‘(.)’", explorer.sentence)[1]
    assert explorer._model.verdict == f"The answer is “{move}”."


def test_two_searches_are_compared_on_one_tree():
    explorer = tl.explore(tl.minimax(TEXTBOOK, trace=True), tl.alphabeta(TEXTBOOK, trace=True))
    middle = scene(explorer).root.edges[1].child
    assert middle.notes == ("A: 2", "B: ≤ 2")
    assert [edge.mark for edge in middle.edges] == ["", "first", "first"]
    assert re.search(r"leaves +9 +7", text(explorer))


def test_any_two_searches_can_be_compared(tmp_path):
    results = [
        tl.alphabeta(Sticks(), 1, trace=True),
        tl.alphabeta(Sticks(), seconds=60, table=True, trace=True),
        tl.minimax(Sticks(), 3, trace=True),
        tl.mcts(Sticks(), 20, trace=True),
    ]
    for first in results:
        for second in results:
            explorer = tl.explore(first, second)
            for step in explorer._model.span[::37]:
                explorer.step = step
                assert explorer._error == ""
            assert "A (" in "".join(saved(explorer, tmp_path).itertext())
            saved(explorer, tmp_path, solution=False)


def test_an_exam_paper_gives_nothing_away(textbook, tmp_path):
    leaves = ["3", "12", "8", "2", "4", "6", "14", "5", "2"]
    answer = saved(textbook, tmp_path, greyscale=True)
    assert numbers(answer) == ["3", "3", "≤ 2", "2", *leaves]
    assert (lines(answer, "cut"), lines(answer, "best")) == (2 + 1, 2 + 1)  # with the legend's
    colours = {e.get(key) for e in answer.iter() for key in ("fill", "stroke")} - {None, "none"}
    assert all(re.fullmatch(r"#(..)\1\1", colour) for colour in colours)
    question = saved(textbook, tmp_path, solution=False)
    assert numbers(question) == leaves
    assert lines(question, "plain") == 12
    assert not {"α", "β"} & set("".join(question.itertext()))
    assert numbers(saved(textbook, tmp_path, step=3)) == ["≤ 3", "3"]


def test_pruned_leaves_at_the_depth_limit_have_the_students_estimate(tmp_path):
    result = tl.alphabeta(Sticks(9), 2, trace=True, estimate=lambda s: (s.left, -s.left))
    assert result.pruned
    svg = saved(tl.explore(result), tmp_path, solution=False)
    assert numbers(svg) == [str(9 - a - b) for a in (1, 2, 3) for b in (1, 2, 3)]


def test_a_page_holds_each_step_and_asks_for_nothing(tmp_path):
    game = tl.TreeGame({"</script>": [1, 2], "b": [0, 3]})
    explorer = tl.explore(tl.alphabeta(game, trace=True))
    explorer.save(tmp_path / "steps.html", steps=range(2, 6))
    page = (tmp_path / "steps.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 2
    assert not re.search(r"https?:|src=|import\b", page.replace("!important", ""))
    packed = base64.b64decode(re.search('id="steps">(.*?)<', page)[1])
    content = json.loads(gzip.decompress(packed))
    assert len(content["frames"]) == 4
    for explorer.step in range(2, 6):
        assert explorer.sentence in unescape("".join(content["pieces"]))


def test_bad_input_is_named(textbook, tmp_path):
    traced = tl.minimax(Sticks(), trace=True)
    with pytest.raises(tl.GameError, match=r"tl.alphabeta\(state, trace=True\)"):
        tl.explore(tl.alphabeta(TEXTBOOK))
    with pytest.raises(tl.GameError, match="different states"):
        tl.explore(traced, tl.minimax(Sticks(3), trace=True))
    with pytest.raises(tl.GameError, match="result of a search"):
        tl.explore(traced, Sticks())
    for step in (26, -27, 1.5, "3"):
        with pytest.raises(ValueError, match="from 0 to 25"):
            textbook.save(tmp_path / "x.svg", step=step)
    with pytest.raises(ValueError, match="steps must be a range"):
        textbook.save(tmp_path / "x.html", steps=range(40, 50))
    with pytest.raises(tl.TooLarge, match="steps=range"):
        tl.explore(tl.minimax(Sticks(15), trace=True)).save(tmp_path / "x.html")
    assert list(tmp_path.iterdir()) == []
