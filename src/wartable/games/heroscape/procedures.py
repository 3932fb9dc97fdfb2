"""The order of play: set-up, and round after round of three turns a side (HS-6 to HS-9)."""

from wartable.core.procedure import Call, Do, Flow, Goto, Procedure
from wartable.core.variant import Variant
from wartable.games.heroscape.deployment import (
    DEPLOY,
    ChooseLead,
    Deployment,
    PlaceArmies,
    PlaceHives,
    RollForLead,
    is_heat,
)
from wartable.games.heroscape.dice import SKULL, throw, try_power
from wartable.games.heroscape.draft import (
    ChooseBearer,
    ChooseDraft,
    DealArmies,
    DealTreasures,
    KeepArmies,
    RollForStart,
    roll_off,
)
from wartable.games.heroscape.figures import army, card_of, fallen, named, standing, unit_card, wound
from wartable.games.heroscape.markers import ChooseMarkers, unrevealed
from wartable.games.heroscape.revival import REVIVE, Revival
from wartable.games.heroscape.scoring import end_if_beaten, end_if_time_is_up
from wartable.games.heroscape.state import NOBODY, SIDES, Heroscape, Turn, for_side
from wartable.games.heroscape.turn import TURN

TURNS = 3


class OpenRound(Do[Heroscape]):
    """From the second round on, reserves enter."""

    name = "hex-round"

    def run(self, play: Heroscape) -> Flow:
        state = play.state
        state.markers, state.spent, state.overextended = ((), ()), (0, 0), ()
        if play.content.terms:
            play.round += 1
            play.announce("event.hex.round", round=play.round)
        else:
            play.next_round()
        in_reserve = ((), 0) in zip(state.stances, state.wounds, strict=True)
        if in_reserve and play.round > 1 and not play.result:
            return Call(DEPLOY, Deployment(state.first))
        return None


class RollInitiative(Do[Heroscape]):
    """In Heat of Battle, the side that placed second has it in round 1."""

    name = "hex-initiative"

    def run(self, play: Heroscape) -> Flow:
        state = play.state
        if play.round == 1 and is_heat(play):
            state.first = 1 - state.first
            play.reveal("event.hex.second", seat=state.first)
        else:
            state.first = roll_off(play, "event.hex.initiative")
        state.turn = state.first
        return None


class RejectDeath(Do[Heroscape]):
    """As each of its side's turns begins, such a figure may return beside a friend (HS-85)."""

    name = "hex-reject-death"

    def run(self, play: Heroscape) -> Flow:
        if "rejected_by_death" not in play.content.powers:
            return None
        side, cards = play.state.turn, play.content.cards
        units = tuple(
            number
            for number, unit in enumerate(play.state.units)
            if unit.side == side
            and "rejected_by_death" in cards[unit.card].has
            and fallen(play, number)
            and try_power(play, side, cards[unit.card].name, "rejected_by_death", 19)
        )
        if not units:
            return None
        return Call(
            REVIVE, Revival("rejected_by_death", side, units, (tuple(army(play, side)),) * len(units))
        )


class RevealMarker(Do[Heroscape]):
    """A marker on a card with no figures left loses its turn, unrevealed."""

    name = "hex-reveal"

    def run(self, play: Heroscape) -> Flow:
        state, side = play.state, play.state.turn
        unit = (unrevealed(state, side) or (NOBODY,))[0]
        state.spent = for_side(state.spent, side, state.spent[side] + 1)
        if unit == NOBODY or not standing(play, unit):
            play.reveal("event.hex.turn-lost", seat=side, marker=state.spent[side])
            return None
        play.reveal("event.hex.turn", seat=side, marker=state.spent[side], name=unit_card(play, unit).name)
        return Call(TURN, Turn(unit, side, marked=True))


class PassTurn(Do[Heroscape]):
    name = "hex-pass"

    def run(self, play: Heroscape) -> Flow:
        state = play.state
        if play.resigned:
            end_if_beaten(play)
        state.turn = 1 - state.turn
        return Goto("hex-reject-death") if state.spent[state.turn] < TURNS else None


class Scorch(Do[Heroscape]):
    """Each figure on lava field rolls a die (HS-19)."""

    name = "hex-scorch"

    def run(self, play: Heroscape) -> Flow:
        fields = play.content.terrain.lava_fields
        for side in SIDES if fields else ():
            for figure in army(play, side):
                hot = not fields.isdisjoint(play.state.stances[figure])
                if hot and "lava_resistant" not in card_of(play, figure).has:
                    faces = throw(play, side, 1)
                    play.announce("event.hex.scorched", **named(play, figure), faces=faces)
                    wound(play, figure, faces.count(SKULL))
        end_if_beaten(play)
        return None


class CloseRound(Do[Heroscape]):
    name = "hex-round-end"

    def run(self, play: Heroscape) -> Flow:
        end_if_time_is_up(play)
        return Goto("hex-round")


GAME = Procedure(
    "game",
    RollForStart(),
    ChooseDraft(),
    DealTreasures(),
    ChooseBearer(),
    PlaceHives(),
    PlaceArmies(),
    OpenRound(),
    ChooseMarkers(),
    RollInitiative(),
    RejectDeath(),
    RevealMarker(),
    PassTurn(),
    Scorch(),
    CloseRound(),
)

HEAT = Variant("Heat of Battle")
HEAT.before(GAME, "hex-deploy", RollForLead())
HEAT.before(GAME, "hex-deploy", ChooseLead())

DEALT = Variant("suggested armies")
DEALT.replace(GAME, DealArmies())

HOSTED = Variant("a host's armies")
HOSTED.replace(GAME, KeepArmies())
