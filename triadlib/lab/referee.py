"""Playing one game: asking the bots in turn, and telling a bot's fault from the game's."""

import copy
import random
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from time import perf_counter
from typing import Any
from warnings import catch_warnings

from triadlib.core.contract.checks import checked_moves
from triadlib.core.errors import IllegalMove
from triadlib.core.resampling import resampling_from
from triadlib.core.state import CHANCE, Move, State, legal_move
from triadlib.core.turns import MOST_ROLLS, chance_move, dice_after, first_dice
from triadlib.core.words import counted, quoted
from triadlib.lab.faults import describe_error, one_line, safe_text, too_slow
from triadlib.lab.isolation import Environment, seed_global_generators
from triadlib.lab.measures import measured
from triadlib.lab.plan import Bot, Plan
from triadlib.lab.record import GameRecord
from triadlib.search.engine.guards import determinize, explain, leaf_value

LOADING_SECONDS = 30  # a time limit leaves at least this for a bot's imports


class Watcher:
    """Is told how a game goes. In a worker it is a journal, which outlasts the process."""

    interrupts: tuple[type[BaseException], ...] = (KeyboardInterrupt,)

    def begin(self, number: int) -> None: ...

    def thinking(self, seat: int | None, limit: float | None = None) -> None: ...

    def chose(self, choice: int) -> None: ...


class Playthrough:
    """A game that meets the same luck as a `Match`. It keeps no states and checks no contract,
    which would take most of the time."""

    def __init__(self, start: State, seed: int) -> None:
        self.state, self.dice = start, first_dice(seed)
        self.path: list[Move] = []

    def play(self, move: Move) -> None:
        self.path.append(move)
        self.state = self.state.after(move)
        self.dice = dice_after(self.dice, move)

    def advance_to_player(self) -> bool:
        """Let chance move. Say whether it is then a player's turn."""
        for _ in range(MOST_ROLLS):
            if self.state.is_over or self.state.to_move != CHANCE:
                return not self.state.is_over
            self.play(chance_move(self.state, self.dice))
        return False


class Forfeit(Exception):
    """Its arguments are the seat and the reason."""


class Referee:
    def __init__(self, plan: Plan, number: int, watcher: Watcher) -> None:
        self.plan, self.number, self.watcher = plan, number, watcher
        self.variant, self.names = plan.seating(number)
        self.deal = plan.deal(number)
        self.choices: list[int] = []
        self.legal_moves = 0  # summed over the players' turns
        self.first_mover: int | None = None
        self.clocks = [0.0] * (3 * len(self.names))
        seeds = random.Random(self._seed("random"))
        seed_global_generators(seeds)
        # Our own bots change no setting, and may need less time for a move than an Environment.
        self.environments = [
            nullcontext() if name in plan.own_bots else Environment(plan.recursion_limit, seeds)
            for name in self.names
        ]

    def play(self) -> GameRecord:
        self.watcher.begin(self.number)
        start = self.plan.start(self.variant, self.deal)
        game = Playthrough(start, self.plan.match_seed(self.deal))
        try:
            with catch_warnings(), resampling_from(start):  # a bot's filters end with the game
                self._play_out(game)
            over = game.state.is_over
            payoffs = [float(payoff) for payoff in leaf_value(game.state, over, None)]
        except Forfeit as forfeit:
            seat, reason = forfeit.args
            return GameRecord(self.number, self.choices, (), seat, reason, self.clocks)
        except Exception as error:
            explain(error, start, game.path)
        reason = "" if over else f"cut off after {counted(len(self.choices), 'move')}"
        record = GameRecord(self.number, self.choices, payoffs, None, reason, self.clocks)
        if study := self.plan.fresh_measures():
            return measured(record, game.state, self.first_mover, self.legal_moves, **study)
        return record

    def _play_out(self, game: Playthrough) -> None:
        limit = self.plan.time_limit and max(self.plan.time_limit, LOADING_SECONDS)
        seats = range(len(self.names))
        bots = [self._call(s, limit, self.plan.fresh_bot, self.names[s])[0] for s in seats]
        rngs = [random.Random(self._seed("bot", seat)) for seat in seats]
        shuffler = random.Random(self._seed("secrets"))
        opener = random.Random(self.plan.seed_for("opening", self.deal))  # for every pairing
        while game.advance_to_player() and len(self.choices) < self.plan.max_moves:
            state, seat = game.state, game.state.to_move
            if seat not in seats:
                checked_moves(state)  # raises, with the explanation
            if len(self.choices) < self.plan.openings and (options := _going_on(state)):
                game.play(self._note(seat, state.moves(), opener.choice(options)))
                continue
            # Always a copy, since even a frozen state can be changed by force.
            shown = copy.copy(determinize(state, seat, shuffler) if state.has_secrets else state)
            game.play(self._ask(bots[seat], state, shown, rngs[seat]))

    def _ask(self, bot: Bot, state: State, shown: State, rng: random.Random) -> Move:
        seat, moves, before = state.to_move, state.moves(), hash(state)
        legal = list(moves)
        try:
            answer, seconds = self._call(seat, self.plan.time_limit, bot, shown, rng)
        finally:
            if isinstance(moves, list):  # a game may hand one list to all, and a bot shuffle it
                moves[:] = legal
        try:
            is_changed = hash(state) != before
        except TypeError:
            is_changed = True
        if is_changed:
            raise Forfeit(seat, "changed the state that it was given")
        try:
            choice = legal.index(answer if answer in legal else legal_move(state, answer))
        except Exception as error:
            why = f" {error}" if isinstance(error, IllegalMove) else ""
            reason = f"chose an illegal move, {safe_text(quoted, answer)}.{why}"
            raise Forfeit(seat, one_line(reason)) from None

        count, total, longest = self.clocks[3 * seat : 3 * seat + 3]
        self.clocks[3 * seat : 3 * seat + 3] = count + 1, total + seconds, max(longest, seconds)
        return self._note(seat, legal, choice)

    def _note(self, seat: int, legal: Sequence[Move], choice: int) -> Move:
        self.watcher.chose(choice)
        self.choices.append(choice)
        self.legal_moves += len(legal)
        self.first_mover = int(seat) if self.first_mover is None else self.first_mover
        return legal[choice]

    def _call(
        self, seat: int, limit: float | None, code: Callable[..., Any], *arguments: Any
    ) -> tuple[Any, float]:
        """What a bot's code returns, and how long it took."""
        result = reason = None
        with self.environments[seat]:
            self.watcher.thinking(seat, limit)
            started = perf_counter()
            try:
                result = code(*arguments)
            except self.watcher.interrupts:
                raise
            except BaseException as error:
                reason = describe_error(error)
            seconds = perf_counter() - started
            self.watcher.thinking(None)
        if limit and seconds > limit:
            reason = too_slow(limit)
        if reason:
            raise Forfeit(int(seat), reason)
        return result, seconds

    def _seed(self, *purpose: object) -> int:
        return self.plan.seed_for(*purpose, self.deal, self.names)


def _going_on(state: State) -> list[int]:
    """The places of the moves that an opening may make: it leaves the end to the bots."""
    return [place for place, move in enumerate(state.moves()) if not state.after(move).is_over]


def random_game(plan: Plan, variant: str, deal: int) -> Playthrough:
    """A game without bots, in which the dice choose for the players too."""
    game = Playthrough(plan.start(variant, deal), plan.match_seed(deal))
    for _ in range(plan.max_moves):
        if not game.advance_to_player():
            break
        moves = game.state.moves()
        game.play(moves[int.from_bytes(game.dice) % len(moves)])
    return game
