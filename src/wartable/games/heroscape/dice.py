"""The combat die and the d20 (HS-23)."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.games.heroscape.state import Heroscape, Side
from wartable.hexgrid.dice import Die

SKULL, SHIELD, BLANK = "skull", "shield", "blank"
COMBAT_DIE = Die((SKULL, SKULL, SKULL, SHIELD, SHIELD, BLANK))
_WANTED = {
    "event.hex.attack": (SKULL, 1),
    "event.hex.special": (SKULL, 1),
    "event.hex.swipe": (SKULL, 1),
    "event.hex.defence": (SHIELD, 1),
    "event.hex.door-defence": (SHIELD, 1),
    "event.hex.fall": (SKULL, -1),
    "event.hex.scorched": (SKULL, -1),
}
"""For each event with combat dice, the face that counts, and whether it is good or bad for the roller."""


def throw(play: Heroscape, side: Side, dice: int) -> tuple[str, ...]:
    """A Valkyrie die shows its General in place of the blank, as `blank:Jandar`."""
    faces, terms = COMBAT_DIE.symbols(play.roll(side, dice)), play.content.terms
    if terms and terms.valkyries[side]:
        return tuple(f"{face}:{terms.valkyries[side]}" if face == BLANK else face for face in faces)
    return faces


def d20(play: Heroscape, side: Side) -> int:
    return play.roll(side, 1, 20)[0]


def try_power(play: Heroscape, side: Side, name: str, power: str, needs: int) -> bool:
    """Whether a d20 shows at least what the power needs."""
    roll = d20(play, side)
    key = "event.hex.power-works" if roll >= needs else "event.hex.power-fails"
    play.announce(key, seat=side, name=name, power=power, roll=roll, needs=needs)
    return roll >= needs


def luck(key: str, values: Mapping[str, Any]) -> Sequence[tuple[Side, float]]:
    """How many skulls or shields the side that rolled did better than expected. A d20 is not counted."""
    if key not in _WANTED:
        return ()
    face, worth = _WANTED[key]
    return [(values["seat"], worth * COMBAT_DIE.surplus(values["faces"], face))]
