"""The Marro Hive: the Marr swamp is defended on a swamp map, with the Hive for nothing (RS-38)."""

from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import Battlefield
from wartable.games.riskape.battle.engagement import Cards
from wartable.games.riskape.battle.fight import battlefields
from wartable.games.riskape.battle.muster import MARR, retinue
from wartable.games.riskape.state import Campaign
from wartable.territory.world import TerritoryId

MARRO_HIVE = Variant("marro_hive")
HIVE = "Marro Hive"


@MARRO_HIVE.modifies(battlefields, rule="RS-38")
def swamp_not_castle(fields: list[Battlefield], play: Campaign, target: TerritoryId) -> list[Battlefield]:
    if play.content.generals[target] != MARR:
        return fields
    return list(play.content.library.on_land("marr"))


@MARRO_HIVE.modifies(retinue, rule="RS-38")
def with_the_hive(cards: Cards, play: Campaign, territory: TerritoryId, defending: bool) -> Cards:
    at_home = defending and play.content.generals[territory] == MARR
    return (*cards, HIVE) if at_home and HIVE not in play.state.dead else cards
