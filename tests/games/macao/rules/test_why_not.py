import re
from random import Random

import pytest

import triadlib as tl
from tests.games.macao.helpers import at, random_game
from triadlib.games import macao


def spellings(state, rng):
    """Moves that could be typed here, most of them nearly legal."""
    triad = state.triads[state._position.turn]
    near = [*triad.blue * 3, *triad.red, *triad.reserved, *state.centre, "widow", "nobody"]
    near += [stack[0] for stack in state.stacks if stack]
    yield from [
        "pass",
        "",
        "take",
        "take 0",
        "take ²",
        "take 5",
        "fly 1",
        "pass 1",
        "recruit widow with",
    ]
    yield from (f"take {n}" for n in "1234")
    for card in rng.sample(near, 5):
        yield from (
            f"{verb} {card}" for verb in ("discard", "reserve", "reveal", "recruit", "open")
        )
        yield f"bury {card} under {rng.randint(0, 4)}"
        spent = rng.sample(triad.blue, rng.randint(0, len(triad.blue))) or [rng.choice(near)]
        yield from (f"{verb} {card} with {' '.join(sorted(spent))}" for verb in ("recruit", "open"))


def test_each_move_that_can_be_spelled_is_legal_or_explained_with_a_rule():
    rules = set()
    for seed in range(0, 96, 4):
        rng = Random(seed)
        for state in list(random_game(seed))[::-7]:
            moves = state.moves()
            for text in [*moves[:3], *spellings(state, rng)]:
                reason = state.why_not(text)
                assert (reason is None) == (text in moves), (text, reason)
                if reason:
                    assert re.search(r"\(M\d+", reason) and "nothing short" not in reason, reason
                    rules |= set(re.findall(r"M\d+", reason))
    assert len(rules) >= 18


def test_each_legal_move_says_what_it_changed():
    for seed in range(24, 27):
        for state in random_game(seed):
            for move in state.moves()[-4:]:
                words, after = state.describe(move), state.after(move)
                assert all(card in words for card in move.split() if card in state.deck)
                died = [t.dead_widows for t in after.triads] != [
                    t.dead_widows for t in state.triads
                ]
                assert bool(re.search("widows? die", words)) == died
                assert ("The game is over." in words) == after.is_over


ASSASSIN = at(
    "assassin-alcohol", "singer-cash sailor-cash singer-jade", others=[{"blue": ["widow"]}]
)


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (
            at("politician-jade singer-cash"),
            "recruit politician-jade",
            "Ann is 1 cash and 2 dice short (M10).",
        ),
        (
            at("croupier-alcohol singer-cash trader-cash singer-jade"),
            "recruit croupier-alcohol",
            "the Trader trader-cash helps only once red (M24)",
        ),
        (
            at("singer-alcohol sailor-cash"),
            "recruit singer-alcohol with sailor-cash",
            "the Sailor sailor-cash helps only once red (M27)",
        ),
        (
            at("croupier-dice", "trader-cash trader-jade", trader_chains=False),
            "recruit croupier-dice",
            "Traders do not chain (M25)",
        ),
        (
            at("", "croupier-dice singer-dice singer-jade sailor-weapons"),
            "open casino",
            "a Croupier does not reduce a business (M22)",
        ),
        (
            at("croupier-jade widow", "singer-cash"),
            "recruit croupier-jade",
            "with no blue card spent, Ann is 1 cash short",
        ),
        (
            at("croupier-jade widow sailor-cash", "singer-cash"),
            "recruit croupier-jade with widow sailor-cash",
            "without spending widow, so leave that out (M18)",
        ),
        (
            at("croupier-jade widow", "singer-cash"),
            "recruit croupier-jade with widow singer-cash",
            "singer-cash is red",
        ),
        (at("croupier-jade widow"), "recruit croupier-jade with widow widow", "only 1 blue widow"),
        (at("widow"), "recruit widow with widow", "cannot pay for itself"),
        (
            at("croupier-jade", dead_widows=1),
            "recruit croupier-jade with widow",
            "dead widow produces nothing (M15)",
        ),
        (at(), "recruit sailor-dice", "lies on stack 4"),
        (at(), "recruit singr-jade", "the nearest is 'singer-jade'"),
        (
            at(others=[{"reserved": ["bank"]}]),
            "open bank",
            "reserved by Bob, who alone can open it (M21)",
        ),
        (
            at("singer-cash singer-dice", centre="guild-hall"),
            "open guild-hall",
            "4 characters of one role, and Ann has 2 (M30)",
        ),
        (
            at("widow", dead_widows=2, centre="guild-hall"),
            "open guild-hall",
            "dead widow does not count (M15)",
        ),
        (at(stacks=[["widow"]]), "take 2", "Stack 2 is empty (M8)"),
        (at(), "pass", "Ann can take 1 (M12)"),
        (
            ASSASSIN.play("recruit assassin-alcohol"),
            "take 1",
            "Bob must first discard a blue card for the Assassin (M20)",
        ),
    ],
)
def test_the_reason_is_the_true_one(state, move, reason):
    assert reason in state.why_not(move)
    with pytest.raises(tl.IllegalMove, match=re.escape(reason)):
        state.play(move)


def test_typed_moves_may_be_in_any_case_spacing_and_order():
    state = at("croupier-jade widow sailor-cash")
    exact = state.after("recruit croupier-jade with sailor-cash widow")
    assert state.play("  Recruit CROUPIER-JADE  with widow, sailor-cash ") == exact


def test_payments_has_a_row_for_each_move():
    state = at("croupier-jade widow sailor-cash", "singer-cash")
    table = macao.payments(state, "Croupier Jade")
    assert list(table["move"]) == [move for move in state.moves() if "croupier-jade" in move]
    assert list(table["widows_die"]) == [0, 1]
    assert macao.payments(state, "casino").empty and macao.payments(state, "bank").empty
    ready = at("widow", "singer-cash", reserved=["bank"], opened=["arsenal"])
    assert macao.payments(ready, "bank")[["move", "stays"]].values.tolist() == [
        ["open bank", ("widow",)]
    ]
    with pytest.raises(ValueError, match="the nearest is 'casino'"):
        macao.payments(state, "casion")
