"""What was played, what was better, and why."""

from collections.abc import Sequence

from triadlib.core.state import State, label_of, mover_name
from triadlib.core.words import clipped, counted
from triadlib.lab.review.story import Moment, Step, Story
from triadlib.search.analysis.contrast import Difference
from triadlib.search.analysis.values import Evaluation, MoveValue, Scale


def verdict(story: Story, moment: Moment, differences: Sequence[Difference] = ()) -> str:
    """On the move that was made at this moment, or else on the best one."""
    state, found, played = moment.state, moment.evaluation, moment.played
    if found is None:
        return ""
    best = _named(state, found.best, story.scale)
    if played is None:
        return f"Best for {mover_name(state)}: {best}.{_proved(found, 'It')}"
    chose = f"{mover_name(state)} chose {_named(state, played, story.scale)}"
    loss, error = found.loss(played.move)
    if len(found.moves) == 1:
        return f"{chose}, the only move."
    if not loss:
        return f"{chose}, {'the best move' if played is found.best else 'as good as any'}."
    if loss <= error:
        return f"{chose}, which cannot be told from the best, {best}."
    if not moment.is_mistake:
        return f"{chose}. A little better was {best}."
    return f"{chose}. Better was {best}.{_reason(story, moment, found, played, differences)}"


def luck_in_words(story: Story, moment: Moment, player: int, step: Step) -> str:
    gain = story.luck(moment)[player]
    gave = f"{'gave' if gain > 0 else 'cost'} {story.players[player]} {story.scale.gap(gain)}"
    seen = "a hidden draw" if step[0].has_secrets else clipped(label_of(*step))
    return f"Luck: {seen} {gave}."


def with_error(row: MoveValue, scale: Scale) -> str:
    value = scale.text(row.value, row.exact)
    if row.exact:
        return value
    error = f"{max(1, round(100 * row.error))}" if scale.is_chances else scale.gap(row.error)
    return f"{value}\N{NO-BREAK SPACE}±{error}"


def _named(state: State, row: MoveValue, scale: Scale) -> str:
    return f"“{clipped(label_of(state, row.move), 80)}” ({with_error(row, scale)})"


def _proved(found: Evaluation, subject: str) -> str:
    best, scale = found.best, found.scale
    if not (best.exact and scale.win_or_lose and best.value == scale.high):
        return ""
    when = "at once" if best.length == 1 else f"by force within {counted(best.length, 'move')}"
    return f" {subject} wins {when}."


def _reason(
    story: Story,
    moment: Moment,
    found: Evaluation,
    played: MoveValue,
    differences: Sequence[Difference],
) -> str:
    following, scale = story.moments[moment.number + 1], story.scale
    reasons = _proved(found, "That")
    rival, answer = mover_name(following.state), ""
    if following.evaluation and following.state.to_move != found.player:
        answer = f"“{clipped(label_of(following.state, following.evaluation.best.move), 80)}”"
    if played.exact and scale.win_or_lose and played.value == scale.low:
        by = f", once {rival} answers {answer}" if answer else ""
        reasons += f" The move played loses {'by force' if played.length > 1 else 'at once'}{by}."
    if reasons:
        return reasons
    if len(differences) == 2 and differences[0].deed == differences[1].deed:
        own, theirs = differences
        names = f"{story.players[own.player]}, and not {story.players[theirs.player]},"
        return f" Then {names} gets to {_how_often(own.deed, own.after_better, own.after_worse)}"
    for player, deed, better, worse in differences:
        name = story.players[player]
        if player == found.player:
            reasons += f" Then {name} goes on to {_how_often(deed, better, worse)}"
        else:
            reasons += f" The move played lets {name} {_how_often(deed, worse, better)}"
    if reasons or not answer:
        return reasons or f" The move played gives up {scale.gap(found.loss(played.move)[0])}."
    return f" The move played allows {rival}’s {answer}."


def _how_often(deed: str, share: float, otherwise: float) -> str:
    return f"“{clipped(deed)}” in {share:.0%} of playouts, against {otherwise:.0%}."
