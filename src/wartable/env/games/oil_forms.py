"""The actions of Oil & Politics. Its offers and joint attacks are forms, of which few are listed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product
from typing import Any, get_args

from wartable.core.actions import Action, Seat
from wartable.core.procedure import Ask
from wartable.env.draft import Asking, Draft
from wartable.env.fields import Field
from wartable.env.forms import Amount, Blank, Count, Form, Free, Items, Key
from wartable.env.names import YES_OR_NO, Names
from wartable.games.oil import actions
from wartable.games.oil.actions import Force, Launch, Offer, Term
from wartable.games.oil.attacks import MOST_THROWS, possible_support
from wartable.games.oil.board import FOOD, GOODS
from wartable.games.oil.diplomacy import Diplomacy
from wartable.games.oil.offers import (
    DURATIONS,
    LARGEST_AMOUNT,
    RULES,
    TIMES,
    kinds_open,
    loser_among,
    parties_to,
)
from wartable.games.oil.state import Group, playing, without
from wartable.territory.state import held

KINDS = Names(RULES)
WHEN = Names(("now", "promised", "each-turn"))
WEAPONS = Names(get_args(actions.Weapon))
MOST_PARTS = 100


@cache
def _plain_offers(kind: Any, seat: Seat, others: Group) -> list[Offer]:
    """The least offer of the kind to each group. A trade cannot be empty, so it asks for one food."""
    if kind == "end":
        return [Offer(kind, others)]
    if kind == "trade":
        return [Offer(kind, (other,), (Term(other, seat, FOOD, 1),)) for other in others]
    sizes = range(1, 2 if kind == "pact" else len(others) + 1)
    return [Offer(kind, group, turns=DURATIONS[0]) for size in sizes for group in combinations(others, size)]


def _open_offers(draft: Draft, kind: str) -> Iterator[Offer]:
    return filter(draft.accepts, _plain_offers(kind, draft.seat, without(playing(draft.play), draft.seat)))


def _launches(draft: Draft) -> Iterator[Action | None]:
    """One from each silo. The list leaves out those at a player's own land and at empty land."""
    state = draft.play.state
    for silo in (found.territory for found in state.arsenals if found.seat == draft.seat and found.icbms):
        yield next(filter(draft.accepts, (Launch(silo, land) for land in range(len(state.owners)))), None)


def starting_points(draft: Draft, listed: Sequence[Action]) -> list[Action]:
    """The listed actions, but with one offer of each kind and one launch from each silo to be filled in."""
    found = [action for action in listed if type(action) not in (Offer, Launch)]
    stage = draft.play.step.stage
    for decision in (stage, *stage.allows) if isinstance(stage, Ask) else ():
        if isinstance(decision, Diplomacy):
            kinds = kinds_open(draft.play, decision.venue)
            found += filter(None, (next(_open_offers(draft, kind), None) for kind in kinds))
        elif Launch in decision.takes:
            found += filter(None, _launches(draft))
    return found


class Addressees(Blank):
    def __init__(self, seats: Names) -> None:
        self.fields = (Field("to", seats, many=True),)

    def fill(self, draft: Draft) -> Asking[None]:
        path = self.fields[0].path
        offers = {path(offer.to): offer for offer in _open_offers(draft, draft.action.kind)}
        draft.action = yield from draft.among(offers, lambda goal: path(goal.to))


class Terms(Items):
    name, longest, largest = "terms", 20, LARGEST_AMOUNT

    def __init__(self, seats: Names) -> None:
        keys = Field("giver", seats, many=True), Field("taker", seats), Field("good", Names(GOODS))
        super().__init__((*keys, Field("when", WHEN)), (Field("per", none=0), Field("amount")))

    def candidates(self, draft: Draft) -> Iterable[tuple[Any, ...]]:
        pairs = permutations(parties_to(draft.play, draft.seat, draft.action), 2)
        return [(*pair, *rest) for pair in pairs for rest in product(GOODS, TIMES.get(draft.action.kind, ()))]

    def item(self, values: Sequence[Any]) -> Term:
        giver, taker, good, when, per, amount = values
        return Term(giver, taker, good, amount, when, per)

    def values(self, item: Term) -> Sequence[Any]:
        return item.giver, item.taker, item.good, item.when, item.per, item.amount


class Cessions(Items):
    name, longest = "cede", 50

    def candidates(self, draft: Draft) -> Iterable[tuple[Any, ...]]:
        if draft.action.kind != "surrender":
            return ()
        parties = parties_to(draft.play, draft.seat, draft.action)
        loser = loser_among(draft.play, parties)
        return product(held(draft.play, loser), without(parties, loser))


class Disbandings(Items):
    name, longest = "disband", 50

    def candidates(self, draft: Draft) -> Iterable[tuple[Any, ...]]:
        if draft.action.kind != "surrender":
            return ()
        loser = loser_among(draft.play, parties_to(draft.play, draft.seat, draft.action))
        return [(land,) for land, armies in enumerate(draft.play.state.stacks[loser]) if armies]


class Support(Items):
    name, longest = "support", 50

    def candidates(self, draft: Draft) -> Iterable[tuple[Any, ...]]:
        return [
            (force.territory, force.seat) for force in possible_support(draft.play, draft.seat, draft.action)
        ]

    def item(self, values: Sequence[Any]) -> Force:
        territory, seat, armies = values
        return Force(seat, territory, armies)

    def values(self, item: Force) -> Sequence[Any]:
        return item.territory, item.seat, item.armies


class Parts(Blank):
    """Each victor's parts of the spoils, in turn. Not all may be 0."""

    def __init__(self) -> None:
        self.fields = (Field("parts"),)

    def fill(self, draft: Draft) -> Asking[None]:
        parts: list[int] = []
        mark, victors = len(draft.taken), len(draft.action.parts)
        for victor in range(victors):
            draft.shown = {"victor": victor, "parts": parts}
            del draft.taken[mark:]
            span = range(0 if any(parts) or victor < victors - 1 else 1, MOST_PARTS + 1)
            parts.append((yield from draft.number(self.fields[0], span, lambda goal: goal.parts[len(parts)])))
        draft.set("parts", tuple(parts))


def _parties(draft: Draft, answer: Any) -> Group:
    """With its sender and kind they tell an open offer from all others."""
    meant = (answer.sender, answer.offer)
    proposals = (one for one in draft.play.state.proposals if (one.sender, one.offer) == meant)
    parties: Group = next(proposals).parties
    return parties


def _counterable(draft: Draft) -> list[Seat | None]:
    return [None, *(one.sender for one in draft.play.state.proposals if draft.seat in one.waiting)]


def _diplomacy(seats: Names, lands: Names) -> Iterator[Form]:
    yield Form(
        Offer,
        Key("kind", KINDS),
        Addressees(seats),
        Free("turns", Names(DURATIONS), none=0),
        Terms(seats),
        Free("concealed", YES_OR_NO),
        Cessions((Field("cede", lands, many=True), Field("cede_to", seats))),
        Disbandings((Field("disband", lands, many=True),), (Field("disband_armies"),)),
        Free("heir", seats, none=None),
        Free("counters", seats, none=None, candidates=_counterable),
    )
    for answer in actions.Accept, actions.Decline:
        kind = Key("kind", KINDS, of=lambda draft, action: action.offer.kind)
        yield Form(answer, Key("sender", seats), kind, Key("parties", seats, many=True, of=_parties))
    yield Form(actions.EndPact, Key("treaty"))
    yield Form(actions.Permit, Key("granted", YES_OR_NO))
    yield Form(actions.Surrender, Free("to", seats))
    yield Form(actions.Divide, Parts(), Free("heir", seats, none=None))
    yield Form(actions.Annex, Key("territory", lands), Free("source", lands, none=None), Amount())


def forms(seats: Names, lands: Names) -> list[Form]:
    def on(name: str = "territory") -> Key:
        return Key(name, lands)

    def by(name: str) -> Key:
        return Key(name, seats)

    support = Support(
        (Field("support", lands, many=True), Field("support_of", seats)), (Field("support_armies"),)
    )
    throws = Count("throws", most=MOST_THROWS)
    return [
        Form(actions.Starve, on()),
        Form(actions.Feed, Key("first", Names(("armies", "oil")))),
        Form(actions.Build, on(), Key("weapon", WEAPONS), Amount()),
        Form(actions.PlaceInsurgent, on()),
        Form(
            actions.Attack,
            on("source"),
            on("target"),
            by("defender"),
            Amount(),
            Free("payer", seats),
            support,
            throws,
        ),
        Form(actions.Rally, on(), by("of"), Amount()),
        Form(actions.Fire, Amount()),
        Form(actions.Fuel, by("payer")),
        Form(actions.Lose, on(), by("of")),
        Form(actions.Retreat, on(), Amount(), Count("tactical")),
        Form(actions.Advance, on("source"), Amount(), Count("tactical"), Free("more", YES_OR_NO)),
        Form(actions.Invite, by("ally")),
        Form(actions.NameOwner, by("owner")),
        Form(actions.Challenge, on(), by("owner")),
        Form(actions.Vote, Key("agrees", YES_OR_NO)),
        Form(actions.Move, on("source"), on("target"), by("of"), Count("tactical"), Amount()),
        Form(Launch, on("source"), Free("target", lands)),
        *_diplomacy(seats, lands),
    ]
