"""Team Play: teammates sit so that the teams alternate turns, and they win together (RS-32)."""

from wartable.core.actions import Seat
from wartable.core.errors import require
from wartable.core.variant import Variant
from wartable.games.riskape.state import Campaign, team
from wartable.games.riskape.terms import Terms, say

TEAMS = Variant("teams")
PLAYERS_AND_TEAMS = {"2v2": (4, 2), "2v2v2": (6, 3), "3v3": (6, 2)}


def check(terms: Terms, players: int) -> None:
    if terms.teams in PLAYERS_AND_TEAMS:
        needed = PLAYERS_AND_TEAMS[terms.teams][0]
        require(players == needed, say("setup.teams", teams=terms.teams, needed=needed, players=players))


def alternating(seat: Seat, players: int, teams: int) -> tuple[Seat, ...]:
    return tuple(range(seat % teams, players, teams))


@TEAMS.modifies(team, rule="RS-32")
def with_teammates(alone: tuple[Seat, ...], play: Campaign, seat: Seat) -> tuple[Seat, ...]:
    return alternating(seat, *PLAYERS_AND_TEAMS[play.content.terms.teams])
