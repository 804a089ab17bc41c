"""A user's notebook, run as its `__main__`. Checkpoints hash this code, so only ever add to it."""

from dataclasses import dataclass
from functools import partial

import triadlib as tl
from triadlib import bots, strategies
from triadlib.games import classics, cove, macao
from triadlib.payments import Bill, Source, Substitution


class Zealots(cove.Rogue):
    bag, lair, arrival = 6, 1, False

    def drawn(self, game, seat, figure):
        if self.is_rogue(figure):
            game.ask(seat, "answer them", {"join": "gold 4 + corruption", "refuse": ""})


class Forge(cove.Shop):
    staff = ("heat 1", "discard", "gold 2", "gain small")

    def actions(self, game, seat):
        return [cove.Action("stoke", 1, "bellows + gain large"), *super().actions(game, seat)]

    def do_bellows(self, game, seat):
        game.roll(seat, {"low": "heat 1", "high": "heat 2"})

    def do_heat(self, game, seat, change):
        game.remember(f"heat {seat}", game.recall(f"heat {seat}", 0) + int(change))


class Toll(cove.Rogue):
    """It asks before the first Arrival, with a staff ability and an effect of its own to follow."""

    def setup(self, game):
        game.do(0, "gain small + staff + toll")

    def do_toll(self, game, seat):
        game.do(seat, "gold 1")


class Crowd(cove.Rogue):
    """It has a setting, so no match can save it, and its checkpoint goes by what a state holds."""

    def __init__(self, bag):
        self.bag = bag


@dataclass(frozen=True)
class Wrapper(tl.State):
    """A game of one's own is known by its fields, and so by those of a built-in state in it."""

    inner: tl.State
    players = property(lambda self: self.inner.players)
    to_move = property(lambda self: self.inner.to_move)

    def moves(self):
        return self.inner.moves()

    def after(self, move):
        return Wrapper(self.inner.after(move))

    def payoffs(self):
        return self.inner.payoffs()


def by_package(state, rng):
    return tl.bots.random(state, rng)


def by_module(state, rng):
    return bots.greedy(state, rng)


def by_strategies(state, rng):
    return strategies.grim(state, rng)


def by_function(state, rng, search=tl.mcts, others=(tl.minimax, tl.alphabeta, tl.Match)):
    return search(state, 5, seed=rng.randrange(99)).move


def by_ways(state, rng):
    cheap = [card for card in state.centre if macao.payments(state, card)]
    return state.moves()[-1 if cheap else 0]


def no_idea(state):
    return (0,) * len(state.players)


def three_for_macao(seed):
    return macao.new_game(3, seed, rules=macao.Rules(burial="choose", red_to_end=3))


def tournament(game, **entrants):
    return partial(tl.tournament, game, entrants, games=2, workers=1)


def study(*bot, **variants):
    return partial(tl.study, variants, *bot, games=2, workers=1)


def simple(game):
    return tournament(game, random=bots.random, greedy=bots.greedy)


def against_random(game, bot):
    return tournament(game, random=bots.random, bot=bot)


def dilemma(**terms):
    return tl.repeated(tl.matrices.prisoners_dilemma(), rounds=4, **terms)


def mid_turn(state):
    while "Production" not in repr(state) or state.to_move != tl.CHANCE:
        state = state.after(state.moves()[0])
    return state


KUHN, NOUGHTS = classics.kuhn_poker(), classics.tic_tac_toe()
STRATEGIES = {name: getattr(strategies, name) for name in sorted(strategies.__all__)}
ALL_BOTS = {
    "random": bots.random,
    "greedy": bots.greedy,
    "mcts": bots.mcts(5),
    "tuned": bots.mcts(6, exploration=0.5, rollout=2),
    "alphabeta": bots.alphabeta(2),
    "ordered": bots.alphabeta(2, table=True, order=True, limit=9999),
    "unbound": bots.alphabeta(1, estimate=tl.State.estimate),
}

WRAPPED = {
    f"wrapped-{name}": Wrapper(state)
    for name, state in {
        "centipede": classics.centipede(),
        "connect_four": classics.connect_four().play("4", "4"),
        "kuhn_poker": KUHN.after(KUHN.moves()[0]),
        "leduc_poker": classics.leduc_poker(),
        "nim": classics.nim(2, 3),
        "pig": classics.pig(10),
        "random_tree": classics.random_tree(),
        "tic_tac_toe": NOUGHTS.play("5", "1"),
        "tree": tl.textbook.beer_and_quiche(),
        "repeated": dilemma(noise=0.1),
        "macao": macao.new_game(2, 1).play("take 1"),
        "cove": mid_turn(cove.new_game(2, 1)),
    }.items()
}

# Each is a tournament or a study, but for its checkpoint.
RUNS = {
    "bots": lambda: tournament(NOUGHTS, **ALL_BOTS),
    "strategies": lambda: tournament(dilemma(), **STRATEGIES),
    "noisy": lambda: tournament(dilemma(noise=0.1, discount=0.9), **STRATEGIES),
    "generous": lambda: against_random(
        dilemma(), partial(strategies.generous_tit_for_tat, generosity=0.5)
    ),
    "cfr": lambda: against_random(KUHN, tl.cfr(KUHN, iterations=1).bot),
    "policy": lambda: against_random(KUHN, tl.policies.bot(KUHN, tl.policies.uniform(KUHN))),
    **{
        f"policy-{name}": lambda game=game: against_random(
            game, tl.policies.bot(game, tl.policies.uniform(game))
        )
        for name, game in {
            "nim": classics.nim(1, 2),
            "noughts": NOUGHTS.play(*"12358"),
            "leduc": classics.leduc_poker(),
            "tree": tl.textbook.entry_deterrence(),
            "signals": tl.textbook.beer_and_quiche(),
            "repeated": tl.repeated(tl.matrices.chicken(), rounds=2),
        }.items()
    },
    "centipede": lambda: simple(classics.centipede),
    "connect_four": lambda: simple(classics.connect_four().play("4", "4")),
    "kuhn_poker": lambda: simple(classics.kuhn_poker),
    "leduc_poker": lambda: simple(classics.leduc_poker),
    "nim": lambda: simple(classics.nim(2, 3)),
    "pig": lambda: simple(classics.pig(10)),
    "random_tree": lambda: simple(classics.random_tree),
    "tic_tac_toe": lambda: simple(NOUGHTS.play("5", "1")),
    "tree": lambda: simple(tl.textbook.job_market),
    "macao": lambda: tournament(macao.new_game, greedy=bots.greedy, mcts=bots.mcts(3)),
    "cove": lambda: tournament(cove.new_game, one=bots.random, two=bots.random),
    "cove-mid-turn": lambda: study(only=mid_turn(cove.new_game(3, 1, "pirates"))),
    "cove-variants": lambda: study(
        festival=partial(cove.new_game, modules=["festival", "leaders", "boat-cards"]),
        scenario=partial(cove.scenario, 3),
    ),
    "macao-variants": lambda: study(
        bots.greedy,
        short=partial(macao.new_game, rules=macao.Rules(red_to_end=2)),
        puzzle=macao.puzzles()[0].state,
    ),
}

# These hash the notebook's bytecode too, which changes with Python's version.
OWN_CODE = {
    "own-estimate": lambda: against_random(NOUGHTS, bots.mcts(6, rollout=2, estimate=no_idea)),
    "by-package": lambda: against_random(NOUGHTS, by_package),
    "by-module": lambda: against_random(NOUGHTS, by_module),
    "by-strategies": lambda: against_random(dilemma(), by_strategies),
    "by-function": lambda: against_random(NOUGHTS, by_function),
    "by-ways": lambda: against_random(macao.new_game, by_ways),
    "own-deal": lambda: study(only=three_for_macao),
    "own-pieces": lambda: study(only=partial(cove.new_game, rogue=Zealots, shops=Forge)),
    "own-setting": lambda: study(
        few=partial(cove.new_game, rogue=Crowd(2)),
        many=partial(cove.new_game, 1, rogue=Crowd(8), modules=["challenges", "festival"]),
    ),
    "wrapped": lambda: partial(study(**WRAPPED), games=1),
    "own-measures": lambda: partial(
        study(bots.greedy, only=macao.new_game),
        measures={"rounds": lambda end: end.round},
        holdings=lambda end, player: end.triads[player].red,
    ),
    **{
        f"holding-{name}": lambda held=held: against_random(
            NOUGHTS, lambda state, rng, held=held: state.moves()[0]
        )
        for name, held in {
            "matrix": tl.matrices.chicken(),
            "equilibria": tl.matrices.chicken().equilibria(),
            "normal-form": tl.normal_form(tl.textbook.entry_deterrence()),
            "search": tl.minimax(NOUGHTS.play(*"12358")),
            "cfr": tl.cfr(KUHN, iterations=1),
            "rules": macao.Rules(croupier="each"),
            "deck": macao.new_game().deck,
            "state": macao.new_game(2, 1),
            "bills": macao.new_game(2, 1).bills(),
            "modules": (tl.matrices, tl.policies, tl.textbook, classics, cove),
        }.items()
    },
}


class Hider(tl.State):
    """Its built-in state is private, so that its fingerprint tells nothing of the rules."""

    players = property(lambda self: self._inner.players)
    to_move = property(lambda self: self._inner.to_move)

    def __init__(self, inner):
        self._inner = inner

    def moves(self):
        return self._inner.moves()

    def after(self, move):
        return Hider(self._inner.after(move))

    def payoffs(self):
        return self._inner.payoffs()


def a_match():
    match = tl.Match(classics.nim(2, 3), seed=1)
    match.play(match.state.moves()[0])
    match.undo()
    return match


# Matches from these starts are saved halfway through: in Cove, in the second round.
UNDER_WAY = {
    "under-way-cove": cove.new_game(3, 1),
    "under-way-solo": cove.new_game(1, 2, modules=["challenges"]),
    "under-way-wrapped": Wrapper(cove.new_game(2, 3)),
    "under-way-hidden": Hider(cove.new_game(2, 4)),
    "under-way-repeated": tl.repeated(tl.matrices.chicken(), 60, 0.9, 0.2),
}
HELD = a_match(), cove.new_game(2, 1)
OWN_CODE |= {
    "under-way-pair": lambda: study(only=cove.new_game(2, 5, "warlocks")),
    "under-way-holding": lambda: against_random(
        NOUGHTS, lambda state, rng, held=HELD: state.moves()[0]
    ),
}
RUNS["under-way-search"] = lambda: tournament(
    tl.repeated(tl.matrices.chicken(), 12, 0.9, 0.2), greedy=bots.greedy, mcts=bots.mcts(8)
)


@dataclass(frozen=True)
class Fingers(tl.SimultaneousState):
    left: int = 3
    lead: int = 0
    players = ("Even", "Odd")

    def moves_of(self, player):
        return [1, 2, 3] if self.left else []

    def after_round(self, moves):
        return Fingers(self.left - 1, self.lead + (-1) ** sum(moves))

    def payoffs(self):
        return self.lead, -self.lead


class BlindFingers(Fingers):
    """It has no `resample`, so its bots get one from the start."""

    def after_round(self, moves):
        return BlindFingers(self.left - 1, self.lead + (-1) ** sum(moves))

    def view(self, player):
        return self.left, self.lead


STAGES = tl.TreeGame(
    {
        "matrix": tl.matrices.chicken(),
        "types": tl.bayesian({(1, 1): 0.5, (1, 2): 0.5}, [[0, 1]] * 2, lambda types, moves: types),
    }
)
FORGIVING = tl.automaton(
    {
        "calm": ("Cooperate", {("Cooperate", "Defect"): "cross"}),
        "cross": ({"Cooperate": 1 / 3, "Defect": 2 / 3}, {"Cooperate": "calm", ...: "cross"}),
    }
)
HEAPS = Bill(
    "ore",
    [Source("log", "wood or clay", spent=True, count=3), Substitution("port", "wood wood", "ore")],
)
UNDER_WAY |= {"stated-sealed": Fingers().play(1, 2, 3), "stated-stages": STAGES}
RUNS |= {
    "stated-automaton": lambda: against_random(
        tl.repeated(tl.matrices.prisoners_dilemma(), 12), FORGIVING
    ),
    "stated-stages": lambda: against_random(STAGES, bots.greedy),
}
OWN_CODE |= {
    "stated-sealed": lambda: against_random(Fingers(), bots.greedy),
    "stated-blind": lambda: against_random(BlindFingers(), bots.greedy),
    "stated-heaps": lambda: against_random(
        NOUGHTS, lambda state, rng, held=HEAPS: state.moves()[0]
    ),
}
