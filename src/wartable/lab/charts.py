"""The charts of the HTML report, as SVG elements. They use classes, since a page may forbid inline styles."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wartable.core.census import Picture
from wartable.lab.intervals import Estimate
from wartable.lab.markup import Child, tag
from wartable.lab.words import digits, named, say

WIDTH, HEIGHT = 480, 260
LEFT, RIGHT, TOP, BOTTOM = 46, 14, 12, 42
MOST_BARS = 40
COLD, WARM, HOT = (248, 244, 230), (240, 170, 70), (165, 30, 45)


class _Scale(NamedTuple):
    least: float
    most: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        part = (min(max(value, self.least), self.most) - self.least) / (self.most - self.least or 1)
        return float(self.start + part * (self.end - self.start))

    def ticks(self) -> list[float]:
        """A few round whole numbers."""
        rough = max(1, (self.most - self.least) / 6)
        power = 10 ** floor(log10(rough))
        step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough)
        return [step * at for at in range(ceil(self.least / step), floor(self.most / step) + 1)]


def interval_bar(
    found: Estimate, par: float, least: float, most: float, marked: bool, tip: str = ""
) -> Element:
    """For a table's cell: the figure as a dot in its interval, and par as an upright line."""
    x = _Scale(least, most, 6, 194)
    parts = [tag("path", d="M6 10H194", kind="grid"), tag("path", d=f"M{x(par):.1f} 0V20", kind="par")]
    if found.low is not None and found.high is not None:
        parts.append(tag("path", d=f"M{x(found.low):.1f} 10H{x(found.high):.1f}", kind="span"))
    parts.append(tag("circle", cx=x(found.value), cy=10, r=4))
    bar = tag("svg", parts, viewBox="0 0 200 20", kind="interval" + " marked" * marked, aria_hidden="true")
    return tag("div", bar, title=tip)


def _plot(title: str, x: _Scale, y: _Scale, across: str, up: str, marks: Child) -> Element:
    floor_y, middle = HEIGHT - BOTTOM, (TOP + HEIGHT - BOTTOM) / 2
    axes = [
        *(tag("path", d=f"M{LEFT} {y(tick):.1f}H{WIDTH - RIGHT}", kind="grid") for tick in y.ticks()),
        *(tag("text", digits(tick), x=LEFT - 5, y=y(tick) + 4, text_anchor="end") for tick in y.ticks()),
        *(tag("text", digits(tick), x=x(tick), y=floor_y + 16, text_anchor="middle") for tick in x.ticks()),
        tag("text", across, x=(LEFT + WIDTH) / 2, y=HEIGHT - 6, text_anchor="middle"),
        tag("text", up, transform=f"translate(11 {middle}) rotate(-90)", text_anchor="middle"),
    ]
    return tag("svg", axes, marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", kind="plot", role="img", aria_label=title)


def histogram(counts: Mapping[int, int], least: int, most: int) -> Element:
    """Games by their rounds, on an axis from the least to the most."""
    width = ceil((most - least + 1) / MOST_BARS)
    bars = {
        first: sum(count for rounds, count in counts.items() if first <= rounds < first + width)
        for first in range(least, most + 1, width)
    }
    x = _Scale(least - 0.6, max(bars) + width - 0.4, LEFT, WIDTH - RIGHT)
    y = _Scale(0, max(bars.values()), HEIGHT - BOTTOM, TOP)
    marks = []
    for first, games in bars.items():
        left, right = x(first - 0.45), x(first + width - 0.55)
        rounds = say("span", low=first, high=first + width - 1) if width > 1 else first
        title = tag("title", say("report.lengths.tip", rounds=rounds, games=games))
        marks.append(
            tag("rect", title, x=left, y=y(games), width=right - left, height=y(0) - y(games), kind="column")
        )
    return _plot(say("report.lengths"), x, y, say("head.rounds"), say("head.games"), marks)


class Point(NamedTuple):
    name: str
    cost: int
    value: Estimate
    marked: bool


def value_against_cost(points: Sequence[Point], slope: float, up: str) -> Element:
    """Each unit with its interval, and the line on which a fairly priced one lies."""
    dearest = 1.08 * max(point.cost for point in points)
    ends = [end for point in points for end in (point.value.value, point.value.low, point.value.high) if end]
    x = _Scale(0, dearest, LEFT, WIDTH - RIGHT)
    y = _Scale(min([0, *ends]), max([1, slope * dearest, *ends]), HEIGHT - BOTTOM, TOP)
    marks = [tag("path", d=f"M{x(0)} {y(0):.1f}L{x(dearest)} {y(slope * dearest):.1f}", kind="par")]
    labelled: list[tuple[float, float]] = []
    for at, (name, cost, value, marked) in enumerate(points):
        # Units of one cost stand side by side.
        left = x(cost) + 3 * sum(earlier.cost == cost for earlier in points[:at])
        tip = say("units.tip", unit=name, cost=cost, figure=up, value=digits(value.value, ".1f"))
        parts = [tag("title", tip)]
        if value.low is not None and value.high is not None:
            parts.append(tag("path", d=f"M{left:.1f} {y(value.low):.1f}V{y(value.high):.1f}", kind="whisker"))
        parts.append(tag("circle", cx=left, cy=y(value.value), r=3.2))
        clear = all(abs(left - across) > 90 or abs(y(value.value) - down) > 11 for across, down in labelled)
        if clear and (marked or len(points) <= 12):
            labelled.append((left, y(value.value)))
            anchor, shift = ("end", -6) if left > WIDTH * 0.7 else ("start", 6)
            parts.append(
                tag("text", name, x=left + shift, y=y(value.value) + 3, text_anchor=anchor, kind="name")
            )
        marks.append(tag("g", parts, kind="marked" * marked))
    return _plot(say("units.chart", figure=up), x, y, say("head.cost"), up, marks)


def _heat_colour(part: float) -> str:
    low, high, along = (COLD, WARM, 2 * part) if part < 0.5 else (WARM, HOT, 2 * part - 1)
    return "#" + "".join(
        f"{round(one + along * (other - one)):02x}" for one, other in zip(low, high, strict=True)
    )


def board_shapes(picture: Picture, name: str) -> Element:
    """The outlines, written once, for several heat maps to use."""
    shapes = [*picture.places, *picture.borders]
    paths = (
        tag("path", id=f"{name}-{at}", d=shape.path, transform=shape.transform)
        for at, shape in enumerate(shapes)
    )
    return tag("svg", tag("defs", paths), width=0, height=0, kind="shapes", aria_hidden="true")


def heat_map(picture: Picture, name: str, title: str, parts: Sequence[float], tips: Sequence[str]) -> Element:
    """Each place in the colour of its part, from 0 to 1."""
    size, count = max(picture.box[2:]), len(picture.places)
    places = (
        tag("use", tag("title", tip), href=f"#{name}-{at}", fill=_heat_colour(part))
        for at, (part, tip) in enumerate(zip(parts, tips, strict=True))
    )
    borders = (tag("use", href=f"#{name}-{count + at}") for at in range(len(picture.borders)))
    letters = size / 95 if picture.borders else 17
    labels = (
        tag(
            "text",
            named("label", place.label),
            x=place.centre[0],
            y=place.centre[1] + letters / 3,
            kind="on-hot" * (part > 0.75),
        )
        for place, part in zip(picture.places, parts, strict=True)
        if place.label
    )
    return tag(
        "svg",
        tag("g", places, kind="places", stroke_width=size / 900),
        tag("g", borders, kind="borders", stroke_width=size / 450),
        tag("g", labels, kind="labels", font_size=letters),
        viewBox=" ".join(f"{side:g}" for side in picture.box),
        kind="heat",
        role="img",
        aria_label=title,
    )


def heat_legend(most: float) -> Element:
    steps = (
        tag("rect", x=30 + 10 * at, width=10.5, height=12, fill=_heat_colour(at / 11)) for at in range(12)
    )
    ends = (tag("text", "0%", x=25, y=10, text_anchor="end"), tag("text", f"{most:.0%}", x=156, y=10))
    label = say("span", low="0%", high=f"{most:.0%}")
    return tag("svg", steps, ends, viewBox="0 0 196 12", kind="legend", role="img", aria_label=label)
