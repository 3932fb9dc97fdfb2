"""The commands that play many games between bots."""

import json
import os
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from wartable.cli.flags import AsJson, game_options
from wartable.lab import simulation


def simulate(
    game: str,
    bots: Annotated[str, typer.Option(help="One name for each seat, with commas between. Seats rotate.")],
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: int = 0,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="May be repeated.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=61, help="By default one for each core.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many games between bots."""
    names = tuple(name.strip() for name in bots.split(","))
    experiment = simulation.Experiment(game, names, game_options(game, option or []), seed)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=games)
        report = simulation.simulate(
            experiment, games, workers or min(61, os.cpu_count() or 1), lambda: progress.advance(task)
        )
    if as_json:
        print(json.dumps(report))
        return
    table = Table("Bot", "Wins", "Share", box=None)
    for row in report["bots"]:
        table.add_row(row["name"], str(row["wins"]), f"{row['wins'] / games:.1%}")
    Console().print(table)
    print(
        f"{games} games of {report['mean_rounds']:.1f} rounds on average; {report['unfinished']} unfinished."
    )


COMMANDS = (simulate,)
