"""Monte Carlo tree search, choosing by UCB (Kocsis and Szepesvári, 2006)."""

from math import floor, inf, log, sqrt

from triadlib.core.state import CHANCE, State
from triadlib.search.engine.simulations import Choices, MctsNode, Settings, Simulations
from triadlib.search.engine.trace import Estimate, Value
from triadlib.search.result import MctsResult

EXPLORATION = 0.7


def mcts(
    state: State,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    trace: bool = False,
    *,
    exploration: float = EXPLORATION,
    rollout: int | None = None,
    estimate: Estimate | None = None,
) -> MctsResult:
    """Monte Carlo tree search (UCT): play on at random, and more often where that has gone well.

    It suits any number of players, and chance. Under imperfect information each simulation starts
    from a determinization, drawn by `resample`, so the search never sees the secrets.

    Parameters
    ----------
    state : State
        Where to search from.
    simulations : int, optional
        How many to run. By default 1,000, or with `seconds` as many as fit.
    seconds : float, optional
        Stop when this time is up, after at least one simulation.
    seed : int, default 0
        The same seed and number of simulations give the same result.
    trace : bool, default False
        Record each step, for `tl.explore(result)` and `result.trace`.
    exploration : float, default 0.7
        UCB's constant, for payoffs from 0 to 1. Other payoffs are scaled to that.
    rollout : int, optional
        The most random moves to play, chance's included, before the evaluation function is used.
        By default play goes on to the end, except in a long game with an evaluation function.
        There a rollout is 16 moves that each look best by it, or none if there are secrets.
    estimate : callable, optional
        The evaluation function, from a state to one number per player. By default, the game's
        own `estimate()`.

    Returns
    -------
    MctsResult
        Its `move` is the most visited one, and `moves` compares them all.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.mcts(classics.tic_tac_toe().play(1, 5, 2), simulations=500).move  # O must block
    3
    """
    settings = Settings(simulations, seconds, exploration, rollout, estimate)
    return Mcts(state, settings, seed, trace).run()


def ucb(mean: float, visits: int, log_n: float, c: float) -> float:
    """The upper confidence bound of a move tried `visits` times out of n: its mean payoff, plus
    a bonus if it is little tried."""
    return mean + c * sqrt(log_n) / sqrt(visits)


class Mcts(Simulations):
    ucb = staticmethod(ucb)  # for the trace

    def iterate(self, root: MctsNode, state: State) -> Value:
        path: Choices = []  # each choice that a player makes in the tree: a node and its child
        node, state = self.select(root, state, path)
        state = self.expand(node, state, path)
        value = self.simulate(state)
        self.backpropagate(path, value)
        return value

    def select(self, node: MctsNode, state: State, path: Choices) -> tuple[MctsNode, State]:
        """Go down the tree by UCB, to a node with an untried move or to the end of the game."""
        while not (node.untried or node.is_over):
            if node.player == CHANCE:
                child = self.roll(node, state)
            else:
                child = self.best_child(node)
                path.append((node, child))
            node, state = self.descend(node, child, state)
        return node, state

    def best_child(self, node: MctsNode) -> MctsNode:
        """The move with the highest UCB, the first of equals."""
        c = self.exploration * self.spreads[node.player]  # scaled to the payoffs' range
        log_n, highest = log(node.choices), -inf
        for child in node.children.values():
            bound = ucb(child.mean, child.visits, log_n, c)
            if bound > highest:
                best, highest = child, bound
        return best

    def expand(self, node: MctsNode, state: State, path: Choices) -> State:
        """Add one untried move to the tree."""
        if node.is_over:
            return state
        move = node.untried.pop(self.rng.randrange(len(node.untried)))
        child = node.children[move] = MctsNode(move)
        path.append((node, child))
        return self.play(node, child, state)

    def simulate(self, state: State) -> Value:
        """The rollout: play on to the end, or for so many moves and then guess."""
        for _ in range(self.rollout):
            if not (moves := state.moves()):
                break
            if state.to_move == CHANCE or self.greedy:
                move = self.informed_move(state, moves)
            else:
                move = moves[floor(self.rng.random() * len(moves))]
            self.played.append(move)
            state = state.after(move)
        return self.score(state)

    def backpropagate(self, path: Choices, value: Value) -> None:
        """Credit each choice with what the player who made it got."""
        for node, child in path:
            node.choices += 1
            child.visits += 1
            child.total += value[node.player]
            child.mean = child.total / child.visits
