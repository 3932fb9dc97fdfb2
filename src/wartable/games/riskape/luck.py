"""How the dice of a Risk battle fell against their odds, read from its public events."""

from collections.abc import Mapping
from typing import Any

from wartable.core.actions import Seat
from wartable.games.heroscape.hosting import SIDES
from wartable.games.riskape.odds import Thrower, numbered_dice
from wartable.games.riskape.variants.heroscape_dice import counted, losses, matchings, symbol_dice
from wartable.territory.state import NOBODY


def _surplus(thrown: Mapping[str, Any], thrower: Thrower, lost: int, killed: int) -> list[tuple[Seat, float]]:
    odds = thrower(len(thrown["attack"]), len(thrown["defence"]), *thrown["boons"])
    attack = killed - sum(outcome[1] * chance for outcome, chance in odds.items())
    defence = lost - sum(outcome[0] * chance for outcome, chance in odds.items())
    both = [(thrown["seat"], attack), (thrown["defender"], defence)]
    return [(seat, surplus) for seat, surplus in both if seat != NOBODY]


def throw_luck(key: str, values: Mapping[str, Any]) -> list[tuple[Seat, float]]:
    """The tokens that each player destroyed beyond expectation. Symbols count as the safest dice kept."""
    if key == "event.throw":
        return _surplus(values, numbered_dice, values["lost"], values["killed"])
    if key == "event.symbols-thrown":
        attack, defence = (
            counted(tuple(face.partition(":")[0] for face in faces), side, values["boons"][side] > 0)
            for side, faces in zip(SIDES, (values["attack"], values["defence"]), strict=True)
        )
        return _surplus(values, symbol_dice, *losses(matchings((attack, defence))[0]))
    return []
