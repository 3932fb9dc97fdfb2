"""Blood & Banners. The rules are in docs/rules/banners.md."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.game_type import GameType
from wartable.core.options import Option, Options
from wartable.core.rules import Rules
from wartable.core.variant import Variant
from wartable.formats import sources
from wartable.formats.hex_option import hex_map_option
from wartable.games.banners import judgement, novice, position, preview, sheet, view
from wartable.games.banners.actions import Activate, Attack, Deploy, Draft, Move, Use
from wartable.games.banners.battlefield import Battlefield, chosen_battlefield
from wartable.games.banners.hard.strategist import Captain
from wartable.games.banners.pack import standard_pack
from wartable.games.banners.procedures import GAME, READY_PLACED
from wartable.games.banners.state import Banners, State
from wartable.games.banners.turn import ORDER, TURN
from wartable.games.banners.victory import put_out


class BloodAndBanners(GameType[State, Battlefield]):
    id = "banners"
    players = range(2, 5)
    usual_players = 2
    shelf = 2
    state_type = State
    content_type = Battlefield
    actions = (Draft, Deploy, Activate, Move, Attack, Use, Done)
    procedures = (GAME, TURN, ORDER)
    catalogues = ("wartable.hexgrid", "wartable.games.banners")
    options = (
        Option("scenario", "text", "auto", ("auto", "random", *standard_pack().scenarios)),
        hex_map_option("map"),
        Option("armies", "choice", "scenario", ("scenario", "draft")),
        Option("budget", "integer", None, minimum=1, maximum=10_000),
        Option("placement", "choice", "automatic", ("automatic", "players")),
        Option("free_attack", "choice", "die", ("die", "wound")),
        Option("pack", "file", None, kinds=(sheet.KIND,), opener=sources.opener(sheet.read)),
        Option("scenario_file", "file", None),
    )

    def __init__(self) -> None:
        self.policies = {"easy": novice.easy, "normal": judgement.normal}
        self.strategist = Captain()

    def variants(self, options: Options) -> Sequence[Variant]:
        return [READY_PLACED] if options["placement"] == "automatic" else []

    def content(self, rules: Rules, chance: Chance) -> Battlefield:
        return chosen_battlefield(rules.options, rules.players, chance)

    def first_state(self, rules: Rules, content: Battlefield) -> State:
        state = State(content.terrain, points=(0,) * rules.players)
        state.drafting = () if content.armies else tuple(range(rules.players))
        for seat, army in enumerate(content.armies):
            for card in army:
                state.enlist(card, seat)
        return state

    def arrange(self, play: Banners, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Banners) -> None:
        position.audit(play)

    def view(self, play: Banners, seat: Seat | None) -> dict[str, Any]:
        return view.view(play)

    def resign(self, play: Banners, seat: Seat) -> None:
        """The seat is out, and its units are removed."""
        if seat not in play.state.out:
            put_out(play, [seat], "resigned")

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return [(seat, hits) for seat, hits in values.get("luck", ())]

    def place_name(self, content: Battlefield, place: Place) -> str:
        return content.grid.name(int(place))

    def preview(self, play: Banners, seat: Seat, action: Action) -> object:
        return preview.preview(play, action)


BANNERS = BloodAndBanners()
