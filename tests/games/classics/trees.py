"""Plain ways through a game, which share no code with the library's searches."""

from functools import cache

import triadlib as tl


def walk(state):
    waiting = [state]
    while waiting:
        state = waiting.pop()
        yield state
        waiting += [state.after(move) for move in state.moves()]


def playout(state, rng):
    yield state
    while state.moves():
        state = state.after(rng.choice(state.moves()))
        yield state


@cache
def value(state):
    """By backward induction, for a game without chance."""
    if state.is_over:
        return tuple(state.payoffs())
    return max((value(state.after(m)) for m in state.moves()), key=lambda v: v[state.to_move])


def beer_and_quiche():
    def receiver(meal, strong):
        liked = (meal == "beer") == strong
        replies = {"duel": (int(liked), int(not strong)), "leave": (2 + liked, int(strong))}
        return tl.node(1, replies, info=f"saw {meal}")

    kinds = {
        kind: {meal: receiver(meal, kind == "strong") for meal in ("beer", "quiche")}
        for kind in ("strong", "weak")
    }
    tree = tl.node(tl.CHANCE, kinds, odds={"strong": 0.9, "weak": 0.1})
    return tl.TreeGame(tree, players=("Sender", "Receiver"))
