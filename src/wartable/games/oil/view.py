"""What a seat sees of a game, and the redrawing of what it does not (OP-4, OP-17)."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from wartable.core.actions import Action, Seat
from wartable.core.chance import Chance
from wartable.core.messages import Message, message
from wartable.core.procedure import Ask
from wartable.games.oil.actions import Advance, Annex, Attack, Move, Offer, Retreat
from wartable.games.oil.ahead import planned_builds
from wartable.games.oil.arsenals import arsenal
from wartable.games.oil.attacks import Dispute, defending_side, forces_of, helpers, possible_support
from wartable.games.oil.battle import Battle
from wartable.games.oil.board import ARMIES, FOOD, GOODS, OIL, Good
from wartable.games.oil.diplomacy import Diplomacy
from wartable.games.oil.economy import HARVEST, STARTING_OIL, owed
from wartable.games.oil.ending import DOOMSDAY
from wartable.games.oil.military import still_to_move
from wartable.games.oil.nuclear import Exchange
from wartable.games.oil.odds import EXACT_UP_TO, outlook
from wartable.games.oil.offers import (
    BEFORE_PRODUCTION,
    DURATIONS,
    PROMISABLE,
    TIMES,
    clauses,
    kinds_open,
    parties_to,
    term_clause,
)
from wartable.games.oil.stances import TAKE_STANCE
from wartable.games.oil.state import OUTPUT, Oil, Promise, Proposal, makers, playing
from wartable.games.oil.surrender import Capitulation, available
from wartable.games.oil.talks import TALK
from wartable.territory.state import NOBODY


def _knows_offer(seat: Seat | None, proposal: Proposal) -> bool:
    return proposal.public or seat in proposal.parties


def _knows_promise(seat: Seat | None, promise: Promise) -> bool:
    return not promise.concealed or seat in (promise.term.giver, promise.term.taker)


def _sentences(said: Iterable[Message]) -> list[dict[str, Any]]:
    return [{"key": key, "values": values} for key, values in said]


def view(play: Oil, seat: Seat | None) -> dict[str, Any]:
    state, frames, left = play.state, play.frames(), playing(play)
    at_war = any(step.procedure.name == "military" for step, _ in frames)
    return {
        "turn": state.turn,
        "step": frames[1][0].stage.name if len(frames) > 1 else None,
        "owners": state.owners,
        "armies": [
            0 if owner == NOBODY else state.stacks[owner][land] for land, owner in enumerate(state.owners)
        ],
        "guests": [
            {"territory": land, "seat": guest, "armies": armies, "hostile": guest not in state.peace[owner]}
            for guest, stack in enumerate(state.stacks)
            for land, (armies, owner) in enumerate(zip(stack, state.owners, strict=True))
            if armies and owner != guest
        ],
        "arsenals": state.arsenals,
        "hungry": state.hungry,
        "ruins": state.ruins,
        "doomsday": DOOMSDAY,
        "nuclear_since": state.nuclear_since,
        "started": state.started,
        "harvest": state.harvest,
        "order": [*state.moved, *still_to_move(play)] if at_war else [],
        "moves_left": state.moves_left,
        "battle": next((held for _, held in frames if isinstance(held, Battle)), None),
        "flying": play.locals.flying if isinstance(play.locals, Exchange) else (),
        "victors": play.locals.victors if isinstance(play.locals, Capitulation) else (),
        "treaties": [
            asdict(treaty)
            | {"clauses": _sentences(term_clause(term, treaty.victors) for term in treaty.terms)}
            for treaty in state.treaties
        ],
        "offers": [
            asdict(open_) | {"clauses": _sentences(clauses(play, open_.offer, open_.parties))}
            for open_ in state.proposals
            if _knows_offer(seat, open_)
        ],
        "promises": _sentences(term_clause(due.term) for due in state.promises if _knows_promise(seat, due)),
        "ahead": _sentences(_ahead(play, seat)) if seat is not None else [],
        "stances": [order for by, order in state.stances if by == seat],
        "players": [_player(play, player, seat) for player in range(play.rules.players)],
        "outlook": _outlook(play, seat) if seat is not None and seat in left else None,
        "diplomacy": _diplomacy(play) if seat in left and not play.result and not play.request else None,
    }


def _ahead(play: Oil, seat: Seat) -> list[Message]:
    """What the seat has agreed on or ordered for the steps to come."""
    if play.step.stage.name != "orders":
        return []
    deals = [deal for deal in play.state.agreed if seat in deal.parties]
    return [
        message("clause.feed", first=OIL if seat in play.state.oil_first else ARMIES),
        *(message("clause.build", **asdict(order)) for order in planned_builds(play, seat)),
        *(clause for deal in deals for clause in clauses(play, deal.offer, deal.parties)),
    ]


def _player(play: Oil, player: Seat, seat: Seat | None) -> dict[str, Any]:
    state, known = play.state, player == seat or play.result is not None
    return {
        "in_play": player in playing(play),
        "territories": state.owners.count(player),
        "armies": sum(state.stacks[player]),
        "reserve": state.reserves[player],
        "captives": state.captives[player],
        "makers": {good: len(makers(play, player, good)) for good in GOODS},
        "allies": state.sides[player],
        "peace": state.peace[player],
        "food": state.food[player] if known else None,
        "oil": state.oil[player] if known else None,
    }


def _dues(play: Oil, seat: Seat, good: Good, each: int) -> int:
    """What treaties bring the seat next turn, less what they cost, if every territory makes so much."""
    return sum(
        owed(treaty, term, each * len(makers(play, term.giver, good))) * (1 if term.taker == seat else -1)
        for treaty in play.state.treaties
        for term in treaty.terms
        if term.good == good and seat in (term.giver, term.taker)
    )


def _outlook(play: Oil, seat: Seat) -> dict[str, Any]:
    """What the seat's present territories and treaties will need and bring in a turn."""
    counts = {good: len(makers(play, seat, good)) for good in GOODS}
    harvests = sorted(set(HARVEST.values()))
    return {
        "eats": counts[OIL] + counts[ARMIES],
        "food": [each * counts[FOOD] + _dues(play, seat, FOOD, each) for each in harvests],
        "oil": OUTPUT * counts[OIL] + _dues(play, seat, OIL, OUTPUT),
        "armies": OUTPUT * counts[ARMIES] + _dues(play, seat, ARMIES, OUTPUT) + play.state.captives[seat],
    }


def _diplomacy(play: Oil) -> dict[str, Any]:
    """What the offer form may hold now: each kind of offer, and for it which goods can be paid when."""
    stage = play.step.stage
    allows = stage.allows if isinstance(stage, Ask) else ()
    venue = next((allowed.venue for allowed in allows if isinstance(allowed, Diplomacy)), None)
    kinds = {
        kind: {
            when: PROMISABLE if when == "promised" else GOODS
            for when in TIMES.get(kind, ())
            if when != "promised" or venue in BEFORE_PRODUCTION
        }
        for kind in (kinds_open(play, venue) if venue else ())
    }
    return {
        "kinds": kinds,
        "durations": list(DURATIONS),
        "talk": TALK in allows,
        "stances": TAKE_STANCE in allows,
    }


def preview(play: Oil, seat: Seat, action: Action) -> object:
    """What a form needs to know about a legal action."""
    state = play.state
    if isinstance(action, Offer):
        return {"clauses": _sentences(clauses(play, action, parties_to(play, seat, action)))}
    if isinstance(action, Attack):
        return _attack_preview(play, seat, action)
    if isinstance(action, Move):
        return {"tactical": arsenal(state, action.of, action.source).tactical}
    if isinstance(action, Advance | Retreat):
        source = action.source if isinstance(action, Advance) else play.locals.target
        return {"tactical": arsenal(state, seat, source).tactical}
    if isinstance(action, Annex):
        spare = {source: available(play, seat, source) for source in (None, *range(len(state.owners)))}
        return {"sources": [{"source": source, "armies": n} for source, n in spare.items() if n > 0]}
    return None


def _attack_preview(play: Oil, seat: Seat, attack: Attack) -> dict[str, Any]:
    """The odds within the attack's throws, or a whole civil war, if nobody reinforces or retreats."""
    state, forces = play.state, forces_of(seat, attack)
    side = defending_side(play, attack.defender, (force.seat for force in forces))
    defenders = sum(state.stacks[ally][attack.target] for ally in side)
    attackers = sum(force.armies for force in forces)
    throws = attackers + defenders if isinstance(play.locals, Dispute) else attack.throws
    oil = min(throws, state.oil[seat]) if attack.payer == seat else throws
    return {
        "attackers": attackers,
        "defenders": defenders,
        "exact": max(attackers, defenders) <= EXACT_UP_TO,
        "fuelled": outlook(attackers, defenders, oil)._asdict(),
        "dry": outlook(attackers, defenders, oil, fuelled=False)._asdict(),
        "support": possible_support(play, seat, attack),
        "payers": [ally for ally in helpers(play, seat, attack.defender) if ally != seat or state.oil[seat]],
    }


def _guessed_stocks(play: Oil, seat: Seat, chance: Chance) -> tuple[int, int]:
    if seat not in playing(play):
        return 0, 0
    usual_oil = STARTING_OIL[play.rules.players] + OUTPUT * len(makers(play, seat, OIL))
    return chance.below(3 + 2 * len(makers(play, seat, FOOD))), chance.below(1 + usual_oil)


def redeal(play: Oil, seat: Seat | None, chance: Chance) -> None:
    """Others' stocks are guessed from their territories, and deals that the seat cannot know are dropped."""
    state = play.state
    for other in range(play.rules.players):
        if other != seat:
            state.offers_made[other] = 0
            if not play.result:
                state.food[other], state.oil[other] = _guessed_stocks(play, other, chance)
    state.proposals = tuple(open_ for open_ in state.proposals if _knows_offer(seat, open_))
    state.agreed = tuple(deal for deal in state.agreed if seat in deal.parties)
    state.planned = tuple((by, order) for by, order in state.planned if by == seat)
    state.stances = tuple((by, order) for by, order in state.stances if by == seat)
    state.oil_first = tuple(by for by in state.oil_first if by == seat)
    state.promises = tuple(due for due in state.promises if _knows_promise(seat, due))
    state.rebuffs = tuple(old for old in state.rebuffs if seat in (old.sender, old.by))
