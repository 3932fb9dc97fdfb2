"""Who starts, and the claiming of territories (RM-11 to RM-13)."""

from collections.abc import Sequence

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.games.risiko.state import Risiko
from wartable.territory.actions import Claim
from wartable.territory.state import NOBODY, check_known, held
from wartable.territory.world import TerritoryId

STARTING_TANKS = 2


class RollForStart(Do[Risiko]):
    """The highest total of three dice starts. Tied leaders roll again."""

    name = "roll-for-start"

    def run(self, play: Risiko) -> Flow:
        leaders = list(range(play.rules.players))
        while len(leaders) > 1:
            totals = {}
            for seat in leaders:
                dice = play.roll(seat, 3)
                totals[seat] = sum(dice)
                play.announce("event.rolled", seat=seat, dice=dice, total=totals[seat])
            leaders = [seat for seat in leaders if totals[seat] == max(totals.values())]
        play.state.first = play.state.turn = leaders[0]
        play.announce("event.starts", seat=leaders[0])
        return None


def _entered_quadrant(play: Risiko) -> int | None:
    """The Quadrant that has been entered and is not full yet."""
    owners = play.state.owners
    for region, members in enumerate(play.content.members):
        # A Quadrant's territories are numbered in a row.
        if 0 < owners[members[0] : members[-1] + 1].count(NOBODY) < len(members):
            return region
    return None


def _claimable(play: Risiko) -> list[TerritoryId]:
    region = _entered_quadrant(play)
    if region is None:
        return held(play, NOBODY)
    return [territory for territory in play.content.members[region] if play.state.owners[territory] == NOBODY]


def _claim(play: Risiko, territory: TerritoryId) -> None:
    state = play.state
    state.owners[territory], state.armies[territory] = state.turn, STARTING_TANKS
    play.announce("event.claimed", seat=state.turn, territory=territory)
    state.turn = (state.turn + 1) % play.rules.players


class ChooseClaim(Ask[Risiko]):
    """In turn, each takes a free territory, in the entered Quadrant while there is one."""

    name = "claim"
    takes = (Claim,)
    rule = "RM-12"

    def seats(self, play: Risiko) -> tuple[Seat, ...]:
        return (play.state.turn,) if NOBODY in play.state.owners else ()

    def prompt(self, play: Risiko, seat: Seat) -> Message:
        region = _entered_quadrant(play)
        if region is None:
            return message("prompt.claim")
        return message("prompt.claim-in", quadrant=play.content.regions[region].name)

    def choices(self, play: Risiko, seat: Seat) -> Sequence[Action]:
        return list(map(Claim, _claimable(play)))

    def check(self, play: Risiko, seat: Seat, action: Claim) -> None:
        if play.state.owners[check_known(play, action.territory)] != NOBODY:
            raise IllegalAction("refusal.claim-taken", "RM-12", territory=action.territory)
        region = _entered_quadrant(play)
        if region is not None and region != play.content.territories[action.territory].region:
            raise IllegalAction(
                "refusal.claim-elsewhere", "RM-13", quadrant=play.content.regions[region].name
            )

    def meant(self, play: Risiko, seat: Seat, places: Sequence[Place]) -> Action:
        return Claim(check_known(play, places[0]))

    def apply(self, play: Risiko, seat: Seat, action: Claim) -> Flow:
        _claim(play, action.territory)
        return STAY


class Deal(Do[Risiko]):
    """Chance makes every pick, under the same constraint."""

    name = "claim"

    def run(self, play: Risiko) -> Flow:
        free = _claimable(play)
        if not free:
            return None
        _claim(play, play.draw(play.state.turn, free))
        return STAY
