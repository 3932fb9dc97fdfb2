"""The historical entry of nuclear weapons: two turns of few builders and short range (OP-73 to OP-75)."""

from collections.abc import Sequence

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.core.variant import Variant
from wartable.games.oil.actions import Weapon
from wartable.games.oil.board import ARMIES
from wartable.games.oil.military import strength
from wartable.games.oil.nuclear import affordable, built, in_range, sites
from wartable.games.oil.procedures import TURN
from wartable.games.oil.state import Oil, makers, playing
from wartable.territory.opening import highest_roller
from wartable.territory.world import TerritoryId

QUOTAS = ((2,), (4, 2))
"""The ICBMs that the first and the second power may build, on the entry turn and on the next."""

HISTORICAL = Variant("historical entry")


def _quotas(play: Oil) -> tuple[int, ...]:
    """Empty once the normal rules hold."""
    since = play.state.nuclear_since
    return QUOTAS[play.round - since] if since is not None and play.round - since < len(QUOTAS) else ()


class NamePower(Do[Oil]):
    """The player with the most army territories becomes a nuclear power. Ties are broken as in step 9."""

    name = "name-power"

    def run(self, play: Oil) -> Flow:
        state = play.state
        others = [seat for seat in playing(play) if seat not in state.powers]
        if len(state.powers) < len(_quotas(play)) and others:
            ranks = {seat: (len(makers(play, seat, ARMIES)), strength(play, seat)) for seat in others}
            foremost = [seat for seat in others if ranks[seat] == max(ranks.values())]
            state.powers += (highest_roller(play, foremost),)
            play.announce("event.power", seat=state.powers[-1])
        return None


HISTORICAL.after(TURN, "nuclear-entry", NamePower())


@HISTORICAL.modifies(affordable, "OP-73")
def only_the_powers_build(most: int, play: Oil, seat: Seat, weapon: Weapon) -> int:
    if not _quotas(play):
        return most
    quota = dict(zip(play.state.powers, _quotas(play), strict=False)).get(seat, 0)
    return min(most, quota - built(play, seat, weapon)) if weapon == "icbms" else 0


@HISTORICAL.modifies(sites, "OP-73")
def placed_with_any_army(own: list[TerritoryId], play: Oil, seat: Seat) -> list[TerritoryId]:
    return [land for land, armies in enumerate(play.state.stacks[seat]) if armies] if _quotas(play) else own


@HISTORICAL.modifies(in_range, "OP-73")
def neighbours_only(reach: Sequence[TerritoryId], play: Oil, source: TerritoryId) -> Sequence[TerritoryId]:
    return play.content.neighbours[source] if _quotas(play) else reach
