"""The forecast of a battle: exact where that is feasible, and else from trial battles.

Nobody plays a card, and all answers are the routine ones.
"""

from collections import Counter
from math import prod
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Seat, Supply
from wartable.core.calculator import Answer, Ending, Figure, answer_of, sampled
from wartable.core.chance import Chance
from wartable.core.legality import perform
from wartable.core.procedure import Ask
from wartable.games.vikings.actions import Invade, March
from wartable.games.vikings.combat import fighters
from wartable.games.vikings.events import EVENTS
from wartable.games.vikings.factions import ALLIES, ENEMY, FACTIONS, SIDES, Shire, Side
from wartable.games.vikings.pieces import contested, count, remove, stands
from wartable.games.vikings.state import Report, Vikings, active_side

TRIALS = 200
MOST_ARMIES = 500
MOST_PAIRS = 40_000
"""The odds are exact up to so many armies to which a side can dwindle, and so many pairs of them."""


def _run_on(play: Vikings) -> Vikings:
    """Until a battle is over, or a roll or a draw is waited for."""
    while play.state.report is None and play.result is None and play.request is None:
        stage, asked = play.step.stage, play.waiting[0]
        assert isinstance(stage, Ask)
        perform(play, asked, stage.routine(play, asked))
    return play


def _openings(play: Vikings) -> list[Vikings]:
    """The play at its first roll, after each Fyrd card that can be drawn."""
    if not play.request or play.request.kind == "roll":
        return [play]
    openings = []
    for card in play.request.values:
        openings.append(drawn := play.copy())
        perform(drawn, play.request.seat, Supply((card,)))
        _run_on(drawn)
    return openings


def _is_plain(play: Vikings, shire: Shire) -> bool:
    """Whether the battle has begun, and no module or card in force can take part in it."""
    battle, variants = play.state.battle, play.rules.type.variants(play.rules.options)
    return bool(battle and battle.shire == shire and not play.state.effects and list(variants) == [EVENTS])


def _is_small(play: Vikings) -> bool:
    armies = [prod(number + 1 for number in fighters(play, side).values()) for side in SIDES]
    return max(armies) <= MOST_ARMIES and prod(armies) <= MOST_PAIRS


def _with_losses(answer: Answer, attackers: float, defenders: float) -> Answer:
    figures = (
        Figure("mean_attackers_lost", max(0.0, attackers)),
        Figure("mean_defenders_lost", max(0.0, defenders)),
    )
    return replace(answer, figures=figures)


def _fought(play: Vikings, trial: int) -> Report | None:
    play = play.copy(Chance.seeded(trial, "forecast"))
    play.request = None
    play.proceed()
    return _run_on(play).state.report


def _ending(report: Report) -> tuple[int, int, bool]:
    mine, theirs = (
        sum(number for own, kind, number in report.survivors if own == side and kind in FACTIONS)
        for side in (report.attacker, ENEMY[report.attacker])
    )
    return mine, theirs, report.winner == report.attacker


def _tried(play: Vikings, attacker: Side, shire: Shire, trials: int) -> Answer | None:
    reports = [
        report for trial in range(trials) if (report := _fought(play, trial)) and report.shire == shire
    ]
    if not (battles := len(reports)):
        return None
    ends = Counter(map(_ending, reports))
    lost = Counter(
        line.side
        for report in reports
        for line in report.lines
        if line.what != "roll" and line.name in FACTIONS
    )
    answer = sampled(answer_of(Ending(*end, times / battles) for end, times in ends.items()), battles)
    return _with_losses(answer, lost[attacker] / battles, lost[ENEMY[attacker]] / battles)


def battle_ahead(play: Vikings, shire: Shire, trials: int) -> Answer | None:
    """The active side's battle in the shire, for a play of the caller's own in which all chance is supplied.

    Fyrd are not counted among the survivors or the losses.
    """
    attacker = active_side(_run_on(play))
    openings = _openings(play) if _is_plain(play, shire) else []
    if not openings or not all(map(_is_small, openings)):
        return _tried(play, attacker, shire, trials)

    from wartable.games.vikings.forecast_exact import endings  # loaded here, as it needs NumPy

    answer = answer_of(endings(openings))
    attackers, defenders = count(play, attacker, shire), count(play, ENEMY[attacker], shire)
    return _with_losses(
        answer, attackers - answer.mean_attackers_left, defenders - answer.mean_defenders_left
    )


def forecast(play: Vikings, seat: Seat, action: Action) -> dict[str, Any] | None:
    """The odds of the battle that the action leads to, and the units that each side can expect to lose."""
    side = active_side(play)
    if not isinstance(action, Invade | March) or not stands(play, ENEMY[side], action.shire):
        return None
    play = play.copy(Chance.seeded(0, "forecast", supply="all"))
    state = play.state
    state.report, play.orders, play.resigned = None, ((),) * play.rules.players, ()
    for shire in set(contested(play)) - {action.shire}:  # so that no other battle follows at once
        for faction in ALLIES[ENEMY[side]]:
            remove(play, faction, shire, state.units[faction][shire])
    state.urgent = ((action.shire, side),)
    perform(play, seat, action)
    if (answer := battle_ahead(play, action.shire, TRIALS)) is None:
        return None
    own, other = (round(lost.value, 1) for lost in answer.figures)
    return {
        "shire": action.shire,
        "attacker": side,
        "p_win": answer.p_win,
        "losses": {side: own, ENEMY[side]: other},
        "exact": answer.exact,
        "interval": answer.interval,
        "battles": answer.battles,
        "survivors": answer.survivors,
    }
