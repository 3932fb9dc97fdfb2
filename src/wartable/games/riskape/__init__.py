"""RiSkape: a campaign for Valhalla with Heroscape battles inside. The rules are in docs/rules/riskape.md."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.game_type import GameType
from wartable.core.options import Option, Options
from wartable.core.rules import Rules
from wartable.core.variant import Variant
from wartable.games.heroscape import hosting
from wartable.games.riskape import judgement, novice, odds, position, terms, variants, view
from wartable.games.riskape.attack import Consent, Declare, is_siege
from wartable.games.riskape.battle import fight
from wartable.games.riskape.battle.draft import Enlist, TakeSuggestion
from wartable.games.riskape.battle.procedure import HEX
from wartable.games.riskape.battle.tabletop import Confirm, GoOnScreen, Report
from wartable.games.riskape.luck import throw_luck
from wartable.games.riskape.own_map import own_valhalla
from wartable.games.riskape.procedures import ASSAULT, GAME, TURN
from wartable.games.riskape.risk import RISK
from wartable.games.riskape.state import Campaign, Content, State, team
from wartable.games.riskape.strategist import CampaignStrategist
from wartable.games.riskape.valhalla import valhalla
from wartable.games.riskape.variants.generals import general_cards
from wartable.games.riskape.variants.round_limit import Retreat
from wartable.games.riskape.victory import last_left
from wartable.territory.actions import Advance, Attack, Claim, Defend, Fortify, Reinforce
from wartable.territory.state import NOBODY

CAMPAIGN_ACTIONS = (Claim, Reinforce, Attack, Declare, Consent, Defend, Advance, Fortify, Done)
BATTLE_ACTIONS = (fight.Fight, fight.PickField, Enlist, TakeSuggestion, Report, Confirm, GoOnScreen, Retreat)
OUT_OF_TURN = ("keep-safest-dice", "decline-hex-battles", "always-recall", "withdraw-to-strongest")
"""The standing orders that answer for a defender."""
BATTLE_ORDERS = (fight.ALL_BATTLES, fight.THIS_BATTLE, fight.BY_HAND)
RULE_OF_REFUSALS = {
    "RS-9": "summon-foreign summon-amount",
    "RS-10": "attack-source attack-alone attack-nobody attack-far attack-own",
    "RS-11": "attack-dice attack-until defend-dice advance",
    "RS-12": "move-foreign move-far move-nothing move-nowhere move-garrison move-many",
}


class RiSkape(GameType[State, Content]):
    id = "riskape"
    players = range(2, 9)
    usual_players = 3
    state_type = State
    content_type = Content
    procedures = (GAME, TURN, ASSAULT, RISK, HEX)
    orders = ("defend-with-all", *OUT_OF_TURN, *BATTLE_ORDERS, *hosting.ORDERS)
    usual_orders = ("defend-with-all", *hosting.USUAL_ORDERS)
    post_orders = (*OUT_OF_TURN, fight.ALL_BATTLES)
    strategist = CampaignStrategist()
    shelf = 3

    def __init__(self) -> None:
        self.quick_options = {"preset": "first-game", "setup": "dealt"}
        self.post_options = {"setup": "dealt"}
        self.policies = {"easy": novice.easy, "normal": judgement.normal}
        self.citations = {
            f"refusal.{key}": rule for rule, keys in RULE_OF_REFUSALS.items() for key in keys.split()
        }

    # Another package's variant imports this one, so the variants are looked up only when they are needed.

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:  # type: ignore[override]
        added = [kind for switch in variants.switches().values() for kind in switch.actions]
        return (*CAMPAIGN_ACTIONS, *BATTLE_ACTIONS, *added)

    @cached_property
    def catalogues(self) -> tuple[str, ...]:  # type: ignore[override]
        added = [switch.catalogue for switch in variants.switches().values() if switch.catalogue]
        return ("wartable.territory", *hosting.CATALOGUES, "wartable.games.riskape", *added)

    @cached_property
    def options(self) -> tuple[Option, ...]:  # type: ignore[override]
        return terms.options(list(variants.switches()))

    def variants(self, options: Options) -> Sequence[Variant]:
        return variants.chosen(terms.agreed(options))

    def content(self, rules: Rules, chance: Chance) -> Content:
        agreed = terms.agreed(rules.options)
        variants.check(agreed, rules.players)
        library = hosting.library(rules.options["cards"])
        if "generals" in agreed.variants:
            names = {card.name.casefold() for card in library.cards}
            library = library.with_cards(
                card for card in general_cards() if card.name.casefold() not in names
            )
        if rules.options["battlefield"]:
            library = hosting.with_own_map(library, rules.options["battlefield"])
        board = own_valhalla(rules.options["map"]) if rules.options["map"] else valhalla()
        return Content(**asdict(board), terms=agreed, library=library)

    def first_state(self, rules: Rules, content: Content) -> State:
        count = len(content.territories)
        return State([NOBODY] * count, [0] * count, turn=0, homes=[()] * rules.players)

    def arrange(self, play: Campaign, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Campaign) -> None:
        position.audit(play)

    def view(self, play: Campaign, seat: Seat | None) -> dict[str, Any]:
        return view.view(play, seat)

    def has_secrets(self, play: Campaign, seat: Seat) -> bool:
        if play.guest is None or seat not in play.sides:
            return False
        return hosting.has_secrets(play.guest, play.sides.index(seat))

    def resign(self, play: Campaign, seat: Seat) -> None:
        """A battle in progress is settled, and then the seat's territories turn neutral."""
        if result := last_left(play):
            play.finish(result.winners, result.reason)

    def teammates(self, play: Campaign, seat: Seat) -> Sequence[Seat]:
        return [other for other in team(play, seat) if other != seat]

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return hosting.luck(key, values) if "sides" in values else throw_luck(key, values)

    def stand_in(self, play: Campaign, seat: Seat) -> str | None:
        return fight.stand_in(play, seat)

    def place_name(self, content: Content, place: Place) -> str:
        return content.territories[int(place)].name

    def preview(self, play: Campaign, seat: Seat, action: Action) -> object:
        if isinstance(action, Attack) and not is_siege(play, action.source, action.target):
            return odds.preview(play, action)
        return None


RISKAPE = RiSkape()
