"""One game of those that price a unit. It depends only on its `Bout`, so any worker may play any."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random
from statistics import pstdev
from typing import NamedTuple

from wartable.bots import bot
from wartable.core.actions import Action, Done, Seat
from wartable.core.census import census_of
from wartable.core.datafiles import DataFile
from wartable.core.errors import IllegalAction
from wartable.core.game import Game, play_of, start
from wartable.core.proving import ON_TRIAL, Profile, proving_ground
from wartable.core.registry import game_type

BOT = "normal"
MAX_ROUNDS = 40
MAX_ACTIONS = 20_000
TRIES = 12
"""At drawing units that cost a given sum."""


class Question(NamedTuple):
    game: str
    pack: DataFile
    unit: str
    seed: int = 0
    unlike: str = ""
    """A built-in unit that is left out, to see how the lab prices one that it does not know."""


class Bout(NamedTuple):
    number: int
    guess: int
    """The cost about which the armies are drawn, and which the bots see."""
    watched: tuple[int, ...] = ()
    """The powers that have not been seen at work."""

    @property
    def is_open(self) -> bool:
        """Whether the enemy has any units in the unit's place, and not the yardstick."""
        return self.number // 2 % 3 == 2


class Score(NamedTuple):
    is_open: bool
    paid: float
    """What each copy has cost its side, in points of other units."""
    result: float
    """From -1, a loss that left the enemy unharmed, to 1. The narrowest win is 1/3."""
    used: tuple[int, ...] = ()


class Trial:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.kind = game_type(question.game)
        self.ground = ground = proving_ground(self.kind, question.pack, question.unit)
        self.known = {key: unit for key, unit in ground.built_in.items() if unit.name != question.unlike}
        self.pack = lru_cache(maxsize=None)(ground.pack)

    @cached_property
    def yardstick(self) -> str:
        """The built-in unit that is most like it."""
        unit = self.ground.unit
        scales = [pstdev(column) for column in zip(*(it.numbers for it in self.known.values()), strict=True)]

        def unlikeness(other: Profile) -> float:
            gaps = zip(unit.numbers, other.numbers, scales, strict=True)
            powers = len(unit.powers ^ other.powers)
            return sum(((one - its) / scale) ** 2 for one, its, scale in gaps) + powers

        return min(self.known, key=lambda key: unlikeness(self.known[key]))

    @cached_property
    def _stock(self) -> list[str]:
        return [key for key, unit in self.known.items() if unit.is_common_stock and key != self.yardstick]

    def copies(self, guess: int) -> int:
        """Two tell more than one, where both sides may have two and they would not swamp the army."""
        most = min(self.ground.unit.copies, self.known[self.yardstick].copies)
        return most if guess < self.ground.pairs_below else 1

    def spread(self, guess: int) -> float:
        """How far what is paid for a copy strays from the guess."""
        return self.ground.spread * (self.ground.company(guess) / self.copies(guess) + guess)

    def armies(self, bout: Bout, random: Random) -> tuple[list[str], list[str], float]:
        """The unit's army, the enemy's, and what is paid. Both have the same core, which halves the luck."""
        ground, copies = self.ground, self.copies(bout.guess)
        part = ground.company(bout.guess) * 2 / 3
        kin = [key for key in self._stock if self.known[key].family == ground.unit.family]
        core = [random.choice(ground.partners)] if ground.partners and random.random() < 0.5 else []
        pool = kin if kin and random.random() < 1 / 3 else self._stock
        core += self._bought(part, core, random, pool)
        ours, theirs = [ON_TRIAL] * copies, [] if bout.is_open else [self.yardstick] * copies
        owed = copies * (bout.guess + random.uniform(-1, 1) * self.spread(bout.guess)) - self._cost(theirs)
        poorer, richer = (ours, theirs) if owed > 0 else (theirs, ours)
        extra = self._bought(random.uniform(0, part), core + poorer, random, self._stock)
        poorer += extra
        richer += self._bought(self._cost(extra) + abs(owed), core + richer, random, self._stock)
        paid = (self._cost(theirs) - self._cost(ours[copies:])) / copies
        return core + ours, core + theirs, paid

    def _cost(self, army: Sequence[str]) -> int:
        return sum(self.known[key].cost for key in army)

    def _bought(self, budget: float, held: list[str], random: Random, pool: list[str]) -> list[str]:
        """Units by lot, for as near the budget as a few tries come."""
        room, tried = self.ground.largest_army - len(held) - 2 * (not held), []
        for _ in range(TRIES):
            bought: list[str] = []
            offered = [key for key in pool for _ in range(self.known[key].copies - held.count(key))]
            for key in random.sample(offered, len(offered)):
                if len(bought) < room and self._cost([*bought, key]) <= budget * 1.15:
                    bought.append(key)
            tried.append(bought)
        return min(tried, key=lambda bought: abs(self._cost(bought) - budget))

    def play(self, bout: Bout) -> Score:
        random = Random(f"{self.question.seed} {bout.number}")
        ours, theirs, paid = self.armies(bout, random)
        seat, seed = bout.number % 2, random.getrandbits(64)
        armies = [theirs, ours] if seat else [ours, theirs]
        options = {**self.ground.options(armies, random), "max_rounds": MAX_ROUNDS}

        def opening(without: int | None) -> Game:
            game = start(self.kind, 2, seed, {**options, "pack": self.pack(bout.guess, without)})
            drafts = [[*map(self.ground.draft, army), Done()] for army in armies]
            while _is_drafting(game, acting := game.to_act()[0]):
                game.apply(acting, drafts[acting].pop(0))
            return game

        game, bots = opening(None), [bot(BOT, random.getrandbits(64)) for _ in armies]
        # In a shadow the unit lacks one power. If the same moves and dice come to the same, that was idle.
        shadows = {power: opening(power) for power in bout.watched}
        for _ in range(MAX_ACTIONS):
            if not (seats := game.to_act()):
                break
            action = bots[seats[0]].choose(game, seats[0])
            shadows = {power: it for power, it in shadows.items() if _follows(it, game, seats[0], action)}
            game.apply(seats[0], action)
        idle = [power for power, shadow in shadows.items() if shadow.events(None) == game.events(None)]
        used = tuple(power for power in bout.watched if power not in idle)
        return Score(bout.is_open, paid, self._result(game, seat), used)

    def _result(self, game: Game, seat: Seat) -> float:
        winners = game.result.winners if game.result else ()
        ours, theirs = (self.ground.share_left(play_of(game), each) for each in (seat, 1 - seat))
        return ((seat in winners) - (1 - seat in winners) + 2 * (ours - theirs)) / 3


def _is_drafting(game: Game, seat: Seat) -> bool:
    return census_of(play_of(game).rules.type)(play_of(game)).market(seat) is not None


def _follows(shadow: Game, game: Game, seat: Seat, action: Action) -> bool:
    """Make the game's next move in the shadow too, if that is legal."""
    here, there = play_of(game), play_of(shadow)
    in_step = here.step.stage is there.step.stage and (here.state, here.locals) == (there.state, there.locals)
    if isinstance(action, Done) and not in_step:
        return True  # it declines the power, about which the shadow was not asked
    try:
        shadow.apply(seat, action)
    except IllegalAction:
        return False
    return True
