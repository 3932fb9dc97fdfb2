"""878 Vikings with the Viking Age modules. The rules are in docs/rules/vikings.md."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.chance import Chance
from wartable.core.errors import quoted, require
from wartable.core.game_type import GameType
from wartable.core.options import Option, Options, Switches
from wartable.core.rules import Rules
from wartable.games.vikings import actions, audit, bot, position, setup, view
from wartable.games.vikings.bot.easy import easy
from wartable.games.vikings.box import England, england
from wartable.games.vikings.events import EVENTS
from wartable.games.vikings.factions import ALLIES, ENEMY
from wartable.games.vikings.forecast import forecast
from wartable.games.vikings.hooks import Module
from wartable.games.vikings.modules import MODULES
from wartable.games.vikings.procedures import PROCEDURES
from wartable.games.vikings.roll import roll_luck
from wartable.games.vikings.state import OUT_OF_TURN, State, Vikings, seats_of
from wartable.games.vikings.strategy import Warlord
from wartable.games.vikings.victory import win

RECORDS = reduce(or_, [module.record for module in MODULES.values() if module.record])
SavedState: Any = msgspec.defstruct("SavedState", [("records", dict[str, RECORDS])], bases=(State,))  # type: ignore[valid-type]
"""The state as a save is read, where each module's record has its own type."""


def chosen_modules(options: Options) -> list[Module]:
    """The option `modules` is `all`, `none`, or names with commas between them."""
    names = set(options["modules"].lower().replace("-", "_").replace(",", " ").split()) - {"none"}
    for name in sorted(names - {"all"}):
        require(name in MODULES, f"unknown module {quoted(name)}; the modules are {', '.join(MODULES)}")
    return [module for name, module in MODULES.items() if name in names or "all" in names]


class Vikings878(GameType[State, England]):
    id = "vikings"
    players = range(2, 5)
    usual_players = 2
    state_type = SavedState
    content_type = England
    actions = (
        actions.Pick,
        actions.Deploy,
        actions.Embark,
        actions.PlayCard,
        actions.Use,
        actions.Choose,
        actions.Muster,
        actions.Invade,
        actions.March,
        actions.Shift,
        actions.Command,
        Done,
        *(action for module in (EVENTS, *MODULES.values()) for action in module.actions),
    )
    procedures = PROCEDURES
    catalogues = ("wartable.games.vikings",)
    options = (
        Switches("modules", "text", "none", ("none", "all"), names=tuple(MODULES), messages="module"),
        Option("setup", "choice", "choose", ("choose", "quick")),
        Option("advanced", "boolean", False),
        Option("alone", "choice", "vikings", ("vikings", "english")),
        Option("box", "file", None),
    )
    bot_orders = ("cheapest-casualties", "halt-on-arrival", "always-cast", "trust-ally", "relics-follow")
    usual_orders = (*bot_orders, "stand-firm")
    post_orders = (OUT_OF_TURN,)
    orders = (*usual_orders, *post_orders, "pass-events")
    shelf = 6

    def __init__(self) -> None:
        self.quick_options = {"setup": "quick"}
        self.policies = {"easy": easy, "normal": bot.normal}
        self.strategist = Warlord()
        placings = [key for key in self.words() if key.startswith("prompt.place.")]
        self.citations = {
            "prompt.invade": "VK-22",
            **{key: key.removeprefix("prompt.place.") for key in placings},
            **{key: rule for module in (EVENTS, *MODULES.values()) for key, rule in module.citations.items()},
        }

    def variants(self, options: Options) -> Sequence[Module]:
        return (EVENTS, *chosen_modules(options))

    def content(self, rules: Rules, chance: Chance) -> England:
        overrides = rules.options["box"]
        if overrides is None:
            return england()
        overrides.data()  # a file that cannot be read names itself
        try:
            content = england(overrides)
            for module in MODULES.values():
                if module.check_box:
                    module.check_box(content)
        except ValueError as error:
            raise ValueError(f"{overrides.name}: {error}") from None
        return content

    def first_state(self, rules: Rules, content: England) -> State:
        records = [module.record() for module in chosen_modules(rules.options) if module.record]
        return setup.first_state(rules, content, records)

    def arrange(self, play: Vikings, data: Mapping[str, Any]) -> None:
        position.arrange(play, data)

    def audit(self, play: Vikings) -> None:
        keys = {module.record.key for module in chosen_modules(play.rules.options) if module.record}
        require(keys == set(play.state.records), "the modules' state does not fit the modules in play")
        audit.audit(play)

    def view(self, play: Vikings, seat: Seat | None) -> dict[str, Any]:
        return view.view(play, seat)

    def redeal(self, play: Vikings, seat: Seat | None, chance: Chance) -> None:
        view.redeal(play, seat, chance)

    def has_secrets(self, play: Vikings, seat: Seat) -> bool:
        return True

    def resign(self, play: Vikings, seat: Seat) -> None:
        """An ally takes over the faction. A side with nobody left loses."""
        seats, side = play.state.seats, view.side_of(play, seat)
        assert side
        allies = [seats[faction] for faction in ALLIES[side] if seats[faction] != seat]
        if allies:
            seats.update(dict.fromkeys(ALLIES[side], allies[0]))
        else:
            win(play, ENEMY[side], "surrender")

    def teammates(self, play: Vikings, seat: Seat) -> Sequence[Seat]:
        side = view.side_of(play, seat)
        return [other for other in seats_of(play, side) if other != seat] if side else []

    def luck(self, key: str, values: Mapping[str, Any]) -> Sequence[tuple[Seat, float]]:
        return roll_luck(values) if key == "event.rolled" else ()

    def place_name(self, content: England, place: Place) -> str:
        return content.territories[int(place)].name

    def preview(self, play: Vikings, seat: Seat, action: Action) -> object:
        return forecast(play, seat, action)


VIKINGS = Vikings878()
