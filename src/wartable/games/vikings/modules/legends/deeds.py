"""The Legend cards, and the deeds that meet them (VK-113 to VK-128)."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from wartable.core.errors import quoted, require
from wartable.games.vikings.box import SEAS, England, Few, Printed, Sea
from wartable.games.vikings.factions import (
    ALLIES,
    BERSERKER,
    ENGLISH,
    FYRD,
    HOUSECARL,
    SIDES,
    VIKINGS,
    Shire,
    Side,
)
from wartable.games.vikings.pieces import cities_held, count, defended, leader_side, occupied
from wartable.games.vikings.state import Vikings, battle_of
from wartable.territory.world import Name

Moment = Literal["move", "battle", "round", "fall"]


class Legend(Printed, frozen=True):
    name: Name
    deed: str
    """Its text is the message `deed.DEED`."""
    count: Few = 0
    round: Few = 0
    places: tuple[str, ...] = ()

    def is_crossing(self, seas: tuple[Sea, ...]) -> bool:
        """Whether these include the first of its seas, and any of the others."""
        return self.places[0] in seas and any(sea in seas for sea in self.places[1:])


class Values(Printed, frozen=True):
    vikings: dict[str, Legend]
    english: dict[str, Legend]


class Quest(Struct, frozen=True):
    """An unmet Legend, and what has been done since it was drawn. Only the card is secret."""

    card: str
    leader: str = ""
    """The Viking whose goal it is. An English Legend has none."""
    since: int = 0
    cities: tuple[Shire, ...] = ()
    """Taken by the leader this turn, or retaken by the English this round."""
    seas: tuple[Sea, ...] = ()

    @property
    def side(self) -> Side:
        return VIKINGS if self.leader else ENGLISH


def deck(content: England, side: Side) -> dict[str, Legend]:
    values = content.values("legends", Values)
    return values.vikings if side == VIKINGS else values.english


def _dead(play: Vikings, side: Side, kinds: tuple[str, ...]) -> int:
    """Units that flee have not died."""
    lines = [line for line in battle_of(play).lines if line.what in ("killed", "paid") and line.name in kinds]
    return sum(line.name != FYRD or line.side == side for line in lines)


def _wins(play: Vikings, quest: Quest) -> bool:
    battle = battle_of(play)
    return battle.winner == VIKINGS and play.state.leaders.get(quest.leader) == battle.shire


def vikings_die(play: Vikings, quest: Quest, card: Legend) -> bool:
    return quest.leader in battle_of(play).leaders and _dead(play, VIKINGS, ALLIES[VIKINGS]) >= card.count


def takes_cities(play: Vikings, quest: Quest, card: Legend) -> bool:
    return len(quest.cities) >= card.count


def stands_in(play: Vikings, quest: Quest, card: Legend) -> bool:
    return play.state.leaders[quest.leader] in map(play.content.shire, card.places)


def crosses(play: Vikings, quest: Quest, card: Legend) -> bool:
    return card.is_crossing(quest.seas)


def rules_kingdom(play: Vikings, quest: Quest, card: Legend) -> bool:
    content, shire = play.content, play.state.leaders[quest.leader]
    return len(cities_held(play, VIKINGS, content.cities_of[content.lands[shire].kingdom])) >= card.count


def slays_english(play: Vikings, quest: Quest, card: Legend) -> bool:
    return _wins(play, quest) and _dead(play, ENGLISH, (*ALLIES[ENGLISH], FYRD)) >= card.count


def slays_housecarls(play: Vikings, quest: Quest, card: Legend) -> bool:
    return _wins(play, quest) and _dead(play, ENGLISH, (HOUSECARL,)) >= card.count


def winters(play: Vikings, quest: Quest, card: Legend) -> bool:
    shire = play.state.leaders[quest.leader]
    is_camp = play.content.lands[shire].city and count(play, VIKINGS, shire) >= card.count
    return is_camp and play.round > quest.since


def no_leaders(play: Vikings, quest: Quest, card: Legend) -> bool:
    return all(leader_side(leader) != VIKINGS for leader in play.state.leaders)


def slays_leader(play: Vikings, quest: Quest, card: Legend) -> bool:
    return play.state.battle is not None and play.state.battle.attacker == ENGLISH


def holds_city(play: Vikings, quest: Quest, card: Legend) -> bool:
    battle = battle_of(play)
    is_held = (battle.attacker, battle.winner) == (VIKINGS, ENGLISH) and play.content.lands[battle.shire].city
    return is_held and battle.strength >= card.count


def keeps_cities(play: Vikings, quest: Quest, card: Legend) -> bool:
    return len(cities_held(play, ENGLISH, tuple(map(play.content.shire, card.places)))) >= card.count


def musters(play: Vikings, quest: Quest, card: Legend) -> bool:
    hosts = [shire for shire in occupied(play, ENGLISH) if count(play, ENGLISH, shire) >= card.count]
    return any(defended(play, VIKINGS).intersection(play.content.neighbours[shire]) for shire in hosts)


def berserkers_die(play: Vikings, quest: Quest, card: Legend) -> bool:
    return _dead(play, VIKINGS, (BERSERKER,)) >= card.count


class Deed(NamedTuple):
    side: Side
    moment: Moment
    """When it is checked."""
    is_done: Callable[[Vikings, Quest, Legend], bool]


DEEDS = {
    "vikings-die": Deed(VIKINGS, "battle", vikings_die),
    "takes-cities": Deed(VIKINGS, "move", takes_cities),
    "stands-in": Deed(VIKINGS, "round", stands_in),
    "crosses": Deed(VIKINGS, "move", crosses),
    "rules-kingdom": Deed(VIKINGS, "round", rules_kingdom),
    "slays-english": Deed(VIKINGS, "battle", slays_english),
    "slays-housecarls": Deed(VIKINGS, "battle", slays_housecarls),
    "winters": Deed(VIKINGS, "round", winters),
    "no-leaders": Deed(ENGLISH, "round", no_leaders),
    "retakes-cities": Deed(ENGLISH, "move", takes_cities),
    "slays-leader": Deed(ENGLISH, "fall", slays_leader),
    "holds-city": Deed(ENGLISH, "battle", holds_city),
    "keeps-cities": Deed(ENGLISH, "round", keeps_cities),
    "musters": Deed(ENGLISH, "round", musters),
    "berserkers-die": Deed(ENGLISH, "battle", berserkers_die),
}


def check_box(content: England) -> None:
    for side in SIDES:
        deeds = [name for name, deed in DEEDS.items() if deed.side == side]
        for card in deck(content, side).values():
            known = ", ".join(deeds)
            require(card.deed in deeds, f"{card.name} has the deed {quoted(card.deed)}; there are: {known}")
            if card.deed == "crosses":
                are_seas = set(card.places) <= set(SEAS)
                require(are_seas and len(card.places) > 1, f"{card.name} needs two or more seas")
            else:
                for place in card.places:
                    content.shire(place)
