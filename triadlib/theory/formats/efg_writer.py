"""Writing any small game as a Gambit .efg file, in the strict form that every reader takes."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.state import CHANCE, Move, State
from triadlib.spreadsheets.grid import exact_text
from triadlib.theory.extensive.tree import ExtensiveForm
from triadlib.theory.formats.efg_reader import MOST_NODES
from triadlib.theory.formats.gambit_text import in_braces, in_quotes, label, labels
from triadlib.theory.matrix.parsing import MOST_PLAYERS
from triadlib.treegame.game import TreeGame


class _EfgNode(NamedTuple):
    player: int
    info_set: Hashable
    name: str  # of the information set
    moves: Sequence[Move]
    odds: Sequence[Fraction]
    payoffs: tuple[int | Fraction, ...]


def written(state: State, title: str) -> str:
    nodes = list(_nodes_of_tree_game(state) if type(state) is TreeGame else _nodes_of_state(state))
    if len(nodes) > MOST_NODES or len(state.players) > MOST_PLAYERS:
        raise TooLarge(
            f"An .efg file may have at most {MOST_NODES:,} nodes and {MOST_PLAYERS} players."
        )
    sets = _descriptions(nodes, len(state.players))
    outcomes: dict[Hashable, str] = {}
    chance_nodes = 0
    lines = [f"EFG 2 R {in_quotes(title)} {in_braces(labels(state.players, 'Player '))}", '""', ""]
    for node in nodes:
        if node.odds:
            chance_nodes += 1
            branches = zip(labels(node.moves), node.odds, strict=True)
            actions = " ".join(f"{in_quotes(move)} {exact_text(p)}" for move, p in branches)
            lines.append(f'c "" {chance_nodes} "" {{ {actions} }} 0')
        elif node.moves:
            lines.append(f'p "" {sets[node.info_set]} 0')
        else:
            if node.payoffs not in outcomes:
                payoffs = ", ".join(map(exact_text, node.payoffs))
                outcomes[node.payoffs] = f'{len(outcomes) + 1} "" {{ {payoffs} }}'
            lines.append(f't "" {outcomes[node.payoffs]}')
    return "\n".join(lines) + "\n"


def _nodes_of_state(state: State) -> Iterator[_EfgNode]:
    tree = ExtensiveForm(state, MOST_NODES)
    for node in tree.nodes:
        info = node.info
        name = label(info.key[1]) if info and tree.has_secrets and node is info.nodes[0] else ""
        yield _EfgNode(
            info.player if info else CHANCE, info, name, node.moves, node.odds, node.payoffs
        )


def _nodes_of_tree_game(game: TreeGame) -> Iterator[_EfgNode]:
    """A typed tree is known to end, so it needs no walk, and no limit on its depth."""
    waiting = [game._number]
    while waiting:
        node = game._tree.nodes[number := waiting.pop()]
        first = game._tree.sets.get(number, [number])[0]
        name = "" if node.info is None else label(node.info)
        yield _EfgNode(node.mover, first, name, list(node.children), node.odds, node.payoffs)
        waiting += reversed(node.children.values())


def _descriptions(nodes: list[_EfgNode], players: int) -> dict[Hashable, str]:
    """The player, number, name and actions of each information set."""
    firsts: list[dict[Hashable, _EfgNode]] = [{} for _ in range(players)]
    for node in nodes:
        if node.moves and not node.odds:
            firsts[node.player].setdefault(node.info_set, node)
    descriptions = {}
    for player, sets in enumerate(firsts, 1):
        named = {key: node.name for key, node in sets.items() if node.name}
        names = dict(zip(named, labels(named.values()), strict=True))
        for number, (key, node) in enumerate(sets.items(), 1):
            name, actions = in_quotes(names.get(key, "")), in_braces(labels(node.moves))
            descriptions[key] = f"{player} {number} {name} {actions}"
    return descriptions
