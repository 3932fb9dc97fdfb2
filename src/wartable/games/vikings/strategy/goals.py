"""What the modules add to the worth of cities, leaders and battles, as far as one side knows."""

from msgspec import Struct

from wartable.games.vikings.bot.fights import Outcome
from wartable.games.vikings.box import England, Sea
from wartable.games.vikings.factions import ENGLISH, VIKINGS, Shire, Side, Troops
from wartable.games.vikings.modules.churches import Churches
from wartable.games.vikings.modules.legends import Legends
from wartable.games.vikings.modules.legends.deeds import Legend, Quest, deck
from wartable.games.vikings.modules.relics.record import Relics, site_of
from wartable.games.vikings.pieces import cities_held, defended, outposts
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.victory import score
from wartable.games.vikings.windows import in_force

CHURCH_WORTH = (0.0, 8.0, 2.5, 1.0, 0.5, 0.25)
"""Of each Church, by how many still stand: plundering the last one wins the game."""
STAYS = 0.8
"""The chance that what a Legend asks for at the round's end, and is so now, still is so then."""


class Goals(Struct, frozen=True):
    """Worths count in cities, for the Vikings."""

    side: Side
    """Whose knowledge it is."""
    legends: int
    """What met Legends add to the score."""
    churches: tuple[Shire, ...]
    prized: tuple[float, ...]
    """By city: what holding it adds to its usual worth."""
    outposts: tuple[Shire, ...]
    levy: bool
    """Whether English attackers can draw Fyrd."""
    seats: tuple[tuple[str, Shire, int], ...]
    """A leader, a shire, and the units with which he meets his Legend by ending the round there."""
    bounty: float
    """What the English gain by a Legend when a Viking leader falls."""
    musters: tuple[tuple[Shire, int], ...]
    """A shire, and the English units that meet their Legend there."""
    berserkers: int
    """If not 0, the English meet their Legend when so many die in one battle."""

    @property
    def church(self) -> float:
        return CHURCH_WORTH[len(self.churches)] if len(self.churches) < len(CHURCH_WORTH) else 0.0


def quests(play: Vikings, side: Side) -> list[tuple[Quest, Legend]]:
    """The side's own unmet Legends. Those of the enemy are secret."""
    held = Legends.of(play).quests if Legends.key in play.state.records else ()
    return [(quest, deck(play.content, side)[quest.card]) for quest in held if quest.side == side]


def _seats(play: Vikings, quest: Quest, card: Legend) -> list[tuple[str, Shire, int]]:
    content = play.content
    if card.deed == "stands-in":
        return [(quest.leader, content.shire(place), 1) for place in card.places]
    if card.deed == "winters" and play.round > quest.since:
        return [(quest.leader, city, card.count) for city in content.cities]
    if card.deed == "rules-kingdom":
        held = {name: len(cities_held(play, VIKINGS, cities)) for name, cities in content.cities_of.items()}
        return [
            (quest.leader, shire, 1)
            for shire, land in enumerate(content.lands)
            if held[land.kingdom] + (land.city and play.state.control[shire] == ENGLISH) >= card.count
        ]
    return []


def _prizes(play: Vikings, quest: Quest, card: Legend) -> dict[Shire, float]:
    """What the cities of an English Legend are worth, by how near it is to being met."""
    if card.deed == "keeps-cities":
        cities = tuple(map(play.content.shire, card.places))
        margin = len(cities_held(play, ENGLISH, cities)) - card.count
        return dict.fromkeys(cities, STAYS / (1 + abs(margin + 0.5)) / (1 + max(0, card.round - play.round)))
    if card.deed == "retakes-cities":
        return dict.fromkeys(cities_held(play, VIKINGS), 0.8 / max(1, card.count - len(quest.cities)) ** 1.5)
    return {}


def goals(play: Vikings, side: Side) -> Goals:
    records, own = play.state.records, quests(play, side)
    churches = Churches.of(play) if Churches.key in records else Churches()
    prizes = [_prizes(play, *quest) for quest in own]
    counts = {card.deed: card.count for _, card in own}
    musters = []
    if "musters" in counts:
        front = {near for shire in defended(play, VIKINGS) for near in play.content.neighbours[shire]}
        musters = [(shire, counts["musters"]) for shire in sorted(front)]
    has_site = Relics.key in records and site_of(play, "edmunds-martyrdom", ENGLISH) is not None
    return Goals(
        side=side,
        legends=score(play) - len(cities_held(play, VIKINGS)),
        churches=churches.standing,
        prized=tuple(sum(prize.get(city, 0.0) for prize in prizes) for city in play.content.cities),
        outposts=outposts(play),
        levy=bool(churches.plundered) or has_site or in_force(play, "alfreds-gambit", ENGLISH),
        seats=tuple(seat for quest in own for seat in _seats(play, *quest)),
        bounty=("slays-leader" in counts) + ("no-leaders" in counts) / max(1, len(play.state.leaders)) ** 2,
        musters=tuple(musters),
        berserkers=counts.get("berserkers-die", 0),
    )


def reaches(expected: float, needed: int) -> float:
    """Roughly, the chance that a battle's toll is as high as needed."""
    return min(1.0, max(0.0, 0.5 + (expected - needed + 0.5) / (1 + 0.6 * needed)))


class Saga(Struct, frozen=True):
    """A Viking leader's Legend, if it is met on the march, and how far he has come with it."""

    card: Legend
    cities: int
    seas: tuple[Sea, ...]

    def _is_met(self) -> bool:
        card = self.card
        if card.deed == "crosses":
            return card.is_crossing(self.seas)
        return card.deed == "takes-cities" and self.cities >= card.count

    def onward(self, content: England, shire: Shire, takes_city: bool) -> "Saga | None":
        """The same once he has come to the shire, or `None` if that meets the Legend."""
        saga = Saga(self.card, self.cities + takes_city, (*self.seas, *content.lands[shire].seas))
        return None if saga._is_met() else saga

    def glory(self, army: Troops, english: Troops, is_city: bool, end: Outcome) -> float:
        """The chance that this battle meets the Legend."""
        card, killed = self.card, 1 - end.fled[1] / max(1, sum(english))
        if card.deed == "vikings-die":
            return reaches(sum(army) - end.chance * sum(end.vikings) - end.fled[0], card.count)
        if card.deed == "slays-english":
            return end.chance * reaches(killed * sum(english) + 2.2 * is_city, card.count)
        if card.deed == "slays-housecarls" and english[0] >= card.count:
            return end.chance * reaches(killed * english[0], card.count)
        return 0.0


def saga(play: Vikings, leader: str) -> Saga | None:
    for quest, card in quests(play, VIKINGS):
        if quest.leader == leader:
            return Saga(card, len(quest.cities), quest.seas)
    return None
