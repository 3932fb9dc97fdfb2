"""The campaign at a real table. In a hex battle, Heroscape's own steward answers."""

from wartable.core.chance import Request
from wartable.core.steward import Die
from wartable.games.heroscape.hosting import COMBAT_DIE
from wartable.games.riskape.state import Campaign, Content, State
from wartable.games.riskape.variants.heroscape_dice import ThrowSymbols
from wartable.territory.companion import TerritorySteward


class CampaignSteward(TerritorySteward[State, Content]):
    calm = frozenset({"place-tokens", "attack", "fortify"})

    def die(self, play: Campaign, request: Request, number: int) -> Die:
        symbols = isinstance(play.step.stage, ThrowSymbols)
        return Die(faces=[f"combat-die.{face}" for face in COMBAT_DIE.faces if symbols])


STEWARD = CampaignSteward
