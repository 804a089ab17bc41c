from fractions import Fraction

import triadlib as tl
from tests.widgets.explorers import figure, lines, press, saved
from triadlib.drawing.tree.draw import draw
from triadlib.drawing.tree.scene import END, MORE
from triadlib.games import classics, cove, macao
from triadlib.widgets.analyst import Urgency


def mid_game(seed):
    match = tl.Match(macao.new_game(seed=seed), seed)
    match.play_out(tl.bots.greedy)
    return match.states()[20]


def refined(explorer):
    explorer._model.refine_up_to(Urgency.AHEAD)
    return explorer._model.scene()


def test_macao_shows_its_best_moves_by_name_and_three_turns_of_each_within_a_screen():
    for state in map(mid_game, range(4)):
        scene = refined(tl.explore(state))
        shown = [edge for edge in scene.root.edges if edge.child.mover != MORE]
        ranked = tl.evaluate(state, effort=0.1).head(3)
        assert [edge.label for edge in shown] == [state.label(move) for move in ranked.index]
        assert [edge.child.value for edge in shown] == [
            f"{min(max(v, 0.01), 0.99):.0%}" for v in ranked["value"]
        ]
        for edge in shown:
            movers, node = [scene.root.mover], edge.child
            while node.edges:
                movers += [node.mover] * (node.mover not in (tl.CHANCE, movers[-1]))
                (node,) = [each.child for each in node.edges]
            assert len(movers) == 3 or node.mover == END
        left, top, right, bottom = draw(scene).box()
        assert right - left < 1100 and bottom - top < 330


def test_an_opened_chance_node_groups_all_its_outcomes_with_their_odds():
    state = mid_game(1)
    explorer = tl.explore(state)
    assert f"{len(state.play('take 1').moves())} outcomes" in figure(explorer).data[-1].text
    explorer.choose("take 1")
    (chance,) = [node for node in refined(explorer).nodes() if node.current]
    assert "matters little" in [edge.label for edge in chance.edges] and 1 < len(chance.edges) <= 5
    assert sum(Fraction(edge.odds) for edge in chance.edges) == 1
    values = [int(edge.child.value[:-1]) for edge in chance.edges]
    assert values == sorted(values, reverse=True)
    press(explorer, *chance.act)
    assert [len(node.edges) for node in refined(explorer).nodes() if node.current] == [1]


def test_the_rest_fold_and_best_line_can_be_switched_off():
    explorer = tl.explore(macao.new_game(seed=7))
    more = explorer._model.scene().root.edges[-1].child
    assert more.folded == "1 more"
    press(explorer, *more.act)
    assert [edge.child.mover for edge in refined(explorer).root.edges] == [tl.CHANCE] * 4
    explorer.choose("take 2")
    press(explorer, "solve")
    assert explorer.state == macao.new_game(seed=7).play("take 2")
    assert not any(node.value for node in explorer._model.scene().nodes())


def test_best_line_works_where_minimax_cannot(tmp_path):
    assert lines(saved(tl.explore(cove.new_game(2, 1)), tmp_path), "best") > 2
    explorer = tl.explore(classics.connect_four().play(4, 4, 5, 5, 3, 3))
    assert lines(saved(explorer, tmp_path, solution=True), "best") == 2  # one is in the legend
    assert not explorer._model.lines
    assert not press(explorer, "solve")
    best = refined(explorer).root.edges[0]
    assert (best.label, best.child.value, best.mark) == ("column 2", "1", "best")
