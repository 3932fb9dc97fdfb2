"""Where the Holy Sites and Relics are, and how a Relic is drawn, carried and captured (VK-96, VK-102)."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.box import England, Printed
from wartable.games.vikings.factions import HOUSECARL, VIKINGS, Faction, Shire, Side
from wartable.games.vikings.hooks import DONE, Module, Question
from wartable.games.vikings.march import MARCH, landed
from wartable.games.vikings.pieces import count, leader_name, settled, vacated
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.state import Record, Vikings, active_side, seat_of

Site: TypeAlias = Literal[
    "edmunds-martyrdom", "oswalds-tree", "cuthberts-coffin", "oswalds-head", "linen-clothes"
]
Name: TypeAlias = Literal["arm-ring", "raven-banner", "mjolnir", "charms", "odins-mask", "seidr", "volvur"]

SITES_IN_PLAY = 2
RELICS_IN_PLAY = 2


class Values(Printed, frozen=True):
    sites: dict[Site, str]


def check_box(content: England) -> None:
    for name in content.values("relics", Values).sites.values():
        content.shire(name)


class Relic(Struct, frozen=True):
    name: Name
    shire: Shire | None = None
    """None while it is at sea."""
    holder: Side = VIKINGS
    leader: str = ""
    """The leader who has drawn it."""


class Relics(Record, frozen=True):
    key: ClassVar[str] = "relics"
    sites: tuple[tuple[Site, Shire], ...] = ()
    relics: tuple[Relic, ...] = ()
    discarded: tuple[Name, ...] = ()
    bearers: tuple[str, ...] = ()
    """The leaders who have drawn one."""
    used: tuple[str, ...] = ()
    """What works once a round, and has done so."""

    def audit(self, play: Vikings) -> None:
        names = [*(relic.name for relic in self.relics), *self.discarded]
        require(len(set(names)) == len(names), "a Relic is in two places")
        shires = [*(shire for _, shire in self.sites), *(relic.shire or 0 for relic in self.relics)]
        require(play.content.are_shires(shires), "a Relic or Site is in no shire")


RELICS = Module("relics", Relics, check_box=check_box)


def site_of(play: Vikings, site: Site, side: Side) -> Shire | None:
    """The shire of the Holy Site, if it is in play and the side controls it."""
    for name, shire in Relics.of(play).sites:
        if name == site and play.state.control[shire] == side:
            return shire
    return None


def possessed(play: Vikings, name: Name) -> Relic | None:
    """The Relic, if the Vikings have it. It has no effect while the English do."""
    for relic in Relics.of(play).relics:
        if relic.name == name and relic.holder == VIKINGS:
            return relic
    return None


def is_in(play: Vikings, name: Name, shire: Shire) -> bool:
    relic = possessed(play, name)
    return relic is not None and relic.shire == shire


def _update(play: Vikings, relic: Relic, **fields: Any) -> None:
    relics = Relics.of(play).relics
    Relics.change(play, relics=tuple(replace(one, **fields) if one == relic else one for one in relics))


def _portable(play: Vikings, side: Side, shire: Shire) -> list[Relic]:
    """Odin's Mask stays in the landing shire (VK-107)."""
    here = [relic for relic in Relics.of(play).relics if relic.shire == shire]
    return [relic for relic in here if relic.holder == side and relic.name != "odins-mask"]


class PlaceSites(Do[Vikings]):
    name = "holy-sites"

    def run(self, play: Vikings) -> Flow:
        homes = play.content.values("relics", Values).sites
        for _ in range(SITES_IN_PLAY):
            placed = dict(Relics.of(play).sites)
            left = {str(site): site for site in homes if site not in placed}
            site = left[play.draw(play.state.seats[HOUSECARL], list(left))]
            shire = play.content.shire(homes[site])
            Relics.change(play, sites=(*placed.items(), (site, shire)))
            play.announce("event.site", card=site, shire=shire)
        return None


class DrawRelic(Do[Vikings]):
    """The first two invading leaders each draw a Relic."""

    name = "relic"

    def run(self, play: Vikings) -> Flow:
        for fleet in play.state.fleets:
            record = Relics.of(play)
            drawn = [*(relic.name for relic in record.relics), *record.discarded]
            if len(drawn) < RELICS_IN_PLAY and fleet.leader not in record.bearers:
                left = [name for name in get_args(Name) if name not in drawn]
                relic = Relic(play.draw(seat_of(play, VIKINGS), left), leader=fleet.leader)
                Relics.change(play, relics=(*record.relics, relic), bearers=(*record.bearers, fleet.leader))
                play.announce("event.relic", leader=leader_name(play, fleet.leader), card=relic.name)
        return None


class DrawCompanionsRelic(DrawRelic):
    """For a leader who has joined the invasion since."""

    name = "companions-relic"


@RELICS.on(landed, rule="VK-102")
def bring_ashore(play: Vikings, leader: str, shire: Shire) -> None:
    for relic in Relics.of(play).relics:
        if relic.leader == leader and relic.shire is None:
            _update(play, relic, shire=shire)


class ChooseCargo(Question):
    """Any units may carry a Relic on their march."""

    name = "carry"
    takes = (Choose, Done)
    optional = True
    order = "relics-follow"
    rule = "VK-102"

    def chooser(self, play: Vikings) -> Faction | None:
        for relic in Relics.of(play).relics:
            if relic.shire == play.locals.shire:
                return play.state.active
        return None

    def options(self, play: Vikings) -> Sequence[Action]:
        cargo = _portable(play, active_side(play), play.locals.shire) if play.locals.way else []
        return [Choose(relic.name) for relic in cargo]

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        return None if action == DONE else message("action.carry", card=action.option)

    def routine(self, play: Vikings, seat: Seat) -> Action:
        """A Relic goes with a leader, or with the last units."""
        army = play.locals
        is_all = sum(army.going) == count(play, active_side(play), army.shire)
        return self.options(play)[0] if army.leader or is_all else DONE

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            return None
        relic = next(relic for relic in Relics.of(play).relics if relic.name == action.option)
        _update(play, relic, shire=play.locals.way[-1])
        return STAY


@RELICS.on(vacated, rule="VK-102")
def go_with_the_last(play: Vikings, side: Side, source: Shire, target: Shire) -> None:
    for relic in _portable(play, side, source):
        _update(play, relic, shire=target)


@RELICS.on(settled, rule="VK-102")
def capture(play: Vikings, shire: Shire) -> None:
    """A Relic belongs to the side that controls its shire."""
    for relic in play.state.records["relics"].relics:  # asked too often for `Relics.of`
        if relic.shire == shire and relic.holder != (side := play.state.control[shire]):
            _update(play, relic, holder=side)
            play.announce("event.relic-taken", side=side, card=relic.name)


class TurnFaceUp(Do[Vikings]):
    name = "tiles-face-up"

    def run(self, play: Vikings) -> Flow:
        Relics.change(play, used=())
        return None


RELICS.after(GAME, "garrisons", PlaceSites())
RELICS.after(GAME, "round", TurnFaceUp())
RELICS.after(TURN, "invasion", DrawRelic())
RELICS.before(TURN, "enemy-plays", DrawCompanionsRelic())
RELICS.before(MARCH, "advance", ChooseCargo())
