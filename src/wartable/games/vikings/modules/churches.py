"""War for Land and Gods: Churches, Forts and Settlements (VK-63 to VK-70)."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow
from wartable.games.vikings.actions import AtShire, Pick, Use
from wartable.games.vikings.box import Phase
from wartable.games.vikings.combat import destroyed, fighters, note
from wartable.games.vikings.factions import (
    BERSERKER,
    ENGLISH,
    HOUSECARL,
    NORSEMEN,
    THEGN,
    VIKINGS,
    Faction,
    Shire,
    Side,
)
from wartable.games.vikings.fyrd import levy_stopped_by
from wartable.games.vikings.hooks import DONE, Module, Question, without
from wartable.games.vikings.pieces import (
    control_changed,
    count,
    leaders_in,
    occupied,
    remove,
    strongholds,
    troops,
)
from wartable.games.vikings.placing import put
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.roll import dice_for
from wartable.games.vikings.setup import is_quick
from wartable.games.vikings.state import Record, Vikings, active_side, battle_of
from wartable.games.vikings.victory import win
from wartable.games.vikings.windows import tiles, use_tile

CHURCH_TILES = 14
FORT_TILES = 10
FORT_PRICE = 2
WRATH = "plundered-church"
FORT, SETTLEMENT = "fort", "settlement"
EXTRA_DICE = {FORT: (BERSERKER, NORSEMEN), SETTLEMENT: (BERSERKER,)}


class Churches(Record, frozen=True):
    key: ClassVar[str] = "churches"
    standing: tuple[Shire, ...] = ()
    plundered: int = 0
    """Tiles that the English hold and have not spent."""
    forts: tuple[Shire, ...] = ()
    settlements: tuple[Shire, ...] = ()

    def audit(self, play: Vikings) -> None:
        works = self.forts + self.settlements
        require(set(self.standing) <= set(play.content.cities), "a Church stands outside the cities")
        require(0 <= self.plundered <= CHURCH_TILES - len(self.standing), "there are too many Churches")
        require(len(set(works)) == len(works) <= FORT_TILES, "there are too many Forts")
        require(play.content.are_shires(works), "a Fort stands in no shire")


class Fortify(AtShire, frozen=True):
    """Swap 2 units for a Fort. Those that are not Berserkers are Norsemen."""

    berserkers: int


CHURCHES = Module("churches", Churches, (Fortify,))


def _free_cities(play: Vikings) -> list[Shire]:
    standing = Churches.of(play).standing
    if len(standing) >= CHURCH_TILES:
        return []
    return [city for city in play.content.cities if city not in standing]


def _found_church(play: Vikings, city: Shire) -> None:
    Churches.change(play, standing=(*Churches.of(play).standing, city))
    play.announce("event.church", shire=city)


class ScatterChurches(Do[Vikings]):
    name = "scatter-churches"

    def run(self, play: Vikings) -> Flow:
        while is_quick(play) and (cities := _free_cities(play)):
            _found_church(play, play.draw(play.state.seats[HOUSECARL], cities))
        return None


class ChooseChurch(Question):
    """Each English faction puts 7 Churches in cities, one per city."""

    name = "church"
    takes = (Pick,)
    rule = "VK-63"

    def is_open(self, play: Vikings) -> bool:
        return len(Churches.of(play).standing) < min(CHURCH_TILES, len(play.content.cities))

    def chooser(self, play: Vikings) -> Faction:
        return HOUSECARL if len(Churches.of(play).standing) < CHURCH_TILES // 2 else THEGN

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message("prompt.church", count=CHURCH_TILES - len(Churches.of(play).standing))

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Pick(city) for city in _free_cities(play)]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        _found_church(play, action.shire)
        return STAY


CHURCHES.after(GAME, "thegns", ScatterChurches())
CHURCHES.after(GAME, "thegns", ChooseChurch())


@CHURCHES.on(control_changed, rule="VK-64")
def plunder(play: Vikings, shire: Shire) -> None:
    """The English get the tile, and a new Norseman goes to the Fled space. The last Church wins the game."""
    state, churches = play.state, Churches.of(play)
    if state.control[shire] != VIKINGS or shire not in churches.standing:
        return
    Churches.change(play, standing=without(churches.standing, shire), plundered=churches.plundered + 1)
    if state.stock[NORSEMEN]:
        state.stock[NORSEMEN] -= 1
        state.fled[NORSEMEN] += 1
    play.announce("event.plundered", shire=shire)
    if len(churches.standing) == 1:
        win(play, VIKINGS, "plunder")


@CHURCHES.modifies(tiles, rule="VK-65")
def plundered_tile(uses: tuple[Use, ...], play: Vikings, side: Side, phase: Phase) -> tuple[Use, ...]:
    if phase != "battle" or side != ENGLISH or not Churches.of(play).plundered:
        return uses
    is_idle = (WRATH, side) in battle_of(play).effects or levy_stopped_by(play, side)
    return uses if is_idle else (*uses, Use(WRATH))


@CHURCHES.modifies(use_tile, rule="VK-65")
def spend_tile(flow: Flow, play: Vikings, side: Side, action: Use) -> Flow:
    if action.tile == WRATH:
        battle = battle_of(play)
        Churches.change(play, plundered=Churches.of(play).plundered - 1)
        battle.effects += ((WRATH, side),)
        battle.levies += (side,)
        note(play, WRATH, side)
    return flow


class ChooseFort(Question):
    """Ending its turn, a Viking faction may swap 2 units in a shire for a Fort."""

    name = "fort"
    takes = (Fortify, Done)
    optional = True
    rule = "VK-66"

    def options(self, play: Vikings) -> Sequence[Action]:
        actions = []
        for shire in self._sites(play, strongholds(play)):
            elite, common = troops(play, VIKINGS, shire)
            for berserkers in range(max(0, FORT_PRICE - common), min(FORT_PRICE, elite) + 1):
                actions.append(Fortify(shire, berserkers))
        return actions

    def _sites(self, play: Vikings, built: tuple[Shire, ...]) -> Iterator[Shire]:
        for shire in occupied(play, VIKINGS):
            spare = count(play, VIKINGS, shire) - FORT_PRICE
            if shire not in built and (spare > 0 or (spare == 0 and not leaders_in(play, VIKINGS, shire))):
                yield shire

    def is_open(self, play: Vikings) -> bool:
        if active_side(play) != VIKINGS or len(built := strongholds(play)) >= FORT_TILES:
            return False
        return next(self._sites(play, built), None) is not None

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        return None if action == DONE else message(f"action.fortify.{action.berserkers}", shire=action.shire)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action != DONE:
            remove(play, BERSERKER, action.shire, action.berserkers)
            remove(play, NORSEMEN, action.shire, FORT_PRICE - action.berserkers)
            Churches.change(play, forts=(*Churches.of(play).forts, action.shire))
            play.announce("event.fort", shire=action.shire)
        return None


class ChooseSettlement(Question):
    """Starting their turn, Norsemen may flip one Fort to a Settlement."""

    name = "settlement"
    takes = (Pick, Done)
    optional = True
    rule = "VK-68"

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Pick(shire) for shire in Churches.of(play).forts] if play.state.active == NORSEMEN else []

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action != DONE:
            record = Churches.of(play)
            Churches.change(
                play,
                forts=without(record.forts, action.shire),
                settlements=(*record.settlements, action.shire),
            )
            play.announce("event.settlement", shire=action.shire)
        return None


class SettlementsYield(Do[Vikings]):
    name = "settlements-yield"

    def run(self, play: Vikings) -> Flow:
        for shire in Churches.of(play).settlements:
            if play.state.active == NORSEMEN and play.state.stock[NORSEMEN]:
                put(play, NORSEMEN, shire, 1)
        return None


CHURCHES.after(TURN, "draw", ChooseFort())
CHURCHES.before(TURN, "cities", ChooseSettlement())
CHURCHES.before(TURN, "cities", SettlementsYield())


@CHURCHES.modifies(strongholds, rule="VK-69")
def forts_and_settlements(shires: tuple[Shire, ...], play: Vikings) -> tuple[Shire, ...]:
    record: Churches = play.state.records["churches"]  # asked too often for `Churches.of`
    return shires + record.forts + record.settlements


def _work(play: Vikings) -> str | None:
    """The tile in the shire of the battle."""
    record: Churches = play.state.records["churches"]
    if not (record.forts or record.settlements):
        return None
    shire = battle_of(play).shire
    return FORT if shire in record.forts else SETTLEMENT if shire in record.settlements else None


@CHURCHES.modifies(fighters, rule="VK-67")
def takes_one_hit(present: dict[str, int], play: Vikings, side: Side) -> dict[str, int]:
    return {work: 1, **present} if side == VIKINGS and (work := _work(play)) else present


@CHURCHES.modifies(dice_for, rule="VK-67")
def adds_dice(dice: dict[str, int], play: Vikings, side: Side) -> dict[str, int]:
    if side != VIKINGS or not (work := _work(play)):
        return dice
    units = play.content.box.units
    more: dict[str, int] = {kind: min(dice.get(kind, 0) + 1, units[kind].dice) for kind in EXTRA_DICE[work]}
    return {kind: number for kind in units if (number := more.get(kind, dice.get(kind)))}


@CHURCHES.on(destroyed, rule="VK-67")
def raze(play: Vikings, kind: str) -> None:
    record, shire = Churches.of(play), battle_of(play).shire
    if kind == FORT:
        Churches.change(play, forts=without(record.forts, shire))
    elif kind == SETTLEMENT:
        Churches.change(play, settlements=without(record.settlements, shire))
