"""The score and the end of the game (VK-36, VK-37)."""

from wartable.core.procedure import Do, Flow, Goto
from wartable.games.vikings.factions import ENGLISH, SIDE, SIDES, VIKINGS, Side
from wartable.games.vikings.hooks import query
from wartable.games.vikings.pieces import cities_held
from wartable.games.vikings.state import Vikings, seats_of

CONQUEST = 14
TREATY_SCORE = 9
FIRST_TREATY_ROUND = 5
LAST_ROUND = 7


@query
def score(play: Vikings) -> int:
    return len(cities_held(play, VIKINGS))


def win(play: Vikings, side: Side, reason: str) -> None:
    if play.result is None:
        play.finish([seat for seat in seats_of(play, side) if seat not in play.resigned], reason)


def treaties(play: Vikings, side: Side) -> int:
    """A Treaty counts for its printed side, whoever has played it."""
    return sum(SIDE[play.content.box.cards[card].deck] == side for card in play.state.treaties)


def is_last_round(play: Vikings) -> bool:
    signed = any(treaties(play, side) >= 2 for side in SIDES)
    return play.round >= (FIRST_TREATY_ROUND if signed else LAST_ROUND)


class CheckVictory(Do[Vikings]):
    name = "victory"

    def run(self, play: Vikings) -> Flow:
        points = score(play)
        if points >= CONQUEST:
            win(play, VIKINGS, "conquest")
        elif points <= 0:
            win(play, ENGLISH, "driven out")
        elif is_last_round(play) and points >= TREATY_SCORE:
            win(play, VIKINGS, "danelaw")
        elif is_last_round(play):
            win(play, ENGLISH, "england holds")
        return Goto("round")
