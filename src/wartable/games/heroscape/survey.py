"""Where both armies stand, as bits, and what has been worked out for that position.

A list of choices is asked for to prompt, to check and to apply. The survey lets it be worked out once.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from wartable.games.heroscape.bits import bits
from wartable.games.heroscape.figures import stand
from wartable.games.heroscape.state import Figure, Heroscape, Survey
from wartable.games.heroscape.terrain import Stance

Answer = TypeVar("Answer")
Subject = TypeVar("Subject")


def survey(play: Heroscape) -> Survey:
    """The last one serves for as long as the position is the same, in whichever copy of the game."""
    state, kept = play.state, play.content.last_survey
    last, stances = kept[0], state.stances
    setting = (state.units, state.shut, state.glyphs, state.treasures)
    if last.setting != setting:
        last = Survey([()] * len(stances), setting, [0, 0], bits([space for space, _ in state.glyphs]), {})
    elif last.stances == stances:
        return last
    before, held = last.stances, last.held[:]
    for figure, stance in enumerate(stances):
        if stance is not before[figure]:
            side = state.units[state.unit_of[figure]].side
            for space in before[figure] + stance:
                held[side] ^= 1 << space
    kept[0] = last = Survey(stances[:], setting, held, last.glyphs, {})
    return last


def shift(play: Heroscape, figure: Figure, to: Stance) -> None:
    """Stand a figure of the field elsewhere. The survey follows it, and so need not search for the change."""
    state, kept = play.state, play.content.last_survey
    last, here = kept[0], state.stances[figure]
    is_current = last.stances == state.stances
    stand(state, figure, to)
    if is_current:
        held, side = last.held[:], last.held[1] >> here[0] & 1
        for space in here + to:
            held[side] ^= 1 << space
        kept[0] = Survey(state.stances[:], last.setting, held, last.glyphs, {})


def worked_out_once(
    question: Callable[[Heroscape, Subject, Survey], Answer],
) -> Callable[[Heroscape, Subject], Answer]:
    """For a question that depends only on its subject, such as a turn, and on what a survey is of.

    The answer is shared, so it must neither be changed nor keep the play.
    """

    def ask(play: Heroscape, subject: Subject) -> Any:
        seen = survey(play)
        last = seen.answers.get(question)
        if last is None or last[0] is not subject:
            seen.answers[question] = last = (subject, question(play, subject, seen))
        return last[1]

    return ask
