"""Drawing a Fyrd card (VK-28, VK-62)."""

from msgspec import Struct

from wartable.core.procedure import Call, Do, Flow, Procedure
from wartable.games.vikings.combat import note
from wartable.games.vikings.factions import FYRD, Side
from wartable.games.vikings.hooks import query, without
from wartable.games.vikings.state import Cards, Vikings, battle_of, seat_of


class Levy(Struct, frozen=True):
    side: Side
    card: str = ""


@query
def fresh_deck(play: Vikings) -> Cards:
    """The Fyrd deck after a shuffle."""
    return tuple(play.content.box.fyrd)


@query
def levy_stopped_by(play: Vikings, side: Side) -> str | None:
    """The effect that keeps the side from drawing Fyrd in this battle, if there is one."""
    return None


def levy(play: Vikings, side: Side) -> Flow:
    if effect := levy_stopped_by(play, side):
        note(play, effect)
        return None
    return Call(LEVY, Levy(side))


def add_fyrd(play: Vikings, side: Side, wanted: int) -> None:
    """Fyrd join the battle, as far as the pieces last."""
    fyrd = battle_of(play).fyrd
    number = min(wanted, play.content.box.units[FYRD].pieces - sum(fyrd.values()))
    fyrd[side] += number
    play.announce("event.fyrd", side=side, count=number)


class DrawFyrdCard(Do[Vikings]):
    name = "draw"

    def run(self, play: Vikings) -> Flow:
        state, side = play.state, play.locals.side
        deck = state.fyrd_deck or fresh_deck(play)
        card = play.draw(seat_of(play, side), deck)
        state.fyrd_deck = without(deck, card)
        play.locals = Levy(side, card)
        return None


class AddFyrd(Do[Vikings]):
    name = "join"

    def run(self, play: Vikings) -> Flow:
        add_fyrd(play, play.locals.side, play.content.box.fyrd[play.locals.card])
        return None


LEVY = Procedure("levy", DrawFyrdCard(), AddFyrd(), locals=Levy)
