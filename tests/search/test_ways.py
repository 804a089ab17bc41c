from collections import Counter
from dataclasses import dataclass
from random import Random

import triadlib as tl
from tests.games.macao.helpers import at
from triadlib.payments import Bill, Discount, Source, Substitution
from triadlib.search.analysis.evaluate import analyse
from triadlib.search.ways import ranked_ways, shortfall


@dataclass(frozen=True)
class Kitchen(tl.State):
    pantry: tuple
    players, to_move = ("Ann",), 0

    def bills(self):
        parts = [Source(item, item.split("-"), spent=True) for item in self.pantry]
        parts += [Source("garden", "c"), Substitution("swap", "a", "b"), Discount("sale", keep=1)]
        return {dish: Bill(list(dish), parts) for dish in ("aab", "abcc", "bd", "ddd")}

    def moves(self):
        ways = [(dish, way) for dish, bill in self.bills().items() for way in bill.ways()]
        return [f"{dish} with {' '.join(way.spent)}" for dish, way in ways]

    def after(self, move):
        return Kitchen(tuple((Counter(self.pantry) - Counter(move.split()[2:])).elements()))


def test_in_any_game_what_is_left_payable_is_what_the_next_state_can_pay():
    rng, reached = Random(0), 0
    for _ in range(30):
        state = Kitchen(tuple(rng.choices(["a", "b", "d", "a-d", "any"], k=5)))
        for dish, bill in state.bills().items():
            ways = ranked_ways(state, dish)
            assert [way.move for way in ways] == [m for m in state.moves() if m.split()[0] == dish]
            assert bool(shortfall(state, dish)) == (not bill.ways())
            for way in ways:
                following = {move.split()[0] for move in state.after(way.move).moves()}
                assert set(way.reach) == following - {dish}
                reached += len(way.reach)
    assert reached > 100


def test_the_ways_follow_the_evaluation():
    state = at("croupier-jade widow sailor-cash trader-cash", "singer-cash")
    evaluation = analyse(state, effort=0.05)
    ways = ranked_ways(state, "recruit croupier-jade", evaluation)
    assert [way.value for way in ways] == [r for r in evaluation.moves if "croupier" in r.move]
    assert [way.spent for way in ways if way.warnings] == [("widow",)]
    assert ranked_ways(state, "take 1") == shortfall(state, "take 1") == []
