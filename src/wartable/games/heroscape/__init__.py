"""Heroscape battles. The rules are in docs/rules/heroscape.md, and a host game uses `hosting`."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.errors import require
from wartable.core.game_type import GameType
from wartable.core.messages import speaker
from wartable.core.options import Option, Options
from wartable.core.rules import Rules
from wartable.core.variant import Variant
from wartable.formats.hex_option import hex_map_option
from wartable.games.heroscape import actions as kinds
from wartable.games.heroscape import dice, draft, judgement, markers, novice, position, sheet, view
from wartable.games.heroscape.attacking import ATTACK
from wartable.games.heroscape.deployment import DEPLOY
from wartable.games.heroscape.moving import DASH, MOVE
from wartable.games.heroscape.own_battlefield import MOST_GLYPHS, battlefield_from
from wartable.games.heroscape.packs import library
from wartable.games.heroscape.procedures import DEALT, GAME, HEAT, HOSTED
from wartable.games.heroscape.revival import REVIVE, SACRIFICE
from wartable.games.heroscape.state import FACE_DOWN, Content, Heroscape, State, empty_state
from wartable.games.heroscape.strategist import BattleStrategist
from wartable.games.heroscape.turn import TURN

OPTIONAL_SETS = ("marvel", "c3v")

say = speaker("wartable.games.heroscape")


class HeroscapeBattle(GameType[State, Content]):
    id = "heroscape"
    players = range(2, 3)
    usual_players = 2
    state_type = State
    content_type = Content
    actions = (
        kinds.Draft, kinds.Suggest, kinds.Give, kinds.Lead, kinds.Choose, kinds.Put, kinds.Deploy, kinds.Mark,
        kinds.Select, kinds.Move, kinds.Drop, kinds.Door, kinds.Swipe, kinds.Attack, kinds.Use, Done,
    )  # fmt: skip
    procedures = (GAME, DEPLOY, TURN, MOVE, DASH, ATTACK, REVIVE, SACRIFICE)
    catalogues = (
        "wartable.hexgrid",
        "wartable.games.heroscape",
    )
    options = (
        Option("battlefield", "text", "random", ("random", *(field.id for field in library().battlefields))),
        hex_map_option("map"),
        Option("points", "integer", 400, minimum=10, maximum=5000),
        Option("armies", "choice", "draft", ("draft", "suggested")),
        Option("format", "choice", "standard", ("standard", "heat")),
        Option("glyphs", "boolean", True),
        Option("treasures", "integer", 0, maximum=4),
        *(Option(name, "boolean", False) for name in OPTIONAL_SETS),
        Option("pack", "file", None, kinds=(sheet.KIND,), opener=sheet.opener),
        Option("pack_army", "boolean", False),
    )
    orders = ("always-swipe", "deploy-for-me")
    usual_orders = ("always-swipe",)
    post_orders = ("deploy-for-me",)
    strategist: BattleStrategist = BattleStrategist()
    shelf = 4

    def __init__(self) -> None:
        self.quick_options = {"armies": "suggested", "battlefield": "ford", "points": 300}
        self.policies = {"easy": novice.easy, "normal": judgement.normal}

    def variants(self, options: Options) -> Sequence[Variant]:
        armies = {"draft": [], "suggested": [DEALT], "hosted": [HOSTED]}[options["armies"]]
        return [*armies, *[HEAT] * (options["format"] == "heat")]

    def content(self, rules: Rules, chance: Chance) -> Content:
        options = rules.options
        whole = library(options["pack"])
        cards = tuple(card for card in whole.cards if card.set not in OPTIONAL_SETS or options[card.set])
        cheapest = min((card.points for card in cards if not card.is_hive), default=options["points"] + 1)
        require(cheapest <= options["points"], say("setup.hex.points", points=options["points"]))
        if options["map"]:
            return Content(cards, battlefield_from(options["map"]), whole.house_rules)
        if options["battlefield"] != "random":
            return Content(cards, whole.battlefield(options["battlefield"]), whole.house_rules)
        fields = [field for field in whole.battlefields if field.land != "castle"] or whole.battlefields
        return Content(cards, fields[chance.below(len(fields))], whole.house_rules)

    def first_state(self, rules: Rules, content: Content) -> State:
        state = empty_state(content)
        if rules.options["glyphs"]:
            glyphs = content.battlefield.glyphs or "?" * MOST_GLYPHS
            lying = zip(content.terrain.glyph_sites, glyphs, strict=False)
            state.glyphs = tuple((space, FACE_DOWN if glyph == "?" else glyph) for space, glyph in lying)
        if rules.options["pack_army"]:
            draft.enlist_pack(state, content, rules.options)
        return state

    def arrange(self, play: Heroscape, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Heroscape) -> None:
        position.audit(play)

    def view(self, play: Heroscape, seat: Seat | None) -> dict[str, Any]:
        return view.view(play, seat)

    def redeal(self, play: Heroscape, seat: Seat | None, chance: Chance) -> None:
        markers.redeal(play, seat, chance)

    def has_secrets(self, play: Heroscape, seat: Seat) -> bool:
        return markers.has_secrets(play, seat)

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return dice.luck(key, values)

    def place_name(self, content: Content, place: Place) -> str:
        return content.terrain.names[place] if isinstance(place, int) else place

    def preview(self, play: Heroscape, seat: Seat, action: Action) -> object:
        return view.preview(play, action)


HEROSCAPE = HeroscapeBattle()
