"""Short names for information sets, and finding a player or a set from what a user typed."""

from collections import Counter
from collections.abc import Sequence

from triadlib.core.words import did_you_mean, listed, quoted, view_words
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet


def set_names(tree: ExtensiveForm) -> list[str]:
    """A name for each of `tree.sets`, such as 'K, check, bet'. No player has one name twice."""
    names = [", ".join(view_words(info.key[1])) or "start" for info in tree.sets]
    for better in (lambda i: repr(i.key[1]), lambda i: f"{i.key[1]!r} #{i.number}"):
        uses = Counter((info.player, names[info.number]) for info in tree.sets)
        for info in tree.sets:
            if uses[info.player, names[info.number]] > 1:
                names[info.number] = better(info)
    return names


def reading_order(tree: ExtensiveForm, names: list[str]) -> list[InfoSet]:
    """By player, then from the top down. Views go by name: the tree's order is arbitrary."""
    return sorted(
        tree.sets,
        key=lambda i: (i.player, i.nodes[0].depth, names[i.number] if tree.has_secrets else ""),
    )


class SetFinder:
    """Finds a set by its key or its name, either of them with the player's number or name."""

    def __init__(self, tree: ExtensiveForm) -> None:
        self._tree = tree
        self._by_name: dict[str, list[InfoSet]] = {}  # filled only if a key is not enough

    def __call__(self, wanted: object) -> InfoSet:
        tree, player, view = self._tree, None, wanted
        if isinstance(wanted, tuple) and len(wanted) == 2 and self._is_player(wanted[0]):
            who, view = wanted  # in a key, a number is always a place
            player = tree.players.index(who) if who in tree.players else int(who)
            if not tree.has_secrets and isinstance(view, tuple | list):
                view = tuple(map(str, view))  # so that moves will do in place of their texts
            try:
                return tree.by_key[player, view]
            except (KeyError, TypeError):
                pass
        if not self._by_name:
            for info, name in zip(tree.sets, set_names(tree), strict=True):
                # A typed tree without secrets goes by histories, but its `info` will do as well.
                label = info.nodes[0].state.view(info.player)
                for alias in {name, label} if isinstance(label, str) else {name}:
                    self._by_name.setdefault(alias or "start", []).append(info)
        name = ", ".join(view_words(view)) or "start"
        found = [info for info in self._by_name.get(name, ()) if player in (None, info.player)]
        if len(found) > 1:
            keys = listed((quoted(info.key) for info in found), "or")
            raise ValueError(f"More than one set is called {quoted(name)}. Write {keys}.")
        if not found:
            raise ValueError(f"{quoted(wanted)} is not an information set here.{self._hint(name)}")
        return found[0]

    def _is_player(self, value: object) -> bool:
        players = self._tree.players
        return value in players or value in range(len(players))

    def _hint(self, name: str) -> str:
        if not self._tree.sets:
            return " No player ever moves in this game."
        if name in self._by_name:
            return f" Did you mean {quoted(self._by_name[name][0].key)}?"
        form = "their view" if self._tree.has_secrets else "the move texts so far"
        examples = listed((quoted(info.key) for info in self._tree.sets[:3]), "or")
        close = did_you_mean(name, list(self._by_name)[:2000])
        return f"{close} A set is (player, {form}), such as {examples}."


def set_phrases(
    tree: ExtensiveForm, sets: Sequence[InfoSet], names: Sequence[str]
) -> dict[int, str]:
    """A few words for each set. Of a history, as few last moves as tell it from the others."""
    if tree.has_secrets:
        return {info.number: f"if {names[info.number]}" for info in sets}
    histories = {info.number: info.nodes[0].history() for info in sets}
    if len(set(map(len, histories.values()))) == len(sets):
        return {number: f"at move {len(history) + 1}" for number, history in histories.items()}
    places = {number: "at the start" for number, history in histories.items() if not history}
    length = 0
    while len(places) < len(sets):
        length += 1
        endings = Counter(history[-length:] for history in histories.values())
        for number, history in histories.items():
            if history and endings[history[-length:]] == 1:
                places.setdefault(number, f"after {', '.join(history[-length:])}")
    return places
