"""One side's roll in a battle, resolved in the order of VK-61."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow, Goto, Procedure
from wartable.games.vikings.actions import Choose, Command
from wartable.games.vikings.combat import both_stand, fighters, lose, loyal, shift, strike, victims
from wartable.games.vikings.factions import (
    ALLIES,
    BERSERKER,
    ENEMY,
    ENGLISH,
    FYRD,
    NORSEMEN,
    THEGN,
    Face,
    Faction,
    Shire,
    Side,
)
from wartable.games.vikings.hooks import DONE, Question, check_amount, query, signal, without
from wartable.games.vikings.pieces import check_open, known_shire, leader_name, leaders_in, refuges
from wartable.games.vikings.state import Die, Line, Vikings, battle_of, captain, seat_of
from wartable.games.vikings.windows import open_window


class Roll(Struct, frozen=True):
    side: Side
    cause: str = "battle"
    """Or the Event that grants it."""
    ignored: tuple[Face, ...] = ()

    @property
    def counts_hits(self) -> bool:
        return "hit" not in self.ignored


@query
def dice_for(play: Vikings, side: Side) -> dict[str, int]:
    """Each unit gives one die, up to its faction's limit (VK-29)."""
    units = play.content.box.units
    return {
        kind: min(number, units[kind].dice) for kind, number in fighters(play, side).items() if kind in units
    }


@query
def command_targets(play: Vikings, side: Side) -> list[Shire]:
    """A Command leads to an adjacent shire with friendly units and no enemy (VK-34)."""
    shire, units, (elite, common) = battle_of(play).shire, play.state.units, ALLIES[side]
    friends = [near for near in play.content.neighbours[shire] if units[common][near] or units[elite][near]]
    return friends and [near for near in refuges(play, side, shire) if near in friends]


@query
def command_size(play: Vikings, side: Side) -> int:
    """The units that one Command moves."""
    return 1


@query
def other_faces(play: Vikings) -> Sequence[str]:
    """The words for the faces of a die that is no unit's."""
    return ()


@signal
def commanding(play: Vikings, side: Side, target: Shire) -> None:
    """Units are about to leave the battle by a Command."""


def thrown(
    play: Vikings, side: Side, kinds: Sequence[str], cause: str, wants_hits: bool = True
) -> tuple[Die, ...]:
    """Roll one die of each of these kinds for the side, in the open."""
    units, seat = play.content.box.units, seat_of(play, side)
    pips = play.roll(seat, len(kinds), kinds=kinds)
    dice = tuple([(kind, units[kind].faces[pip - 1]) for kind, pip in zip(kinds, pips, strict=True)])
    battle_of(play).lines += (Line("roll", side, cause, dice),)
    play.announce(
        "event.rolled",
        side=side,
        seat=seat,
        dice=[f"{kind}-{face}" for kind, face in dice],
        hit_faces=sum([units[kind].faces.count("hit") for kind in kinds]) if wants_hits else None,
    )
    return dice


def roll_luck(values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
    """The Hits of a roll beyond those that its dice promise. One whose Hits gain nothing does not count."""
    if values.get("hit_faces") is None:
        return ()
    hits = sum(die.endswith("-hit") for die in values["dice"])
    return [(values["seat"], hits - values["hit_faces"] / 6)]


def reroll(play: Vikings, chosen: Sequence[Die], cause: str) -> None:
    """Roll these dice of the present roll again."""
    battle = battle_of(play)
    for die in chosen:
        battle.dice = without(battle.dice, die)
    kinds = [kind for kind, _ in chosen]
    battle.dice += thrown(play, battle.roller, kinds, cause, play.locals.counts_hits)


def ignore(play: Vikings, die: Die) -> None:
    battle = battle_of(play)
    battle.dice = (*without(battle.dice, die), (die[0], "blank"))


class Ready(Do[Vikings]):
    name = "ready"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        battle.roller = play.locals.side
        battle.english_rolls += battle.roller == ENGLISH
        return None


class Throw(Do[Vikings]):
    name = "throw"

    def run(self, play: Vikings) -> Flow:
        roll: Roll = play.locals
        kinds = [kind for kind, number in dice_for(play, roll.side).items() for _ in range(number)]
        battle_of(play).dice = thrown(play, roll.side, kinds, roll.cause, roll.counts_hits)
        return None


class IgnoreFaces(Do[Vikings]):
    """In a roll that an Event grants, some results do not count."""

    name = "ignore"

    def run(self, play: Vikings) -> Flow:
        if ignored := play.locals.ignored:
            battle = battle_of(play)
            battle.dice = tuple((kind, "blank" if face in ignored else face) for kind, face in battle.dice)
        return None


class Tally(Do[Vikings]):
    name = "tally"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        battle.hits = [face for _, face in battle.dice].count("hit")
        battle.commands = tuple(
            [f for f in ALLIES[battle.roller] for die in battle.dice if die == (f, "command")]
        )
        return None


class Flee(Do[Vikings]):
    """For each Flee, one unit of the die's faction goes to the Fled space (VK-33)."""

    name = "flee"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        for kind, face in battle.dice:
            if face == "flee" and kind in fighters(play, battle.roller):
                lose(play, battle.roller, kind, "fled")
        return None


class ChooseCommand(Question):
    """Each faction in turn uses its Commands, or lets the rest of them go."""

    name = "command"
    takes = (Command, Done)
    optional = True
    order = "stand-firm"
    rule = "VK-34"

    def chooser(self, play: Vikings) -> Faction | None:
        battle = battle_of(play)
        if not battle.commands:
            return None
        present = fighters(play, battle.roller)
        return next((faction for faction in battle.commands if faction in present), None)

    def is_open(self, play: Vikings) -> bool:
        return bool(command_targets(play, battle_of(play).roller))

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        faction = self.chooser(play)
        return message("prompt.command", faction=faction, count=battle_of(play).commands.count(faction))

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Command) and action.leader:
            return message(
                "action.command-leader", shire=action.shire, leader=leader_name(play, action.leader)
            )
        return None

    def options(self, play: Vikings) -> Sequence[Action]:
        battle, faction = battle_of(play), self.chooser(play)
        assert faction
        side = battle.roller
        leaders = leaders_in(play, side, battle.shire) if sum(loyal(play, side)) > 1 else []
        targets = command_targets(play, side)
        return [Command(shire, faction, 1, leader) for shire in targets for leader in (None, *leaders)]

    def amounts(self, play: Vikings, seat: Seat, action: Any) -> range | None:
        if action == DONE:
            return None
        battle = battle_of(play)
        present = play.state.units[action.faction][battle.shire]
        return range(1, min(present, command_size(play, battle.roller)) + 1)

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action == DONE:
            return
        battle = battle_of(play)
        check_open(play, battle.roller, known_shire(play, action.shire))
        if action.shire not in command_targets(play, battle.roller):
            raise IllegalAction("refusal.command", self.rule, shire=action.shire)
        leaders = (None, *leaders_in(play, battle.roller, battle.shire))
        if action.faction != self.chooser(play) or action.leader not in leaders:
            raise IllegalAction("refusal.not-a-choice", self.rule)
        check_amount(action.amount, self.amounts(play, seat, action) or range(0), self.rule)

    def meant(self, play: Vikings, seat: Seat, places: Sequence[Place]) -> Action:
        return Command(known_shire(play, places[0]), self.chooser(play) or NORSEMEN)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        battle, faction = battle_of(play), self.chooser(play)
        side = battle.roller
        if action == DONE:
            battle.commands = tuple(other for other in battle.commands if other != faction)
            return STAY
        battle.commands = without(battle.commands, faction)
        going = (action.amount, 0) if faction == ALLIES[side][0] else (0, action.amount)
        commanding(play, side, action.shire)
        shift(play, side, battle.shire, action.shire, going, action.leader)
        return STAY


class LandHits(Do[Vikings]):
    """Hits land by themselves until the enemy has a choice (VK-31)."""

    name = "hits"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        enemy = ENEMY[battle.roller]
        while battle.hits:
            kinds = victims(play, enemy)
            if not kinds:
                battle.hits = 0
            elif len(kinds) == 1:
                strike(play, enemy, kinds[0])
            else:
                break
        return None


CHEAPEST = (FYRD, THEGN, NORSEMEN, BERSERKER)


class ChooseCasualty(Question):
    name = "casualty"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-31"

    def chooser(self, play: Vikings) -> Faction | None:
        battle = battle_of(play)
        return captain(play, ENEMY[battle.roller]) if battle.hits else None

    def is_open(self, play: Vikings) -> bool:
        return True

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message("prompt.casualty", count=battle_of(play).hits)

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(kind) for kind in victims(play, ENEMY[battle_of(play).roller])]

    def routine(self, play: Vikings, seat: Seat) -> Action:
        kinds = victims(play, ENEMY[battle_of(play).roller])
        return Choose(next((kind for kind in CHEAPEST if kind in kinds), kinds[0]))

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        strike(play, ENEMY[battle_of(play).roller], action.option)
        return Goto("hits")


class AfterRoll(Do[Vikings]):
    name = "after"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        battle.dice, battle.commands = (), ()
        return open_window(play, battle.roller, "roll") if both_stand(play) else None


ROLL = Procedure(
    "roll",
    Ready(),
    Throw(),
    IgnoreFaces(),
    Tally(),
    Flee(),
    ChooseCommand(),
    LandHits(),
    ChooseCasualty(),
    AfterRoll(),
    locals=Roll,
)
