"""Legendary Leaders: Ragnar Lodbrok (VK-141)."""

from wartable.core.procedure import Do, Flow
from wartable.games.vikings.combat import note
from wartable.games.vikings.factions import ENGLISH, VIKINGS
from wartable.games.vikings.hooks import Module
from wartable.games.vikings.reinforcements import invader
from wartable.games.vikings.roll import ROLL
from wartable.games.vikings.state import Vikings, battle_of

RAGNAR = Module("ragnar")


@RAGNAR.modifies(invader, rule="VK-141")
def instead_of_halfdan(leader: str, play: Vikings, card: str) -> str:
    return "ragnar" if card == "halfdan" else leader


class Dread(Do[Vikings]):
    """In his battles, Commands in the first English roll are Flees."""

    name = "ragnar"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        is_first = battle.roller == ENGLISH and battle.english_rolls == 1
        if not is_first or play.state.leaders.get("ragnar") != battle.shire:
            return None
        dice = tuple((kind, "flee" if face == "command" else face) for kind, face in battle.dice)
        if dice != battle.dice:
            battle.dice = dice
            note(play, "ragnar", VIKINGS)
        return None


RAGNAR.after(ROLL, "throw", Dread())
