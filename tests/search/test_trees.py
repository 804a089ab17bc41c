from dataclasses import dataclass
from fractions import Fraction

import networkx as nx
import pytest

import triadlib as tl
from triadlib.games import classics, cove, macao


@dataclass(frozen=True)
class Dice(tl.State):
    """A die is thrown, and only whether it was a six is kept."""

    six: bool | None = None
    players = ("Ann",)
    to_move = tl.CHANCE

    def moves(self):
        return range(1, 7) if self.six is None else []

    def after(self, move):
        return Dice(move == 6)

    def payoffs(self):
        return (int(self.six),)


@dataclass(frozen=True)
class Ring(tl.State):
    place: int = 0
    players = ("Ann",)
    to_move = 0

    def moves(self):
        return ["on"]

    def after(self, move):
        return Ring((self.place + 1) % 3)


def states(graph):
    return [state for _, state in graph.nodes(data="state")]


def test_tic_tac_toe_has_its_published_positions():
    graph = tl.game_tree(classics.tic_tac_toe(), merge=True)
    assert (len(graph), sum(state.is_over for state in states(graph))) == (5_478, 958)
    lines = dict.fromkeys(graph, 0) | {0: 1}
    for node in nx.topological_sort(graph):
        for child in graph[node]:
            lines[child] += lines[node]
    assert sum(lines.values()) == 549_946


@pytest.mark.parametrize(
    ("game", "counts"),
    [(classics.kuhn_poker, (4, 24, 30)), (classics.leduc_poker, (157, 3_780, 5_520))],
)
def test_the_poker_trees_have_their_published_sizes(game, counts):
    graph = tl.game_tree(game())
    going = [state for state in states(graph) if not state.is_over]
    chance = sum(state.to_move == tl.CHANCE for state in going)
    assert (chance, len(going) - chance, len(graph) - len(going)) == counts
    assert nx.is_arborescence(graph)


def test_each_edge_leads_where_its_moves_do_and_in_their_order():
    start = classics.pig(4)
    graph = tl.game_tree(start, depth=3)
    assert graph.nodes[0]["state"] == start
    assert list(graph) == list(range(len(graph)))
    for parent, state in graph.nodes(data="state"):
        edges = graph[parent]
        if edges:
            assert [edge["moves"] for edge in edges.values()] == [(m,) for m in state.moves()]
        for child, edge in edges.items():
            assert state.after(*edge["moves"]) == graph.nodes[child]["state"]
            assert ("probability" in edge) == (state.to_move == tl.CHANCE)


def test_moves_that_reach_one_state_share_an_edge_and_add_their_odds():
    assert len(tl.game_tree(Dice())) == 7
    assert list(tl.game_tree(Dice(), merge=True)[0].values()) == [
        {"moves": (1, 2, 3, 4, 5), "probability": Fraction(5, 6)},
        {"moves": (6,), "probability": Fraction(1, 6)},
    ]


@pytest.mark.parametrize("depth", range(5))
def test_depth_is_counted_as_the_searches_count_it(depth):
    start = classics.pig(6)
    graph = tl.game_tree(start, depth)
    assert len(graph) == tl.minimax(start, depth).nodes
    assert set(states(tl.game_tree(start, depth, merge=True))) == set(states(graph))


def test_a_game_that_repeats_is_a_cycle_when_merged_and_too_large_when_not():
    assert sorted(tl.game_tree(Ring(), merge=True).edges) == [(0, 1), (1, 2), (2, 0)]
    assert len(tl.game_tree(Ring(), depth=5_000)) == 5_001
    with pytest.raises(tl.TooLarge, match="merge=True"):
        tl.game_tree(Ring(), limit=1_000)


def test_a_vast_tree_is_refused_before_it_is_built(monkeypatch):
    start, made = macao.new_game(seed=1), []
    after = type(start).after
    monkeypatch.setattr(type(start), "after", lambda *both: made.append(1) or after(*both))
    with pytest.raises(tl.TooLarge, match="depth=2"):
        tl.game_tree(start)
    assert len(made) < 1_000


def test_a_long_thin_tree_is_not_mistaken_for_a_vast_one():
    assert len(tl.game_tree(classics.centipede(100), limit=201)) == 201


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="depth must be a whole number"):
        tl.game_tree(Dice(), depth=-1)
    with pytest.raises(tl.GameError, match="is a class"):
        tl.game_tree(Dice)


AWKWARD = ["<a & b>", 'say "é" ♠ 😀', "]]>", " two\r\nlines ", "bell\x07\x00", "\ud800", "", "1"]


@dataclass(frozen=True)
class Awkward(tl.State):
    said: int = 0
    players = (AWKWARD[0], AWKWARD[4])

    @property
    def to_move(self):
        return self.said % 2

    def moves(self):
        return AWKWARD if self.said < 2 else []

    def after(self, move):
        return Awkward(self.said + 1)

    def payoffs(self):
        return Fraction(1, 3), -1


GAMES = [
    *(getattr(classics, name)() for name in classics.__all__),
    macao.new_game(seed=1),
    macao.puzzles()[0].state,
    cove.new_game(2, 1),
    tl.textbook.entry_deterrence(),
    tl.TreeGame([[3, 0.5], [Fraction(1, 3), 4]]),
    Dice(),
    Awkward(),
]


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
def test_a_plain_tree_says_the_same_and_survives_graphml(game, merge, tmp_path):
    depth = 1 if type(game).__name__ in ("Macao", "Cove") else 2
    rich, plain = (tl.game_tree(game, depth, merge, plain=plain) for plain in (False, True))
    assert list(rich.edges) == list(plain.edges)
    for number, state in rich.nodes(data="state"):
        payoffs = [value for key, value in plain.nodes[number].items() if "payoff" in key]
        assert payoffs == ([float(p) for p in state.payoffs()] if state.is_over else [])
        assert ("player" in plain.nodes[number]) != state.is_over
    for *ends, edge in rich.edges(data=True):
        assert plain.edges[ends].get("probability", 1) == float(edge.get("probability", 1))
        if game != Awkward():
            assert plain.edges[ends]["move"] == " | ".join(map(str, edge["moves"]))
    for write in nx.write_graphml, nx.write_graphml_xml:
        write(plain, tmp_path / "tree.graphml")
        back = nx.read_graphml(tmp_path / "tree.graphml", node_type=int)
        assert dict(back.nodes(data=True)) == dict(plain.nodes(data=True))
        assert nx.to_dict_of_dicts(back) == nx.to_dict_of_dicts(plain)
