"""Ordinary world-conquest Risk. The rules are in docs/rules/classic.md."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.errors import require
from wartable.core.game_type import GameType
from wartable.core.options import Option
from wartable.core.rules import Rules
from wartable.formats.map_option import map_option
from wartable.games.classic.cards import full_deck, merit, set_value, sets_in
from wartable.games.classic.judgement import easy, normal
from wartable.games.classic.maps import chosen_world, starting_armies
from wartable.games.classic.procedures import BATTLE, DICE, GAME, TURN, income
from wartable.games.classic.state import Classic, State
from wartable.games.classic.strategist import ClassicPlanner
from wartable.territory.actions import Advance, Attack, Claim, Defend, Fortify, PlaySet, Reinforce
from wartable.territory.citations import citations
from wartable.territory.combat import attack_preview
from wartable.territory.dice import throw_luck
from wartable.territory.earth import worded_name
from wartable.territory.holdings import Holdings, audit_board, board_view
from wartable.territory.opening import SETUP
from wartable.territory.piles import audit_cards, deal_again, minus, plus
from wartable.territory.state import NOBODY, Armies
from wartable.territory.turns import end_if_one_is_left, in_play
from wartable.territory.world import World

RULES = {
    "CL-3": "claim deploy",
    "CL-6": "reinforce",
    "CL-12": "play-set trade",
    "CL-14": "attack",
    "CL-15": "defend",
    "CL-17": "advance",
    "CL-18": "fortify move",
}


class Position(Holdings):
    hands: tuple[list[str], ...] = ()
    sets_traded: Armies = 0
    turn: Seat = 0
    stage: Literal["muster", "attack", "fortify"] = "muster"


class ClassicRisk(GameType[State, World]):
    id = "classic"
    players = range(2, 7)
    usual_players = 4
    state_type = State
    content_type = World
    actions = (Claim, Reinforce, PlaySet, Attack, Defend, Advance, Fortify, Done)
    procedures = (GAME, TURN, BATTLE)
    catalogues = (
        "wartable.territory",
        "wartable.territory.earth",
        "wartable.territory.opening",
        "wartable.territory.planner",
        "wartable.games.classic",
    )
    options = (Option("cards", "choice", "rising", ("rising", "fixed")), SETUP, map_option())
    orders = usual_orders = bot_orders = ("defend-with-all",)
    strategist = ClassicPlanner()
    shelf = 7

    def __init__(self) -> None:
        self.quick_options = {"setup": "random"}
        self.policies = {"easy": easy, "normal": normal}
        self.citations = citations(self.words(), RULES)

    def content(self, rules: Rules, chance: Chance) -> World:
        return chosen_world(rules)

    def first_state(self, rules: Rules, content: World) -> State:
        count = len(content.territories)
        reserves = [starting_armies(rules.players, count)] * rules.players
        return State([NOBODY] * count, [0] * count, 0, reserves, [()] * rules.players, full_deck(content))

    def arrange(self, play: Classic, data: Mapping[str, Any]) -> None:
        given, state = msgspec.convert(data, Position), play.state
        state.owners, state.armies = map(list, zip(*given.on(play.content), strict=True))
        require(len(given.hands) <= play.rules.players, "there are more hands than players")
        require(given.turn in state.owners, "the player to move holds no territory")
        for seat, hand in enumerate(given.hands):
            state.hands[seat], state.deck = plus((), hand), minus(state.deck, hand)
        state.reserves = [0] * play.rules.players
        state.turn, state.sets_traded, play.round = given.turn, given.sets_traded, 1
        play.stand_at(("game", "turn", None), ("turn", given.stage, None))

    def audit(self, play: Classic) -> None:
        state = play.state
        audit_board(play)
        seats = play.rules.players
        require(len(state.hands) == len(state.reserves) == seats > state.first >= 0, "a seat is unknown")
        require(play.result or len(in_play(play)) > 1, "fewer than two players hold territories")
        audit_cards(full_deck(play.content), state.deck, state.discards, *state.hands)

    def view(self, play: Classic, seat: Seat | None) -> dict[str, Any]:
        hands, playing = play.state.hands, in_play(play)
        hand = () if seat is None else hands[seat]
        view = board_view(play)
        for other, row in enumerate(view["players"]):
            row |= {"in_play": other in playing, "cards": len(hands[other]), "income": income(play, other)}
        ranked = [] if seat is None else sorted(sets_in(hand), key=lambda found: -merit(play, seat, found))
        sets = [{"cards": found.cards, "armies": set_value(play, found.cards)} for found in ranked]
        return view | {"hand": hand, "sets": sets, "best_set": set_value(play, ("wild",))}

    def redeal(self, play: Classic, seat: Seat | None, chance: Chance) -> None:
        play.state.deck = deal_again(play.state.deck, play.state.hands, seat, chance)

    def has_secrets(self, play: Classic, seat: Seat) -> bool:
        return bool(play.state.hands[seat])

    def resign(self, play: Classic, seat: Seat) -> None:
        end_if_one_is_left(play)

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return throw_luck(values) if key == "event.throw" else ()

    def place_name(self, content: World, place: Place) -> str:
        return worded_name(content, int(place))

    def preview(self, play: Classic, seat: Seat, action: Action) -> object:
        return attack_preview(play, action, DICE) if isinstance(action, Attack) else None


CLASSIC = ClassicRisk()
