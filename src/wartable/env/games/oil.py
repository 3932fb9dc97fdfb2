"""Oil & Politics."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from wartable.core.actions import Action, Seat
from wartable.core.legality import AnyPlay
from wartable.env.draft import Draft
from wartable.env.encoding import worded
from wartable.env.forms import Form
from wartable.env.games import oil_forms
from wartable.env.games.oil_forms import KINDS, WEAPONS, WHEN
from wartable.env.games.territories import OnTerritories
from wartable.env.layout import (
    FLAG,
    NUMBER,
    By,
    Each,
    Node,
    OneOf,
    Record,
    Rows,
    Several,
    Via,
    at,
    bag,
    maybe,
    ranked,
)
from wartable.env.names import Names
from wartable.games.oil import board
from wartable.games.oil.economy import HARVEST

GOODS = Names(board.GOODS)
PAYMENTS = Names((*WHEN.labels, "each-turn fraction"))
TREATIES = Names(("pact", "alliance", "surrender", "unilateral"))
DEALS_FOR_A_PLAYER, CLAUSES_AHEAD = 4, 24
"""The room for treaties, open offers and orders given ahead, of which the rules allow any number."""


def _payment(term: dict[str, Any]) -> dict[str, Any]:
    """A fraction of production is one number. A clause says `army` for one."""
    good = board.ARMIES if term["good"] == "army" else term["good"]
    if not term["per"]:
        return {**term, "good": good}
    return {**term, "good": good, "when": f"{term['when']} fraction", "amount": term["amount"] / term["per"]}


class Oil(OnTerritories):
    left_out: ClassVar = {
        "doomsday": "constant",
        "started": "constant: an environment has no clock",
        "stances": "constant: they serve standing orders, which an environment does not give",
        "diplomacy.durations": "constant",
        "diplomacy.kinds": "follows from stage and from which kinds there are, which has entries",
        "treaties.clauses": "the treaty's terms in words",
        "offers.offer.type": "constant",
        "offers.clauses": "the offer in words",
        "promises.key": "constant",
    }
    has_interrupts = True

    def _term(self) -> Node:
        amount = By("good", GOODS, By("when", PAYMENTS, at("amount", NUMBER)))
        return Via(
            _payment, Several(gives=By("giver", self.seats, amount), takes=By("taker", self.seats, amount))
        )

    def _offer_keys(self) -> dict[str, Node]:
        lands = self.lands
        return {
            "terms": Each(self._term()),
            "cede": Each(By(0, lands, Via(lambda cession: cession[1] + 1, NUMBER))),
            "disband": Each(By(0, lands, at(1, NUMBER))),
        }

    def _forces(self) -> Node:
        return Each(By("seat", self.seats, By("territory", self.lands, at("armies", NUMBER))))

    def _battle(self) -> Node:
        seat, seats, land = OneOf(self.seats), bag(self.seats), OneOf(self.lands)
        return Record(
            **dict.fromkeys(("attacker", "defender", "owner", "payer"), seat),
            **dict.fromkeys(("attackers", "defenders", "finished", "advancers"), seats),
            **dict.fromkeys(("throws", "lost", "killed"), NUMBER),
            source=land,
            target=land,
            forces=self._forces(),
            fuelled=FLAG,
        )

    def _deals(self) -> dict[str, Node]:
        seat, seats, rows = OneOf(self.seats), bag(self.seats), DEALS_FOR_A_PLAYER * len(self.seats)
        offer = Record(
            kind=OneOf(KINDS),
            to=seats,
            turns=NUMBER,
            concealed=FLAG,
            heir=seat,
            counters=seat,
            **self._offer_keys(),
        )
        treaty = Record(
            kind=OneOf(TREATIES),
            parties=ranked(self.seats),
            until=NUMBER,
            number=NUMBER,
            victors=seats,
            terms=Each(self._term()),
        )
        values = Record(
            **dict.fromkeys(("giver", "taker", "one", "other", "last"), seat),
            **dict.fromkeys(("amount", "per", "until"), NUMBER),
            others=seats,
            good=OneOf(Names((*GOODS.labels, "army"))),
            when=OneOf(WHEN),
            first=OneOf(GOODS),
            weapon=OneOf(WEAPONS),
            territory=OneOf(self.lands),
        )
        clause = Record(
            key=OneOf(Names(f"clause.{key}" for key in worded(self.rules, "clause."))), values=values
        )
        return {
            "treaties": Rows(rows, treaty),
            "offers": Rows(rows, Record(sender=seat, parties=seats, waiting=seats, public=FLAG, offer=offer)),
            "promises": Each(at("values", self._term())),
            **({"ahead": Rows(CLAUSES_AHEAD, clause)} if self.rules.options["steps"] == "ahead" else {}),
            "diplomacy": Record(kinds=bag(KINDS), talk=FLAG, stances=FLAG),
        }

    def view(self) -> Node:
        seats, lands = self.seats, self.lands
        player = Record(
            in_play=FLAG,
            **dict.fromkeys(("territories", "armies", "reserve", "captives"), NUMBER),
            makers=Rows(GOODS, NUMBER),
            allies=bag(seats),
            peace=bag(seats),
            food=maybe(NUMBER),
            oil=maybe(NUMBER),
        )
        outlook = Record(
            eats=NUMBER, food=Rows(len(set(HARVEST.values())), NUMBER), oil=NUMBER, armies=NUMBER
        )
        return Record(
            **self.holdings(),
            step=OneOf(Names(sorted({step.stage.name for step in self.rules.steps.values()}))),
            guests=Each(By("seat", seats, By("territory", lands, Record(armies=NUMBER, hostile=FLAG)))),
            arsenals=Each(By("seat", seats, By("territory", lands, Record(icbms=NUMBER, tactical=NUMBER)))),
            hungry=bag(lands),
            ruins=bag(lands),
            nuclear_since=NUMBER,
            harvest=NUMBER,
            order=ranked(seats),
            moves_left=NUMBER,
            battle=self._battle(),
            flying=Several(bag(lands), next=at(0, OneOf(lands))),
            victors=ranked(seats),
            players=Rows(seats, player),
            outlook=outlook,
            **self._deals(),
        )

    def items(self) -> Node:
        shares = {"victor": OneOf(self.seats), "parts": Rows(self.seats, NUMBER)}
        return Record(**self._offer_keys(), support=self._forces(), **shares)

    def forms(self) -> Iterable[Form]:
        return [*self.placing_forms(), *oil_forms.forms(self.seats, self.lands)]

    def actions(self, draft: Draft) -> Sequence[Action]:
        return oil_forms.starting_points(draft, super().actions(draft))

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        out: Iterable[Seat] = play.state.out
        return out
