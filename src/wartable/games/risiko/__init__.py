"""RisiKo! Master. The rules are in docs/rules/risiko.md."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.game_type import GameType
from wartable.core.options import Option, Options
from wartable.core.rules import Rules
from wartable.core.variant import Variant
from wartable.formats.map_option import map_option
from wartable.games.risiko import judgement, position, view
from wartable.games.risiko.board import Board
from wartable.games.risiko.cards import DECK, discard_hand
from wartable.games.risiko.composer import composer
from wartable.games.risiko.expert import EXPERT
from wartable.games.risiko.layout import ready_boards
from wartable.games.risiko.master import MASTER, Build
from wartable.games.risiko.own_boards import chosen_board
from wartable.games.risiko.procedures import BATTLE, DEALT, GAME, TURN, battle_dice
from wartable.games.risiko.state import Risiko, State
from wartable.games.risiko.strategist import RisikoPlanner
from wartable.territory.actions import Advance, Attack, Claim, Defend, Fortify, PlaySet, Reinforce
from wartable.territory.citations import citations
from wartable.territory.combat import attack_preview
from wartable.territory.dice import throw_luck
from wartable.territory.piles import deal_again
from wartable.territory.state import NOBODY
from wartable.territory.turns import end_if_one_is_left

LEVELS = {"base": (), "expert": (EXPERT,), "master": (EXPERT, MASTER)}

RULES = {
    "RM-16": "reinforce",
    "RM-20": "play-set",
    "RM-22": "attack",
    "RM-23": "defend",
    "RM-25": "advance",
    "RM-26": "fortify move",
    "RM-33": "must-attack",
    "RM-36": "attack-or-move move-late",
    "RM-42": "build",
    "RM-41": "reinforce-master reinforce-or-build reinforce-full build-or-lose",
}


class RisikoMaster(GameType[State, Board]):
    id = "risiko"
    players = range(2, 7)
    usual_players = 4
    shelf = 1
    state_type = State
    content_type = Board
    actions = (Claim, Reinforce, PlaySet, Build, Attack, Defend, Advance, Fortify, Done)
    procedures = (GAME, TURN, BATTLE)
    catalogues = ("wartable.territory", "wartable.territory.planner", "wartable.games.risiko")
    options = (
        Option("level", "choice", "base", tuple(LEVELS)),
        Option(
            "victory",
            "choice",
            "either",
            ("either", "territories", "points"),
            only_with=("level", ("expert", "master")),
        ),
        Option("setup", "choice", "draft", ("draft", "random")),
        map_option("quadrants"),
        Option("board", "text", "auto", ("auto", "random", *ready_boards())),
    )
    strategist = RisikoPlanner()
    orders = usual_orders = bot_orders = ("defend-with-all",)

    def __init__(self) -> None:
        self.quick_options = {"setup": "random"}
        self.citations = citations(self.words(), RULES)
        self.policies = {"easy": judgement.easy, "normal": judgement.normal}

    def variants(self, options: Options) -> Sequence[Variant]:
        return (*LEVELS[options["level"]], *([DEALT] if options["setup"] == "random" else []))

    def content(self, rules: Rules, chance: Chance) -> Board:
        return chosen_board(rules, chance)

    def first_state(self, rules: Rules, content: Board) -> State:
        count = len(content.territories)
        return State([NOBODY] * count, [0] * count, turn=0, hands=[()] * rules.players, deck=DECK)

    def arrange(self, play: Risiko, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Risiko) -> None:
        position.audit(play)

    def view(self, play: Risiko, seat: Seat | None) -> dict[str, Any]:
        return view.view(play, seat)

    def redeal(self, play: Risiko, seat: Seat | None, chance: Chance) -> None:
        play.state.deck = deal_again(play.state.deck, play.state.hands, seat, chance)

    def has_secrets(self, play: Risiko, seat: Seat) -> bool:
        return bool(play.state.hands[seat])

    def resign(self, play: Risiko, seat: Seat) -> None:
        """The tanks stay and defend with all their dice, and the cards are discarded."""
        discard_hand(play, seat)
        end_if_one_is_left(play)

    def place_name(self, content: Board, place: Place) -> str:
        return content.territories[int(place)].name

    def preview(self, play: Risiko, seat: Seat, action: Action) -> object:
        return attack_preview(play, action, battle_dice(play)) if isinstance(action, Attack) else None

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return throw_luck(values) if key == "event.throw" else ()

    def workbench(self, request: Mapping[str, Any]) -> object:
        return composer(request)


RISIKO = RisikoMaster()
