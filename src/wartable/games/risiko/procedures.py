"""The order of play at Base level: the game, a turn and a battle."""

from wartable.core.procedure import Do, Flow, Procedure
from wartable.core.variant import Query, Variant
from wartable.games.risiko.cards import DrawCard
from wartable.games.risiko.reinforcements import ChooseReinforcements, LoseUnplaced, Muster
from wartable.games.risiko.setup import ChooseClaim, Deal, RollForStart
from wartable.games.risiko.state import Risiko
from wartable.games.risiko.victory import CheckVictory, Eliminate
from wartable.territory.combat import Battle, ChooseAdvance, ChooseAttack, ChooseDefence, Occupy, Throw
from wartable.territory.dice import Dice
from wartable.territory.fortify import ChooseMove
from wartable.territory.reach import end_if_out_of_reach
from wartable.territory.turns import TakeTurn

DEFENCE_DICE = 3


@Query
def battle_dice(play: Risiko) -> Dice:
    """The dice by which odds are worked out."""
    return Dice(attack=3, defence=DEFENCE_DICE)


class OpenRound(Do[Risiko]):
    name = "round"

    def run(self, play: Risiko) -> Flow:
        play.state.turn = play.state.first
        play.next_round()
        end_if_out_of_reach(play)
        return None


BATTLE = Procedure(
    "battle",
    ChooseDefence(DEFENCE_DICE),
    Throw(DEFENCE_DICE),
    Occupy(),
    Eliminate(),
    CheckVictory(),
    ChooseAdvance(),
    locals=Battle,
)
TURN = Procedure(
    "turn",
    Muster(),
    ChooseReinforcements(),
    LoseUnplaced(),
    ChooseAttack(BATTLE),
    ChooseMove(),
    DrawCard(),
)
GAME = Procedure("game", RollForStart(), ChooseClaim(), OpenRound(), TakeTurn(TURN))

DEALT = Variant("random set-up")
DEALT.replace(GAME, Deal())
