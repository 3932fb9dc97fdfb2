"""Tables in CSV, as spreadsheets save them and people type them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import Struct, inspect

from wartable.core.datafiles import decoded
from wartable.core.errors import quoted
from wartable.formats.words import located, need, say, some

MAX_BYTES = 4 * 2**20
SEPARATORS = ",;\t|"
HEAD_BYTES, HEAD_ROWS = 2**17, 200
"""The heading row is looked for in so much of a file."""
FEWEST_HEADINGS = 3
LONGEST_LIST = 8000

YES = ("yes", "y", "true", "x", "1", "✓", "ja", "wahr", "oui", "vrai", "si", "sí", "sì", "vero", "verdadero")
NO = ("no", "n", "false", "-", "0", "nein", "falsch", "non", "faux", "falso")
NOTHING = ("-", "\N{EN DASH}", "\N{EM DASH}", "none")
SUMS = ("total", "totals", "grand total", "sum", "average")

_NEEDS_MARKS = re.compile(r'[;,|"]')
_LAST_ROW = "\0the end"
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?='*[=+\-@\uff1d\uff0b\uff0d\uff20])")
"""Where one could begin, even for a spreadsheet that splits the rows at another separator."""
_GUARD = re.compile(r"(?:^|(?<=[;\t\r\n]))'(?='*[=+\-@\uff1d\uff0b\uff0d\uff20])")


class Layout(NamedTuple):
    columns: Mapping[str, str]
    """Each column, by every heading that it may have, `squeezed`."""
    required: tuple[str, ...]
    most_rows: int

    def of(self, heading: str) -> str | None:
        return self.columns.get(squeezed(heading))


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """By column, without the blank ones."""


class Table(NamedTuple):
    columns: set[str]
    rows: list[Row]
    notes: list[str]


class _Heading(NamedTuple):
    fit: int
    separator: str
    number: int


def squeezed(text: str) -> str:
    """Letter case, spaces and punctuation tell no headings apart."""
    return "".join(re.findall(r"[^\W_]+", text[:200].casefold().replace("\N{MULTIPLICATION SIGN}", "x")))


def layout(columns: Iterable[str], others: Mapping[str, str], required: str, most_rows: int) -> Layout:
    headings = {**{column: column for column in columns}, **others}
    return Layout(
        {squeezed(text): column for text, column in headings.items()}, (*required.split(),), most_rows
    )


def _text(data: bytes) -> tuple[str, str]:
    """Without any `sep=` line, and the separators that it may have."""
    text = decoded(data)
    declared = re.match(r'\s*"?sep=([^\w"\r\n])"?[,;\t ]*(\r\n|\r|\n)', text[:2000], re.IGNORECASE)
    return (text[declared.end() :], declared[1] + SEPARATORS) if declared else (text, SEPARATORS)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _heading(data: bytes, form: Layout) -> _Heading | None:
    text, separators = _text(data[:HEAD_BYTES])
    found = []
    for separator in separators if not text.lstrip().startswith("{") else ():
        with suppress(csv.Error):
            for number, cells in enumerate(islice(_rows(text, separator), HEAD_ROWS), 1):
                columns = {form.of(cell) for cell in cells if cell}
                if (fit := len(columns.intersection(form.required))) >= FEWEST_HEADINGS:
                    found.append(_Heading(fit, separator, number))
                    break
    return max(found, key=lambda heading: heading.fit, default=None)


def likeness(data: bytes, form: Layout) -> float:
    """The share of the required columns that the file has; 0 if it is no such table."""
    heading = _heading(data, form)
    return heading.fit / len(form.required) if heading else 0


def _numbered(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """An open quotation mark would swallow the rest of the file, and with it the row that is added here."""
    number = 0
    try:
        for number, cells in enumerate(_rows(f"{text}\n{_LAST_ROW}", separator), 1):
            if cells == [_LAST_ROW]:
                return
            if cells and cells[-1].endswith(_LAST_ROW):
                break
            yield number, cells
    except csv.Error:
        raise ValueError(say("at.row", n=number + 1, cause=say("table.long-cell"))) from None
    raise ValueError(say("at.row", n=number, cause=say("table.open-quote")))


def table(data: bytes, form: Layout) -> Table | None:
    """`None` if the file is no such table."""
    if (heading := _heading(data, form)) is None:
        return None
    need(len(data) <= MAX_BYTES, "table.large", n=MAX_BYTES >> 20)
    numbered = islice(_numbered(_text(data)[0], heading.separator), heading.number - 1, None)
    headings = next(numbered)[1]
    with in_row(heading.number):
        columns = _columns(headings, form)
    rows: list[Row] = []
    unknown: dict[int, str] = {}
    skipped = []
    for number, texts in numbered:
        if not "".join(texts).strip():
            continue
        filled = {place: text.strip() for place, text in enumerate(texts) if text.strip()}
        cells = {columns[place]: _typed(text) for place, text in filled.items() if place in columns}
        if len(cells) <= 1 or _is_no_entry(cells, form):
            skipped.append(str(number))
            continue
        with in_row(number):
            need(max(filled) < len(headings), "table.wide-row")
            need(len(rows) < form.most_rows, "table.most-units", n=form.most_rows)
            for column in form.required:
                need(column in cells, "cell.empty", column=column)
        unknown |= {place: headings[place].strip() for place in filled if place not in columns}
        rows.append(Row(number, cells))
    need(rows, "table.no-unit", n=heading.number)
    names = [
        quoted(text) if text else say("table.unnamed", n=place + 1) for place, text in sorted(unknown.items())
    ]
    notes = [say("table.columns-left", names=some(names))] if names else []
    notes += [say("table.rows-left", names=some(skipped))] if skipped else []
    return Table(set(columns.values()), rows, notes)


def _typed(text: str) -> str:
    """What was typed, without a guard against formulas. A Mac may keep accents apart from their letters."""
    return unicodedata.normalize("NFC", _GUARD.sub("", text))


def _columns(headings: Sequence[str], form: Layout) -> dict[int, str]:
    """By place. A column's own name comes before any other that it may have."""
    found = {place: column for place, text in enumerate(headings) if text and (column := form.of(text))}
    proper = {column for place, column in found.items() if squeezed(headings[place]) == squeezed(column)}
    columns: dict[int, str] = {}
    for place, column in found.items():
        if column not in proper or squeezed(headings[place]) == squeezed(column):
            need(column not in columns.values(), "table.two-columns", column=column)
            columns[place] = column
    missing = [column for column in form.required if column not in columns.values()]
    need(not missing, "table.no-column", columns=missing)
    return columns


def _is_no_entry(cells: Mapping[str, str], form: Layout) -> bool:
    """Whether it is the headings again, or a row of sums."""
    if all(column in cells for column in form.required):
        return all(form.of(cells[column]) == column for column in form.required)
    return next(iter(cells.values())).lower().rstrip(":") in SUMS


def in_row(number: int) -> AbstractContextManager[None]:
    return located("at.row", number)


@cache
def _types(record: type[Struct]) -> dict[str, inspect.Type]:
    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    return {field.encode_name: field.type for field in described.fields}


def values(cells: Mapping[str, str], record: type[Struct]) -> dict[str, Any]:
    """Those cells that are fields of the record, each read as its field's type."""
    kinds = _types(record)
    return {column: _value(column, text, kinds[column]) for column, text in cells.items() if column in kinds}


def _value(column: str, text: str, kind: inspect.Type) -> object:
    cell = {"column": column, "text": quoted(text)}
    match kind:
        case inspect.IntType(ge=int(least), le=int(most)):
            number = _number(column, text, range(least, most + 1))
            need(number is not None, "cell.range", **cell, least=least, most=most)
            return number
        case inspect.LiteralType(values=allowed):
            choice = _number(column, text, allowed) if isinstance(allowed[0], int) else text.lower()
            need(choice in allowed, "cell.choice", **cell, allowed=allowed)
            return choice
        case inspect.BoolType():
            word = re.sub(r"[.,]0+$", "", text[:20].lower())
            need(word in (*YES, *NO), "cell.yes-no", **cell)
            return word in YES
        case inspect.VarTupleType():
            return listed(text)
        case inspect.StrType(max_length=int(most)):
            need(len(text) <= most, "cell.long", column=column, n=most)
    return text


def _number(column: str, text: str, allowed: Sequence[object]) -> int | None:
    """In any country's spelling. `1,000` is 1 or 1000, and is refused if it could be either."""
    digits = text.removeprefix("+") if len(text) < 30 else ""
    readings = set()
    if whole := re.fullmatch(r"(\d+)([.,]0*)?", digits):
        readings.add(int(whole[1]))
    if grouped := re.fullmatch(r"([1-9]\d?\d?)[.,'\u2019\s](\d{3})([.,]0+)?", digits):
        readings.add(int(grouped[1] + grouped[2]))
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?0?\d", digits):
        scaled = float(digits.replace(",", "."))
        readings |= {int(scaled)} if scaled.is_integer() else set()
    fitting = sorted(reading for reading in readings if reading in allowed)
    if len(fitting) > 1:
        raise ValueError(
            say("cell.ambiguous", column=column, text=quoted(text), one=fitting[0], other=fitting[1])
        )
    return fitting[0] if fitting else None


def listed(text: str) -> list[str]:
    """A cell's list. An item that has a separator in it stands in quotation marks."""
    if text.lower() in NOTHING:
        return []
    need(len(text) <= LONGEST_LIST, "cell.long-list", n=LONGEST_LIST)
    found = re.findall(r'"((?:[^"]|"")+)"|([^;,|\s][^;,|\n]*)', text)
    return [item for marked, bare in found if (item := (marked.replace('""', '"') or bare).strip())]


def joined(items: Iterable[str]) -> str:
    return "; ".join(
        '"' + item.replace('"', '""') + '"' if _NEEDS_MARKS.search(item) or item.lower() in NOTHING else item
        for item in items
    )


def written(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """In UTF-8 with the mark that Excel needs. An apostrophe keeps a text from running as a formula."""
    lines = ([_cell(row.get(column)) for column in columns] for row in rows)
    csv.writer(file := io.StringIO()).writerows(chain([columns], lines))
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        value = joined(value)
    return _FORMULA.sub("'", value.strip()) if isinstance(value, str) else value
