"""Good vs Evil: each player or team takes a camp, and summons more with its Homelands (RS-33 to RS-36)."""

from collections.abc import Mapping, Sequence

from wartable.core.actions import Seat
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.variant import Query, Variant
from wartable.games.riskape.state import Campaign, generals_of, team
from wartable.games.riskape.summon import income
from wartable.games.riskape.terms import Terms, say
from wartable.games.riskape.variants.teams import alternating
from wartable.territory.actions import Claim

GOOD_VS_EVIL = Variant("good_vs_evil")
CAMPS = {
    "good": ("Jandar", "Ullar", "Aquilla", "Einar"),
    "evil": ("Utgar", "Marr", "Valkrill"),
    "neutral": ("Vydar",),
}
TEAM_BONUS = 2


def check(terms: Terms, players: int) -> None:
    name = say("option.variants.einar" if "einar" in terms.variants else "option.variants.good_vs_evil")
    require(players <= 4, say("setup.camps", name=name, players=players))
    require(players == 2 or "two_generals" not in terms.variants, say("setup.camps-of-two", name=name))


@Query
def camps(play: Campaign) -> Mapping[str, Sequence[str]]:
    return CAMPS


def _camp_of(play: Campaign, general: str) -> str:
    return next(camp for camp, generals in camps(play).items() if general in generals)


def _held_of(play: Campaign, seats: Sequence[Seat], generals: Sequence[str]) -> int:
    """How many of these Generals' Homelands the seats hold."""
    return sum(play.state.owners[play.content.homelands[general]] in seats for general in generals)


def holds_all(play: Campaign, seats: Sequence[Seat], generals: Sequence[str]) -> bool:
    return _held_of(play, seats, generals) == len(generals)


@Query
def alliance_bonus(play: Campaign, seat: Seat, camp: str) -> int:
    """For a player without a team."""
    generals = camps(play)
    if not holds_all(play, [seat], generals[camp]):
        return 0
    if camp == "neutral":
        pairs = min(_held_of(play, [seat], generals["good"]), _held_of(play, [seat], generals["evil"]))
        return (0, 4, 6)[min(2, pairs)]
    return 5 if camp == "good" else 4


@GOOD_VS_EVIL.modifies(team, rule="RS-33")
def four_are_two_teams(alone: tuple[Seat, ...], play: Campaign, seat: Seat) -> tuple[Seat, ...]:
    return alternating(seat, players=4, teams=2) if play.rules.players == 4 else alone


@GOOD_VS_EVIL.modifies(income, rule="RS-34")
def with_alliance_bonus(tokens: int, play: Campaign, seat: Seat) -> int:
    if not play.state.homes[seat]:
        return tokens
    camp, friends = _camp_of(play, generals_of(play, seat)[0]), team(play, seat)
    if len(friends) == 1:
        return tokens + alliance_bonus(play, seat, camp)
    needed = [*camps(play)[camp], *(["Vydar"] if camp == "evil" else [])]
    return tokens + TEAM_BONUS * (seat in play.state.owners and holds_all(play, friends, needed))


@GOOD_VS_EVIL.forbids(Claim, rule="RS-33")
def one_camp_for_each_side(play: Campaign, seat: Seat, pick: Claim) -> Message | None:
    general = play.content.generals[pick.territory]
    camp = _camp_of(play, general)
    if camp == "neutral" and play.rules.players != 3:
        return message("refusal.camp-neutral", general=general)
    for other in range(play.rules.players):
        for taken in generals_of(play, other):
            friendly = other in team(play, seat)
            if friendly != (_camp_of(play, taken) == camp):
                key = "refusal.camp-other" if friendly else "refusal.camp-taken"
                return message(key, general=general, camp=camp)
    return None
