"""Events of the Reinforcements and Movement phases.

Each is written for the side that plays it, since cards can change hands.
"""

from collections.abc import Sequence
from itertools import compress

from wartable.core.actions import Action, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import Call, Do, Flow, Procedure
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE, Clash
from wartable.games.vikings.events.steps import BAR, EVENTS, SEND, Aim, Aimed, Barring, ForTheTurn, Sending
from wartable.games.vikings.factions import ALLIES, AS_FACTION, ENEMY, SIDE, Faction, Shire, Side
from wartable.games.vikings.hooks import Question
from wartable.games.vikings.movement import moves_allowed
from wartable.games.vikings.pieces import SHIRES, cities_held, exchange, occupied, remove, settle, stands
from wartable.games.vikings.placing import Placing, place
from wartable.games.vikings.routes import SAILING
from wartable.games.vikings.state import Vikings, active_side, captain
from wartable.games.vikings.windows import Event, in_force, warded

CEOLWULFS_CITIES = ("Lincoln", "Leicester", "Lichfield")


def _is_exposed(play: Vikings, side: Side, shire: Shire) -> bool:
    return shire not in play.content.swamps and not warded(play, side, shire)


def exposed(play: Vikings, side: Side) -> list[Shire]:
    """The shires with enemy units that the side's Events can touch. A swamp is safe from them."""
    return [shire for shire in occupied(play, ENEMY[side]) if _is_exposed(play, side, shire)]


class IncreasedMorale(Aimed):
    """Up to 2 Norsemen in one shire become Berserkers."""

    name, rule = "increased-morale", "VK-39"
    most = 2

    def change(self, side: Side) -> tuple[Faction, Faction]:
        return ALLIES[side][1], ALLIES[side][0]

    def reach(self, play: Vikings, side: Side, shire: Shire) -> int:
        old, new = self.change(side)
        return min(self.most, play.state.units[old][shire], play.state.stock[new])

    def targets(self, play: Vikings, side: Side) -> Sequence[Shire]:
        shires = occupied(play, side) if SIDE[self.change(side)[0]] == side else exposed(play, side)
        return [shire for shire in shires if self.reach(play, side, shire)]

    def usable(self, play: Vikings, side: Side) -> bool:
        old, new = self.change(side)
        if not play.state.stock[new]:
            return False
        shires = compress(SHIRES, play.state.units[old])
        return any(SIDE[old] == side or _is_exposed(play, side, shire) for shire in shires)

    def resolve(self, play: Vikings, aim: Aim) -> Flow:
        exchange(play, aim.shire, *self.change(aim.side), aim.amount)
        settle(play, aim.shire)
        return None


class EnglishTraitors(IncreasedMorale):
    """Up to 2 Thegns in one shire become Norsemen."""

    name, rule = "english-traitors", "VK-46"

    def change(self, side: Side) -> tuple[Faction, Faction]:
        return ALLIES[ENEMY[side]][1], ALLIES[side][1]


class ReligiousConversion(EnglishTraitors):
    """Up to 2 Norsemen in one shire become Thegns."""

    name, rule = "religious-conversion", "VK-55"


class Ceolwulf(Aimed):
    """With one of three cities in hand, kill all English in another and move up to 2 units there."""

    name, rule = "ceolwulf", "VK-42"

    def targets(self, play: Vikings, side: Side) -> Sequence[Shire]:
        cities = tuple(play.content.numbers[name] for name in CEOLWULFS_CITIES)
        own = cities_held(play, side, cities)
        return [city for city in cities if own and city not in own and not warded(play, side, city)]

    def resolve(self, play: Vikings, aim: Aim) -> Flow:
        for faction in ALLIES[ENEMY[aim.side]]:
            remove(play, faction, aim.shire, play.state.units[faction][aim.shire])
        play.announce("event.purged", side=ENEMY[aim.side], shire=aim.shire)
        settle(play, aim.shire)
        sources = tuple(occupied(play, aim.side))
        return Call(SEND, Sending(aim.side, self.name, self.rule, sources, (aim.shire,), units=2))


class KingsPurse(Event):
    """Add up to 3 Housecarls among shires that have one."""

    name, rule = "kings-purse", "VK-49"

    def usable(self, play: Vikings, side: Side) -> bool:
        elite = ALLIES[side][0]
        return play.state.stock[elite] > 0 and any(play.state.units[elite])

    def act(self, play: Vikings, faction: Faction) -> Flow:
        elite = ALLIES[SIDE[faction]][0]
        shires = tuple(shire for shire, units in enumerate(play.state.units[elite]) if units)
        return place(play, Placing(elite, 3, shires, self.rule, optional=True, chooser=faction))


class Rebellion(Aimed):
    """Vikings lose a unit of their choice in a shire, and the Fyrd of one card attack the rest."""

    name, rule = "rebellion", "VK-50"

    def targets(self, play: Vikings, side: Side) -> Sequence[Shire]:
        return exposed(play, side)

    def usable(self, play: Vikings, side: Side) -> bool:
        return any(_is_exposed(play, side, shire) for shire in occupied(play, ENEMY[side]))

    def resolve(self, play: Vikings, aim: Aim) -> Flow:
        return Call(REBELLION, aim)


class ChooseVictim(Question):
    name = "rebellion-victim"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-50"

    def chooser(self, play: Vikings) -> Faction:
        return captain(play, ENEMY[play.locals.side])

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message("prompt.rebellion-victim", shire=play.locals.shire)

    def options(self, play: Vikings) -> Sequence[Action]:
        aim: Aim = play.locals
        return [
            Choose(faction) for faction in ALLIES[ENEMY[aim.side]] if play.state.units[faction][aim.shire]
        ]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        remove(play, AS_FACTION[action.option], play.locals.shire, 1)
        play.announce("event.killed", unit=action.option)
        settle(play, play.locals.shire)
        return None


class Rise(Do[Vikings]):
    name = "rise"

    def run(self, play: Vikings) -> Flow:
        aim: Aim = play.locals
        if stands(play, ENEMY[aim.side], aim.shire):
            return Call(BATTLE, Clash(aim.shire, aim.side, uprising=True))
        return None


REBELLION = EVENTS.adds(Procedure("rebellion", ChooseVictim(), Rise(), locals=Aim))


class VikingShips(ForTheTurn):
    """One army may spend a move to reach any shire on the same sea."""

    name, rule = SAILING, "VK-44"


class ThegnLeadership(ForTheTurn):
    name, rule = "thegn-leadership", "VK-58"


@EVENTS.modifies(moves_allowed, rule="VK-58")
def two_extra_moves(moves: int, play: Vikings) -> int:
    return moves + 2 if play.state.card and in_force(play, ThegnLeadership.name, active_side(play)) else moves


class SaxonNavy(ForTheTurn):
    """Vikings may not enter 6 named coastal shires this turn."""

    name, rule = "saxon-navy", "VK-51"

    def act(self, play: Vikings, faction: Faction) -> Flow:
        super().act(play, faction)
        return Call(BAR, Barring(SIDE[faction], 6, self.rule, coastal=True))


CARDS = (
    IncreasedMorale(),
    EnglishTraitors(),
    ReligiousConversion(),
    Ceolwulf(),
    KingsPurse(),
    Rebellion(),
    VikingShips(),
    ThegnLeadership(),
    SaxonNavy(),
)
