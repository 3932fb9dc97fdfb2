"""What everyone sees. The game has no secrets."""

from typing import Any

from wartable.core.language import ENGLISH, speaking
from wartable.games.banners.combat import Pool, handicaps, range_of
from wartable.games.banners.essences import Modifier, bonuses, engaged_with, is_spent, is_unsteady
from wartable.games.banners.movement import move_of
from wartable.games.banners.setup import funds
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, Unit, card_of
from wartable.games.banners.victory import held, strength
from wartable.hexgrid.coordinates import Direction
from wartable.hexgrid.grid import NOWHERE


def view(play: Banners) -> dict[str, Any]:
    state = play.state
    return {
        "turn": state.turn,
        "first": state.first,
        "terrain": state.terrain,
        "units": [_unit(play, unit) for unit in range(len(state.cards))],
        "active": None if state.active == NO_UNIT else state.active,
        "activated": state.activated,
        "prizes": play.content.prizes,
        "quiet_rounds": max(0, play.round - 1 - state.last_wound),
        "players": [
            {
                "in_play": seat not in state.out,
                "units": len(state.army(seat)),
                "strength": strength(play, seat),
                "funds": funds(play, seat) if seat in state.drafting else None,
                "points": state.points[seat],
                "held": held(play, seat),
                "crystals": [
                    crystal.name
                    for space, crystal in play.content.crystals
                    if state.unit_at(space) in state.army(seat)
                ],
            }
            for seat in range(play.rules.players)
        ],
    }


def named(play: Banners, modifiers: list[Modifier]) -> list[dict[str, Any]]:
    """A view is the same in every language. The client translates these names, by their `standard.` keys."""
    if not modifiers:
        return []
    with speaking(ENGLISH):
        words = play.rules.type.words()
    return [
        {"name": words.get(name, name) if name.startswith("modifier.") else name, "amount": amount}
        for name, amount in modifiers
    ]


def slide_of(slipping: Direction) -> Direction | None:
    return None if slipping == NOT_SLIPPING else slipping


def _unit(play: Banners, unit: Unit) -> dict[str, Any]:
    state, card = play.state, card_of(play, unit)
    seen = {"card": state.cards[unit], "seat": state.owners[unit], "at": None, "wounds": state.wounds[unit]}
    if state.at[unit] == NOWHERE:
        return seen
    power = Pool(card.power, handicaps(play, unit) + bonuses(play, unit, "power"))
    defense = Pool(card.defense, bonuses(play, unit, "defense"))
    return seen | {
        "at": state.at[unit],
        "poisoned": state.poisoned[unit],
        "stunned": state.stunned[unit] > 0,
        "unsteady": is_unsteady(play, unit),
        "slipping": slide_of(state.slipping[unit]),
        "engaged": engaged_with(play, unit),
        "used": [
            power.name
            for power in card.powers
            if state.used.count((unit, power.name)) >= power.times or is_spent(play, unit, power)
        ],
        "stats": {
            "move": move_of(play, unit),
            "range": range_of(play, unit),
            "power": power.dice,
            "defense": defense.dice,
        },
        "modifiers": {
            "move": named(play, bonuses(play, unit, "move")),
            "range": named(play, bonuses(play, unit, "range")),
            "power": named(play, power.modifiers),
            "defense": named(play, defense.modifiers),
        },
    }
