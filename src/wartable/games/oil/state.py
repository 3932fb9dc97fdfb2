"""The state of a game of Oil & Politics, and the plain questions about it."""

from collections.abc import Iterable
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.play import Play
from wartable.games.oil.actions import Build, Offer, TakeStance, Term
from wartable.games.oil.board import FOOD, OIL, Board, Good
from wartable.territory.opening import ReserveState
from wartable.territory.state import NOBODY, Armies
from wartable.territory.world import TerritoryId

Group: TypeAlias = tuple[Seat, ...]
DONE = Done()
OUTPUT = 3
"""What a fed oil or army territory makes."""


class Treaty(Struct, frozen=True, forbid_unknown_fields=True):
    """In the kinds `surrender` and `unilateral`, the first party is the player who surrendered."""

    kind: Literal["pact", "alliance", "surrender", "unilateral"]
    parties: Group
    until: int
    """It ends as step 8 of this turn opens."""
    terms: tuple[Term, ...] = ()
    victors: Group = ()
    """Those who split its fractions of production; in a unilateral pact, those whom the loser may join."""
    number: int = 0


class Proposal(Struct, frozen=True):
    """An open offer. Only its parties know of it, unless it is made during the Military steps."""

    sender: Seat
    offer: Offer
    parties: Group
    waiting: Group
    public: bool = False


class Promise(Struct, frozen=True):
    term: Term
    concealed: bool


class Rebuff(Struct, frozen=True):
    """A recently declined offer, so that a bot does not repeat it."""

    sender: Seat
    by: Seat
    kind: str
    round: int


class Submission(Struct, frozen=True):
    loser: Seat
    victor: Seat
    round: int
    unconditional: bool


class Arsenal(Struct, frozen=True):
    """One player's weapons in one territory."""

    seat: Seat
    territory: TerritoryId
    icbms: Armies = 0
    tactical: Armies = 0


class State(ReserveState):
    """`armies` counts all who stand in a territory, and `turn` is the player who moves or last moved."""

    stacks: list[list[Armies]]
    """By seat, then by territory."""
    food: list[Armies]
    oil: list[Armies]
    homegrown: list[Armies]
    """The new armies that a player made this turn and still has (OP-19)."""
    captives: list[Armies]
    offers_made: list[Armies]
    """In this step."""
    peace: tuple[Group, ...]
    """For each seat, those whom it may not attack, itself included. Follows from the treaties."""
    sides: tuple[Group, ...]
    """For each seat, its alliance, or itself alone. Follows from the treaties."""
    treaties: tuple[Treaty, ...] = ()
    treaties_made: int = 0
    proposals: tuple[Proposal, ...] = ()
    agreed: tuple[Proposal, ...] = ()
    """Treaties that were accepted ahead, to be signed in step 8."""
    planned: tuple[tuple[Seat, Build], ...] = ()
    """Builds that were ordered ahead of step 6."""
    oil_first: Group = ()
    """Those who have ordered that their oil territories eat first."""
    stances: tuple[tuple[Seat, TakeStance], ...] = ()
    promises: tuple[Promise, ...] = ()
    rebuffs: tuple[Rebuff, ...] = ()
    submissions: tuple[Submission, ...] = ()
    out: Group = ()
    arsenals: tuple[Arsenal, ...] = ()
    ruins: tuple[TerritoryId, ...] = ()
    nuclear_since: int | None = None
    powers: Group = ()
    """The first and second nuclear power of the historical entry."""
    started: int | None = None
    elapsed: int = 0
    """The clock when it was first told, and the seconds since."""
    # This turn so far:
    harvest: Armies = 0
    hungry: tuple[TerritoryId, ...] = ()
    short: tuple[Armies, ...] = ()
    """For each seat, how many more of its territories must go hungry."""
    shorted: tuple[tuple[Seat, int], ...] = ()
    """Players who may end a treaty for a default, each with its number."""
    built: tuple[tuple[Seat, Literal["icbms", "tactical"], Armies], ...] = ()
    unfinished: Group = ()
    """Those waited for in a step that all play at once."""
    order: Group = ()
    moved: Group = ()
    # This Military step so far:
    moves_left: Armies = 0
    challenged: tuple[TerritoryId, ...] = ()
    attacked: Seat = NOBODY
    """The defender of the last throw, until the attacks end."""
    unwilling: Group = ()
    """Those who have refused a request since the last throw or move."""

    def copy(self) -> Self:
        return replace(
            self,
            owners=self.owners[:],
            armies=self.armies[:],
            reserves=self.reserves[:],
            stacks=[stack[:] for stack in self.stacks],
            food=self.food[:],
            oil=self.oil[:],
            homegrown=self.homegrown[:],
            captives=self.captives[:],
            offers_made=self.offers_made[:],
        )

    def place(self, seat: Seat, territory: TerritoryId, amount: int) -> None:
        self.reserves[seat] -= amount
        self.add(seat, territory, amount)

    def add(self, seat: Seat, territory: TerritoryId, amount: int) -> None:
        self.stacks[seat][territory] += amount
        self.armies[territory] += amount

    def shift(self, seat: Seat, source: TerritoryId, target: TerritoryId, amount: int) -> None:
        self.add(seat, source, -amount)
        self.add(seat, target, amount)

    def spare(self, seat: Seat, territory: TerritoryId) -> int:
        """The armies that can leave: an owner keeps one at home."""
        return self.stacks[seat][territory] - (self.owners[territory] == seat)

    def present(self, territory: TerritoryId) -> list[Seat]:
        return [seat for seat, stack in enumerate(self.stacks) if stack[territory]]

    def offers_to(self, seat: Seat) -> list[Proposal]:
        """The open offers that the seat has yet to answer."""
        return [proposal for proposal in self.proposals if seat in proposal.waiting]

    def stock(self, good: Good) -> list[int]:
        return self.food if good == FOOD else self.oil if good == OIL else self.reserves

    def pay(self, giver: Seat, taker: Seat, good: Good, amount: int) -> None:
        """Armies that came from others are given away before a player's own production."""
        stock = self.stock(good)
        stock[giver] -= amount
        stock[taker] += amount
        self.homegrown[giver] = min(self.homegrown[giver], self.reserves[giver])


Oil: TypeAlias = Play[State, Board]


def without(group: Iterable[Seat], seat: Seat) -> Group:
    return tuple([other for other in group if other != seat])


def playing(play: Oil) -> Group:
    """The seats that are neither out nor resigned."""
    gone = play.state.out + play.resigned
    seats = range(play.rules.players)
    return tuple([seat for seat in seats if seat not in gone] if gone else seats)


def mover(play: Oil) -> Group:
    """The player whose Military step it is, unless that player has left the game."""
    seat = play.state.turn
    return () if seat in play.state.out or seat in play.resigned else (seat,)


def check_playing(play: Oil, *seats: Seat) -> None:
    if not set(seats) <= set(playing(play)):
        raise IllegalAction("refusal.not-playing", "OP-5")


def makers(play: Oil, seat: Seat, good: Good) -> list[TerritoryId]:
    owners = play.state.owners
    return [territory for territory in play.content.makers[good] if owners[territory] == seat]


def eaters(play: Oil, seat: Seat, good: Good) -> list[TerritoryId]:
    """The seat's territories of one kind that are not hungry."""
    return [territory for territory in makers(play, seat, good) if territory not in play.state.hungry]


def production(play: Oil, seat: Seat, good: Good) -> int:
    """What the seat's territories make this turn."""
    if good == FOOD:
        return play.state.harvest * len(makers(play, seat, FOOD))
    return OUTPUT * len(eaters(play, seat, good))


def split(total: int, parts: Iterable[int]) -> list[int]:
    """Shares in proportion to the parts, rounded down. What remains goes to the first, one each."""
    parts = list(parts)
    shares = [total * part // sum(parts) for part in parts]
    for index in [index for index, part in enumerate(parts) if part][: total - sum(shares)]:
        shares[index] += 1
    return shares
