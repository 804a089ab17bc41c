from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest

import triadlib as tl
from triadlib.drawing.tree.draw import draw
from triadlib.drawing.tree.plot import tree_plot
from triadlib.drawing.tree.scene import END, Edge, Scene, SceneNode
from triadlib.drawing.tree.shapes import around, avoiding, overlap
from triadlib.drawing.tree.svg import file_svg, live_svg

INSIDE = "#fff"  # the colour of an information set's number, which is written in its nodes


def random_scene(seed, sideways, links=0):
    rng = Random(seed)
    nodes = [SceneNode(0, tip="0")]

    def label():
        return "m" * rng.randint(1, 9)

    for number in range(1, rng.randint(2, 40)):
        parent = rng.choice(nodes)
        child = SceneNode(rng.choice([0, 1, 2, tl.CHANCE]), tip=str(number))
        child.value = rng.choice(["", "3", "≤ −12", "(1/2, 1/3)"])
        child.notes = rng.choice([(), ("α=−∞", "β=14")])
        parent.edges.append(Edge(child, label(), "1/6" * (parent.mover == tl.CHANCE)))
        nodes.append(child)
    for _ in range(links):
        rng.choice(nodes).edges.append(Edge(rng.choice(nodes), label()))
    return Scene(nodes[0], ("Ann", "Bob", "Cy"), sideways)


def collisions(drawing):
    boxes = [(words.text, words.box()) for words in drawing.words if words.colour != INSIDE]
    boxes += [(spot.tip, around(spot.x, spot.y, spot.radius)) for spot in drawing.spots]
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if overlap(one, other)]


@pytest.mark.parametrize("sideways", [False, True])
def test_a_tree_is_tidy(sideways):
    for seed in range(60):
        scene = random_scene(seed, sideways)
        drawing = draw(scene)
        assert collisions(drawing) == [], seed
        across = {spot.tip: spot.y if sideways else spot.x for spot in drawing.spots}
        for node in scene.nodes():
            if children := [across[edge.child.tip] for edge in node.edges]:
                assert all(a < b for a, b in pairwise(children))
                assert across[node.tip] == pytest.approx((children[0] + children[-1]) / 2, abs=1)


@pytest.mark.parametrize("sideways", [False, True])
def test_merged_states_and_cycles_keep_every_label_readable(sideways):
    for seed in range(40):
        scene = random_scene(seed, sideways, links=6)
        drawing = draw(scene)
        assert collisions(drawing) == [], seed
        edges = [edge for node in scene.nodes() for edge in node.edges]
        assert (len(drawing.spots), len(drawing.lines)) == (len(scene.nodes()), len(edges))
        labels = [words.text for words in drawing.words if words.text.startswith("m")]
        assert sorted(labels) == sorted(edge.label for edge in edges)


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("links", [0, 40])
def test_a_crowded_tree_gathers_and_names_the_moves_of_the_chosen_node(sideways, links):
    for seed in range(8):
        scene, rng = random_scene(seed, sideways, links), Random(seed)
        hub = rng.choice(scene.nodes())
        hub.edges += [Edge(SceneNode(1, folded="+7", tip=f"extra {n}"), "m") for n in range(61)]
        scene.way = [scene.root]
        while scene.way[-1].edges and rng.random() < 0.6:
            scene.way.append(rng.choice(scene.way[-1].edges).child)
        children = {edge.child for edge in scene.way[-1].edges} - set(scene.way)
        for edge in scene.way[-1].edges:
            edge.label = f"to {edge.child.tip}"
        drawing = draw(scene)
        assert collisions(drawing) == [], seed
        edges = sum(len(node.edges) for node in scene.nodes())
        assert (len(drawing.spots), len(drawing.lines)) == (len(scene.nodes()), edges)
        written = {words.text.partition("  ")[0] for words in drawing.words}
        assert {f"to {child.tip}" for child in children} <= written
        places = {spot.tip: (spot.x, spot.y)[:: 1 if sideways else -1] for spot in drawing.spots}
        if family := sorted(places[child.tip] for child in children):
            assert [at for at in sorted(places.values()) if family[0] <= at <= family[-1]] == family
            if len(set(scene.way)) == len(scene.way):
                middle = (family[0][1] + family[-1][1]) / 2
                assert places[scene.way[-1].tip][1] == pytest.approx(middle, abs=1)


def test_a_tree_may_be_deeper_than_python_recurses():
    node = SceneNode(END)
    for _ in range(1_100):
        node = SceneNode(0, [Edge(node)])
    assert len({spot.y for spot in draw(Scene(node, ["Ann"])).spots}) == 1_101


def test_a_line_leaves_a_gap_for_a_label():
    assert avoiding([(0, 0), (10, 0)], [(4, -1, 6, 1), (20, -1, 30, 1)]) == [
        [(0, 0), (4, 0)],
        [(6, 0), (10, 0)],
    ]


def test_nodes_and_edges_can_be_clicked_in_a_widget_but_not_in_a_file():
    scene = Scene(
        SceneNode(0, [Edge(SceneNode(END), "go", act=("pick", "a&b"))], act=("open", 7)), ["Ann"]
    )
    live = ElementTree.fromstring(live_svg(scene, "A tree"))
    acts = {(e.get("data-act"), e.get("data-value")) for e in live.iter() if e.get("data-act")}
    assert acts == {("pick", "a&b"), ("open", "7")}
    assert "data-" not in file_svg(scene)


def test_users_text_stays_text():
    nasty = '<b>"$x$"&\x00'
    scene = Scene(SceneNode(0, [Edge(SceneNode(END), nasty)], tip=nasty), [nasty])
    texts = list(ElementTree.fromstring(file_svg(scene, caption=nasty)).itertext())
    assert texts.count(nasty.replace("\x00", "\ufffd")) == 4  # edge, row, legend and caption
    *_, nodes, words = tree_plot(draw(scene))["data"]
    assert '&lt;b&gt;"&#36;x&#36;"&amp;\x00' in words["text"]
    assert nodes["hovertext"][0].startswith("&lt;b&gt;")
