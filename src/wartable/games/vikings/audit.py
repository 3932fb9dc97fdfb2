"""What every position and save must pass."""

from wartable.core.errors import quoted, require
from wartable.games.vikings.factions import ALLIES, FACTIONS, SIDE, VIKINGS
from wartable.games.vikings.fyrd import fresh_deck
from wartable.games.vikings.march import Army
from wartable.games.vikings.pieces import count, leader_side
from wartable.games.vikings.state import Vikings, active_side


def _audit_factions(play: Vikings) -> None:
    state = play.state
    piles = (state.hands, state.decks, state.discards, state.boxed, state.seen)
    tables = (state.seats, state.units, state.spent, state.stock, state.fled, *piles)
    require(all(len(table) == len(FACTIONS) for table in tables), "a faction is missing")
    require(all(0 <= seat < play.rules.players for seat in state.seats.values()), "a seat is unknown")
    require(len(set(state.order)) == len(state.order), "a faction has two turns in one round")


def _audit_map(play: Vikings) -> None:
    state, content = play.state, play.content
    lengths = {len(state.control), *map(len, state.units.values()), *map(len, state.spent.values())}
    require(lengths == {len(content.lands)}, "the position does not fit the map")
    armies = [values.shire for _, values in play.frames() if isinstance(values, Army)]
    named = [*state.leaders.values(), *dict(state.barred), *armies]
    named += [state.battle.shire] if state.battle else []
    require(content.are_shires(named), "a shire is unknown")
    require(not any(count(play, VIKINGS, swamp) for swamp in content.swamps), "Vikings stand in a swamp")


def _audit_units(play: Vikings) -> None:
    state = play.state
    for faction in FACTIONS:
        counts = [*state.units[faction], state.stock[faction], state.fled[faction]]
        if SIDE[faction] == VIKINGS:
            counts += [fleet.troops[ALLIES[VIKINGS].index(faction)] for fleet in state.fleets]
        pieces = play.content.box.units[faction].pieces
        require(min(counts) >= 0 and sum(counts) == pieces, f"the box has {pieces} of {faction}")


def _audit_leaders(play: Vikings) -> None:
    state = play.state
    leaders = [*state.leaders, *(fleet.leader for fleet in state.fleets), *state.fallen, *state.invasions]
    require(set(leaders) <= set(play.content.box.leaders), "a leader is unknown")
    require(len(set(leaders)) == len(leaders), "a leader is in two places")
    require(not state.fleets or active_side(play) == VIKINGS, "a leader waits at sea only in a Viking turn")
    require(all(leader_side(fleet.leader) == VIKINGS for fleet in state.fleets), "only Vikings invade")


def _audit_cards(play: Vikings) -> None:
    state, box = play.state, play.content.box
    piles = (state.hands, state.decks, state.discards, state.boxed)
    cards = [*state.treaties, *(card for pile in piles for faction in FACTIONS for card in pile[faction])]
    if unknown := [card for card in cards if card not in box.cards or box.cards[card].deck not in SIDE]:
        raise ValueError(f"there is no card {quoted(unknown[0])}")
    require(len(set(cards)) == len(cards), "a card is in two places")
    require(all(set(state.seen[f]) <= set(state.hands[f]) for f in FACTIONS), "a seen card is in no hand")
    require(state.card is None or state.card in box.cards, "the Movement card is unknown")
    require(set(state.fyrd_deck) <= set(fresh_deck(play)), "a Fyrd card is unknown")


def audit(play: Vikings) -> None:
    _audit_factions(play)
    _audit_map(play)
    _audit_units(play)
    _audit_leaders(play)
    _audit_cards(play)
    for key, record in play.state.records.items():
        require(record.key == key, "a module's state is misplaced")
        record.audit(play)
