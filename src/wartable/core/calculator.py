"""What a game gives the odds calculator, in the module `calculator` beside its game type. See docs/odds.md.

That module has `RULE_SETS`, and may have `question(play, seat, action)`, which puts a legal attack as a
`Question` from what the seat can see, or gives `None`. Words come from catalogues, by name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.errors import quoted, require
from wartable.core.options import Option
from wartable.core.shares import wilson


class BadQuestion(ValueError):
    """It is worded by the message `odds.refusal.KEY`."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values


def number(name: str, default: int | None, least: int, most: int) -> Option:
    return Option(name, "integer", default, minimum=least, maximum=most)


def switch(name: str) -> Option:
    return Option(name, "boolean", False)


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    rules: str
    attackers: int
    defenders: int
    then: tuple[int, ...] = ()
    """The defenders of the further territories of a chain."""
    options: dict[str, Any] = {}
    """The values of the rule set's fields."""


class Ending(Struct, frozen=True):
    """One way for the battle to end, with what is left of each side."""

    attackers: int
    defenders: int
    won: bool
    chance: float


class Figure(Struct, frozen=True):
    """A mean or a chance that only some rules have."""

    name: str
    value: float
    is_chance: bool = False


class Chart(Struct, frozen=True):
    name: str
    chances: list[float]
    """For 0, 1, 2 and so on."""


class Footing(Struct, frozen=True):
    """Against so many defenders in this territory of the chain, go on with at least so many attackers."""

    territory: int
    defenders: int
    attackers: int | None
    """`None` if no number that was looked at is enough."""


class Stop(Struct, frozen=True):
    """When to break off, and how the battle goes for an attacker who does."""

    below: float
    go_on_with: list[Footing]
    p_win: float
    mean_attackers_left: float
    mean_defenders_left: float
    note: str = ""
    """The name of a message."""


class Answer(Struct, frozen=True):
    p_win: float
    mean_attackers_left: float
    mean_defenders_left: float
    endings: list[Ending]
    survivors: list[Chart]
    """The endings by one side's survivors. The charts' chances add up to 1 between them."""
    exact: bool = True
    interval: tuple[float, float] | None = None
    battles: int | None = None
    """If it is not exact: the 95% interval of `p_win`, and the battles sampled."""
    figures: tuple[Figure, ...] = ()
    limits: tuple[Chart, ...] = ()
    """The chance to win under each limit that the attacker may set himself."""
    chain: tuple[float, ...] = ()
    """The chance to clear each territory."""
    stop: Stop | None = None


def spread(chances: Iterable[tuple[int, float]]) -> list[float]:
    """The sum of the chances of each count, from 0 to the highest."""
    sums: dict[int, float] = defaultdict(float)
    for count, chance in chances:
        sums[count] += chance
    return [sums[count] for count in range(max(sums, default=-1) + 1)]


def answer_of(endings: Iterable[Ending]) -> Answer:
    ends = sorted((end for end in endings if end.chance), key=lambda end: (end.defenders, -end.attackers))
    wins = spread((end.attackers, end.chance) for end in ends if end.won)
    holds = spread((end.defenders, end.chance) for end in ends if not end.won)
    return Answer(
        p_win=min(1.0, sum(wins, 0.0)) if holds else 1.0,
        mean_attackers_left=sum(end.attackers * end.chance for end in ends),
        mean_defenders_left=sum(end.defenders * end.chance for end in ends),
        endings=ends,
        survivors=[Chart("wins", wins), Chart("fails", holds)],
    )


def sampled(answer: Answer, battles: int) -> Answer:
    """The answer marked as the shares of so many battles, with their interval."""
    interval = wilson(answer.p_win * battles, battles)
    return replace(answer, exact=False, interval=interval, battles=battles)


def answer_of_wounds(wounds: Mapping[int, float], life: int) -> Answer:
    """For one attack on a figure with so much life, from the chance of each number of wounds."""
    left = spread((max(0, life - count), chance) for count, chance in wounds.items())
    hurt = sum(chance for count, chance in wounds.items() if count)
    return replace(
        answer_of(Ending(1, count, not count, chance) for count, chance in enumerate(left)),
        survivors=[Chart("life", left)],
        figures=(Figure("p_wound", min(1.0, float(hurt)), is_chance=True),),
    )


class RuleSet(NamedTuple):
    name: str
    """The game's id, alone or followed by a dash and more."""
    attackers: Option
    defenders: Option
    fields: tuple[Option, ...]
    """What else the odds depend on."""
    work: Callable[[Question], Answer]
    """Gets only questions that `settled` has passed."""
    territories: int = 1
    """The most in a chain."""

    def settled(self, question: Question) -> Question:
        """The question with every field's value. Raises `ValueError`, and does no other work."""
        for side, count in ((self.attackers, question.attackers), (self.defenders, question.defenders)):
            fits = side.minimum <= count <= side.maximum
            require(fits, f"{side.name} must be from {side.minimum} to {side.maximum}, not {quoted(count)}")
        if question.then:
            self._check_chain(question)
        known = {field.name: field for field in self.fields}
        values = {field.name: field.default for field in self.fields}
        for name, value in question.options.items():
            require(name in known, f"unknown option {quoted(name)}; {self.name} has {', '.join(known)}")
            values[name] = known[name].checked(value)
        return replace(question, rules=self.name, options=values)

    def _check_chain(self, question: Question) -> None:
        if self.territories == 1:
            raise BadQuestion("no-chains", rules=self.name)
        if len(question.then) >= self.territories:
            raise BadQuestion("chain-length", most=self.territories)
        if min(question.then) <= 0:
            raise BadQuestion("chain-empty")
        if question.defenders + sum(question.then) > self.defenders.maximum:
            raise BadQuestion("chain-size", most=self.defenders.maximum)
