"""The order of play at Base level: the game, a turn and a battle."""

from wartable.core.procedure import Call, Do, Flow, Goto, Procedure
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

DEFENCE_DICE = 3
NEW_ROUND, NEXT_TURN = Goto("round"), Goto("turn")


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


class TakeTurn(Do[Risiko]):
    name = "turn"

    def run(self, play: Risiko) -> Flow:
        seat = play.state.turn
        return Call(TURN) if seat in play.state.owners and seat not in play.resigned else None


class PassTurn(Do[Risiko]):
    """Play goes round the table."""

    name = "pass"

    def run(self, play: Risiko) -> Flow:
        state = play.state
        state.turn = (state.turn + 1) % play.rules.players
        return NEW_ROUND if state.turn == state.first else NEXT_TURN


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
GAME = Procedure("game", RollForStart(), ChooseClaim(), OpenRound(), TakeTurn(), PassTurn())

DEALT = Variant("random set-up")
DEALT.replace(GAME, Deal())
