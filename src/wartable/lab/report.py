"""Results as HTML: one file that needs nothing else, or the same for the lab page to show."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from wartable.core.language import language
from wartable.core.shares import wilson
from wartable.lab import charts, phrases
from wartable.lab.charts import Point, interval_bar
from wartable.lab.comparison import Comparison, Difference
from wartable.lab.experiment import Experiment, letter
from wartable.lab.heat import Heat, picture
from wartable.lab.intervals import Estimate
from wartable.lab.markup import Child, tag
from wartable.lab.simulation import Results
from wartable.lab.tally import Example, Report, Wins
from wartable.lab.units import UnitValue
from wartable.lab.words import digits, named, say

SHOWN_MOMENTS = ("longest", "start", "end")
BEST_PLACES = 8
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def style() -> str:
    return (files(__package__) / "report.css").read_text(encoding="utf-8")


def document(results: Results) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("title", f"{results.settings[0].title()} · wartable lab"),
        tag("style", style()),
    )
    body = tag(
        "body", tag("main", tag("h1", results.settings[0].title()), _article(results, False)), kind="alone"
    )
    page = tostring(tag("html", head, body, lang=language()), "unicode", method="html")
    return f"<!doctype html>\n{page}\n"


def fragment(results: Results) -> str:
    """Without its style sheet, and with a button for each game that it names."""
    return tostring(_article(results, True), "unicode", method="html")


def _article(results: Results, live: bool) -> Element:
    lengths = [
        rounds for report in results.reports if report.length for rounds in report.length.games_by_rounds
    ]
    span = (min(lengths, default=0), max(lengths, default=0))
    titles = phrases.titles(results.settings)
    parts = [_comparison(titles, results.comparison)] if results.comparison else []
    for setting, (experiment, report) in enumerate(zip(results.settings, results.reports, strict=True)):
        heading = tag("h2", titles[setting] if results.comparison else say("report.results"))
        conditions = phrases.conditions(experiment, in_words=True)
        summary = tag("p", conditions, kind="note"), tag("p", phrases.counts(report))
        cards = [
            *_wins(report),
            _endings(experiment, report),
            _examples(setting, experiment, report, live),
            _length(report, span),
        ]
        boards = [
            _heat(f"board-{setting}-{at}", experiment, heat, at == 0)
            for at, heat in enumerate(_shown(report))
        ]
        rest = (_units(experiment, report), boards, _other_boards(report))
        parts.append(tag("section", heading, summary, tag("div", cards, kind="cards"), rest))
    foot = tag("p", say("marks"), " ", say("bot-games"), kind="note")
    return tag("article", parts, foot, kind="report")


def _card(title: str, *content: Child) -> Element:
    return tag("div", tag("h3", title), content, kind="card")


def _heads(*names: str) -> list[str]:
    return [name and say(f"head.{name}") for name in names]


def _table(heads: Sequence[str], rows: Iterable[Sequence[Child]]) -> Element:
    head = tag("thead", tag("tr", (tag("th" if title else "td", title) for title in heads)))
    body = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells)) for name, *cells in rows
    )
    return tag("div", tag("table", head, tag("tbody", body)), kind="scroll", tabindex=0)


def _mark(verdict: str) -> Child:
    if not verdict:
        return None
    said, tip = say(f"mark.{verdict}"), say(f"mark.{verdict}.tip")
    return [" ", tag("span", said, kind="verdict", title=tip, tabindex=0)]


def _share(share: float, low: float, high: float, form: str = ".1%") -> Element:
    interval = tag("small", f"{digits(low, form).removesuffix('%')}–{digits(high, form)}")
    return tag("div", digits(share, form), interval, title=say("tip.share"))


def _estimate(found: Estimate | None) -> Child:
    return [digits(found.value, ".1f"), tag("small", phrases.interval(found))] if found else None


def _comparison(titles: Sequence[str], comparison: Comparison) -> Element:
    cards = []
    for setting, verdict in enumerate(comparison.verdicts, 1):
        rows = [_difference(found) for found in comparison.differences if found.setting == setting]
        heads = (say("head.measure"), letter(0), letter(setting), say("head.difference"), "")
        title = say("compare.against", other=titles[setting], base=titles[0])
        cards.append(_card(title, tag("p", verdict, kind="headline"), _table(heads, rows) if rows else None))
    allowance = say("compare.allowance", tests=len(comparison.differences))
    note = tag("p", allowance, " ", say("compare.point"), kind="note") if comparison.differences else None
    return tag("section", tag("h2", say("compare.title")), cards, note, kind="comparison")


def _difference(found: Difference) -> list[Child]:
    change = found.difference
    reach = 1.1 * max(abs(end or 0) for end in (change.value, change.low, change.high)) or 1
    name: Child = [found.name, _mark("real" * found.real), tag("small", found.words)]
    bar = interval_bar(change, 0, -reach, reach, found.real, say("tip.difference"))
    before, after, size, ends = phrases.difference_cells(found)
    return [name, before, after, [size, tag("small", ends)], bar]


def _wins(report: Report) -> Iterator[Element]:
    for key, rows in phrases.contests(report).items():
        if key == "bots" and len({row.name for row in rows}) == 1:
            continue  # a bot against itself tells nothing
        heads = (say(f"contest.{key}"), *_heads("wins", "share", "even"))
        yield _card(say(f"contest.{key}.title"), _table(heads, map(_contestant, rows)))


def _contestant(row: Wins) -> list[Child]:
    tip = say("tip.even", even=digits(row.even, ".1%"))
    return [
        [row.name, _mark(row.verdict)],
        say("part", count=row.wins, all=row.games),
        _share(row.share, row.low, row.high),
        interval_bar(Estimate(row.share, row.low, row.high), row.even, 0, 1, bool(row.verdict), tip),
    ]


def _length(report: Report, span: tuple[int, int]) -> Element:
    chart = charts.histogram(report.length.games_by_rounds, *span) if report.length else None
    return _card(say("report.length"), tag("p", phrases.length(report)), chart)


def _endings(experiment: Experiment, report: Report) -> Element:
    rows: list[list[Child]] = []
    for reason, count in report.endings.items():
        share, said = (count / report.games, *wilson(count, report.games)), experiment.ending(reason)
        bar = interval_bar(Estimate(*share), 0, 0, 1, False)
        rows.append([said[:1].upper() + said[1:], digits(count), _share(*share), bar])
    return _card(say("report.endings"), _table(_heads("ending", "games", "share", ""), rows))


def _examples(setting: int, experiment: Experiment, report: Report, live: bool) -> Element:
    crashes = [Example(crash.number, say("example.crashed", cause=crash.what)) for crash in report.crashes]
    rows: list[list[Child]] = []
    for example in (*report.examples, *crashes):
        name = say("example", number=str(example.number))
        button = tag("button", name, type="button", data_setting=setting, data_number=example.number)
        rows.append([example.what, button if live else name])
    command = tag("code", experiment.replay_command("NUMBER"))
    note = None if live else tag("p", say("report.replay"), " ", command, kind="note")
    return _card(say("report.examples"), _table(_heads("what", "game"), rows), note)


def _unit_chart(points: Sequence[Point], slope: float, figure: str) -> Element:
    chart = charts.value_against_cost(points, slope, say(f"head.{figure}"))
    return tag("figure", chart, tag("figcaption", say(f"units.{figure}"), " ", say(f"units.{figure}.line")))


def _units(experiment: Experiment, report: Report) -> Element | None:
    units = report.units
    if not units:
        return None
    usual = sum(unit.destroyed.value * unit.copies for unit in units) / sum(
        unit.cost * unit.copies for unit in units
    )
    worths = [Point(unit.name, unit.cost, unit.worth, bool(unit.verdict)) for unit in units if unit.worth]
    sure = [unit for unit in units if unit.destroyed.low is not None] or units
    harms = [Point(unit.name, unit.cost, unit.destroyed, False) for unit in sure]
    figures = [_unit_chart(worths, 1, "worth") if worths else None, _unit_chart(harms, usual, "destroys")]
    missing = phrases.missing_worth(experiment, report)
    heads = _heads("unit", "cost", "copies", "destroys", *(("worth", "its-cost") if worths else ("average",)))
    return _card(
        say("units.title"),
        tag("div", figures, kind="cards"),
        tag("p", missing, kind="note") if missing else None,
        _table(heads, (_unit(unit, usual, bool(worths)) for unit in units)),
    )


def _unit(unit: UnitValue, usual: float, with_worth: bool) -> list[Child]:
    found, par = (unit.worth, float(unit.cost)) if with_worth else (unit.destroyed, usual * unit.cost)
    tip = say("tip.unit", par=digits(par, ".1f"))
    bar = interval_bar(found, par, 0, 2.5 * par, bool(unit.verdict), tip) if found else None
    figures = [_estimate(unit.destroyed), *[_estimate(unit.worth)] * with_worth]
    return [[unit.name, _mark(unit.verdict)], digits(unit.cost), digits(unit.copies), *figures, bar]


def _shown(report: Report) -> list[Heat]:
    """Boards that were played on only once are left out, but for the first."""
    return [heat for at, heat in enumerate(report.boards) if heat.games > 1 or not at]


def _other_boards(report: Report) -> Element | None:
    left = report.finished - report.drawn - sum(heat.games for heat in _shown(report))
    if not (left and report.boards):
        return None
    return tag("p", say("heat.others", games=left), kind="note")


def _heat(name: str, experiment: Experiment, heat: Heat, shown: bool) -> Element:
    drawn = picture(experiment, heat.example)
    assert drawn
    figures = []
    for moment in SHOWN_MOMENTS:
        title, winners, anyone = say(f"heat.{moment}"), heat.winners[moment], heat.anyone[moment]
        tips = [
            say("heat.tip", place=place, won=won, games=heat.games, lost=held - won)
            for place, won, held in zip(heat.places, winners, anyone, strict=True)
        ]
        most = max(1, *winners)
        label = say("heat.title", name=title)
        chart = charts.heat_map(drawn, name, label, [won / most for won in winners], tips)
        figures.append(tag("figure", tag("figcaption", title, charts.heat_legend(most / heat.games)), chart))
    return tag(
        "details",
        tag("summary", tag("h3", say("heat.title", name=named("board", heat.name)))),
        tag("p", say("heat.meaning", games=heat.games), kind="note"),
        charts.board_shapes(drawn, name),
        tag("div", figures, _best_places(heat), kind="maps"),
        kind="card",
        open="open" * shown,
    )


def _best_places(heat: Heat) -> Element:
    """Those whose longest holder most surely wins."""
    counts = zip(heat.places, heat.winners["longest"], heat.anyone["longest"], strict=True)
    best = sorted(
        ((wilson(won, held), place, won, held) for place, won, held in counts if held), reverse=True
    )
    rows: list[list[Child]] = [
        [place, say("part", count=won, all=held), _share(won / held, low, high, ".0%")]
        for (low, high), place, won, held in best[:BEST_PLACES]
    ]
    table = _table(_heads("held", "holder", "share"), rows)
    return tag("div", table, tag("p", say("heat.caution"), kind="note"))
