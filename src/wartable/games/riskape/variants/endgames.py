"""The Endgames: an earlier end on points, or total domination (RS-24, RS-25)."""

from wartable.core.actions import Seat
from wartable.core.play import Result
from wartable.core.procedure import Do, Flow
from wartable.core.variant import Variant
from wartable.games.riskape.procedures import GAME
from wartable.games.riskape.state import Campaign, strength
from wartable.games.riskape.summon import income
from wartable.games.riskape.victory import last_left, outcome, sole_holders, teams_left
from wartable.territory.state import held

ROUNDS, BATTLES = Variant("rounds"), Variant("battles")
FIRST_HOMELAND, DOMINATION = Variant("first-homeland"), Variant("domination")
ENDGAMES = {variant.name: variant for variant in (ROUNDS, BATTLES, FIRST_HOMELAND, DOMINATION)}


def _standing(play: Campaign, seats: tuple[Seat, ...]) -> tuple[int, int]:
    """What the team would summon, and then its tokens."""
    playing = [seat for seat in seats if seat not in play.resigned]
    tokens = sum(strength(play, territory) for seat in playing for territory in held(play, seat))
    return sum(income(play, seat) for seat in playing), tokens


def _on_points(play: Campaign) -> Result:
    standings = {seats: _standing(play, seats) for seats in teams_left(play)}
    best = max(standings.values())
    return Result(tuple(sorted(s for seats, own in standings.items() if own == best for s in seats)), "score")


@ROUNDS.modifies(outcome, rule="RS-24")
def not_before_the_last_round(usual: Result | None, play: Campaign) -> Result | None:
    return last_left(play)


class CountRounds(Do[Campaign]):
    name = "last-round"

    def run(self, play: Campaign) -> Flow:
        if play.round >= play.content.terms.endgame_rounds:
            result = _on_points(play)
            play.finish(result.winners, result.reason)
        return None


ROUNDS.before(GAME, "round", CountRounds())


@BATTLES.modifies(outcome, rule="RS-24")
def after_so_many_battles(usual: Result | None, play: Campaign) -> Result | None:
    enough = play.state.battles >= play.content.terms.endgame_battles
    return last_left(play) or (_on_points(play) if enough else None)


@FIRST_HOMELAND.modifies(outcome, rule="RS-24")
def when_a_homeland_falls(usual: Result | None, play: Campaign) -> Result | None:
    state = play.state
    fallen = any(
        state.owners[home] != seat
        for seat, homes in enumerate(state.homes)
        if seat not in play.resigned
        for home in homes
    )
    return last_left(play) or (_on_points(play) if fallen else None)


@DOMINATION.modifies(outcome, rule="RS-25")
def with_every_territory(usual: Result | None, play: Campaign) -> Result | None:
    if holders := sole_holders(play, list(range(len(play.state.owners)))):
        return Result(holders, "domination")
    return None if teams_left(play) else last_left(play)
