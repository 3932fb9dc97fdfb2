"""What a game gives the engine. This is the plug-in interface, and it is provisional."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from wartable.core.actions import Action, Place, Seat
from wartable.core.chance import Chance
from wartable.core.messages import catalogue
from wartable.core.options import MAX_ROUNDS, Option, Options
from wartable.core.play import GameState, Play
from wartable.core.procedure import STAY, Flow, Procedure
from wartable.core.strategy import Strategist
from wartable.core.variant import Variant

if TYPE_CHECKING:
    from wartable.core.rules import Rules

S = TypeVar("S", bound=GameState)
C = TypeVar("C")
Policy: TypeAlias = Callable[[Play[Any, Any], Seat, Random], Action]
"""A bot's judgement. The play that it gets is a sample of its own, which it may change."""

NOTHING: Mapping[str, Any] = MappingProxyType({})


class GameType(Generic[S, C]):
    """One game, with state `S` and content `C`: the boards and cards, which never change in play.

    An instance is registered under the entry point group `wartable.games`.
    """

    id: str
    players: range
    usual_players: int
    state_type: type[S]
    content_type: type[C]
    actions: tuple[type[Action], ...]
    procedures: tuple[Procedure, ...]
    """The first is the whole game."""
    catalogues: tuple[str, ...]
    """Packages with a `messages/en.json`. One has `game.title`, `game.summary` and `game.credit`."""
    options: tuple[Option, ...] = ()
    quick_options: Options = NOTHING
    """The options with which play starts at once."""
    orders: tuple[str, ...] = ()
    """Its standing orders, each with a message `order.NAME`."""
    usual_orders: tuple[str, ...] = ()
    """Those with which a seat at a table starts."""
    bot_orders: tuple[str, ...] = ()
    """Those with which a bot's seat starts, where it would always answer so."""
    citations: Mapping[str, str] = NOTHING
    """The rule behind each refusal or prompt of a kit, by message key."""
    policies: Mapping[str, Policy] = NOTHING
    """Its `easy` and `normal` bots; and `stand-in`, if another should move for a person whose time is up."""
    strategist: Strategist | None = None
    """Its `hard` bot, which also gives hints."""
    post_options: Options | None = None
    """The options for play by post, if they are not the quick ones."""
    post_orders: tuple[str, ...] = ()
    """The standing orders with which a seat starts by post, beside the usual ones."""
    shelf = 100
    """Its place on the home page; the lowest comes first."""
    sealed = False
    """Whether a table exports it view-only until it is over, even to players at one screen."""

    def all_options(self) -> tuple[Option, ...]:
        return (*self.options, MAX_ROUNDS)

    def words(self) -> Mapping[str, str]:
        return catalogue(self.catalogues)

    def variants(self, options: Options) -> Sequence[Variant]:
        return ()

    def content(self, rules: Rules, chance: Chance) -> C:
        """The content for a new game. Raises `ValueError` if the options do not fit together."""
        raise NotImplementedError

    def first_state(self, rules: Rules, content: C) -> S:
        raise NotImplementedError

    def arrange(self, play: Play[S, C], data: Mapping[str, Any]) -> None:
        """Set up a position from data on a game that has not begun, and say where it stands."""
        raise NotImplementedError

    def audit(self, play: Play[S, C]) -> None:
        """Raise `ValueError` at a state that no play can reach, such as one with a card too many."""
        raise NotImplementedError

    def view(self, play: Play[S, C], seat: Seat | None) -> dict[str, Any]:
        """Built up from what the seat may see."""
        raise NotImplementedError

    def redeal(self, play: Play[S, C], seat: Seat | None, chance: Chance) -> None:
        """Draw again all that the seat cannot know. The result must not depend on how it lay before."""

    def has_secrets(self, play: Play[S, C], seat: Seat) -> bool:
        """Whether the seat's view shows something that the others at one screen must not see."""
        return False

    def resign(self, play: Play[S, C], seat: Seat) -> None:
        """The seat has resigned, and its prompts get their routine answers from now on."""
        left = [other for other in range(play.rules.players) if other not in play.resigned]
        if len(left) == 1:
            play.finish(left, "last player")

    def teammates(self, play: Play[S, C], seat: Seat) -> Sequence[Seat]:
        """The others on the seat's side, for a table's team chat."""
        return ()

    def silence(self, play: Play[S, C]) -> str | None:
        """The rule that forbids talk at this moment, if there is one. A table's chat keeps it."""
        return None

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        """For a public event that tells of dice: how many hits each seat did better than expected."""
        return ()

    def stand_in(self, play: Play[S, C], seat: Seat) -> str | None:
        """The bot to which a person has left this part of the game, if any. A table has it move."""
        return None

    def alarm(self, play: Play[S, C]) -> int | None:
        """The time from which the game wants to be told the time, if its rules use a clock.

        A table tells it once that time has come, and with 0 before every action.
        """
        return None

    def clock(self, play: Play[S, C], seconds: int) -> Flow:
        """The time is now so many seconds since 1970. The flow is followed from the stage that waits."""
        return STAY

    def place_name(self, content: C, place: Place) -> str:
        return str(place)

    def preview(self, play: Play[S, C], seat: Seat, action: Action) -> object:
        """What a legal action may lead to, such as its odds, from what the seat can see."""
        return None

    def workbench(self, request: Mapping[str, Any]) -> object:
        """Answers the game's own set-up editor in the browser."""
        raise ValueError(f"{self.id} has no set-up editor")
