"""The list of commands, and how a mistake is told."""

import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

import typer

from wartable.cli import content, experiments, hosting, odds

app = typer.Typer(
    help="A tabletop that enforces the rules of war games. With no command, it serves.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


for command in (hosting.serve, hosting.backup, hosting.restore, hosting.verify, *experiments.COMMANDS):
    app.command()(command)
app.command(context_settings={"ignore_unknown_options": True})(odds.odds)  # so that -1 is read as a number
app.add_typer(content.maps, name="map")
app.add_typer(content.library, name="library")


def _cause(error: Exception) -> str:
    if not isinstance(error, typer.TyperException):
        return str(error)
    context = getattr(error, "ctx", None)
    return error.format_message() + (f" (see {context.command_path} --help)" if context else "")


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # names from users' files may not fit its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    if arguments and arguments[0] == "--version":
        print(f"wartable {version('wartable')}")
        return 0
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    try:
        status = app(list(arguments), prog_name="wartable", standalone_mode=False)
    except typer.Abort:
        return 130
    except (ValueError, typer.TyperException) as error:
        print("wartable:", " ".join(_cause(error).split()), file=sys.stderr)
        return 2
    return status if isinstance(status, int) else 0
