"""The command for the odds of a battle."""

import json
import os
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, Any, TypeVar

import typer

from wartable.cli.flags import AsJson, split_pair
from wartable.core.calculator import Question
from wartable.core.errors import quoted, require
from wartable.lab import odds as lab_odds

T = TypeVar("T")
MOST_ROWS = 12
BAR = 40
TAIL = 0.00005
"""A chart leaves out the ends that would read 0.00%."""


def _list_rules(wanted: bool) -> None:
    if not wanted:
        return
    for rules in lab_odds.rule_sets():
        shown = lab_odds.described(rules)
        print("{name}: {title}. {meaning}".format_map(shown))
        schemas = (shown["attackers"], shown["defenders"], *shown["options"].values())
        for field, schema in zip((rules.attackers, rules.defenders, *rules.fields), schemas, strict=True):
            values = {"integer": f"{field.minimum}..{field.maximum}", "boolean": "true|false"}
            form = f"{field.name}={values.get(field.type) or '|'.join(field.choices)}"
            if field not in rules.fields:
                form = form.upper().replace("=", " ")
            elif field.default is not None:
                form += f" ({str(field.default).lower()})"
            print(f"  {form:36} {schema['title']}. {schema['meaning']}".rstrip())
    raise typer.Exit


def _counts(texts: Sequence[str]) -> tuple[int, ...]:
    words = [word for text in texts for word in text.replace(",", " ").split()]
    for word in words:
        require(word.isdecimal() and len(word) < 20, f"--then takes numbers of defenders, not {quoted(word)}")
    return tuple(map(int, words))


def _values(pairs: Sequence[str]) -> dict[str, Any]:
    return {name.lower().replace("-", "_"): value for name, value in map(split_pair, pairs)}


def _percent(chance: float) -> str:
    """Only a sure thing reads 0.00% or 100.00%."""
    return "<0.01%" if 0 < chance < 0.0001 else ">99.99%" if 0.9999 < chance < 1 else f"{chance:.2%}"


def _some(rows: Sequence[T]) -> Sequence[T]:
    """Evenly spaced rows, from the first on."""
    return rows[:: -(-len(rows) // MOST_ROWS) or 1]


def _bars(chances: Sequence[float]) -> list[tuple[str, float]]:
    """Counts that are too many for the rows are put together."""
    below, above = list(accumulate(chances)), list(accumulate(reversed(chances)))[::-1]
    shown = [count for count in range(len(chances)) if min(below[count], above[count]) >= TAIL]
    firsts = _some(shown)
    spans = zip(firsts, [*firsts[1:], shown[-1] + 1], strict=True) if shown else ()
    return [(f"{low}-{end - 1}" if end - low > 1 else str(low), sum(chances[low:end])) for low, end in spans]


def _survivors(charts: Sequence[dict[str, Any]]) -> Iterator[str]:
    drawn = [(chart, bars) for chart in charts if (bars := _bars(chart["chances"]))]
    highest = max(chance for _, bars in drawn for _, chance in bars)
    for chart, bars in drawn:
        yield f"\n{chart['title']}: {chart['axis']}"
        for label, chance in bars:
            yield f"{label:>11} {_percent(chance):>8} {'#' * round(BAR * chance / highest)}".rstrip()


def _stop(stop: dict[str, Any], chained: bool) -> Iterator[str]:
    yield f"\nWhen to stop: to keep a chance of {stop['below']:.0%}, go on only with at least"
    for row in _some(stop["go_on_with"]):
        where = f" in territory {row['territory']}" if chained else ""
        yield f"{row['attackers'] or 'far more':>11} against {row['defenders']}{where}"
    won, left = _percent(stop["p_win"]), stop["mean_attackers_left"]
    yield f"If you stop so, you win {won}, and {left:.2f} attackers are left on average."
    if stop["note"]:
        yield stop["note"]


def _lines(found: dict[str, Any]) -> Iterator[str]:
    defenders = [found["defenders"], *found["then"]]
    battle = f"{found['attackers']} against {', then '.join(map(str, defenders))} ({found['rules']})"
    if found["exact"]:
        yield f"{battle}: the attacker wins {_percent(found['p_win'])}"
    else:
        low, high = found["interval"]
        yield f"{battle}: the attacker wins {found['p_win']:.1%} of {found['battles']} trial battles"
        yield f"This is sampled, not exact. The 95% interval is {low:.1%} to {high:.1%}."
    if len(found["survivors"]) > 1:
        left = found["mean_attackers_left"], found["mean_defenders_left"]
        yield "On average {:.2f} attackers and {:.2f} defenders are left.".format(*left)
    for figure in found["figures"]:
        value = figure["value"]
        yield f"{figure['title']}: {_percent(value) if figure['is_chance'] else f'{value:.2f}'}"
    if found["then"]:
        yield "\nThe chance to clear each territory"
        for number, (count, chance) in enumerate(zip(defenders, found["chain"], strict=True), 1):
            yield f"{number:>11} {_percent(chance):>8} against {count}"
    yield from _survivors(found["survivors"])
    if found["stop"]:
        yield from _stop(found["stop"], bool(found["then"]))
    for chart in found["limits"]:
        yield from _limit(chart)


def _limit(chart: dict[str, Any]) -> Iterator[str]:
    """The limits that make a difference."""
    steps = enumerate(pairwise([0, *chart["chances"]]))
    rows = [(limit, chance) for limit, (before, chance) in steps if abs(chance - before) > TAIL]
    if rows:
        yield f"\n{chart['title']}: the chance to win, by {chart['axis']}"
        yield from (f"{limit:>11} {_percent(chance):>8}" for limit, chance in _some(rows))


def odds(
    attackers: Annotated[
        int,
        typer.Argument(help="The armies able to fight, without the one that stays; in a hex game, the dice."),
    ],
    defenders: int,
    rules: Annotated[str, typer.Option(help="Such as classic, risiko or oil: see --list.")] = "classic",
    then: Annotated[
        list[str] | None, typer.Option(metavar="N,N", help="The defenders of further territories in a chain.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="An option of the rules. May be repeated.")
    ] = None,
    as_json: AsJson = False,
    _: Annotated[
        bool,
        typer.Option("--list", callback=_list_rules, is_eager=True, help="List the rules and their options."),
    ] = False,
) -> None:
    """The exact odds of a battle: the chance to win, the survivors, and when to stop."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that this never uses
    found = lab_odds.odds(Question(rules, attackers, defenders, _counts(then or ()), _values(option or ())))
    print(json.dumps(found) if as_json else "\n".join(_lines(found)))
