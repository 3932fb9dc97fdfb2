"""Oil & Politics, a variant of Risk with food, oil, treaties and nuclear weapons. See docs/rules/oil.md."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.game_type import GameType
from wartable.core.options import Option, Options
from wartable.core.procedure import STAY, Flow
from wartable.core.rules import Rules
from wartable.core.variant import Variant
from wartable.games.oil import bot, ending, odds, position, view
from wartable.games.oil.actions import ACTIONS
from wartable.games.oil.ahead import AHEAD
from wartable.games.oil.board import Board, world_board
from wartable.games.oil.economy import STARTING_FOOD, STARTING_OIL
from wartable.games.oil.historical import HISTORICAL
from wartable.games.oil.nuclear import Exchange
from wartable.games.oil.procedures import PROCEDURES
from wartable.games.oil.state import Oil, State, playing, without
from wartable.games.oil.strategy import Statesman
from wartable.games.oil.treaties import bonds, strike_off
from wartable.territory.actions import Claim, Reinforce
from wartable.territory.citations import citations
from wartable.territory.earth import worded_name
from wartable.territory.opening import SETUP, STARTING_ARMIES
from wartable.territory.state import NOBODY

WITH_WEAPONS = ("nuclear", ("standard", "historical"))
RULES = {
    "OP-2": "claim deploy",
    "OP-15": "reinforce",
    "OP-20": "attack",
    "OP-32": "move",
    "OP-44": "offer accept decline",
    "OP-57": "surrender",
    "OP-64": "build",
    "OP-66": "launch",
    "OP-67": "say",
}


class OilAndPolitics(GameType[State, Board]):
    id = "oil"
    players = range(2, 7)
    usual_players = 4
    state_type = State
    content_type = Board
    actions = (Claim, Reinforce, Done, *ACTIONS)
    procedures = PROCEDURES
    catalogues = (
        "wartable.territory",
        "wartable.territory.earth",
        "wartable.territory.opening",
        "wartable.games.oil",
    )
    options = (
        SETUP,
        Option("steps", "choice", "live", ("live", "ahead")),
        Option("last_turn", "integer", 12, maximum=1000),
        Option("minutes", "integer", None, minimum=1, maximum=100_000),
        Option("nuclear", "choice", "standard", ("standard", "historical", "never")),
        Option("nuclear_turn", "integer", 10, minimum=1, maximum=1000, only_with=WITH_WEAPONS),
        Option("nuclear_minutes", "integer", None, minimum=1, maximum=100_000, only_with=WITH_WEAPONS),
    )
    usual_orders = (
        "pay-oil", "never-rally", "never-retreat", "lose-from-largest", "fight-on", "open-borders",
        "split-evenly", "skip-talks",
    )  # fmt: skip
    post_orders = ("always-fire", "strike-back", "refuse-claims", "refuse-requests", "keep-pacts")
    bot_orders = ("split-evenly", "skip-talks")
    orders = (
        *usual_orders, *post_orders, "lend-armies", "share-oil", "feed-armies-first", "never-build",
        "skip-trades", "skip-agreements",
    )  # fmt: skip
    shelf = 5
    sealed = True

    def __init__(self) -> None:
        self.quick_options = {"setup": "random"}
        self.post_options = {"setup": "random", "steps": "ahead"}
        self.citations = citations(self.words(), RULES)
        self.policies = {"easy": bot.easy, "normal": bot.normal, "stand-in": bot.stand_in}
        self.strategist = Statesman()

    def variants(self, options: Options) -> Sequence[Variant]:
        chosen = ((HISTORICAL, options["nuclear"] == "historical"), (AHEAD, options["steps"] == "ahead"))
        return [variant for variant, is_chosen in chosen if is_chosen]

    def content(self, rules: Rules, chance: Chance) -> Board:
        return world_board()

    def first_state(self, rules: Rules, content: Board) -> State:
        count, players = len(content.territories), rules.players
        peace, sides = bonds(players, ())
        return State(
            owners=[NOBODY] * count,
            armies=[0] * count,
            turn=0,
            reserves=[STARTING_ARMIES[players]] * players,
            stacks=[[0] * count for _ in range(players)],
            food=[STARTING_FOOD] * players,
            oil=[STARTING_OIL[players]] * players,
            homegrown=[0] * players,
            captives=[0] * players,
            offers_made=[0] * players,
            peace=peace,
            sides=sides,
        )

    def arrange(self, play: Oil, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Oil) -> None:
        position.audit(play)

    def view(self, play: Oil, seat: Seat | None) -> dict[str, Any]:
        return view.view(play, seat)

    def redeal(self, play: Oil, seat: Seat | None, chance: Chance) -> None:
        view.redeal(play, seat, chance)

    def has_secrets(self, play: Oil, seat: Seat) -> bool:
        return play.round > 0

    def resign(self, play: Oil, seat: Seat) -> None:
        """The armies stay and defend without oil. Starting armies are still placed."""
        if play.round:
            strike_off(play.state, seat)
        if len(left := playing(play)) == 1:
            play.finish(left, "last player")

    def teammates(self, play: Oil, seat: Seat) -> Sequence[Seat]:
        return without(play.state.sides[seat], seat)

    def silence(self, play: Oil) -> str | None:
        return "OP-67" if isinstance(play.locals, Exchange) and not play.result else None

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return odds.luck(values, key == "event.throw") if key in ("event.throw", "event.throw-dry") else ()

    def alarm(self, play: Oil) -> int | None:
        return ending.next_alarm(play)

    def clock(self, play: Oil, seconds: int) -> Flow:
        ending.note_time(play, seconds)
        return STAY

    def place_name(self, content: Board, place: Place) -> str:
        return worded_name(content, int(place))

    def preview(self, play: Oil, seat: Seat, action: Action) -> object:
        return view.preview(play, seat, action)


OIL = OilAndPolitics()
