"""The commands of whoever runs a server. Each imports the server itself, so that the others start faster."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.bots import own
from wartable.cli.flags import read_save
from wartable.core import saves, verification
from wartable.core.errors import require
from wartable.core.log import readable


def _flag(meaning: str, name: str) -> Any:
    """One that may hold a secret, and so may come from the environment."""
    return typer.Option(help=meaning, envvar=f"WARTABLE_{name}")


Database = Annotated[
    str | None, _flag("An SQLite file or a postgresql:// URL; by default a file in your data folder.", "DB")
]


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8878, or any free one.")
    ] = None,
    db: Database = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    public_url: Annotated[
        str | None, _flag("Where players reach it through a proxy or a tunnel.", "PUBLIC_URL")
    ] = None,
    create_key: Annotated[
        str | None, _flag("Only those who give this key may open tables.", "CREATE_KEY")
    ] = None,
    max_tables: Annotated[int, typer.Option(min=0, help="The most tables that it stores.")] = 10_000,
    smtp: Annotated[str | None, _flag("For notices: smtp[s]://[USER:PASSWORD@]HOST[:PORT].", "SMTP")] = None,
    mail_from: Annotated[str | None, _flag("The sender of notices.", "MAIL_FROM")] = None,
    webhook: Annotated[str | None, _flag("A URL to which notices are posted as JSON.", "WEBHOOK")] = None,
    discord: Annotated[bool, typer.Option("--discord", help="Post them in Discord's format.")] = False,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="FILE.py:CLASS", help="A bot of your own. May be repeated.")
    ] = None,
) -> None:
    """Play in the browser."""
    from wartable.server import run
    from wartable.server.settings import Settings

    for address in bot or ():
        own.offer(address)
    settings = Settings((), public_url, None, create_key, max_tables, smtp, mail_from, webhook, discord)
    run.serve(host, port, db, browser, settings)


def backup(file: Path, db: Database = None) -> None:
    """Copy every game into a new file, even while a server runs."""
    from wartable.server import backup, schema

    print(f"Games backed up to {file}: {backup.backup(db or schema.default_url(), file)}")


def restore(
    file: Path,
    db: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help="Also set back games that are there.")] = False,
) -> None:
    """Bring back the games of a backup, even while a server runs."""
    from wartable.server import backup, schema

    restored, kept = backup.restore(file, db or schema.default_url(), replace)
    print(f"Games restored: {restored}" + (f"; already there, and kept as they are: {kept}" if kept else ""))


def verify(
    file: Path,
    seed_hash: Annotated[
        str | None, typer.Option("--hash", help="The seed's hash that you saw at the start.")
    ] = None,
) -> None:
    """Check every roll of an exported game against its seed. Exits with 1 if one is wrong."""
    save = saves.parsed(read_save(file))
    require(
        not (save.table or {}).get("view_only"),
        "this export holds no seed: export the game again when it is over",
    )
    play, last = saves.unpacked(save)
    verdict = verification.verify(play, last)
    if seed_hash and seed_hash.strip().lower() != verdict.seed_hash:
        verdict.faults.append("the seed is not the one whose hash you gave")
    print(f"Seed {verdict.seed}\nHash {verdict.seed_hash}")
    if not verdict.from_set_up:
        print("The game does not begin with the set-up that this seed gives, but from a position.")
    if play.chance.supply != "none":
        print("The players entered their own dice, which cannot be checked.")
    if verdict.corrections:
        print(f"Corrections of the position by the host: {verdict.corrections}.")
    for seat, surplus in sorted(verification.luck(play.rules.type, readable(last.since(None), None)).items()):
        print(f"Seat {seat}: {surplus:+.1f} hits against expectation")
    if verdict.faults:
        print("NOT VERIFIED", *verdict.faults[:10], sep="\n")
        raise typer.Exit(1)
    print(f"Verified: {verdict.rolls} rolls, {verdict.draws} draws and {verdict.actions} actions.")
