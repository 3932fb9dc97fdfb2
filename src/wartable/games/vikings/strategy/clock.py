"""How much of the game is left, and who moves next."""

from msgspec import Struct

from wartable.games.vikings.box import SEAS, Sea
from wartable.games.vikings.factions import ALLIES, ENGLISH, FACTIONS, SIDE, SIDES, VIKINGS
from wartable.games.vikings.pieces import cities_held
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.victory import FIRST_TREATY_ROUND, LAST_ROUND, treaties

HORIZON = 4
"""The turns for which the fate of each city is foreseen."""
LONG = 12
"""With so many turns left, a unit has its full worth."""
FIRST_VIKING = (0, 1 / 2, 5 / 6, 1, 1)
"""The chance that a Viking faction is among the first so many of a round."""


class Clock(Struct, frozen=True):
    is_last: bool
    """Whether the game ends with this round."""
    vikings: float
    """The turns that each side can expect within the horizon."""
    english: float
    invasion: float
    """The chance of a landing within it."""
    seas: tuple[Sea, ...]
    musters: float
    """How often the English can still expect a city's reinforcements."""
    returning: float
    """The fled English units, for each city that they may return to."""
    turns: float
    """All that are still expected."""

    @property
    def future(self) -> float:
        """The share of their worth that units still have, beyond what they do within the horizon."""
        return min(1.0, self.turns / LONG)


def clock(play: Vikings, signing: bool = False, unmoved: bool = False) -> Clock:
    """The time after this turn; or with it, if it is `unmoved`. With `signing`, as after a second Treaty."""
    state, number = play.state, max(1, play.round)
    coming = [faction for faction in FACTIONS if faction not in state.order]
    coming += [state.active] * (unmoved and bool(state.order))
    if signing or any(treaties(play, side) >= 2 for side in SIDES):
        rounds = float(max(0, FIRST_TREATY_ROUND - number))
    else:
        rounds = min(LAST_ROUND, max(FIRST_TREATY_ROUND, number) + 0.6) - number
    goes_on, later = min(1.0, rounds), HORIZON - len(coming)
    own = {side: sum(SIDE[faction] == side for faction in coming) for side in SIDES}
    is_due = not set(ALLIES[VIKINGS]).intersection(state.order) or (unmoved and bool(state.fleets))
    cards = [play.content.box.leaders[name] for name in state.invasions]
    tier = min((card.tier for card in cards), default="")
    seas = {sea for card in cards if card.tier == tier and card.leads for sea in card.seas or SEAS}
    depots = [city for city in cities_held(play, ENGLISH) if any(play.content.lands[city].marks)]
    return Clock(
        is_last=not rounds,
        vikings=own[VIKINGS] + goes_on * later / 2,
        english=own[ENGLISH] + goes_on * later / 2,
        invasion=1.0 if is_due else goes_on * FIRST_VIKING[later],
        seas=tuple(sorted(seas)),
        musters=own[ENGLISH] / 2 + rounds,
        returning=sum(state.fled[faction] for faction in ALLIES[ENGLISH]) / max(1, len(depots)),
        turns=len(coming) + len(FACTIONS) * rounds,
    )
