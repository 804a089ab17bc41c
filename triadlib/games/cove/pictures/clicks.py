"""Which part of the picture plays which move."""

import json
from typing import Any

from triadlib.games.cove.rules.steps import Menu


class Clicks:
    """Gives the attributes of a thing that can be clicked. Without a menu, nothing can."""

    def __init__(self, menu: Menu | None) -> None:
        self.menu = menu
        self.shown: set[str] = set()  # the moves that some click leads to

    def __call__(self, *wanted: str, otherwise: str = "") -> dict[str, Any]:
        """Play the first of these actions that is on the menu, offer its ways, or say why not."""
        if not self.menu:
            return {}
        for action in wanted:
            if action in self.menu.entries or action in self.menu.charges:
                ways = [move for move in self.menu.moves if self.action_of(move) == action]
                self.shown.update(ways)
                if len(ways) != 1:
                    return {"data_try": action, "look": "usable" if ways else "dimmed"}
                spent = ways[0].removeprefix(action).split()[1:]
                marks = json.dumps(spent) if spent else None
                return {"data_move": ways[0], "look": "usable", "data_marks": marks}
        return {"data_try": otherwise} if otherwise else {}

    def action_of(self, move: str) -> str:
        """The move without its payment."""
        action = move.partition(" with ")[0]
        return action if self.menu and action in self.menu.charges else move

    def left_over(self) -> list[str]:
        moves = [move for move in self.menu.moves if move not in self.shown] if self.menu else []
        return list(dict.fromkeys(map(self.action_of, moves)))
