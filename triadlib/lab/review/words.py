"""What was played, what was better, and why."""

from collections.abc import Sequence

from triadlib.core.state import State, label_of, mover_name
from triadlib.core.words import clipped, counted
from triadlib.lab.review.story import Moment, Step, Story
from triadlib.search.analysis.contrast import Difference
from triadlib.search.analysis.values import LARGE, Evaluation, MoveValue, Scale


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
        is_alone = found.moves[1].value < found.best.value
        words = f"{chose}, {'the best move' if is_alone else 'as good as any'}."
    elif loss <= error:
        words = f"{chose}, which cannot be told from the best, {best}."
    elif not moment.is_mistake:
        how = "Probably" if loss > LARGE * story.scale.span else "A little"
        words = f"{chose}. {how} better was {best}."
    else:
        words = f"{chose}. Better was {best}.{_reason(story, moment, found, played, differences)}"
    if (later := story.second_thought(moment)) is not None:
        words += f" But a move later the search puts the move played at {story.scale.text(later)}."
    return words


def luck_in_words(story: Story, moment: Moment, player: int, step: Step) -> str:
    gain = story.luck(moment)[player]
    gave = f"{'gave' if gain > 0 else 'cost'} {story.players[player]} {story.scale.gap(gain)}"
    return f"Luck: “{clipped(label_of(*step))}” {gave}."


def with_error(row: MoveValue, scale: Scale) -> str:
    value = scale.text(row.value, row.exact)
    if row.exact:
        return value
    error = (
        f"{max(1, round(100 * row.error))}" if scale.is_chances else scale.gap(max(row.error, 0.01))
    )
    return f"{value}\N{NO-BREAK SPACE}±{error}"


def _named(state: State, row: MoveValue, scale: Scale) -> str:
    return f"“{clipped(label_of(state, row.move), 80)}” ({with_error(row, scale)})"


def _proved(found: Evaluation, subject: str) -> str:
    best, scale = found.best, found.scale
    if not (best.exact and scale.win_or_lose and best.value == scale.high):
        return ""
    when = (
        "at once" if best.length == 1 else f"{_surely(best)} within {counted(best.length, 'move')}"
    )
    return f" {subject} wins {when}."


def _surely(row: MoveValue) -> str:
    """A third player who cannot win may still choose the winner, so nothing is forced."""
    return "by force" if len(row.payoffs) <= 2 else "in the best line"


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
    # With secrets, the rival may not see the move, and then does not answer it.
    is_answered = following.state.to_move != found.player and not moment.state.has_secrets
    if following.evaluation and is_answered:
        answer = f"“{clipped(label_of(following.state, following.evaluation.best.move), 80)}”"
    by = f", once {rival} answers {answer}" if answer else ""
    if played.exact and scale.win_or_lose and played.value == scale.low:
        when = _surely(played) if played.length > 1 else "at once"
        reasons += f" The move played loses {when}{by}."
    if reasons:
        return reasons
    if len(differences) == 2 and differences[0].deed == differences[1].deed:
        own, theirs = differences
        names = f"{story.players[own.player]}, and not {story.players[theirs.player]},"
        return f" Then {names} plays {_how_often(own.deed, own.after_better, own.after_worse)}"
    for player, deed, better, worse, is_the_worse_move in differences:
        name = story.players[player]
        if is_the_worse_move:
            reasons += f" With that first, {name} gets to do both in {better:.0%} of playouts,"
            reasons += f" against {worse:.0%} the other way round."
        elif player == found.player:
            reasons += f" Then {name} plays {_how_often(deed, better, worse)}"
        else:
            reasons += f" The move played lets {name} play {_how_often(deed, worse, better)}"
    return reasons or f" The move played gives up {scale.gap(found.loss(played.move)[0])}{by}."


def _how_often(deed: str, share: float, otherwise: float) -> str:
    return f"“{clipped(deed)}” in {share:.0%} of playouts, against {otherwise:.0%}."
