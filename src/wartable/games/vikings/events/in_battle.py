"""Events of the Battle phase, each written for the side that plays it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from wartable.core.actions import Action, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import Call, Do, Flow, Procedure
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.combat import fighters, lose, loyal, note
from wartable.games.vikings.events.steps import (
    EVENTS,
    SEND,
    WITHDRAW,
    ForSide,
    ForTheTurn,
    Sending,
    Withdrawal,
)
from wartable.games.vikings.factions import ALLIES, ENEMY, SIDE, Face, Faction, Shire, Side
from wartable.games.vikings.fyrd import levy_stopped_by
from wartable.games.vikings.pieces import closed, count, refuges, stands
from wartable.games.vikings.roll import ROLL, Roll, thrown
from wartable.games.vikings.routes import harbours
from wartable.games.vikings.state import Line, Vikings, battle_of
from wartable.games.vikings.windows import Event, in_force


class ForTheBattle(Event):
    hostile = True

    def act(self, play: Vikings, faction: Faction) -> Flow:
        battle, effect = battle_of(play), (self.name, SIDE[faction])
        battle.effects += (effect,)
        battle.preludes += (effect,)
        return None


def has_acted(play: Vikings, effect: str, side: Side) -> bool:
    """Whether an effect that works once in a battle has done so."""
    return Line("effect", side, effect) in battle_of(play).lines


class VikingTerror(ForTheBattle):
    name, rule = "viking-terror", "VK-40"


@EVENTS.modifies(levy_stopped_by, rule="VK-40")
def no_fyrd(effect: str | None, play: Vikings, side: Side) -> str | None:
    return VikingTerror.name if in_force(play, VikingTerror.name, ENEMY[side]) else effect


class FreeRoll(ForTheBattle):
    """The side gets a roll before the battle."""

    ignored: ClassVar[tuple[Face, ...]] = ()
    cancelled_by: ClassVar[str] = ""

    def prelude(self, play: Vikings, side: Side) -> Flow:
        if in_force(play, self.cancelled_by, ENEMY[side]):
            note(play, "cancelled", side)
            return None
        note(play, self.name, side)
        return Call(ROLL, Roll(side, self.name, self.ignored))


class SurpriseAttack(FreeRoll):
    name, rule = "surprise-attack", "VK-41"
    cancelled_by = "ambush"


class Ambush(FreeRoll):
    name, rule = "ambush", "VK-60"
    cancelled_by = "surprise-attack"


class Archers(FreeRoll):
    name, rule = "archers", "VK-54"
    ignored = ("flee",)


class FeignedRetreat(ForTheBattle):
    """The English roll before the battle, and only Flees count."""

    name, rule = "feigned-retreat", "VK-45"

    def prelude(self, play: Vikings, side: Side) -> Flow:
        note(play, self.name, side)
        return Call(ROLL, Roll(ENEMY[side], self.name, ("hit", "command")))


class NorthumbrianDiscord(ForTheBattle):
    """In a Northumbrian city, Thegns and Housecarls roll once against each other, both at once."""

    name, rule = "northumbrian-discord", "VK-48"

    def usable(self, play: Vikings, side: Side) -> bool:
        is_there = battle_of(play).shire in play.content.cities_of["Northumbria"]
        return is_there and all(loyal(play, ENEMY[side]))

    def prelude(self, play: Vikings, side: Side) -> Flow:
        if not self.usable(play, side):
            return None
        enemy, units = ENEMY[side], play.content.box.units
        rivals, present = ALLIES[enemy], fighters(play, enemy)
        note(play, self.name, side)
        kinds = [faction for faction in rivals for _ in range(min(present[faction], units[faction].dice))]
        dice = thrown(play, enemy, kinds, self.name, wants_hits=False)
        fleeing = [kind for kind, face in dice if face == "flee"]
        struck = [rivals[kind == rivals[0]] for kind, face in dice if face == "hit"]
        for kind in fleeing:
            lose(play, enemy, kind, "fled")
        for kind in struck:
            if kind in fighters(play, enemy):
                lose(play, enemy, kind, "killed")
        return None


class VikingFort(ForTheBattle):
    name, rule = "viking-fort", "VK-43"


class ShieldWall(ForTheTurn):
    name, rule = "shield-wall", "VK-47"
    hostile = True


class BlockHits(Do[Vikings]):
    """Viking Fort ignores one Hit in each roll, and Shield Wall the first Hit of each battle."""

    name = "shields"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        side = ENEMY[battle.roller]
        for shield in (ShieldWall.name, VikingFort.name):
            if battle.hits and in_force(play, shield, side):
                if shield == ShieldWall.name and has_acted(play, shield, side):
                    continue
                battle.hits -= 1
                note(play, shield, side)
        return None


EVENTS.before(ROLL, "flee", BlockHits())


class ImprovedTraining(ForTheTurn):
    name, rule = "improved-training", "VK-57"
    hostile = True


class TrainThegns(Do[Vikings]):
    """Thegn Flees are Hits."""

    name = "training"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        common = ALLIES[battle.roller][1]
        if (common, "flee") in battle.dice and in_force(play, ImprovedTraining.name, battle.roller):
            battle.dice = tuple((common, "hit") if die == (common, "flee") else die for die in battle.dice)
            note(play, ImprovedTraining.name, battle.roller)
        return None


EVENTS.before(ROLL, "ignore", TrainThegns())


class AlfredsGambit(ForTheTurn):
    name, rule = "alfreds-gambit", "VK-53"

    def usable(self, play: Vikings, side: Side) -> bool:
        return battle_of(play).attacker == side


class RaiseForAttack(Do[Vikings]):
    """Draw Fyrd for each English attack this turn."""

    name = "gambit"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if in_force(play, AlfredsGambit.name, battle.attacker):
            battle.levies += (battle.attacker,)
            note(play, AlfredsGambit.name, battle.attacker)
        return None


EVENTS.before(BATTLE, "fyrd", RaiseForAttack())


class Danegeld(ForTheTurn):
    """Before each battle this turn, attacking Vikings lose 1 Berserker or 2 Norsemen."""

    name, rule = "danegeld", "VK-52"
    hostile = True

    def prelude(self, play: Vikings, side: Side) -> Flow:
        if battle_of(play).attacker == side:
            return None
        note(play, self.name, side)
        return Call(DANEGELD, Payer(ENEMY[side]))


class Payer(Struct, frozen=True):
    side: Side


class ChoosePayment(ForSide):
    name = "danegeld"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-52"

    def _price(self, play: Vikings, kind: str) -> int:
        side = play.locals.side
        return min(fighters(play, side)[kind], 1 if kind == ALLIES[side][0] else 2)

    def options(self, play: Vikings) -> Sequence[Action]:
        side = play.locals.side
        return [Choose(faction) for faction in reversed(ALLIES[side]) if faction in fighters(play, side)]

    def label(self, play: Vikings, seat: Seat, action: Choose) -> Message:
        return message("action.pay", count=self._price(play, action.option), faction=action.option)

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        for _ in range(self._price(play, action.option)):
            lose(play, play.locals.side, action.option, "paid")
        return None


DANEGELD = EVENTS.adds(Procedure("danegeld", ChoosePayment(), locals=Payer))


class EscapeIntoTheWilds(Event):
    """After an English roll, all English withdraw to one adjacent shire free of Vikings."""

    name, rule = "escape-into-the-wilds", "VK-56"

    def usable(self, play: Vikings, side: Side) -> bool:
        return any(loyal(play, side)) and bool(refuges(play, side, battle_of(play).shire))

    def act(self, play: Vikings, faction: Faction) -> Flow:
        note(play, self.name, SIDE[faction])
        return Call(WITHDRAW, Withdrawal(SIDE[faction], battle_of(play).shire, self.name, self.rule))


def helpers(play: Vikings, side: Side, shires: Sequence[Shire]) -> tuple[Shire, ...]:
    """Those of the shires from which units of the side can come to the battle: not from another battle."""
    if battle_of(play).shire in closed(play, side):
        return ()
    return tuple([s for s in shires if count(play, side, s) and not stands(play, ENEMY[side], s)])


class Spy(ForTheBattle):
    """One English army within 2 moves joins the battle."""

    name, rule = "spy", "VK-59"
    hostile = False

    def armies(self, play: Vikings, side: Side) -> tuple[Shire, ...]:
        shire = battle_of(play).shire
        passable = [shire, *refuges(play, side, shire)]
        if shire in (linked := harbours(play, side)):
            passable += [s for s in linked if not (s in closed(play, side) or stands(play, ENEMY[side], s))]
        near = {other for step in passable for other in play.content.neighbours[step]}
        return helpers(play, side, sorted(near - {shire}))

    def usable(self, play: Vikings, side: Side) -> bool:
        next_door = play.content.neighbours[battle_of(play).shire]
        return bool(helpers(play, side, next_door) or self.armies(play, side))

    def prelude(self, play: Vikings, side: Side) -> Flow:
        note(play, self.name, side)
        target = (battle_of(play).shire,)
        return Call(SEND, Sending(side, self.name, self.rule, self.armies(play, side), target, once=True))


CARDS = (
    VikingTerror(),
    SurpriseAttack(),
    Ambush(),
    Archers(),
    FeignedRetreat(),
    NorthumbrianDiscord(),
    VikingFort(),
    ShieldWall(),
    ImprovedTraining(),
    AlfredsGambit(),
    Danegeld(),
    EscapeIntoTheWilds(),
    Spy(),
)
