"""Writing any small game as a Gambit .efg file, in the strict form that every reader takes."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.state import CHANCE, Move, State
from triadlib.spreadsheets.grid import bit_length
from triadlib.theory.extensive.tree import ExtensiveForm
from triadlib.theory.formats.efg_reader import MOST_BITS, MOST_NODES
from triadlib.theory.formats.gambit_names import FOR_BOTH, NOT_CHANCE, Names, made_plain
from triadlib.theory.formats.gambit_text import in_braces, in_digits, in_quotes, label
from triadlib.theory.matrix.parsing import MOST_PLAYERS
from triadlib.treegame.game import TreeGame


class _EfgNode(NamedTuple):
    player: int
    info_set: Hashable
    name: str  # of the information set
    moves: Sequence[Move]
    odds: Sequence[Fraction]
    payoffs: tuple[int | Fraction, ...]


def written(state: State, title: str, names: Names) -> str:
    nodes = list(_nodes_of_tree_game(state) if type(state) is TreeGame else _nodes_of_state(state))
    if len(nodes) > MOST_NODES or len(state.players) > MOST_PLAYERS:
        raise TooLarge(
            f"An .efg file may have at most {MOST_NODES:,} nodes and {MOST_PLAYERS} players."
        )
    title = made_plain(label(title), FOR_BOTH)  # no loss: it is not part of the game
    players = names.distinct(state.players, (*FOR_BOTH, NOT_CHANCE), "Player ")
    sets = _descriptions(nodes, len(players), names)
    outcomes: dict[Hashable, str] = {}
    chance_nodes = 0
    lines = [f"EFG 2 R {in_quotes(title)} {in_braces(players)}", '""', ""]
    for node in nodes:
        if node.odds:
            chance_nodes += 1
            lines.append(f'c "" {chance_nodes} "" {{ {_chance_moves(node, names)} }} 0')
        elif node.moves:
            lines.append(f'p "" {sets[node.info_set]} 0')
        else:
            if node.payoffs not in outcomes:
                payoffs = ", ".join(map(in_digits, node.payoffs))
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


def _chance_moves(node: _EfgNode, names: Names) -> str:
    if any(bit_length(total) > MOST_BITS for total in accumulate(node.odds)):
        raise TooLarge("Chance's probabilities have too many digits for a file. Round them.")
    branches = zip(names.distinct(node.moves, FOR_BOTH), node.odds, strict=True)
    return " ".join(f"{in_quotes(move)} {in_digits(p)}" for move, p in branches)


def _descriptions(nodes: list[_EfgNode], players: int, names: Names) -> dict[Hashable, str]:
    """The player, number, name and actions of each information set."""
    firsts: list[dict[Hashable, _EfgNode]] = [{} for _ in range(players)]
    for node in nodes:
        if node.moves and not node.odds:
            firsts[node.player].setdefault(node.info_set, node)
    descriptions = {}
    for player, sets in enumerate(firsts, 1):
        named = {key: node.name for key, node in sets.items() if node.name}
        infos = dict(zip(named, names.distinct(named.values(), FOR_BOTH), strict=True))
        for number, (key, node) in enumerate(sets.items(), 1):
            info = in_quotes(infos.get(key, ""))
            actions = in_braces(names.distinct(node.moves, FOR_BOTH))
            descriptions[key] = f"{player} {number} {info} {actions}"
    return descriptions
