"""878 Vikings. The action indices are the same whichever modules are on."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import ClassVar, get_args

from wartable.core.legality import AnyPlay
from wartable.env.draft import Asking, Draft
from wartable.env.encoding import Encoding, View, worded
from wartable.env.fields import Field
from wartable.env.forms import Amount, Blank, Form, Free, Key
from wartable.env.games.territories import territories
from wartable.env.layout import (
    FLAG,
    NUMBER,
    By,
    Each,
    Node,
    OneOf,
    Record,
    Remembered,
    Rows,
    at,
    bag,
    ranked,
)
from wartable.env.names import YES_OR_NO, Names
from wartable.games.vikings import actions, chosen_modules, factions
from wartable.games.vikings.box import KINGDOMS, SEAS
from wartable.games.vikings.events.steps import Target
from wartable.games.vikings.modules import churches, epic_battles, runes
from wartable.games.vikings.modules.lagertha import Join
from wartable.games.vikings.modules.legends.deeds import deck
from wartable.games.vikings.modules.relics import record as relics
from wartable.games.vikings.state import Fate

SIDES, FACTIONS = Names(factions.SIDES), Names(factions.FACTIONS)
KINDS = Names((*factions.FACTIONS, factions.FYRD, churches.FORT, churches.SETTLEMENT))
FACES, SIGNS = Names(get_args(factions.Face)), Names(get_args(runes.Sign))
RELICS, SITES = Names(get_args(relics.Name)), Names(get_args(relics.Site))
TILES = Names((churches.WRATH, *RELICS.labels, *SITES.labels))
ANSWERS = ("agree", "refuse", "trade", "any-sea", "extra-norseman")
TROOPS = Rows(Names(range(2), ("elite", "common")), NUMBER)
DICE = Each(By(0, KINDS, at(1, OneOf(FACES))))


class Elite(Blank):
    """How many of the amount are Berserkers or Housecarls. `none` leaves it to the game."""

    def __init__(self) -> None:
        self.fields = (Field("elite", none=None),)

    def fill(self, draft: Draft) -> Asking[None]:
        span = [elite for elite in range(draft.action.amount + 1) if draft.allows("elite", elite)]
        if len(span) > 1:
            or_none = draft.allows("elite", None)
            draft.set("elite", (yield from draft.number(self.fields[0], span, attrgetter("elite"), or_none)))


class Vikings(Encoding):
    left_out: ClassVar = {
        "goals": "constant",
        "modules.kingdoms.name": "constant",
        **{f"modules.{name}.type": "constant" for name in ("churches", "epic_battles", "relics", "ships")},
    }

    def prepare(self) -> None:
        box = self.content.box
        self.shires = territories(self.content)
        self.leaders, self.cards = Names(box.leaders), Names(box.cards)
        self.legends = Names(card for side in SIDES.index for card in deck(self.content, side))
        self.kings = [name for name, card in box.cards.items() if card.deck not in FACTIONS.index]
        events = [card.event for card in box.cards.values() if card.event]
        self.effects = Names([*worded(self.rules, "effect."), *events, *self.kings, *TILES.labels])

    def _in_force(self) -> Node:
        return Each(By(1, SIDES, at(0, OneOf(self.effects))))

    def _battle_keys(self) -> dict[str, Node]:
        """Of a battle's lines, the observation keeps the sums and not the order."""
        sides = Names((*SIDES.index, None))
        line = Record(
            what=OneOf(Names(("roll", "effect", "left", *get_args(Fate)))),
            name=OneOf(Names(("battle", *KINDS.labels, *self.effects.labels))),
            dice=DICE,
        )
        return {
            "shire": OneOf(self.shires),
            "attacker": OneOf(SIDES),
            "leaders": bag(self.leaders),
            "lines": Each(By("side", sides, line)),
        }

    def _modules(self) -> Node:
        shires, leaders, epics = self.shires, self.leaders, Names(epic_battles.CARDS)
        quest = Record(side=OneOf(SIDES), leader=OneOf(leaders, blank=""), card=OneOf(self.legends))
        relic = Record(shire=OneOf(shires), holder=OneOf(SIDES), leader=OneOf(leaders, blank=""))
        kingdom = Record(holder=OneOf(SIDES), needed=NUMBER, cities=Rows(SIDES, NUMBER))
        records = {
            "churches": Record(
                standing=bag(shires), plundered=NUMBER, forts=bag(shires), settlements=bag(shires)
            ),
            "kingdoms": Rows(Names(range(len(KINGDOMS)), KINGDOMS), kingdom),
            "kings": Record(
                held=Rows(FACTIONS, OneOf(Names(("hidden", *self.kings)), blank="")), traders=bag(FACTIONS)
            ),
            "runes": Rows(SIDES, bag(SIGNS)),
            "relics": Record(
                sites=Each(By(0, SITES, at(1, OneOf(shires)))),
                relics=Each(By("name", RELICS, relic)),
                discarded=bag(RELICS),
                bearers=bag(leaders),
                used=bag(TILES),
            ),
            "legends": Record(
                quests=Rows(len(self.legends), quest),
                met=Rows(SIDES, bag(self.legends)),
            ),
            "epic_battles": Record(
                drawn=bag(epics),
                in_force=bag(epics),
                traitor=OneOf(FACTIONS),
                blocks=NUMBER,
                blocker=OneOf(SIDES),
            ),
            "ships": Record(shires=bag(shires), stranded=NUMBER),
        }
        on = {module.name for module in chosen_modules(self.rules.options)}
        return Record(**{name: record for name, record in records.items() if name in on})

    def view(self) -> Node:
        shires, leaders, cards = self.shires, self.leaders, self.cards
        faction = Record(
            seat=OneOf(self.seats),
            stock=NUMBER,
            fled=NUMBER,
            cards=NUMBER,
            hand=bag(cards),
            deck=NUMBER,
            discards=bag(cards),
        )
        army = Record(
            shire=OneOf(shires),
            leader=OneOf(leaders),
            moves=NUMBER,
            troops=TROOPS,
            usual=TROOPS,
            hostile=bag(shires),
        )
        battle = Record(
            **self._battle_keys(),
            fighters=Rows(SIDES, Rows(KINDS, NUMBER)),
            dice=Rows(SIDES, Rows(KINDS, NUMBER)),
            effects=self._in_force(),
            roller=OneOf(SIDES),
            roll=DICE,
            hits=NUMBER,
        )
        survivors = Each(By(0, SIDES, By(1, KINDS, at(2, NUMBER))))
        report = Record(**self._battle_keys(), winner=OneOf(SIDES), exchanges=NUMBER, survivors=survivors)
        return Record(
            side=OneOf(SIDES),
            active=OneOf(FACTIONS),
            order=ranked(FACTIONS),
            planned=ranked(FACTIONS),
            factions=Rows(FACTIONS, faction),
            units=Rows(FACTIONS, Rows(shires, NUMBER)),
            spent=Rows(FACTIONS, Rows(shires, NUMBER)),
            control=Rows(shires, OneOf(SIDES)),
            leaders=Rows(leaders, OneOf(shires)),
            fleets=Each(By("leader", leaders, Record(seas=bag(Names(SEAS)), troops=TROOPS))),
            fallen=bag(leaders),
            invasions=NUMBER,
            score=NUMBER,
            last_round=FLAG,
            treaties=bag(cards),
            card=OneOf(cards),
            armies=NUMBER,
            moves=NUMBER,
            army=army,
            effects=self._in_force(),
            barred=bag(shires),
            battle=battle,
            report=Remembered(report),
            modules=self._modules(),
        )

    def forms(self) -> Iterable[Form]:
        shires, leaders, cards = self.shires, self.leaders, self.cards
        options = Names((*KINDS.index, *KINGDOMS, *ANSWERS, *RELICS.index, *self.legends.index, *cards.index))
        objects = Names((*FACTIONS.index, *cards.index))

        def shire(name: str = "shire") -> Key:
            return Key(name, shires)

        def leader() -> Key:
            return Key("leader", leaders, none=None)

        return [
            Form(actions.Pick, shire()),
            Form(actions.Deploy, shire(), Amount()),
            Form(actions.Embark, Amount()),
            Form(actions.PlayCard, Key("card", cards)),
            Form(actions.Use, Key("tile", TILES), Key("on", objects, none="")),
            Form(actions.Choose, Key("option", options)),
            Form(actions.Muster, shire(), leader()),
            Form(actions.Invade, shire(), Key("leader", leaders)),
            Form(actions.March, shire(), Key("by_sea", YES_OR_NO), Amount(), Elite()),
            Form(actions.Shift, shire("source"), shire("target"), leader(), Amount(), Elite()),
            Form(
                actions.Command,
                shire(),
                Key("faction", FACTIONS),
                Free("leader", leaders, none=None),
                Amount(),
            ),
            Form(Target, shire(), Amount()),
            Form(churches.Fortify, shire(), Key("berserkers", Names(range(churches.FORT_PRICE + 1)))),
            Form(runes.Cast, Key("again", SIGNS, none=None)),
            Form(
                runes.Invoke,
                Key("boon", Names(get_args(runes.Boon))),
                Key("faction", FACTIONS, none=None),
                Key("faces", FACES, many=True),
            ),
            Form(Join, Amount(), Elite()),
        ]

    def neighbours(self, play: AnyPlay) -> tuple[Names, Sequence[Sequence[int]]]:
        return self.shires, play.content.neighbours

    def lines(self, view: View) -> Iterable[str]:
        names = self.shires.labels
        for faction, counts in view["units"].items():
            held = (f"{names[shire]} {count}" for shire, count in enumerate(counts) if count)
            yield f"{faction.title()}: {', '.join(held)}"
        yield "Leaders: " + ", ".join(
            f"{name.title()} in {names[at]}" for name, at in view["leaders"].items()
        )
