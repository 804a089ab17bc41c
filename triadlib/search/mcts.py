"""Monte Carlo tree search, choosing by UCB (Kocsis and Szepesvári, 2006)."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, log, sqrt

from triadlib.core.state import CHANCE, Move, State
from triadlib.search.engine.guards import Estimate, worth
from triadlib.search.engine.simulations import MctsNode, Settings, Simulations
from triadlib.search.engine.trace import Value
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
    """A good move, found by playing on at random, and more often where that has gone well.

    It suits any number of players, and chance. It sees secrets only through `resample`.

    | option | meaning |
    |---|---|
    | `simulations` | how many to run: 1,000, unless `seconds` is given |
    | `seconds` | stop when this time is up, after at least one simulation |
    | `seed` | the same seed gives the same result |
    | `trace` | record each step, for `tl.explore(result)` and `result.trace` |
    | `exploration` | UCB's constant, for payoffs from 0 to 1; others are scaled to that |
    | `rollout` | the most random moves to play, chance's included, before `estimate()` is used |
    | `estimate` | a function from a state to one number per player, in place of the game's |

    By default, random play goes on to the end. In a long game with an estimate and no secrets, a
    rollout is instead a few moves that each look best by the estimate.
    """
    settings = Settings(simulations, seconds, exploration, rollout, estimate)
    return Mcts(state, settings, seed, trace).run()


class Mcts(Simulations):
    def simulate(self, state: State) -> Value:
        state, moves, path = self.descend(state)
        end, over = self.roll_out(state, moves)
        value = worth(end, over, self.estimate)
        for node, player in path:  # back up
            node.visits += 1
            node.total += value[player]
            node.mean, node.sqrt_visits = node.total / node.visits, sqrt(node.visits)
        if self.trace:
            self.trace.finish(self.played, end, value)
        return value

    def descend(self, state: State) -> tuple[State, Sequence[Move], list[tuple[MctsNode, int]]]:
        """Select down the tree, and expand one new move. Give each choice, and who made it."""
        node, moves, path, expanded = self.root, state.moves(), [], False
        while moves and not expanded:
            player = state.to_move
            if player == CHANCE:
                child = self.roll(node, state)
            else:
                if self.secrets:  # a player must choose alike in states that look alike
                    node = self.information_set(state, moves)
                expanded = len(node.children) < len(moves)
                child = self.expand(node, moves) if expanded else self.select(node, player)
                node.choices += 1
                path.append((child, player))
            self.played.append(child.move)
            node = child
            state, moves = node.position or self.arrive(node, state)
            if self.trace:
                self.trace.move(child.move, state, expanded)
        return state, moves, path

    def select(self, node: MctsNode, player: int) -> MctsNode:
        """The move with the highest UCB: its mean payoff, plus a bonus if it is little tried."""
        spread = self.spreads[player]  # of the payoffs so far, so that their scale does not matter
        curiosity = self.exploration * spread * sqrt(log(node.choices))
        most = -inf
        for child in node.children.values():
            ucb = child.mean + curiosity / child.sqrt_visits
            if ucb > most:
                most, best = ucb, child
        if self.trace:
            self.trace.consider(node.children.values(), curiosity, spread)
        return best

    def expand(self, node: MctsNode, moves: Sequence[Move]) -> MctsNode:
        move = self.rng.choice([move for move in moves if move not in node.children])
        child = node.children[move] = MctsNode(move)
        return child

    def roll_out(self, state: State, moves: Sequence[Move]) -> tuple[State, bool]:
        """Play on. Give the state where that stops, and whether the game is over there."""
        rng, played = self.rng, self.played
        for _ in range(self.rollout):
            if not moves:
                break
            if state.to_move == CHANCE:
                move = state._roll(rng)
            elif self.greedy:
                move = self.most_promising(state, moves)
            else:
                move = moves[int(rng.random() * len(moves))]  # rng.choice, at twice the speed
            played.append(move)
            state = state.after(move)
            moves = state.moves()
        return state, not moves
