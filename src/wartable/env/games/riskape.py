"""RiSkape. A hex battle is the part `guest` of the observation, and the kinds of action `hex-…`."""

from collections.abc import Iterable
from typing import ClassVar, get_args

from wartable.core.actions import Seat
from wartable.core.legality import AnyPlay
from wartable.core.rules import Rules, rules_for
from wartable.env.draft import Asking, Draft
from wartable.env.encoding import View, engine_keys
from wartable.env.fields import Field
from wartable.env.forms import Blank, Form, Key
from wartable.env.games import battles
from wartable.env.games.territories import OnTerritories
from wartable.env.layout import FLAG, NUMBER, By, Each, Node, OneOf, Record, Rows, Several, at, bag
from wartable.env.names import YES_OR_NO, Names
from wartable.games.heroscape import HEROSCAPE
from wartable.games.heroscape.cards import GENERALS, PERMANENT_GLYPHS
from wartable.games.heroscape.hosting import COMBAT_DIE
from wartable.games.riskape.attack import Consent, Declare
from wartable.games.riskape.battle.draft import Enlist, TakeSuggestion
from wartable.games.riskape.battle.engagement import Way
from wartable.games.riskape.battle.fight import Fight, PickField
from wartable.games.riskape.battle.tabletop import Confirm, GoOnScreen, Report, rows
from wartable.games.riskape.state import in_play, team
from wartable.games.riskape.variants.commanders import Appoint
from wartable.games.riskape.variants.exploration import BringTreasure
from wartable.games.riskape.variants.generals import Enthrone, Withdraw
from wartable.games.riskape.variants.heroscape_dice import Keep
from wartable.games.riskape.variants.leaders import BringLeader, March
from wartable.games.riskape.variants.round_limit import Retreat

UNITS, FIGURES, SHEET_ROWS = 40, 160, 20
"""The room for a battle, whose size the rules do not limit."""
WAYS = Names(get_args(Way))
WELLSPRINGS = Names(PERMANENT_GLYPHS)


class Survivors(Blank):
    """For each row of the battle sheet in turn: what is left, and whether the enemy has captured it."""

    def __init__(self) -> None:
        self.fields = (Field("left"), Field("captured", YES_OR_NO))

    def fill(self, draft: Draft) -> Asking[None]:
        left: list[int] = []
        captured: list[int] = []
        mark = len(draft.taken)
        for number, row in enumerate(rows(draft.play, draft.play.locals.side(draft.seat))):
            draft.shown = {"row": number, "left": left, "captured": captured}
            del draft.taken[mark:]
            span = range(row.most + 1)
            left.append((yield from draft.number(self.fields[0], span, lambda goal: goal.left[len(left)])))
            answers = (False, True) if row.capturable else (False,)
            if (yield from draft.one(self.fields[1], answers, lambda goal: len(left) - 1 in goal.captured)):
                captured.append(number)
        draft.action = Report(tuple(left), tuple(captured))


class Riskape(OnTerritories):
    left_out: ClassVar = {
        "points": "follows from strengths",
        "engagement.format": "constant",
        "guest.game": "constant",
        "guest.result": "constant: a battle leaves the view as it ends",
        "guest.budgets": "constant",
        **{f"guest.{path}": reason for path, reason in battles.LEFT_OUT.items()},
    }

    def prepare(self) -> None:
        super().prepare()
        library = self.content.library
        self.battles = battles.Battles(
            library.cards, library.battlefields, library.house_rules, UNITS, FIGURES
        )
        self.cards = self.battles.cards

    def follow(self, play: AnyPlay) -> None:
        if play.guest:
            self.battles.follow(play.guest.content.terrain)

    def _side(self) -> Node:
        cards = self.cards
        row = Record(card=OneOf(cards), copies=NUMBER, each=NUMBER, capturable=FLAG)
        remnant = By("card", cards, Record(side=OneOf(battles.BOTH), left=NUMBER, whole=NUMBER))
        return Record(
            seat=OneOf(self.seats),
            territory=OneOf(self.lands),
            way=OneOf(WAYS),
            by_bot=FLAG,
            budget=NUMBER,
            unspent=NUMBER,
            roster=bag(cards),
            free=bag(cards),
            bought=bag(cards),
            suggestion=bag(cards),
            treasures=bag(battles.TREASURES),
            rows=Rows(SHEET_ROWS, row),
            report=Each(remnant),
            score=NUMBER,
        )

    def _guest(self) -> Node:
        heat = self.content.terms.battle_format != "standard"
        options = rules_for(HEROSCAPE, 2, {"format": "heat" if heat else "standard"}).options
        hosted = Rules(HEROSCAPE, 2, {**options, "armies": "hosted"})
        sides = Record(sides=Rows(battles.BOTH, OneOf(self.seats)))
        return Several(engine_keys(hosted), sides, self.battles.view())

    def view(self) -> Node:
        lands, generals = self.lands, Names(GENERALS)
        player = Record(
            in_play=FLAG,
            generals=bag(generals),
            homes=bag(lands),
            team=bag(self.seats),
            patrons=bag(generals),
            territories=NUMBER,
            tokens=NUMBER,
            income=NUMBER,
        )
        leader = Several(
            cards=By("territory", lands, at("card", OneOf(self.cards))),
            tokens=By("territory", lands, at("tokens", NUMBER)),
            homes=By("territory", lands, at("home", OneOf(lands))),
        )
        engagement = Record(
            attacker=self._side(),
            defender=self._side(),
            at_table=FLAG,
            battlefield=OneOf(self.battles.fields, blank=""),
            glyphs=bag(WELLSPRINGS),
            round_limit=NUMBER,
        )
        return Record(
            **self.holdings(),
            first=OneOf(self.seats),
            strengths=Rows(lands, NUMBER),
            yields=Rows(lands, NUMBER),
            sieges=Each(By(0, lands, at(1, OneOf(lands)))),
            reserve=NUMBER,
            battles=NUMBER,
            leaders=Each(leader),
            wellsprings=Each(By("territory", lands, at("name", OneOf(WELLSPRINGS)))),
            treasures=Each(By("territory", lands, at("name", OneOf(battles.TREASURES)))),
            dead=bag(self.cards),
            fortified=FLAG,
            battle=Record(source=OneOf(lands), target=OneOf(lands)),
            players=Rows(self.seats, player),
            engagement=engagement,
            guest=self._guest(),
        )

    def items(self) -> Node:
        sheet = Names(range(SHEET_ROWS))
        return Record(row=OneOf(sheet), left=Rows(sheet, NUMBER), captured=bag(sheet))

    def forms(self) -> Iterable[Form]:
        cards, on = self.cards, self.on
        return [
            *self.conquest_forms(),
            Form(Declare, on("source"), on("target")),
            Form(Consent, Key("agree", YES_OR_NO)),
            Form(Fight, Key("way", WAYS)),
            Form(PickField, Key("battlefield", self.battles.fields)),
            Form(Enlist, Key("card", cards)),
            Form(TakeSuggestion),
            Form(Report, Survivors()),
            Form(Confirm, Key("agree", YES_OR_NO)),
            Form(GoOnScreen),
            *(Form(kind, on()) for kind in (Retreat, Enthrone, Withdraw)),
            Form(Appoint, Key("card", cards), on()),
            Form(March, Key("leader", cards), on("source"), on("target")),
            Form(BringLeader, Key("leader", cards)),
            Form(BringTreasure, Key("glyph", battles.TREASURES)),
            Form(Keep, Key("dice", Names(COMBAT_DIE.faces), many=True)),
            *self.battles.forms("hex-"),
        ]

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        """A player who is out can still win with his team."""
        if play.guest or all(in_play(play, seat) for seat in self.seats.index):
            return ()
        return [seat for seat in self.seats.index if not any(in_play(play, one) for one in team(play, seat))]

    def lines(self, view: View) -> Iterable[str]:
        return [*super().lines(view), *(battles.lines(view["guest"]) if "guest" in view else ())]
