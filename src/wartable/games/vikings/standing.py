"""How the players stand, for the charts of a replay."""

from wartable.core.standing import Figures, Standing, View
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import SIDE
from wartable.games.vikings.state import State


class VikingsStanding(Standing[State, England]):
    def figures(self, view: View, content: England) -> Figures:
        """Allies share their side's cities, and each counts the units of his own factions."""
        holders = [view["control"][city] for city in content.cities]
        seats = {faction: row["seat"] for faction, row in view["factions"].items()}
        players = len({*seats.values(), *view["resigned"]})
        cities, units = [0] * players, [0] * players
        for faction, seat in seats.items():
            cities[seat] = holders.count(SIDE[faction])
            units[seat] += sum(view["units"][faction])
        return {"cities": cities, "units": units}


STANDING = VikingsStanding
