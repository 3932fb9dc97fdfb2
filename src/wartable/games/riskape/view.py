"""What a seat sees of a campaign. Only a hex battle holds secrets, and it has a view of its own."""

from typing import Any

from wartable.core.actions import Seat
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, SIDES
from wartable.games.riskape.attack import is_siege
from wartable.games.riskape.battle.draft import drafting, suggestion
from wartable.games.riskape.battle.engagement import Engagement, budget, engagement, score, unspent
from wartable.games.riskape.battle.fight import battle_plan, stand_in
from wartable.games.riskape.battle.muster import patrons, roster
from wartable.games.riskape.battle.tabletop import rows
from wartable.games.riskape.state import TOKEN_POINTS, Campaign, generals_of, in_play, strength, team
from wartable.games.riskape.summon import income, territory_yield
from wartable.territory.state import held


def view(play: Campaign, seat: Seat | None) -> dict[str, Any]:
    state, fight = play.state, engagement(play)
    assault = next((values for step, values in play.frames() if step.procedure.name == "assault"), None)
    strengths = [strength(play, territory) for territory in range(len(state.owners))]
    return {
        "turn": state.turn,
        "first": state.first,
        "owners": state.owners,
        "armies": state.armies,
        "strengths": strengths,
        "yields": [
            territory_yield(play, owner, territory) if owner >= 0 else None
            for territory, owner in enumerate(state.owners)
        ],
        "points": [tokens * TOKEN_POINTS for tokens in strengths],
        "sieges": _sieges(play) if play.step.stage.name == "attack" else [],
        "reserve": state.reserve,
        "battles": state.battles,
        "leaders": state.leaders,
        "wellsprings": state.wellsprings,
        "treasures": state.treasures,
        "dead": state.dead,
        "fortified": state.fortified,
        "battle": assault and {"source": assault.source, "target": assault.target},
        "engagement": fight and _engagement(play, fight),
        "players": [_player(play, player) for player in range(play.rules.players)],
    }


def _sieges(play: Campaign) -> list[tuple[int, int]]:
    """The borders across which an attack would be a hex battle without being declared."""
    seat, neighbours = play.state.turn, play.content.neighbours
    borders = [(source, target) for source in held(play, seat) for target in neighbours[source]]
    return [ends for ends in borders if play.state.owners[ends[1]] != seat and is_siege(play, *ends)]


def _player(play: Campaign, seat: Seat) -> dict[str, Any]:
    state = play.state
    return {
        "in_play": in_play(play, seat),
        "generals": generals_of(play, seat),
        "homes": state.homes[seat],
        "team": team(play, seat),
        "patrons": patrons(play, seat),
        "territories": state.owners.count(seat),
        "tokens": sum(strength(play, territory) for territory in held(play, seat)),
        "income": income(play, seat),
    }


def _engagement(play: Campaign, fight: Engagement) -> dict[str, Any]:
    """The draft and the battle sheet."""
    plan, stage = battle_plan(play), play.step.stage.name
    choosing = drafting(play) if stage == "draft" else []
    sides = [
        {
            "seat": fight.seats[side],
            "territory": fight.grounds[side],
            "way": fight.ways[side],
            "by_bot": stand_in(play, fight.seats[side]) is not None,
            "budget": budget(play, side),
            "unspent": unspent(play, side),
            "roster": [] if play.guest else [card.name for card in roster(play, fight.seats[side])],
            "free": fight.free[side],
            "bought": fight.bought[side],
            "suggestion": suggestion(play, side) if side in choosing else (),
            "treasures": army.treasures,
            "rows": [row._asdict() for row in rows(play, side)] if fight.at_table else [],
            "report": fight.reports[side],
            "score": round(float(score(play, side)), 1),
        }
        for side, army in zip(SIDES, (plan.attacker, plan.defender), strict=True)
    ]
    return {
        "attacker": sides[ATTACKER],
        "defender": sides[DEFENDER],
        "at_table": fight.at_table,
        "battlefield": fight.battlefield,
        "format": plan.format,
        "glyphs": plan.glyphs,
        "round_limit": plan.round_limit,
    }
