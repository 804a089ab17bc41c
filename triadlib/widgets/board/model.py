"""The analysis board's model: a table, a tree that follows it, and what is known of the game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from triadlib.core.files import FilePath
from triadlib.core.match import Match
from triadlib.core.resampling import resampling_from
from triadlib.core.seats import Bot
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.turns import Turn
from triadlib.lab.review.page import write_review
from triadlib.lab.review.story import Luck, Moment, Story, rolls, weighing_luck
from triadlib.search.analysis.contrast import Difference, contrast
from triadlib.search.analysis.values import Evaluation
from triadlib.widgets.analyst import GAME, HINT, Urgency
from triadlib.widgets.table.dialogs import Dialogs
from triadlib.widgets.tree.model import TreeModel


class BoardModel(Dialogs):
    def __init__(
        self, match: Match, bots: Mapping[Any, Bot], viewer: int | str | None = None
    ) -> None:
        self.wants_values, self.has_coach, self.wants_export = True, False, False
        self.retried: Turn | None = None  # where a mistake is being tried again
        self.reviewed: list[Turn] = []  # the game in which it was made
        self._was_retried = False  # whether the move that is being judged was such a try
        self.paying = ""  # the action whose ways are shown
        super().__init__(match, bots, viewer)
        self._tree = TreeModel(None, merge=False, sideways=False)
        self._tree.analyst, self._tree.wants_lines = self.analyst, True
        self._tree_of: Turn | None = None

    def arrive(self, match: Match) -> None:
        if match is not self.match:
            self.reviewed, self.wants_export = [], False
        self.judged: Turn | None = None  # the move just made, while the coach holds the game
        self.retried = self._tree_of = None
        super().arrive(match)

    # What is shown

    @property
    def tree(self) -> TreeModel:
        if self._tree_of is not self.turn:
            with resampling_from(self.match.start):
                self._tree.start(self.turn.state, self.viewer)
            self._tree_of = self.turn
        return self._tree

    @property
    def is_looking_ahead(self) -> bool:
        """Whether a position of the tree is on the table, in place of the game's."""
        return bool(self.tree.way)

    @property
    def shown_state(self) -> State:
        return self.tree.chosen.state if self.is_looking_ahead else self.turn.state

    @property
    def shows_values(self) -> bool:
        return self.wants_values and self.retried is not self.turn

    @property
    def viewer(self) -> int | None:
        """Once the game is over, each move is seen as its maker saw it."""
        state = self.turn.state
        if self.fixed_viewer is None and self.judged and self.judged.parent:
            return self.judged.parent.state.to_move  # who must hear the coach before handing over
        if self.fixed_viewer is None and not state.is_over and self.timeline()[-1].state.is_over:
            return state.to_move
        return super().viewer

    def is_humans(self, turn: Turn) -> bool:
        return turn is self.retried or super().is_humans(turn)

    def story(self, turns: Sequence[Turn] = ()) -> Story:
        """By default, of the cursor's line. Values that could tell a secret are left out."""
        turns = turns or self.timeline()
        is_open = not turns[0].state.has_secrets or (
            self.fixed_viewer is None and turns[-1].state.is_over
        )
        viewer = None if is_open else self.viewer
        evaluations = [
            self.analyst.evaluation(turn.state, GAME, _played(following))
            if viewer in (None, turn.state.to_move)
            else None
            for turn, following in zip(turns, [*turns[1:], None], strict=True)
        ]
        return Story(turns, evaluations, [self._luck(t) if viewer is None else None for t in turns])

    def _luck(self, turn: Turn) -> Luck | None:
        steps = rolls(turn)
        work = partial(weighing_luck, steps)
        return self.analyst.result(turn, Urgency.GAME_AGAIN, work) if steps else None

    def learn_from(self, story: Story, effort: float) -> None:
        for moment in story.moments:
            if moment.evaluation:
                self.analyst.learn(
                    moment.state, moment.evaluation, effort, _played(moment.following)
                )
            if moment.luck:
                self.analyst.results[moment.turn] = moment.luck

    def progress(self, story: Story) -> tuple[int, int]:
        """How many of the moves that can be reviewed have been in full, and how many there are."""
        moves = [moment for moment in story.moments if moment.following]
        waiting = sum(self.analyst.is_wanted(m.state, 1, _played(m.following)) for m in moves)
        return len(moves) - waiting, len(moves)

    def evaluation_here(self) -> Evaluation | None:
        """Of the position on the table."""
        state = self.shown_state
        if state.to_move == CHANCE or not self.shows_values or not self.may_see(state):
            return None
        return self.analyst.evaluation(state, HINT)

    def may_see(self, state: State) -> bool:
        return not state.has_secrets or self.viewer in (None, state.to_move)

    def differences(self, moment: Moment) -> Sequence[Difference]:
        if not (moment.evaluation and moment.played and moment.is_mistake):
            return ()
        compared = moment.state, moment.evaluation.best.move, moment.played.move
        work = partial(contrast, *compared)
        key = (moment.turn, *map(str, compared[1:]))
        return self.analyst.result(key, Urgency.AHEAD, work) or ()

    # The coach

    def judgement(self, story: Story) -> Moment | None:
        """The moment before the move that is being judged, once that is known well enough."""
        if not (self.judged and self.judged.parent):
            return None
        state, played = self.judged.parent.state, _played(self.judged)
        self.analyst.evaluation(state, [(1, Urgency.HERE)], played)
        if self.analyst.problem:
            self.judged = None
        elif self.analyst.is_known(state, 1, played):
            moment = story.moments[len(self.judged.line()) - 2]
            if moment.is_mistake or self._was_retried:
                return moment
            self.judged = None
        return None

    def do_move(self, text: str) -> None:
        if self.is_looking_ahead:
            self._look(self.tree.do_move, text)
            return
        before, was_retried = self.turn, self.retried is self.turn
        super().do_move(text)
        if self.turn is not before and (self.has_coach or was_retried):
            self.judged = self.turn
            self._was_retried = was_retried

    def do_think(self, _: str) -> None:
        if not self.judged:
            super().do_think(_)

    def do_coach(self, _: str) -> None:
        self.has_coach, self.judged = not self.has_coach, None

    def do_accept(self, _: str) -> None:
        self.judged = None

    def do_take_back(self, _: str) -> None:
        if self.judged:
            was_retried = self._was_retried
            self.match.undo()
            self.retried = self.turn if was_retried else None

    # The review

    def do_values(self, _: str) -> None:
        self.wants_values, self.retried = not self.shows_values, None

    def do_mistake(self, _: str) -> None:
        """The next in the game, even from a branch that was tried, and after the last the first."""
        if self.is_off_the_game:
            self.do_resume("")
        here, mistakes = len(self.turn.line()) - 1, self.story().mistakes
        if mistakes:
            self.wants_values = True
            self.match._go_to(next((m for m in mistakes if m.number > here), mistakes[0]).turn)

    def do_retry(self, _: str) -> None:
        self._remember_game()
        self._look(self.tree.do_back, "0")
        self.retried = self.turn

    def do_better(self, text: str) -> None:
        self._remember_game()
        self._play(text)
        self.paused = True

    def _remember_game(self) -> None:
        self.reviewed = self.reviewed if self.is_off_the_game else self.timeline()

    @property
    def is_off_the_game(self) -> bool:
        return bool(self.reviewed) and self.reviewed[-1] not in self.timeline()

    def do_resume(self, _: str) -> None:
        """Back to where the branch left the game."""
        if self.reviewed:
            fork = [turn for turn in self.turn.line() if turn in self.reviewed][-1]
            self.match._go_to(self.reviewed[-1])  # which makes it the line that redo follows
            self.match._go_to(fork)

    def do_export(self, _: str) -> None:
        if self.is_off_the_game:
            self.do_resume("")
        self.wants_export = True  # the page asks for `do_write` once the review is done

    def do_write(self, _: str) -> None:
        if self.wants_export:
            self.wants_export = False
            names = (Path(f"review{f'-{n}' * (n > 1)}.html") for n in count(1))
            self.save(path := next(name for name in names if not name.exists()))
            self.note = f"Saved as {path}, beside the notebook. It opens in any browser."

    def save(self, path: FilePath) -> None:
        """The game that is being reviewed, and not a branch on which a move is tried again."""
        tell = partial(self.story, self.reviewed if self.is_off_the_game else ())
        self.analyst.finish(tell, Urgency.GAME_AGAIN)
        if self.analyst.problem:
            raise ValueError(self.analyst.problem)
        story = tell()
        viewer, is_open = self.viewer, all(moment.payoffs for moment in story.moments)
        write_review(path, story, None if is_open else lambda moment: viewer)

    # The tree, and the ways to pay

    def do_open(self, number: str) -> None:
        self._look(self.tree.do_open, number)

    def do_more(self, number: str) -> None:
        self.tree.do_more(number)

    def do_back(self, moves: str) -> None:
        self._look(self.tree.do_back, moves)

    def do_for_real(self, text: str) -> None:
        self.do_back("0")
        self.do_move(text)

    def do_try(self, action: str) -> None:
        state = self.shown_state
        if self.may_see(state) and action in state.bills():
            self.do_pay(action)
        elif self.is_looking_ahead:
            self._look(self.tree.do_try, action)
        else:
            super().do_try(action)

    def do_pay(self, action: str) -> None:
        self.do_dismiss("")
        self.paying = action

    def _look(self, change: Callable[[str], None], value: str) -> None:
        self.do_dismiss("")
        change(value)
        self.position += 1


def _played(turn: Turn | None) -> list[Move]:
    return [turn.steps[0][1]] if turn else []
