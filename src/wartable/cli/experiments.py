"""The commands that play games between bots. Each imports the lab itself, so that others start faster."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.cli.flags import AsJson, Seed, game_options, read_save
from wartable.core import saves
from wartable.core.datafiles import decoded
from wartable.core.errors import quoted, require
from wartable.core.registry import game_ids
from wartable.lab.experiment import MAX_SETTINGS, USUAL_TIMEOUT, Experiment, experiment, letter


def _output(meaning: str) -> Any:
    return typer.Option(help=meaning, metavar="FILE", rich_help_panel="Output")


def _means(meaning: str, **more: Any) -> Any:
    return typer.Option(help=meaning, rich_help_panel="How it runs", **more)


BOTS = "One for each seat, such as normal,easy: random, easy, normal, hard or FILE.py:CLASS. Seats rotate."
Bots = Annotated[str, typer.Option(help=BOTS)]
GameId = Annotated[str, typer.Argument(help=f"One of {', '.join(game_ids())}.")]
Games = Annotated[int, typer.Option(min=1, max=10**8, help="For each setting.")]
Pairs = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game's option. May be repeated.")
]
RandomArmies = Annotated[
    bool, typer.Option("--random-armies", help="Buy the armies by lot, to learn what each unit is worth.")
]
Html = Annotated[Path | None, _output("A report with charts, in one file.")]
Csv = Annotated[Path | None, _output("The figures; - prints them.")]
GamesCsv = Annotated[Path | None, _output("A line for each seat of each game.")]
Workers = Annotated[int | None, _means("By default one for each core.", min=1, max=512)]
Scheduler = Annotated[str | None, _means("Play on this Dask cluster.", metavar="ADDRESS")]
JournalFile = Annotated[
    Path | None, _means("Keep the games, so that a longer run adds to them.", metavar="FILE")
]
Crashes = Annotated[Path, _means("Where crashed games are saved.", metavar="FOLDER")]
Timeout = Annotated[int, _means("The seconds after which a game counts as hung.", min=1, max=10**6)]
CRASHES = Path("wartable-crashes")


def _experiment(game: str, bots: str, pairs: Sequence[str], seed: int, random_armies: bool) -> Experiment:
    names = [name.strip() for name in bots.split(",")]
    return experiment(game, names, game_options(game, pairs), seed, random_armies)


def simulate(
    game: GameId,
    bots: Bots,
    games: Games = 100,
    seed: Seed = 0,
    option: Pairs = None,
    random_armies: RandomArmies = False,
    as_json: AsJson = False,
    html: Html = None,
    csv: Csv = None,
    games_csv: GamesCsv = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: JournalFile = None,
    crashes: Crashes = CRASHES,
    timeout: Timeout = USUAL_TIMEOUT,
) -> None:
    """Play many games between bots. If it is interrupted, the same command goes on."""
    from wartable.lab.session import Means, Outputs, conduct

    settings = [_experiment(game, bots, option or [], seed, random_armies)]
    means = Means(workers, scheduler, journal, crashes, timeout)
    conduct(settings, games, means, Outputs(as_json, html, csv, games_csv))


def _changes(settings: Sequence[str], varied: Sequence[str]) -> list[list[str]]:
    """For each setting, its NAME=VALUE pairs. Each of `settings` goes with each value that is varied."""
    given = [
        [] if text.strip() in ("", "usual") else re.split(r"\s+(?=\w+=)", text.strip()) for text in settings
    ]
    choices, count = [], max(1, len(given))
    for text in varied:
        name, equals, values = text.partition("=")
        require(equals and name.strip() != "bots", f"--vary takes OPTION=VALUE,VALUE, not {quoted(text)}")
        choices.append([f"{name}={value.strip()}" for value in values.split(",")])
        count *= len(choices[-1])
    require(given or choices, "say what to compare, with --vary NAME=A,B or --setting NAME=VALUE")
    require(count <= MAX_SETTINGS, f"at most {MAX_SETTINGS} settings can be compared, not {count}")
    changes = [[*pairs, *more] for pairs in given or [[]] for more in product(*choices)]
    return [[], *changes] if len(changes) == 1 else changes


def compare(
    game: GameId,
    bots: Annotated[str | None, typer.Option(help=BOTS)] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B", help="A setting for each value of an option.")
    ] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'NAME=VALUE …'",
            help="Options, or bots=A,B; or the word usual. Repeat it; one alone is compared with the usual.",
        ),
    ] = None,
    games: Games = 100,
    seed: Seed = 0,
    option: Pairs = None,
    measure: Annotated[
        list[str] | None, typer.Option(help="Test only bots, first, seats, sides, rounds or unfinished.")
    ] = None,
    random_armies: RandomArmies = False,
    as_json: AsJson = False,
    html: Html = None,
    csv: Csv = None,
    games_csv: GamesCsv = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    journal: JournalFile = None,
    crashes: Crashes = CRASHES,
    timeout: Timeout = USUAL_TIMEOUT,
) -> None:
    """Play the same seeds under two or more settings, and say whether each really differs from the first."""
    from wartable.lab.comparison import checked_measures
    from wartable.lab.session import Means, Outputs, conduct

    measures = checked_measures([name.strip() for names in measure or [] for name in names.split(",")])
    settings = []
    for number, pairs in enumerate(_changes(setting or [], vary or [])):
        own = [pair.removeprefix("bots=") for pair in pairs if pair.startswith("bots=")]
        options = [*(option or []), *(pair for pair in pairs if not pair.startswith("bots="))]
        try:
            require(own or bots, "name the bots, with --bots")
            settings.append(_experiment(game, own[-1] if own else bots or "", options, seed, random_armies))
        except ValueError as error:
            raise ValueError(f"setting {letter(number)}: {error}") from None
    means = Means(workers, scheduler, journal, crashes, timeout)
    conduct(settings, games, means, Outputs(as_json, html, csv, games_csv), measures)


def replay(
    game: Annotated[str, typer.Argument(help="A game's id, or a saved game's file.")],
    number: Annotated[int | None, typer.Argument(min=1, help="Of the simulated game, from 1.")] = None,
    bots: Annotated[str | None, typer.Option(help="As they were simulated, like the other flags.")] = None,
    seed: Seed = 0,
    option: Pairs = None,
    random_armies: RandomArmies = False,
    timeout: Timeout = USUAL_TIMEOUT,
    save: Annotated[Path | None, _output("Write the game there, and start no browser.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open a simulated game, or a saved one, in the browser's replay."""
    from wartable.lab.session import replayed, written

    if number is None:
        data = read_save(Path(game), "; give a saved game, or GAME NUMBER")
        saves.parsed(data)
    else:
        require(bots, "name the bots that were simulated, with --bots")
        simulated = _experiment(game, bots or "", option or [], seed, random_armies)
        data = replayed(simulated, number, timeout).encode()
    if save:
        with written(save) as file:
            file.write(decoded(data))
    else:
        from wartable.server.lab_viewer import view

        view(data, browser)


COMMANDS = (simulate, compare, replay)
