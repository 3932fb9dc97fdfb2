"""What may be offered, when, and to whom (OP-16 to OP-18, OP-44 to OP-46, OP-50, OP-53, OP-54)."""

from typing import Literal, TypeAlias

from msgspec.structs import asdict

from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.games.oil.actions import Offer, Term
from wartable.games.oil.board import ARMIES, GOODS, OIL
from wartable.games.oil.state import Group, Oil, check_playing, mover, playing, without
from wartable.games.oil.treaties import alliance_of, at_signing
from wartable.territory.state import NOBODY, check_known

Venue: TypeAlias = Literal["food", "goods", "agreements", "ahead", "war"]
"""Step 2, step 5, step 8, all three in one visit, or between the throws of a Military step."""

DURATIONS = range(2, 6)
LARGEST_AMOUNT = 9999
PROMISABLE = (OIL, ARMIES)
BEFORE_PRODUCTION = ("food", "ahead")
RULES = {"trade": "OP-16", "pact": "OP-44", "alliance": "OP-50", "surrender": "OP-53", "end": "OP-6"}
TIMES = {"trade": ("now", "promised"), "pact": ("each-turn",), "surrender": ("now", "each-turn")}
"""When the payments in each kind of offer may fall due."""


def kinds_open(play: Oil, venue: Venue) -> tuple[str, ...]:
    """The kinds of offer that can be made now."""
    if venue == "agreements":
        return ("pact", "alliance", "end")
    if venue == "ahead":
        return ("trade", "pact", "alliance", "end")
    if venue != "war":
        return ("trade", "end")
    return ("surrender", "end") if play.state.attacked == NOBODY else ("surrender", "pact", "alliance", "end")


def parties_to(play: Oil, sender: Seat, offer: Offer) -> Group:
    """All who must consent: a whole alliance that is joined or surrendered to, and everyone for the end."""
    state, named = play.state, {sender, *offer.to}
    if offer.kind == "end":
        return playing(play)
    if offer.kind == "alliance":
        sides = at_signing(play).state.sides
        named = {member for seat in named for member in sides[seat]}
    elif offer.kind == "surrender" and not named.isdisjoint(state.sides[state.turn]):
        named.update(state.sides[state.turn])
    return tuple(sorted(named))


def loser_among(play: Oil, parties: Group) -> Seat:
    """In a conditional surrender, the one party who is not on the moving side."""
    victors = play.state.sides[play.state.turn]
    others = [seat for seat in parties if seat not in victors]
    if len(others) != 1 or len(parties) == 1 or not mover(play):
        raise IllegalAction("refusal.surrender-to", "OP-53")
    return others[0]


def check_time(play: Oil, venue: Venue, offer: Offer, parties: Group) -> None:
    state = play.state
    if offer.kind not in kinds_open(play, venue):
        raise IllegalAction(f"refusal.offer-time.{offer.kind}", RULES[offer.kind])
    if venue not in BEFORE_PRODUCTION and any(term.when == "promised" for term in offer.terms):
        raise IllegalAction("refusal.promise", "OP-18")
    if venue == "war" and offer.kind == "alliance":
        newcomers = [seat for seat in parties if len(state.sides[seat]) == 1]
        joins = len(newcomers) < len(parties)
        if state.attacked not in newcomers or (joins and len(newcomers) > 1):
            raise IllegalAction("refusal.offer-time.alliance", "OP-50")


def check_offer(play: Oil, sender: Seat, offer: Offer) -> Group:
    """Check all that is public about an offer, and give its parties."""
    check_playing(play, sender, *offer.to)
    parties, rule = parties_to(play, sender, offer), RULES[offer.kind]
    if len(parties) < 2 or (offer.kind in ("trade", "pact") and len(parties) > 2):
        raise IllegalAction("refusal.offer-to", rule)
    for term in offer.terms:
        _check_term(offer, parties, term)
    if offer.concealed and offer.kind != "trade":
        raise IllegalAction("refusal.concealed", "OP-43")
    if offer.kind != "surrender" and (offer.cede or offer.disband or offer.heir is not None):
        raise IllegalAction("refusal.offer-terms.land", "OP-54")
    if offer.kind in ("trade", "end"):
        if offer.turns:
            raise IllegalAction("refusal.offer-terms.turns", rule)
    elif offer.turns not in DURATIONS:
        raise IllegalAction("refusal.duration", "OP-44")
    if offer.kind == "trade" and not offer.terms:
        raise IllegalAction("refusal.trade-empty", rule)
    if offer.kind == "alliance":
        state = at_signing(play).state
        sides = {state.sides[seat] for seat in parties}
        if len(sides) == 1 or sum(len(side) > 1 for side in sides) > 1:
            raise IllegalAction("refusal.one-alliance", rule)
    if offer.kind == "surrender":
        _check_surrender(play, offer, parties)
    return parties


def _check_term(offer: Offer, parties: Group, term: Term) -> None:
    if term.when not in TIMES.get(offer.kind, ()):
        raise IllegalAction(f"refusal.offer-terms.{offer.kind}", RULES[offer.kind])
    if term.giver not in parties or term.taker not in without(parties, term.giver):
        raise IllegalAction("refusal.term-parties", RULES[offer.kind])
    if not 1 <= term.amount <= LARGEST_AMOUNT:
        raise IllegalAction("refusal.term-amount", RULES[offer.kind], most=LARGEST_AMOUNT)
    if term.per and (term.when != "each-turn" or not term.amount <= term.per <= LARGEST_AMOUNT):
        raise IllegalAction("refusal.term-fraction", "OP-46")
    if term.when == "promised" and term.good not in PROMISABLE:
        raise IllegalAction("refusal.promise", "OP-18")


def _check_surrender(play: Oil, offer: Offer, parties: Group) -> None:
    state, loser = play.state, loser_among(play, parties)
    victors = without(parties, loser)
    takers = {victor for _, victor in offer.cede} | ({offer.heir} - {None})
    if any(term.giver != loser for term in offer.terms) or not takers <= set(victors):
        raise IllegalAction("refusal.offer-terms.surrender", "OP-54")
    ceded = {check_known(play, territory) for territory, _ in offer.cede}
    if len(ceded) < len(offer.cede) or any(state.owners[territory] != loser for territory in ceded):
        raise IllegalAction("refusal.cede", "OP-54")
    if ceded and len(ceded) == state.owners.count(loser):
        raise IllegalAction("refusal.cede-last", "OP-54")
    for territory, armies in offer.disband:
        twice = [named for named, _ in offer.disband].count(territory) > 1
        if twice or not 1 <= armies <= state.spare(loser, check_known(play, territory)):
            raise IllegalAction("refusal.disband", "OP-54")


def can_pay(play: Oil, seat: Seat, offer: Offer) -> bool:
    """Whether the seat has all that the offer has it give at once. For food and oil this is a secret."""
    due = dict.fromkeys(GOODS, 0)
    for term in offer.terms:
        if term.giver == seat and term.when == "now":
            due[term.good] += term.amount
    return all(amount <= play.state.stock(good)[seat] for good, amount in due.items())


def expiry(play: Oil, offer: Offer, parties: Group) -> int:
    """The turn in which an offered agreement would end. A joiner takes the alliance's."""
    joined = alliance_of(play.state, parties) if offer.kind == "alliance" else None
    return joined.until if joined else play.round + offer.turns


def clauses(play: Oil, offer: Offer, parties: Group) -> list[Message]:
    """The offer in plain sentences."""
    said, until = [], expiry(at_signing(play) if offer.kind == "alliance" else play, offer, parties)
    if offer.kind == "end":
        said.append(message("clause.end"))
    elif offer.kind == "pact":
        said.append(message("clause.pact", one=parties[0], other=parties[1], until=until))
    elif offer.kind == "alliance":
        said.append(message("clause.alliance", others=parties[:-1], last=parties[-1], until=until))
    elif offer.kind == "surrender":
        # An open offer stays readable when another deal has changed who is on the moving side.
        loser = next((seat for seat in parties if seat not in play.state.sides[play.state.turn]), parties[0])
        said.append(message("clause.surrender", loser=loser, victors=without(parties, loser), until=until))
        said += [message("clause.cede", territory=land, victor=victor) for land, victor in offer.cede]
        said += [message("clause.disband", territory=land, armies=armies) for land, armies in offer.disband]
        if offer.disband:
            said.append(message("clause.heir", heir=play.state.turn if offer.heir is None else offer.heir))
    said += map(term_clause, offer.terms)
    return [*said, message("clause.concealed")] if offer.concealed else said


def term_clause(term: Term, victors: Group = ()) -> Message:
    key = "clause.tribute" if len(victors) > 1 else "clause.fraction" if term.per else f"clause.{term.when}"
    good = "army" if term.good == "armies" and (term.amount == 1 or term.per) else term.good
    return Message(key, asdict(term) | {"good": good, "victors": victors})
