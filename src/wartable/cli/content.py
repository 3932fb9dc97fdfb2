"""The commands for users' own content. Each imports the workshop itself, so that the others start faster."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.cli.flags import AsJson, Seed
from wartable.core.errors import require
from wartable.core.parcels import Parcel

maps = typer.Typer(help="Check and import maps, rosters and shared content.")
library = typer.Typer(help="List, export and remove your own content.")


def _examined(file: Path) -> tuple[Parcel, dict[str, Any], dict[str, Any]]:
    """The parcel, its counts, and what there is to say of it."""
    from wartable.formats.sources import Source
    from wartable.workshop import kinds

    parcel, counts, notes = kinds.read(Source.read(file))
    try:
        report = kinds.kind_of(parcel.kind).check(parcel)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None
    uses = kinds.uses(parcel)
    objections = [use.objection for use in uses if use.objection]
    findings = {
        "name": parcel.name,
        "notes": list(dict.fromkeys([*notes, *report.notes, *objections])),
        "games": {use.game: use.option for use in uses if not use.objection},
    }
    return parcel, {**counts, **report.counts} if "kind" in counts else dict(counts), findings


def _tell(counts: dict[str, Any], findings: dict[str, Any], value: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps(counts | findings))
        return
    lines = [findings["name"], *(f"  {name.replace('_', ' ')}: {count}" for name, count in counts.items())]
    lines += findings["notes"]
    lines += [
        f"Play it in {game} with --option {option}={value}" for game, option in findings["games"].items()
    ]
    print("\n".join(map(_printable, lines)))


def _printable(line: str) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(sign if sign.isprintable() else " " for sign in line)


@maps.command()
def check(file: Path, as_json: AsJson = False) -> None:
    """Say what a file holds, what would be left out, and which games can play it."""
    _, counts, findings = _examined(file)
    _tell(counts, findings, f'"{file}"' if " " in str(file) else str(file), as_json)


@maps.command("import")
def import_(
    file: Path,
    name: Annotated[str | None, typer.Option(help="Its name in the library.")] = None,
    as_json: AsJson = False,
) -> None:
    """Put a file into your library, with the pictures that lie beside it."""
    from msgspec.structs import replace

    from wartable.workshop.library import Library

    parcel, counts, findings = _examined(file)
    name = parcel.name if name is None else name.strip()
    require(0 < len(name) <= 100, "a name has 1 to 100 characters")
    item_id = Library().add(replace(parcel, name=name))
    _tell(counts, findings | {"name": name, "id": item_id}, item_id, as_json)


@library.command("list")
def list_(as_json: AsJson = False) -> None:
    """Your content, latest first."""
    from wartable.workshop.library import Library

    items, faults = Library().listing()
    if as_json:
        print(json.dumps([{"id": id, "kind": parcel.kind, "name": parcel.name} for id, parcel, _ in items]))
        return
    lines = [f"{item.id}: {item.parcel.name}" for item in items] or ["The library is empty."]
    print("\n".join(map(_printable, [*lines, *faults, f"It is kept in {Library().folder}"])))


@library.command()
def export(name: str, file: Path) -> None:
    """Write a piece to a new file for sharing; or a roster to a spreadsheet, if the file ends in .csv."""
    from wartable.workshop.kinds import kind_of
    from wartable.workshop.library import Library

    parcel = Library().find(name).parcel
    data = kind_of(parcel.kind).csv(parcel) if file.suffix.lower() == ".csv" else parcel.text().encode()
    try:
        with file.open("xb") as opened:
            opened.write(data)
    except OSError as error:
        raise ValueError(f"cannot write {file}: {error.strerror}") from None


@library.command()
def remove(name: str) -> None:
    """Take a piece out. Games that use it keep their own copy."""
    from wartable.workshop.library import Library

    Library().remove(Library().find(name).id)


@library.command()
def price(
    roster: Annotated[str, typer.Argument(help="Its name in the library, or a file.")],
    unit: str,
    games: Annotated[int, typer.Option(min=30, max=100_000, help="More narrow the interval.")] = 900,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Ask the lab what a unit should cost, and which of its powers are never used."""
    from msgspec import to_builtins

    from wartable.bots.workers import cores
    from wartable.lab import pricing
    from wartable.lab.pricing_bouts import Question, Trial
    from wartable.lab.pricing_workers import in_workers
    from wartable.workshop.kind import file_of
    from wartable.workshop.kinds import kind_of
    from wartable.workshop.library import Library

    parcel = _examined(Path(roster))[0] if Path(roster).is_file() else Library().find(roster).parcel
    game = kind_of(parcel.kind).roster_of
    require(game, f"{roster} is no roster of units")
    trial = Trial(Question(game, file_of(parcel), unit, seed))
    progress = typer.progressbar(length=games, file=sys.stderr, hidden=not sys.stderr.isatty())
    with in_workers(trial.question, cores()) as player, progress:
        for found in pricing.prices(trial, games, player):
            progress.update(max(0, found.games - progress.pos))
    print(json.dumps(to_builtins(found)) if as_json else "\n".join(map(_printable, pricing.sentences(found))))
