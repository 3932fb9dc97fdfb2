"""Heroscape Dice: Risk battles are thrown with skulls and shields (RS-51 to RS-55)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Any, TypeAlias

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import Ask, Do, Flow
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import ATTACKER, COMBAT_DIE, DEFENDER, Battle
from wartable.games.riskape.assault import Verdict
from wartable.games.riskape.battle.fight import battle_plan
from wartable.games.riskape.fortify import ChooseFortify, moves
from wartable.games.riskape.odds import Outcomes, Thrower, thrower
from wartable.games.riskape.procedures import ASSAULT
from wartable.games.riskape.risk import RISK, Throw, boons, defence_dice, most_defence, report_throw, roller
from wartable.games.riskape.state import Campaign, generals_of
from wartable.hexgrid.dice import unblocked
from wartable.territory.actions import Fortify
from wartable.territory.fortify import spare
from wartable.territory.state import NOBODY

HEROSCAPE_DICE = Variant("heroscape_dice")
BLANK_COUNTS_AS = ("skull", "shield")
"""For an attacker and a defender with a treasure or a leader."""
Faces: TypeAlias = tuple[str, ...]
Pair: TypeAlias = tuple[Faces, Faces]


class Keep(Action, frozen=True):
    """The dice that the side with more of them matches up."""

    dice: Faces


def counted(faces: Faces, side: int, blessed: bool) -> Faces:
    return tuple(
        sorted((BLANK_COUNTS_AS[side] if blessed and f == "blank" else f for f in faces), reverse=True)
    )


def losses(pair: Pair) -> tuple[int, int]:
    """Each side loses a token for each enemy skull beyond its own shields."""
    attack, defence = pair
    lost = unblocked(defence.count("skull"), attack.count("shield"))
    return lost, unblocked(attack.count("skull"), defence.count("shield"))


def _chooser(pair: Pair) -> int:
    return ATTACKER if len(pair[ATTACKER]) > len(pair[DEFENDER]) else DEFENDER


@cache
def matchings(pair: Pair) -> tuple[Pair, ...]:
    """The ways to match up the dice: the chooser's fewest losses first, then the other's most."""
    count, side = min(map(len, pair)), _chooser(pair)
    ways = sorted({*product(combinations(pair[ATTACKER], count), combinations(pair[DEFENDER], count))})
    return tuple(sorted(ways, key=lambda way: (losses(way)[side], -losses(way)[1 - side])))


@cache
def symbol_dice(attack: int, defence: int, attack_boons: int, defence_boons: int) -> Outcomes:
    """The odds of a throw in which the chooser keeps the dice that cost him least."""
    mine, theirs = (
        Counter(counted(faces, side, blessed > 0) for faces in product(COMBAT_DIE.faces, repeat=dice))
        for side, dice, blessed in ((ATTACKER, attack, attack_boons), (DEFENDER, defence, defence_boons))
    )
    ways: Counter[tuple[int, int]] = Counter()
    for one, other in product(mine, theirs):
        ways[losses(matchings((one, other))[0])] += mine[one] * theirs[other]
    return {lost: count / ways.total() for lost, count in sorted(ways.items())}


@HEROSCAPE_DICE.modifies(thrower, rule="RS-51")
def with_symbols(usual: Thrower, play: Campaign) -> Thrower:
    return symbol_dice


@HEROSCAPE_DICE.modifies(most_defence, rule="RS-51")
def up_to_three(usual: int, play: Campaign) -> int:
    return 3


@HEROSCAPE_DICE.modifies(battle_plan, rule="RS-55")
def with_valkyrie_dice(plan: Battle, play: Campaign) -> Battle:
    if not play.content.terms.valkyrie_dice:
        return plan
    attack, defence = (generals_of(play, seat)[0] for seat in play.locals.seats)
    return replace(
        plan,
        attacker=replace(plan.attacker, valkyrie=attack),
        defender=replace(plan.defender, valkyrie=defence),
    )


class ThrowSymbols(Do[Campaign]):
    name = "throw"

    def _shown(self, play: Campaign, seat: Seat, faces: Faces) -> list[str]:
        """A Valkyrie die has its General's symbol in the blank's place."""
        valkyrie = play.content.terms.valkyrie_dice and seat != NOBODY
        return [
            f"{face}:{generals_of(play, seat)[0]}" if valkyrie and face == "blank" else face for face in faces
        ]

    def run(self, play: Campaign) -> Flow:
        throw: Throw = play.locals
        dice = throw.defence or defence_dice(play, throw.target)
        attack = COMBAT_DIE.symbols(sorted(play.roll(play.state.turn, throw.attack)))
        defence = COMBAT_DIE.symbols(sorted(play.roll(roller(play), dice)))
        shown = self._shown(play, play.state.turn, attack), self._shown(play, throw.defender, defence)
        report_throw(play, "event.symbols-thrown", *shown)
        attack = counted(attack, ATTACKER, boons(play, throw.source) > 0)
        defence = counted(defence, DEFENDER, boons(play, throw.target) > 0)
        play.locals = replace(throw, faces=(attack, defence))
        return None


class ChooseDice(Ask[Campaign]):
    """The side with more dice picks which to keep, unless all ways come to the same."""

    name = "keep"
    takes = (Keep,)
    order = "keep-safest-dice"
    rule = "RS-52"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        throw: Throw = play.locals
        seat = (play.state.turn, throw.defender)[_chooser(throw.faces)]
        return (seat,) if seat != NOBODY and len({*map(losses, matchings(throw.faces))}) > 1 else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        faces, side = play.locals.faces, _chooser(play.locals.faces)
        return message("prompt.keep", own=faces[side], other=faces[1 - side], count=len(faces[1 - side]))

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [Keep(way[_chooser(play.locals.faces)]) for way in matchings(play.locals.faces)]

    def _matched(self, play: Campaign, action: Keep) -> Pair | None:
        faces, kept = play.locals.faces, tuple(sorted(action.dice, reverse=True))
        return next((way for way in matchings(faces) if way[_chooser(faces)] == kept), None)

    def label(self, play: Campaign, seat: Seat, action: Keep) -> Message:
        lost, side = losses(self._matched(play, action) or ((), ())), _chooser(play.locals.faces)
        return message("action.keep", dice=action.dice, own=lost[side], other=lost[1 - side])

    def routine(self, play: Campaign, seat: Seat) -> Action:
        return self.choices(play, seat)[0]

    def check(self, play: Campaign, seat: Seat, action: Keep) -> None:
        if self._matched(play, action) is None:
            raise IllegalAction("refusal.keep", "RS-52", count=min(map(len, play.locals.faces)))

    def apply(self, play: Campaign, seat: Seat, action: Keep) -> Flow:
        play.locals = replace(play.locals, faces=self._matched(play, action))
        return None


class MatchUp(Do[Campaign]):
    name = "match-up"

    def run(self, play: Campaign) -> Flow:
        pair = matchings(play.locals.faces)[0]
        lost, killed = losses(pair)
        play.locals = replace(play.locals, lost=lost, killed=killed, faces=((), ()))
        report_throw(play, "event.symbols-matched", *pair)
        return None


class ChooseRefill(ChooseFortify):
    """A last token may move into the emptied territory only if the turn's Fortify move refills its own."""

    name = "refill"
    rule = "RS-54"

    def _moves(self, play: Campaign, seat: Seat) -> list[Fortify]:
        return [move for move in moves(play, seat) if move.target == play.locals.source]

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        stuck = play.locals.verdict.winner == "attacker" and spare(play, play.locals.source) < 1
        return tuple(seat for seat in super().seats(play) if self._moves(play, seat)) if stuck else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.refill", source=play.locals.source, target=play.locals.target)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [*self._moves(play, seat), Done()]

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        super().check(play, seat, action)
        if isinstance(action, Fortify) and action.target != play.locals.source:
            raise IllegalAction("refusal.refill", "RS-54", source=play.locals.source)

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        play.locals = replace(play.locals, verdict=Verdict("attacker", movers=1))
        return super().apply(play, seat, action)


HEROSCAPE_DICE.replace(RISK, ThrowSymbols())
HEROSCAPE_DICE.after(RISK, "throw", ChooseDice())
HEROSCAPE_DICE.after(RISK, "throw", MatchUp())
HEROSCAPE_DICE.before(ASSAULT, "occupy", ChooseRefill())
