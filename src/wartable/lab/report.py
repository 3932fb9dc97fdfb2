"""Results as HTML: one file that needs nothing else, or the same for the lab page to show."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from wartable.core.census import census_of
from wartable.core.registry import game_type
from wartable.core.shares import wilson
from wartable.lab import charts, phrases
from wartable.lab.charts import Child, Point, interval_bar, tag
from wartable.lab.comparison import Comparison, Difference
from wartable.lab.experiment import Experiment, letter
from wartable.lab.heat import Heat, picture
from wartable.lab.intervals import Estimate
from wartable.lab.simulation import Results
from wartable.lab.tally import Report
from wartable.lab.units import UnitValue

MOMENT_TITLES = {"longest": "For the most rounds", "start": "At the start", "end": "At the end"}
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
    return "<!doctype html>\n" + tostring(tag("html", head, body, lang="en"), "unicode", method="html") + "\n"


def fragment(results: Results) -> str:
    """Without its style sheet, and with a button for each game that it names."""
    return tostring(_article(results, True), "unicode", method="html")


def _article(results: Results, live: bool) -> Element:
    lengths = [
        rounds for report in results.reports if report.length for rounds in report.length.games_by_rounds
    ]
    span = (min(lengths, default=0), max(lengths, default=0))
    parts = [_comparison(results.labels, results.comparison)] if results.comparison else []
    for setting, (experiment, report) in enumerate(zip(results.settings, results.reports, strict=True)):
        heading = tag("h2", results.labels[setting] if results.comparison else "Results")
        summary = tag("p", phrases.conditions(experiment), kind="note"), tag("p", phrases.counts(report))
        cards = [
            *_wins(report),
            _length(report, span),
            _endings(report),
            _examples(setting, experiment, report, live),
        ]
        boards = [
            _heat(f"board-{setting}-{at}", experiment, heat, at == 0)
            for at, heat in enumerate(_shown(report))
        ]
        rest = (_units(experiment, report), boards, _other_boards(report))
        parts.append(tag("section", heading, summary, tag("div", cards, kind="cards"), rest))
    foot = tag("p", f"Intervals are 95%. {phrases.MARKS} {phrases.BOT_GAMES}", kind="note")
    return tag("article", parts, foot, kind="report")


def _card(title: str, *content: Child) -> Element:
    return tag("div", tag("h3", title), content, kind="card")


def _table(heads: Sequence[str], rows: Iterable[Sequence[Child]]) -> Element:
    head = tag("thead", tag("tr", (tag("th" if title else "td", title) for title in heads)))
    body = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells)) for name, *cells in rows
    )
    return tag("div", tag("table", head, tag("tbody", body)), kind="scroll", tabindex=0)


def _mark(verdict: str) -> Child:
    return [" ", tag("span", verdict, kind="verdict")] if verdict else None


def _comparison(labels: Sequence[str], comparison: Comparison) -> Element:
    cards = []
    for setting, verdict in enumerate(comparison.verdicts, 1):
        rows = [_difference(found) for found in comparison.differences if found.setting == setting]
        table = _table(("Measure", "A", letter(setting), "Difference", ""), rows) if rows else None
        cards.append(
            _card(f"{labels[setting]}, against {labels[0]}", tag("p", verdict, kind="headline"), table)
        )
    note = tag(
        "p", phrases.allowance(comparison.differences), " A point is a hundredth of the games.", kind="note"
    )
    return tag("section", tag("h2", "Is the difference real?"), cards, note, kind="comparison")


def _difference(found: Difference) -> list[Child]:
    change = found.difference
    reach = 1.1 * max(abs(end or 0) for end in (change.value, change.low, change.high)) or 1
    name: Child = [found.name, _mark("real" * found.real), tag("small", found.words)]
    return [name, *phrases.difference_cells(found), interval_bar(change, 0, -reach, reach, found.real)]


def _wins(report: Report) -> Iterator[Element]:
    for _, title, rows in phrases.contests(report):
        lines: list[list[Child]] = []
        for row in rows:
            name, wins, share, interval, verdict = phrases.wins_cells(row)
            bar = interval_bar(Estimate(row.share, row.low, row.high), row.even, 0, 1, bool(verdict))
            lines.append([[name, _mark(verdict)], wins, [share, tag("small", interval)], bar])
        yield _card(f"Wins by {title.lower()}", _table((title, "Wins", "Share", "Against even"), lines))


def _length(report: Report, span: tuple[int, int]) -> Element:
    chart = charts.histogram(report.length.games_by_rounds, *span) if report.length else None
    return _card("Length", tag("p", phrases.length(report)), chart)


def _endings(report: Report) -> Element:
    rows: list[list[Child]] = []
    for reason, count in report.endings.items():
        share = Estimate(count / report.games, *wilson(count, report.games))
        interval = tag("small", f"{share.low:.1%} to {share.high:.1%}")
        rows.append(
            [reason, f"{count:,}", [f"{share.value:.1%}", interval], interval_bar(share, 0, 0, 1, False)]
        )
    return _card("How games ended", _table(("Ending", "Games", "Share", ""), rows))


def _examples(setting: int, experiment: Experiment, report: Report, live: bool) -> Element:
    rows: list[list[Child]] = []
    for examples, lead in ((report.examples, ""), (report.crashes, "Crashed: ")):
        for example in examples:
            name = f"Game {example.number}"
            button = tag("button", name, type="button", data_setting=setting, data_number=example.number)
            rows.append([lead + example.what, button if live else name])
    command = tag("p", "Any game opens with ", tag("code", experiment.replay_command("NUMBER")), kind="note")
    return _card("Games to look at", _table(("What", "Game"), rows), None if live else command)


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
    figures = [
        (
            charts.value_against_cost(harms, usual, "Destroys"),
            f"{phrases.DESTROYS} The line is the average for a cost.",
        ),
    ]
    if worths:
        figures.insert(
            0, (charts.value_against_cost(worths, 1, "Worth"), f"{phrases.WORTH} Above the line it is cheap.")
        )
    can_draft = bool(census_of(game_type(experiment.game)).draft_options)
    missing = phrases.missing_worth(experiment, report, can_draft)
    heads = (
        "Unit",
        "Cost",
        "Copies",
        "Destroys",
        *(("Worth", "Against its cost") if worths else ("Against average",)),
    )
    return _card(
        "Unit value against cost",
        tag("div", (tag("figure", chart, tag("figcaption", said)) for chart, said in figures), kind="cards"),
        tag("p", missing, kind="note") if missing else None,
        _table(heads, (_unit(unit, usual, bool(worths)) for unit in units)),
    )


def _unit(unit: UnitValue, usual: float, with_worth: bool) -> list[Child]:
    found, par = (unit.worth, float(unit.cost)) if with_worth else (unit.destroyed, usual * unit.cost)
    bar = interval_bar(found, par, 0, 2.5 * par, bool(unit.verdict)) if found else None
    figures = [phrases.estimate(unit.destroyed), *[phrases.estimate(unit.worth)] * with_worth]
    return [[unit.name, _mark(unit.verdict)], str(unit.cost), f"{unit.copies:,}", *figures, bar]


def _shown(report: Report) -> list[Heat]:
    """Boards that were played on only once are left out, but for the first."""
    return [heat for at, heat in enumerate(report.boards) if heat.games > 1 or not at]


def _other_boards(report: Report) -> Element | None:
    left = report.finished - report.drawn - sum(heat.games for heat in _shown(report))
    if not (left and report.boards):
        return None
    said = f"Games on other boards, which are not drawn: {left:,}. Choose one board for a fuller map."
    return tag("p", said, kind="note")


def _heat(name: str, experiment: Experiment, heat: Heat, shown: bool) -> Element:
    drawn = picture(experiment, heat.example)
    assert drawn
    figures = []
    for moment, title in MOMENT_TITLES.items():
        winners, anyone = heat.winners[moment], heat.anyone[moment]
        tips = [
            f"{place}: held by a winner in {won:,} of {heat.games:,} games, and by a loser in {held - won:,}"
            for place, won, held in zip(heat.places, winners, anyone, strict=True)
        ]
        most = max(1, *winners)
        chart = charts.heat_map(
            drawn, name, f"What winners held: {title}", [won / most for won in winners], tips
        )
        figures.append(tag("figure", tag("figcaption", title, charts.heat_legend(most / heat.games)), chart))
    said = f"The share of {phrases.counted(heat.games, 'won game')} in which a winner held each place."
    return tag(
        "details",
        tag("summary", tag("h3", f"What winners held: {heat.name}")),
        tag("p", said, kind="note"),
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
        [place, f"{won:,} of {held:,}", [f"{won / held:.0%}", tag("small", f"{low:.0%} to {high:.0%}")]]
        for (low, high), place, won, held in best[:BEST_PLACES]
    ]
    note = (
        "Holding a place may be the result of winning, and not its cause. The best of many are partly lucky."
    )
    return tag(
        "div", _table(("Held for the most rounds", "Holder won", "Share"), rows), tag("p", note, kind="note")
    )
