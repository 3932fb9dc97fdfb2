"""Rolls and draws, from a secret seed and a counter or from outside."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from wartable.core.actions import Seat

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
_BYTES = blake2b.MAX_DIGEST_SIZE


class Chance(Struct, gc=False):
    """Each use hashes the key with a counter, so one result says nothing about the next."""

    key: bytes
    counter: int = 0
    supply: Supplied = "none"
    supplied: tuple[tuple[Seat, Outcome], ...] = ()
    """Results given so far for the stage that waits, each with who gave it."""

    @classmethod
    def seeded(cls, seed: int, purpose: str = "play", supply: Supplied = "none") -> "Chance":
        return cls(blake2b(f"{purpose}:{seed:x}".encode(), digest_size=32).digest(), 0, supply)

    def copy(self) -> "Chance":
        return Chance(self.key, self.counter, self.supply, self.supplied)

    def _bytes(self) -> bytes:
        self.counter = counter = self.counter + 1
        return blake2b(self.key + counter.to_bytes(8)).digest()

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.counter = counter = self.counter + 1
        drawn = blake2b(self.key + counter.to_bytes(8)).digest()  # `_bytes`, without the cost of a call
        table = _SIX if sides == 6 else _faces(sides)
        faces = drawn[:count].translate(table)
        if 0 in faces or count > _BYTES:
            faces = drawn.translate(table).replace(b"\0", b"")
            while len(faces) < count:
                faces += self._bytes().translate(table).replace(b"\0", b"")
            faces = faces[:count]
        return tuple(faces)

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
