"""Which part of the picture plays which move, and which tip it shows."""

import json
from collections.abc import Iterable
from typing import Any

from triadlib.games.cove.rules.steps import Menu


class Clicks:
    """Gives the attributes of a thing that can be clicked. Without a menu, nothing can."""

    def __init__(self, menu: Menu | None, tips: dict[str, str] | None = None) -> None:
        self.menu, self.moves = menu, menu.moves if menu else []
        self.shown: set[str] = set()  # the moves that some click leads to
        self.tips = {} if tips is None else tips  # from each text to its `data-piece`

    def __call__(
        self, *wanted: str, otherwise: str = "", tip: str = "", marks: Iterable[str] = ()
    ) -> dict[str, Any]:
        """Play the first of these actions that is on the menu, offer its ways, or say why not.

        Pointing at the thing shows its tip, and marks those pieces and the goods that it spends.
        """
        click, spent = self._click(wanted, otherwise)
        tips = [self.tips.setdefault(tip.strip(), f"tip {len(self.tips)}")] if tip else []
        marked = [*spent, *marks, *tips]
        return click | {"data_marks": json.dumps(marked)} if marked else click

    def _click(self, wanted: Iterable[str], otherwise: str) -> tuple[dict[str, Any], list[str]]:
        if not self.menu:
            return {}, []
        for action in wanted:
            if action in self.menu.entries or action in self.menu.charges:
                ways = self.ways(action)
                self.shown.update(ways)
                if len(ways) != 1:
                    return {"data_try": action, "look": "usable" if ways else "dimmed"}, []
                spent = ways[0].removeprefix(action).split()[1:]
                return {"data_move": ways[0], "look": "usable"}, spent
        return {"data_try": otherwise} if otherwise else {}, []

    def tips_only(self) -> "Clicks":
        return Clicks(None, self.tips)

    def ways(self, action: str) -> list[str]:
        return [move for move in self.moves if self.action_of(move) == action]

    def action_of(self, move: str) -> str:
        """The move without its payment."""
        action = move.partition(" with ")[0]
        return action if self.menu and action in self.menu.charges else move

    def left_over(self) -> list[str]:
        moves = [move for move in self.moves if move not in self.shown]
        return list(dict.fromkeys(map(self.action_of, moves)))
