"""Rolls and draws, from a secret seed and a counter or from outside."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import product
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from wartable.core.actions import Seat
from wartable.core.messages import Message

Item = TypeVar("Item", int, str)
Outcome: TypeAlias = tuple[int | str, ...]
Supplied: TypeAlias = Literal["none", "dice", "all"]
"""What waits for a result from outside: nothing, rolls, or rolls and draws."""


class Request(Struct, frozen=True):
    """A roll or a draw that waits for a seat to say how it came out."""

    seat: Seat
    kind: Literal["roll", "draw"]
    count: int
    values: Outcome
    dice: tuple[str, ...] = ()
    """The kind of each die, in a game whose dice differ."""
    purpose: Message | None = None
    """What it is for, where the stage alone does not say."""
    pool: Outcome = ()
    """For a draw: the values, each as often as it could be drawn."""


class Use(Struct, frozen=True, array_like=True):
    """A roll or a draw from the seed, as the log keeps it for checking."""

    counter: int
    """Its value before this use."""
    seat: Seat
    kind: Literal["roll", "draw"]
    size: int
    """The sides of each die, or the size of the pool."""
    outcome: tuple[int, ...]
    """The faces, or the place in the pool."""

    def follows_from(self, key: bytes) -> bool:
        chance = Chance(key, self.counter)
        if self.kind == "roll":
            return 0 < self.size <= 255 and chance.dice(len(self.outcome), self.size) == self.outcome
        return self.size > 0 and (chance.below(self.size),) == self.outcome


class Unsupplied(Exception):
    """Stops the trial run of a stage at the first result that has not been supplied yet."""

    def __init__(self, request: Request, misfits: int) -> None:
        self.request = request
        self.misfits = misfits
        """How many of the last results given no longer fit, because a seat has resigned since."""


@cache
def _faces(sides: int) -> bytes:
    """A table from bytes to faces. It gives 0 for the bytes to drop so that every face is as likely."""
    return bytes(byte % sides + 1 if byte < 256 - 256 % sides else 0 for byte in range(256))


_SIX = _faces(6)
_USUAL_ROLLS = {bytes(faces): faces for count in range(5) for faces in product(range(1, 7), repeat=count)}
_new_hash, _new_key = blake2b().copy, blake2b(digest_size=32).copy
"""Copying a blank hash is faster than making one."""


class Chance(Struct, gc=False):
    """Each use hashes the key with a counter, so one result says nothing about the next."""

    key: bytes
    counter: int = 0
    supply: Supplied = "none"
    supplied: tuple[tuple[Seat, Outcome], ...] = ()
    """Results given so far for the stage that waits, each with who gave it."""

    @classmethod
    def seeded(cls, seed: int, purpose: str = "play", supply: Supplied = "none") -> "Chance":
        key = _new_key()
        key.update(f"{purpose}:{seed:x}".encode())
        return cls(key.digest(), 0, supply)

    def copy(self) -> "Chance":
        return Chance(self.key, self.counter, self.supply, self.supplied)

    def _bytes(self) -> bytes:
        self.counter = counter = self.counter + 1
        hashed = _new_hash()
        hashed.update(self.key + counter.to_bytes(8))
        return hashed.digest()

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.counter = counter = self.counter + 1
        hashed = _new_hash()  # `_bytes`, without the cost of a call
        hashed.update(self.key + counter.to_bytes(8))
        drawn = hashed.digest()
        if sides == 6 and (roll := _USUAL_ROLLS.get(drawn[:count].translate(_SIX))):
            return roll
        table = _faces(sides)
        faces = drawn.translate(table).replace(b"\0", b"")
        while len(faces) < count:
            faces += self._bytes().translate(table).replace(b"\0", b"")
        return tuple(faces[:count])

    def below(self, limit: int) -> int:
        """A number from 0 up to, but without, the limit."""
        return int.from_bytes(self._bytes()[:16]) % limit

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]

    def take_supplied(self, request: Request) -> Outcome:
        seat, outcome = self.supplied[0] if self.supplied else (None, ())
        if seat != request.seat or len(outcome) != request.count or not set(outcome) <= set(request.values):
            raise Unsupplied(request, len(self.supplied))
        self.supplied = self.supplied[1:]
        self.counter += 1
        return outcome
