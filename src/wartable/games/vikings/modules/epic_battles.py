"""Epic Battle Events: cards in the Fyrd deck that change a battle for both sides (VK-129 to VK-137)."""

from collections.abc import Sequence
from typing import Any, ClassVar

from wartable.core.actions import Action, Seat
from wartable.core.errors import require
from wartable.core.procedure import Call, Do, Flow, Goto, Procedure
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.combat import fighters, lose, loyal, note, spared_by, strike
from wartable.games.vikings.events.in_battle import helpers
from wartable.games.vikings.events.steps import SEND, Sending
from wartable.games.vikings.factions import (
    ALLIES,
    AS_FACTION,
    ENEMY,
    ENGLISH,
    FACTIONS,
    SIDE,
    Faction,
    Shire,
    Side,
)
from wartable.games.vikings.fyrd import LEVY, add_fyrd, fresh_deck
from wartable.games.vikings.hooks import Module, Question
from wartable.games.vikings.pieces import add, closed, stands
from wartable.games.vikings.roll import ROLL, command_targets, commanding
from wartable.games.vikings.state import Cards, Record, Vikings, battle_of, captain, seat_of

CARDS = (
    "disorganized-combat",
    "epic-battle",
    "faith",
    "foul-weather",
    "epic-reinforcements",
    "single-combat",
    "traitors",
    "war-spreads",
)
FACE_DOWN = ("epic-1", "epic-2", "epic-3")
"""The three in the Fyrd deck. Which of the eight each one is, is drawn when it comes up."""
HOST = 4


class EpicBattles(Record, frozen=True):
    key: ClassVar[str] = "epic_battles"
    drawn: Cards = ()
    """Since the Fyrd deck was last shuffled."""
    # This battle:
    in_force: Cards = ()
    traitor: Faction | None = None
    blocks: int = 0
    """Commands saved in Foul Weather, and the side that has saved them."""
    blocker: Side = ENGLISH

    def audit(self, play: Vikings) -> None:
        require({*self.drawn, *self.in_force} <= set(CARDS), "an Epic Battle card is unknown")


EPIC_BATTLES = Module("epic_battles", EpicBattles)
EPIC_BATTLES.citations["prompt.send.epic-battle"] = "VK-131"


def _rages(play: Vikings, card: str) -> bool:
    return card in play.state.records["epic_battles"].in_force


@EPIC_BATTLES.modifies(fresh_deck, rule="VK-129")
def three_epic_cards(cards: Cards, play: Vikings) -> Cards:
    return cards + FACE_DOWN


class RevealEpicCard(Do[Vikings]):
    """An Epic Battle card takes effect, and the draw goes on until a Fyrd card comes."""

    name = "epic-card"

    def run(self, play: Vikings) -> Flow:
        if play.locals.card not in FACE_DOWN:
            return None
        record, side = EpicBattles.of(play), play.locals.side
        is_first = sum(card in play.state.fyrd_deck for card in FACE_DOWN) == len(FACE_DOWN) - 1
        drawn = () if is_first else record.drawn
        card = play.draw(seat_of(play, side), [card for card in CARDS if card not in drawn])
        EpicBattles.change(play, drawn=(*drawn, card), in_force=(*record.in_force, card))
        note(play, card)
        if card == "epic-reinforcements":
            for faction in FACTIONS:
                add(play, faction, battle_of(play).shire, HOST)
            add_fyrd(play, side, HOST)
        return Call(SEQUELS[card]) if card in SEQUELS else Goto("draw")

    def resume(self, play: Vikings, value: Any) -> Flow:
        return Goto("draw")


class DefendersGather(Do[Vikings]):
    """Epic Battle: defenders, then attackers, may bring in any adjacent units."""

    name = "defenders"

    def side(self, play: Vikings) -> Side:
        return ENEMY[battle_of(play).attacker]

    def run(self, play: Vikings) -> Flow:
        side, shire = self.side(play), battle_of(play).shire
        sources = helpers(play, side, play.content.neighbours[shire])
        return Call(SEND, Sending(side, "epic-battle", "VK-131", sources, (shire,)))


class AttackersGather(DefendersGather):
    name = "attackers"

    def side(self, play: Vikings) -> Side:
        return battle_of(play).attacker


class ChooseTraitor(Question):
    """Traitors: if both attacking factions are there, the attackers pick one to fight for the defenders."""

    name = "traitors"
    takes = (Choose,)
    rule = "VK-136"

    def chooser(self, play: Vikings) -> Faction:
        return captain(play, battle_of(play).attacker)

    def options(self, play: Vikings) -> Sequence[Action]:
        side = battle_of(play).attacker
        return [Choose(faction) for faction in ALLIES[side]] if all(loyal(play, side)) else []

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        EpicBattles.change(play, traitor=AS_FACTION[action.option])
        play.announce("event.traitors", faction=action.option)
        return None


SEQUELS = {
    "epic-battle": EPIC_BATTLES.adds(Procedure("epic-battle", DefendersGather(), AttackersGather())),
    "traitors": EPIC_BATTLES.adds(Procedure("traitors", ChooseTraitor())),
}


@EPIC_BATTLES.modifies(fighters, rule="VK-136")
def change_sides(present: dict[str, int], play: Vikings, side: Side) -> dict[str, int]:
    traitor = play.state.records["epic_battles"].traitor  # asked too often for `EpicBattles.of`
    if traitor is None:
        return present
    if SIDE[traitor] == side:
        return {kind: number for kind, number in present.items() if kind != traitor}
    number = play.state.units[traitor][battle_of(play).shire]
    return {**present, traitor: number} if number else present


@EPIC_BATTLES.modifies(spared_by, rule="VK-135")
def single_combat(effect: str | None, play: Vikings, side: Side, kind: str) -> str | None:
    return "single-combat" if _rages(play, "single-combat") else effect


class FaithStrikes(Do[Vikings]):
    """Faith: one Flee per roll is also a Hit."""

    name = "faith"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if (
            _rages(play, "faith")
            and play.locals.counts_hits
            and any(face == "flee" for _, face in battle.dice)
        ):
            battle.hits += 1
            note(play, "faith", battle.roller)
        return None


class WeatherBlocks(Do[Vikings]):
    """Foul Weather: Commands move nobody, and each blocks a Hit in the next enemy roll."""

    name = "foul-weather"

    def run(self, play: Vikings) -> Flow:
        battle, record = battle_of(play), EpicBattles.of(play)
        if "foul-weather" not in record.in_force:
            return None
        is_enemys = record.blocker != battle.roller
        if is_enemys and battle.hits and record.blocks:
            battle.hits = max(0, battle.hits - record.blocks)
            note(play, "foul-weather", record.blocker)
        saved = 0 if is_enemys else record.blocks
        EpicBattles.change(play, blocks=saved + len(battle.commands), blocker=battle.roller)
        battle.commands = ()
        return None


class ChooseFoe(Question):
    """Disorganized Combat: the roller picks the victim of one Hit per roll."""

    name = "victim"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-130"

    def chooser(self, play: Vikings) -> Faction | None:
        battle = battle_of(play)
        return captain(play, battle.roller) if battle.hits and _rages(play, "disorganized-combat") else None

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(kind) for kind in reversed(fighters(play, ENEMY[battle_of(play).roller]))]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        side = battle_of(play).roller
        note(play, "disorganized-combat", side)
        strike(play, ENEMY[side], action.option)
        return None


@EPIC_BATTLES.modifies(command_targets, rule="VK-137")
def enemy_shires_too(shires: list[Shire], play: Vikings, side: Side) -> list[Shire]:
    if not _rages(play, "war-spreads"):
        return shires
    near = set(play.content.neighbours[battle_of(play).shire]) - closed(play, side)
    return sorted({*shires, *(shire for shire in near if stands(play, ENEMY[side], shire))})


@EPIC_BATTLES.on(commanding, rule="VK-137")
def spread(play: Vikings, side: Side, target: Shire) -> None:
    """The entering side attacks, unless a battle was waiting there already."""
    state = play.state
    if stands(play, ENEMY[side], target) and target not in dict(state.urgent):
        state.urgent += ((target, SIDE[state.active] if stands(play, side, target) else side),)


class DiscardEpicCards(Do[Vikings]):
    """Surviving Traitors flee."""

    name = "epic-cards-end"

    def run(self, play: Vikings) -> Flow:
        record = EpicBattles.of(play)
        if record.traitor:
            for _ in range(play.state.units[record.traitor][battle_of(play).shire]):
                lose(play, ENEMY[SIDE[record.traitor]], record.traitor, "fled")
        play.state.records[EpicBattles.key] = EpicBattles(record.drawn)
        return None


EPIC_BATTLES.after(LEVY, "draw", RevealEpicCard())
EPIC_BATTLES.after(ROLL, "tally", FaithStrikes())
EPIC_BATTLES.before(ROLL, "flee", WeatherBlocks())
EPIC_BATTLES.after(ROLL, "command", ChooseFoe())
EPIC_BATTLES.before(BATTLE, "close", DiscardEpicCards())
