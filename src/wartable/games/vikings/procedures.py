"""The order of play: the game and a turn (VK-12, VK-13)."""

from wartable.core.procedure import Call, Do, Flow, Goto, Procedure
from wartable.games.vikings.battle import BATTLE, BATTLES, FightBattles
from wartable.games.vikings.factions import AS_FACTION, ENEMY, FACTIONS, NORSEMEN
from wartable.games.vikings.fyrd import LEVY
from wartable.games.vikings.hands import refill
from wartable.games.vikings.march import MARCH
from wartable.games.vikings.movement import ChooseArmy, ChooseLeader
from wartable.games.vikings.pieces import AFTERMATH
from wartable.games.vikings.placing import PLACE
from wartable.games.vikings.reinforcements import (
    LANDFALL,
    CheckHand,
    ChooseAlfredsCity,
    ChooseCard,
    DrawInvasion,
    FillCities,
    ReturnFled,
)
from wartable.games.vikings.roll import ROLL
from wartable.games.vikings.setup import AddHousecarls, AddThegns, ChooseEvents, Deal, PlaceGarrisons
from wartable.games.vikings.state import Vikings, active_side
from wartable.games.vikings.victory import CheckVictory
from wartable.games.vikings.windows import WINDOW, open_window


class OpenRound(Do[Vikings]):
    name = "round"

    def run(self, play: Vikings) -> Flow:
        play.next_round()
        play.state.order = ()
        play.state.planned = (NORSEMEN,) if play.round == 1 else ()
        return None


class DrawFaction(Do[Vikings]):
    """Each faction takes one turn a round, drawn at random as that turn starts."""

    name = "draw-faction"

    def run(self, play: Vikings) -> Flow:
        state = play.state
        waiting = state.planned[:1] or [faction for faction in FACTIONS if faction not in state.order]
        drawn: str = play.draw(state.seats[state.active], waiting) if len(waiting) > 1 else waiting[0]
        state.active = AS_FACTION[drawn]
        state.order, state.planned = (*state.order, state.active), state.planned[1:]
        play.announce("event.turn", faction=state.active, seat=state.seats[state.active])
        return None


class TakeTurn(Do[Vikings]):
    name = "turn"

    def run(self, play: Vikings) -> Flow:
        return Call(TURN)


class PassTurn(Do[Vikings]):
    name = "pass"

    def run(self, play: Vikings) -> Flow:
        state = play.state
        state.card, state.armies = None, 0
        state.marched = state.effects = state.barred = state.urgent = ()
        state.spent = {faction: [0] * len(state.control) for faction in FACTIONS}
        return Goto("draw-faction") if len(state.order) < len(FACTIONS) else None


class EnemyPlays(Do[Vikings]):
    name = "enemy-plays"

    def run(self, play: Vikings) -> Flow:
        return open_window(play, ENEMY[active_side(play)], "movement")


class DrawCards(Do[Vikings]):
    name = "draw"

    def run(self, play: Vikings) -> Flow:
        refill(play, play.state.active)
        return None


TURN = Procedure(
    "turn",
    # Reinforcements
    FillCities(),
    DrawInvasion(),
    ChooseAlfredsCity(),
    ReturnFled(),
    CheckHand(),
    ChooseCard(),
    # Leaders and movement
    EnemyPlays(),
    ChooseLeader(),
    ChooseArmy(),
    # Battles, and the draw
    FightBattles(),
    DrawCards(),
)
GAME = Procedure(
    "game",
    PlaceGarrisons(),
    AddHousecarls(),
    AddThegns(),
    ChooseEvents(),
    Deal(),
    OpenRound(),
    DrawFaction(),
    TakeTurn(),
    PassTurn(),
    CheckVictory(),
)
PROCEDURES = (GAME, TURN, LANDFALL, PLACE, WINDOW, MARCH, BATTLES, BATTLE, LEVY, ROLL, AFTERMATH)
