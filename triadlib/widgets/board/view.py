"""What the analysis board looks like: the table, a column of analysis beside it, the tree below."""

from triadlib.core.contract.checks import checked_picture
from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import CHANCE, label_of, mover_name
from triadlib.core.words import clipped, counted
from triadlib.drawing.tree.svg import legend_html, plain_svg
from triadlib.lab.review.curve import curve
from triadlib.lab.review.story import Moment, Story
from triadlib.lab.review.words import luck_in_words, verdict
from triadlib.widgets.board.model import BoardModel
from triadlib.widgets.board.ways import ways_to_pay
from triadlib.widgets.model import button, switch
from triadlib.widgets.table import view as table
from triadlib.widgets.table.score_sheet import score_sheet


class BoardView(BoardModel):
    def html(self) -> Html:
        self.analyst.forget_wishes()
        story = self.story()
        here = story.moments[len(self.turn.line()) - 1]
        judgement, tree = self.judgement(story), self._tree_pane(here)
        picture = Html(checked_picture(self.shown_state, self.viewer))
        is_live = self.is_looking_ahead or self.may_move
        is_choice = self.shown_state.to_move != CHANCE  # the tree has chance's moves, in groups
        answers = table.boxes(
            dialog=self.form(),
            remark=self.note and [table.CLOSE, tag("p", self.note)],
            ways=self.offered and [table.CLOSE, table.ways(self)],
            coach=judgement and self._coach(story, judgement),
        )
        analysis = table.boxes(
            buttons=is_live and is_choice and table.other_moves(self.shown_state, picture),
            verdict=not judgement and self._verdict(story, here),
            paying=ways_to_pay(self),
            result=self.turn.state.is_over and score_sheet(self.match),
        )
        records = table.boxes(
            printed=table.printed(self),
            branches=len(self.turn.branches) > 1 and table.branches(self),
            log=table.log(self),
        )
        side = tag("div", answers, data_answer=True), analysis, records
        chart = curve(story, here.number) if self.shows_values else "The values are hidden."
        panes = (
            tag("div.tl-heading", tag("div.tl-status", self._status(), role="status")),
            tag(
                f"div.tl-board.{'' if is_live else 'watching'}",
                picture,
                data_position=self.position,
            ),
            tag("div.tl-chart", chart),
            tag("div.tl-side", tag("div", side), data_position=self.position),
            tree,
        )
        return joined(
            tag("tl-arrival"),
            table.controls(self, self._tools(story)),
            tag("div.tl-table.tl-analysis" + ".ahead" * self.is_looking_ahead, panes),
            self._export(story),
            self.ticker(),
        )

    def _tools(self, story: Story) -> list[Html]:
        mistakes = bool(story.mistakes or self.is_off_the_game)
        return [
            button("Next mistake", "mistake", disabled=not mistakes, data_key="n", title="Key: N"),
            switch(
                "Values", "values", on=self.shows_values, data_key="v", title="Show or hide (V)"
            ),
            switch("Coach", "coach", on=self.has_coach, title="Warn after a bad move"),
            button("Export", "export", title="Save the review as a web page"),
        ]

    def _status(self) -> object:
        if self.is_looking_ahead:
            tree = self.tree
            first, more = tree.line[0].moves[tree.way[0]], len(tree.way) - 1
            after = f"After “{clipped(label_of(tree.line[0].state, first), 30)}”"
            return [
                tag("b", after + f" and {more} more" * bool(more)),
                self.may_move and button("Play it", "for_real", first, data_position=self.position),
                button("Back", "back", 0, look="primary", data_key="Escape"),
            ]
        if self.judged:
            return tag("b", "The game waits for the coach")
        back = self.is_off_the_game and button("◀ Back to the game", "resume")
        return [
            tag("span.tl-turn", table.status(self), data_position=self.position),
            back or self.way_back(),
        ]

    def _verdict(self, story: Story, here: Moment) -> object:
        if self.analyst.problem:
            return tag("p.tl-warning", f"No values can be given. {self.analyst.problem}")
        if self.retried is self.turn:
            return tag("p", f"Find a better move for {mover_name(here.state)}.")
        if not self.shows_values or self.is_looking_ahead:
            return None
        lucky = (luck_in_words(story, *each) for each in story.lucky() if each[0] is here)
        words = verdict(story, here, self.differences(here))
        words = f"Move {here.number + 1}: {words}" if here.played else words
        choices = (
            here.is_mistake
            and here.evaluation
            and [
                button("Try again", "retry", look="primary"),
                button("Play the better move", "better", here.evaluation.best.move),
            ]
        )
        lines = [tag("p" + ".mistake" * here.is_mistake, words)] * bool(words)
        lines += [tag("div.tl-row", choices)] if choices else []
        return [*lines, *(tag("p.tl-faint", text) for text in [*lucky, *self._tally(story, here)])]

    def _tally(self, story: Story, here: Moment) -> list[str]:
        done, moves = self.progress(story)
        if done < moves - 2:  # in a game that is being played, the review is always a move behind
            return [f"Reviewing the game: {done} of {moves} moves done."]
        if not here.state.is_over:
            return []
        movers = [moment.state.to_move for moment in story.mistakes]
        tally = (
            f"{name}: {counted(movers.count(n), 'mistake')}" for n, name in enumerate(story.players)
        )
        return [". ".join(tally) + "."]

    def _coach(self, story: Story, moment: Moment) -> object:
        assert moment.evaluation and moment.played
        words = verdict(story, moment, self.differences(moment))
        if moment.is_mistake and (self._was_retried or not self.wants_values):  # no spoiler
            loss, _ = moment.evaluation.loss(moment.played.move)
            words = f"There is a better move: this one gives up {story.scale.gap(loss)}."
        return [
            tag("p" + ".mistake" * moment.is_mistake, words, role="alert"),
            tag(
                "div.tl-row",
                button("Take it back", "take_back", look="primary" * moment.is_mistake),
                button("Play on", "accept", look="primary" * (not moment.is_mistake)),
            ),
        ]

    def _tree_pane(self, here: Moment) -> Html:
        tree = self.tree
        if not tree.lines or (self.analyst.problem and self.shows_values):
            return tag("div.tl-lines", tag("p.tl-faint", tree.warning))
        is_seen = here.following and self.may_see(here.state)
        tree.lines.played = [here.following.steps[0][1]] if here.following and is_seen else []
        tree.lines.shows_values = self.shows_values
        scene = tree.scene()
        scene.remarks = [*scene.remarks, *["Hidden cards are guessed"] * bool(tree.warning)]
        return tag(
            "div.tl-lines",
            tag("div.tl-scroll", plain_svg(scene, "The best moves"), data_steady=True),
            legend_html(scene),
            data_position=self.position,
        )

    def _export(self, story: Story) -> Html | None:
        if not self.wants_export:
            return None
        done, moves = self.progress(story)
        if done < moves and not self.analyst.problem:
            return tag("p.tl-note", f"The page is written once all {moves} moves are reviewed.")
        return tag("p.tl-note", "Writing the page…", data_tick="write", data_delay=30)
