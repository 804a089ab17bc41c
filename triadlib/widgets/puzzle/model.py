"""A puzzle is a game at the table, in which each of the student's moves is judged."""

from collections.abc import Iterator
from typing import NamedTuple

from triadlib.core.contract.checks import checked_moves
from triadlib.core.errors import GameError
from triadlib.core.markup import Html, joined, tag
from triadlib.core.match import Match
from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, State, legal_move, mover_name
from triadlib.core.turns import Turn
from triadlib.widgets.model import button, select
from triadlib.widgets.puzzle.solving import PuzzleSolver, outcome
from triadlib.widgets.table import view
from triadlib.widgets.table.model import TableModel


class Problem(NamedTuple):
    state: State
    title: str = "Puzzle"
    question: str = ""
    hint: str = ""
    explanation: str = ""


class Feedback(NamedTuple):
    kind: str  # "right", "wrong" or "answer"
    heading: str
    text: str
    line: list[str]
    turn: Turn  # in which the move was chosen


def checked(problem: Problem) -> Problem:
    state = problem.state
    checked_moves(state)
    if state.has_secrets:
        raise GameError("A puzzle needs a game without secrets, in which a move is right or wrong.")
    if state.is_over or state.to_move == CHANCE:
        why = "the game is over" if state.is_over else "it is chance's move"
        raise GameError(f"A puzzle starts with a player's choice, but here {why}.")
    question = problem.question or f"Find the best move for {mover_name(state)}."
    return problem._replace(question=question)


class PuzzleModel(TableModel):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems, self.number = problems, 0
        self.solved: set[int] = set()
        self.given_away: set[int] = set()
        self.solver = PuzzleSolver()
        self.feedback: Feedback | None = None
        super().__init__(Match(problems[0].state, seed=0), {})
        self.do_choose("0")

    @property
    def problem(self) -> Problem:
        return self.problems[self.number]

    def do_choose(self, number: str) -> None:
        state = self.problems[int(number)].state
        self.solver.value(state)  # one that is too large is refused before anything changes
        self.number, self.feedback = int(number), None
        seats = range(len(state.players))
        self.bots = {seat: self.solver.best for seat in seats if seat != state.to_move}
        self.match._hand_over(Match(state, seed=0))

    def do_move(self, text: str) -> None:
        if not self._is_welcome():
            return
        turn, move = self.turn, legal_move(self.turn.state, text)
        feedback = self._judge(turn, move)
        self._play(move)
        self.feedback = feedback or (self.feedback if self._feedback_is("right") else None)
        self.paused = self._feedback_is("wrong")
        if not turn.parent and self._feedback_is("right") and self.number not in self.given_away:
            self.solved.add(self.number)

    def do_again(self, _: str) -> None:
        """Back to the choice that went wrong."""
        if self.feedback:
            turn, self.feedback = self.feedback.turn, None
            self.match._go_to(turn)

    def do_on(self, _: str) -> None:
        self.feedback, self.paused = None, False

    def do_hint(self, _: str) -> None:
        self.note = self.problem.hint

    def do_answer(self, _: str) -> None:
        self.do_choose(str(self.number))
        self.given_away.add(self.number)
        state = self.problem.state
        move = self.solver.best(state)
        text, line = self.problem.explanation, self._line(state, move)
        self.feedback = Feedback("answer", f"The answer: {move}", text, line, self.turn)

    def _feedback_is(self, kind: str) -> bool:
        return self.feedback is not None and self.feedback.kind == kind

    def _judge(self, turn: Turn, move: Move) -> Feedback | None:
        state, solver = turn.state, self.solver
        if solver.is_best(state, move):
            if turn.parent:
                return None
            return Feedback("right", f"✓ Right: {move}", self.problem.explanation, [], turn)
        worth, most = solver.move_value(state, move), solver.value(state)[state.to_move]
        text = (
            f"Its payoff to {mover_name(state)} is {shown(worth)}, and another move gets "
            f"{shown(most)}. With best play on both sides, it goes like this:"
        )
        return Feedback("wrong", f"✗ Wrong: {move}", text, self._line(state, move), turn)

    def _line(self, state: State, move: Move) -> list[str]:
        line = self.solver.line(state, move)
        return [*line.sentences, outcome(line.end)]

    def html(self) -> str:
        return joined(
            tag("div.tl-row", self._controls()),
            tag("p.tl-question", self.problem.question),
            view.board(self, tag("div.tl-verdicts", self._feedback(), aria_live="polite")),
        )

    def _controls(self) -> Iterator[Html]:
        titles = [
            (number, f"{number + 1}. {problem.title}{' ✓' * (number in self.solved)}")
            for number, problem in enumerate(self.problems)
        ]
        if titles[1:]:
            yield select("choose", titles, self.number, "Puzzle")
            yield tag("span.tl-faint", f"{len(self.solved)} of {len(titles)} solved")
        else:
            yield tag("b", self.problem.title)
        yield button("Start again", "choose", self.number, disabled=not self.turn.parent)
        if self.problem.hint:
            yield button("Hint", "hint")
        yield button("Show the answer", "answer")

    def _feedback(self) -> Html | None:
        if self.feedback is None:
            return None
        kind, heading, text, line, _ = self.feedback
        buttons = []
        if kind == "wrong":
            buttons = [button("Try again", "again", look="primary")]
            buttons += [] if self.turn.state.is_over else [button("Play on", "on")]
        elif self.number + 1 < len(self.problems):
            buttons = [button("Next puzzle", "choose", self.number + 1, look="primary")]
        return tag(
            f"div.tl-box.tl-verdict.{kind}",
            tag("h4", heading),
            tag("div.tl-row", buttons),
            tag("p", text),
            tag("ol", (tag("li", sentence) for sentence in line[:-1])) if line else None,
            tag("p", tag("b", line[-1])) if line else None,
            data_position="any",  # so that a double click does not skip a puzzle
        )
