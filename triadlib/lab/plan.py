"""Which games are to be played. All about a game follows from the seed and the game's number."""

import copy
import inspect
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple, TypeAlias

from triadlib.core.contract.checks import require_state
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.resampling import information_sets
from triadlib.core.revisions import revision_entry, under_first_rules
from triadlib.core.state import Move, State
from triadlib.core.stored import is_ours
from triadlib.core.words import quoted, whole_number
from triadlib.lab import pickling
from triadlib.search import bots as built_in
from triadlib.search.engine.guards import check_amount, check_start

Bot: TypeAlias = Callable[[Any, Random], Move]
Game: TypeAlias = State | Callable[..., State]

MOST_GAMES = 2_000_000
MOST_MOVES = 1_000_000  # as a value of max_moves
USUAL_MOVES = 10_000  # its default, unless the game is known to last longer
STRIKES = 3  # hangs and crashes, after which a bot may be disqualified


class Seating(NamedTuple):
    variant: str  # a tournament has just one, named ""
    bots: tuple[str, ...]


class Entrant(NamedTuple):
    """In a study the bot is judged in each variant apart."""

    variant: str
    bot: str

    def __str__(self) -> str:
        return f"The bot in {quoted(self.variant)}" if self.variant else f"Bot {quoted(self.bot)}"


class Dealer:
    """Gives the start of each deal, from a state or from a function that makes one."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.takes_seed = not isinstance(game, State) and _takes_seed(game)

    def start(self, seed: int) -> State:
        if isinstance(self.game, State):
            state = self.game
        else:
            state = self.game(seed=seed) if self.takes_seed else self.game()
        require_state(state)
        # Ours are frozen all through. A user's may hold a list, which a bot could spoil for good.
        return state if is_ours(type(state)) else copy.deepcopy(state)

    def checked_start(self) -> State:
        state = self.start(0)
        if not check_start(state):
            raise GameError("This game is already over at its start, so there is nothing to play.")
        if not isinstance(self.game, State) and state != self.start(0):
            raise GameError(
                "The function that makes the game gave two different states for one seed. "
                "Let it take seed=, and draw all its luck from random.Random(seed)."
            )
        if state.has_secrets and type(state).resample is State.resample:
            information_sets(state)  # refuses a game at whose secrets bots would peek
        return state


class Plan:
    """Frozen copies of the games and the bots, and the order of play: deal by deal, so that an
    interrupted run has treated all alike."""

    first_rules = False  # whether it resumes a checkpoint from before a correction to the rules

    def __init__(
        self,
        games: Mapping[str, Game],
        bots: Mapping[str, Bot],
        measures: Mapping[str, Any],  # a study's measures= and holdings=, under those names
        seed: int,
        time_limit: float | None,
        max_moves: int | None,
        openings: int,
        for_workers: bool,
    ) -> None:
        # Stricter than checked_seed, which takes True for 1.
        if isinstance(seed, bool) or not hasattr(seed, "__index__"):
            raise ValueError(f"The seed must be a whole number, not {quoted(seed)}.")
        if time_limit is not None:
            check_amount("time_limit", time_limit)
        self.seed = int(seed)
        self.recursion_limit = sys.getrecursionlimit()  # the caller's, for bots in workers too
        self.time_limit = None if time_limit is None else float(time_limit)
        self.openings = whole_number("openings", openings, least=0)
        self.strikes = STRIKES

        dealers = {name: Dealer(game) for name, game in games.items()}
        starts = {name: dealer.checked_start() for name, dealer in dealers.items()}
        self.seats = {name: len(start.players) for name, start in starts.items()}
        self._is_limit_given = max_moves is not None
        self.max_moves = _move_limit(max_moves, starts.values())
        self.shared = pickling.classes_in((dealers, starts), "The game", for_workers)
        self._dumps = partial(pickling.dumps, shared=self.shared, for_workers=for_workers)
        self._dealers = self._dumps(dealers, "The game")
        self._measures = self._dumps(measures, "A measure")
        self.bots = self._frozen(bots)
        self.own_bots = {name for name, bot in bots.items() if _is_all_ours(bot)}
        self.lineups: Sequence[Seating] = ()
        self.deals, self.rotations = 0, 1

    def _frozen(self, bots: Mapping[str, Bot]) -> dict[str, bytes]:
        dumps = partial(self._dumps, first_rules=self.first_rules)
        return {name: dumps(bot, f"The bot {quoted(name)}") for name, bot in bots.items()}

    def schedule(self, lineups: Sequence[Seating], deals: int, rotations: int) -> None:
        check_size(len(lineups) * deals * rotations)
        self.lineups, self.deals, self.rotations = lineups, deals, rotations

    def keep_rules_of(self, header: Mapping[str, Any], bots: Mapping[str, Bot]) -> None:
        """A checkpoint goes on under the rules that it began with: see `core/revisions.py`.

        In one from release 0.1.0 nobody is disqualified, and `max_moves` has one default for all.
        """
        if header and "revision" not in header:
            # The first deal may be one that no correction touches, so the release counts too.
            self.first_rules = "strikes" not in header or bool(self.revision())
        if self.first_rules:  # a bot may look up the states that it is shown among its own
            self.bots = self._frozen(bots)
            self._measures = self._dumps(self.fresh_measures(), "A measure", first_rules=True)
        if header and "strikes" not in header:
            self.strikes = 0
            self.max_moves = self.max_moves if self._is_limit_given else USUAL_MOVES

    def revision(self) -> dict[str, int]:
        """What a checkpoint's header says of the games' rules, if anything."""
        return revision_entry(*(self.start(variant, 0) for variant in self.seats))

    def __len__(self) -> int:
        return self.deals * len(self.lineups) * self.rotations

    def deal(self, number: int) -> int:
        return number // (len(self.lineups) * self.rotations)

    def pairing(self, number: int) -> int:
        return number // self.rotations % len(self.lineups)

    def numbers(self, pairing: int) -> Iterator[int]:
        """Those of a pairing's games, in order."""
        step = len(self.lineups) * self.rotations
        for first in range(pairing * self.rotations, len(self), step):
            yield from range(first, first + self.rotations)

    def entrants(self, number: int) -> list[Entrant]:
        variant, bots = self.seating(number)
        return [Entrant(variant, bot) for bot in bots]

    def seating(self, number: int) -> Seating:
        variant, (first, *others) = self.lineups[self.pairing(number)]
        rotation = number % self.rotations
        # Rotating keeps who sits after whom, so each deal takes the next order round the table.
        circle, order = [first], self.deal(number)
        while others:
            order, place = divmod(order, len(others))
            circle.append(others.pop(place))
        return Seating(variant, (*circle[rotation:], *circle[:rotation]))

    def start(self, variant: str, deal: int) -> State:
        state = self.dealers[variant].start(self.seed_for("deal", deal) >> 33)
        if len(state.players) != self.seats[variant]:
            raise GameError("Every deal of a game must have the same number of players.")
        return under_first_rules(state) if self.first_rules else state

    def match_seed(self, deal: int) -> int:
        return self.seed_for("chance", deal) >> 11  # 53 bits, which any reader of JSON keeps

    def seed_for(self, *purpose: object) -> int:
        """64 bits, from which no seed for another purpose can be worked out."""
        return int.from_bytes(sha256(json.dumps([self.seed, *purpose]).encode()).digest()[:8])

    def fresh_bot(self, name: str) -> Bot:
        bot = pickling.loads(self.bots[name], self.shared)
        # Our bots check the game before every move, which can take longer than choosing one.
        return partial(bot._choose, **bot._options) if type(bot) is built_in.Bot else bot

    def fresh_measures(self) -> dict[str, Any]:
        return pickling.loads(self._measures, self.shared)

    @cached_property
    def dealers(self) -> dict[str, Dealer]:
        return pickling.loads(self._dealers, self.shared)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "dealers"}


def check_size(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLarge(
            f"That makes {games:,} games, and the limit is {MOST_GAMES:,}. Lower games=, or play "
            "a large class against a few bots of your own with against=."
        )


def check_names(things: object, argument: str, example: str) -> None:
    if not isinstance(things, Mapping):
        raise ValueError(f"{argument} must be a dict such as {example}, not {quoted(things)}.")
    for name in things:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"Each name in {argument} must be some text, not {quoted(name)}.")


def check_bot(bot: object, what: str) -> None:
    makers = built_in.mcts, built_in.alphabeta, built_in.expert
    if isinstance(bot, type) or (inspect.isfunction(bot) and bot in makers):
        raise ValueError(f"{what} needs its brackets: {bot.__name__}(...).")
    if not callable(bot):
        raise ValueError(f"{what} must be a function (state, rng) -> move, not {quoted(bot)}.")


def _is_all_ours(bot: Bot) -> bool:
    return type(bot) is built_in.Bot and not any(map(callable, bot._options.values()))


def _move_limit(given: int | None, starts: Iterable[State]) -> int:
    if given is None:
        return min(MOST_MOVES, max(USUAL_MOVES, *(start._most_moves() or 0 for start in starts)))
    limit = whole_number("max_moves", given, least=1)
    if limit > MOST_MOVES:
        raise TooLarge(f"max_moves may be at most {MOST_MOVES:,}.")
    return limit


def _takes_seed(game: Any) -> bool:
    for arguments in ({"seed": 0}, {}):
        try:
            inspect.signature(game).bind(**arguments)
        except (TypeError, ValueError):
            continue
        return bool(arguments)
    if hasattr(game, "equilibria"):  # a MatrixGame, whose import would load NumPy in each worker
        raise GameError("Bots cannot play a MatrixGame itself. Give tl.repeated(game, rounds=10).")
    raise GameError(
        "The game must be a state, or a function that takes seed= and returns one, such as "
        f"lambda seed: macao.new_game(players=3, seed=seed). It is {quoted(game)}."
    )
