"""Signalling games, and the intuitive criterion.

Chance picks a type. The sender sees it and sends a message, and the receiver sees only that and
replies. Cho and Kreps, "Signaling games and stable equilibria" (1987), section IV.3.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.words import clipped, listed
from triadlib.theory.extensive.profiles import Profile, Value, filled_in, node_values, reaches
from triadlib.theory.extensive.refinements.sequential import Ruling
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet
from triadlib.theory.matrix.security import security_level
from triadlib.theory.matrix.words import number_text

SHAPE = (
    "In a signalling game, chance moves first. One player sees that and moves, and then the other, "
    "who sees only that move."
)


def is_signalling(tree: ExtensiveForm) -> bool:
    """A message may also end the game, and chance may move again at the end."""
    if len(tree.players) != 2 or not tree.sets or tree.nodes[0].info:
        return False
    types = tree.sets_of(tree.sets[0].player)
    messages = tree.sets_of(1 - tree.sets[0].player)
    return (
        any(info.nodes[1:] for info in messages)
        and not any(
            info.nodes[1:] or any(n.info for n, _ in info.nodes[0].path()) for info in types
        )
        and all(_follows_different_types(info) for info in messages)
    )


def _follows_different_types(message: InfoSet) -> bool:
    senders = {node.parent.info for node in message.nodes if node.parent and node.parent.info}
    return sum(info.player != message.player for info in senders) == len(message.nodes)


class Signalling:
    """`types` are the sender's nodes, and `messages` the receiver's information sets."""

    def __init__(self, tree: ExtensiveForm) -> None:
        self.tree, self.sender = tree, tree.sets[0].player
        self.types = [info.nodes[0] for info in tree.sets_of(self.sender)]
        self.messages = tree.sets_of(1 - self.sender)
        self._ends = node_values(tree, filled_in(tree, {}))
        self._replies: dict[tuple[GameNode, ...], list[int]] = {}

    def sender_gets(self, sent: GameNode, reply: int) -> Fraction:
        """`sent` is a child of a type. If the receiver does not move there, no reply matters."""
        return self._ends[(sent.children[reply] if sent.info else sent).number][self.sender]

    def receiver_gets(self, nodes: Sequence[GameNode]) -> np.ndarray:
        """A row for each reply, and a column for each of these nodes of a message."""
        by_node = [[self._ends[c.number][1 - self.sender] for c in n.children] for n in nodes]
        return np.array(by_node).T

    def best_for_some_belief(self, nodes: Sequence[GameNode]) -> list[int]:
        """The replies that are best under some belief in these nodes."""
        if (key := tuple(nodes)) not in self._replies:
            rows = self.receiver_gets(nodes)
            leads = (security_level([(row - rows).T], 0)[0] for row in rows)
            self._replies[key] = [reply for reply, lead in enumerate(leads) if lead >= 0]
        return self._replies[key]

    def deterring(self, message: InfoSet, now: Mapping[Any, Fraction]) -> list[int]:
        """Of those, the replies that give no type more than it gets `now`."""
        replies, nodes = self.best_for_some_belief(message.nodes), message.nodes
        return [r for r in replies if all(self.sender_gets(n, r) <= now[n.parent] for n in nodes)]

    def unsent(self, profile: Profile) -> list[InfoSet]:
        reach = reaches(self.tree, profile)
        return [info for info in self.messages if not any(reach[n.number] for n in info.nodes)]

    def intuitive(self, profile: Profile, values: Sequence[Value]) -> Ruling:
        """Rule out the types that no sensible reply could tempt. Would another then deviate?"""
        for message in (unsent := self.unsent(profile)):
            now = {n: values[n.parent.number][self.sender] for n in message.nodes if n.parent}
            replies = self.best_for_some_belief(message.nodes)
            tempted = [n for n in now if any(self.sender_gets(n, r) >= now[n] for r in replies)]
            for node in tempted:
                least = min(self.sender_gets(node, r) for r in self.best_for_some_belief(tempted))
                if least > now[node]:
                    others = listed((type_name(n) for n in now if n not in tempted), "or")
                    sender, receiver = (self.tree.players[p] for p in (self.sender, message.player))
                    return Ruling(
                        False,
                        f"As {others}, {sender} could only lose by {message_name(node)}, and once "
                        f"{receiver} sees that, {type_name(node)} gets at least "
                        f"{number_text(least)} by it rather than {number_text(now[node])}.",
                    )
        if not unsent:
            return Ruling(True, "Every message is sent, so no belief is open to doubt.")
        return Ruling(
            True,
            "No type gains by an unsent message, even once those who could only lose by it are "
            "ruled out.",
        )


def type_name(sent: GameNode) -> str:
    return clipped(", ".join(sent.history()[:-1]))


def message_name(sent: GameNode) -> str:
    return clipped(sent.history()[-1])
