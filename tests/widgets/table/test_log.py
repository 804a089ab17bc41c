"""What the default log shows of a game with secrets."""

import re
from dataclasses import dataclass, replace

import triadlib as tl
from tests.core.secret_games import Bidding, Guessing
from triadlib.widgets.table import witness
from triadlib.widgets.table.view import log


def read(table):
    entries = re.findall(r"<li>(.*?)</li>", log(table._model))[::-1]
    return [line for entry in entries for line in re.findall(r"<div[^>]*>(.*?)</div>", entry)]


def test_a_card_that_is_turned_up_is_shown_and_one_that_is_dealt_is_not():
    assert [Bidding(52).describe(7, viewer) for viewer in (0, 1)] == ["7", "7"]
    assert [Guessing().describe(2, viewer) for viewer in (0, 1)] == ["2", "(hidden)"]
    assert Guessing().play(2).describe("oh", 1) == "oh"
    assert Bidding().play(1).describe(2, 1) == "(hidden)"


def test_a_bid_is_hidden_until_it_is_revealed_and_again_after_an_undo():
    match = tl.Match(Bidding(13), seed=1)
    table = tl.table(match, viewer=1)
    match.play(5)
    assert read(table)[1:] == ["Ann: (hidden)"]
    match.play(9, 2)
    assert read(table)[1:3] == ["Ann: 5", "Bob: 9"] and read(table)[-1] == "Ann: (hidden)"
    match.undo()
    match.undo()
    assert read(table)[1:] == ["Ann: (hidden)"]


def test_by_the_end_even_the_forced_last_round_is_shown():
    match = tl.Match(Bidding(), seed=1)
    table = tl.table(match, viewer=1)
    match.play(1, 2, 2, 3, 3, 1)
    assert [line.split(": ")[1] for line in read(table)] == match.history


@dataclass(frozen=True)
class Summing(tl.State):
    """Cy is told only the sum of what the others play from their hands."""

    hands: tuple = ((1, 2, 3), (1, 2, 3), ("ok",))
    played: tuple = ()
    players = ("Ann", "Bob", "Cy")

    @property
    def to_move(self):
        return len(self.played) % 3

    def moves(self):
        return self.hands[self.to_move] if len(self.played) < 3 else []

    def after(self, move):
        return replace(self, played=(*self.played, move))

    def payoffs(self):
        return 0, 0, 0

    def view(self, player):
        return self.hands[player], "x" * sum(self.played[:2]) * (len(self.played) > 1)


def seen_by_cy(start, *moves):
    match = tl.Match(start)
    table = tl.table(match, viewer=2)
    match.play(*moves)
    return read(table)


def test_moves_are_shown_only_where_the_viewer_could_work_them_out():
    assert seen_by_cy(Summing(), 1, 3) == ["Ann: (hidden)", "Bob: (hidden)"]
    assert seen_by_cy(Summing(), 3, 3) == ["Ann: 3", "Bob: 3"]


def test_hands_that_the_start_holds_are_not_used_to_work_moves_out():
    dealt = Summing(hands=((1,), (2, 3), ("ok",)))
    assert seen_by_cy(dealt, 1, 3, "ok") == ["Ann: (hidden)", "Bob: (hidden)", "Cy: ok"]


def test_past_its_limit_the_log_keeps_moves_hidden(monkeypatch):
    monkeypatch.setattr(witness, "MOST_STATES", 8)
    assert seen_by_cy(Summing(), 3, 3) == ["Ann: (hidden)", "Bob: (hidden)"]


def test_a_stage_of_a_typed_tree_is_shown_once_it_is_over():
    match = tl.Match(tl.TreeGame({"In": tl.matrices.stag_hunt()}))
    table = tl.table(match, viewer=1)
    match.play("In", "Stag")
    assert read(table) == ["Row: In", "Row: (hidden)"]
    match.play("Hare")
    assert read(table) == ["Row: In", "Row: Stag", "Column: Hare"]
