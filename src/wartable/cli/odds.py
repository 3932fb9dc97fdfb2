"""The command for the odds of a battle."""

import json
from typing import Annotated

import typer

from wartable.cli.flags import AsJson
from wartable.lab import odds as lab_odds


def odds(
    attackers: Annotated[int, typer.Argument(help="The armies able to fight, without the one that stays.")],
    defenders: int,
    rules: Annotated[str, typer.Option(help=f"One of {', '.join(lab_odds.RULES)}.")] = "classic",
    as_json: AsJson = False,
) -> None:
    """The exact odds of a battle fought to the end."""
    found = lab_odds.odds(attackers, defenders, rules)
    if as_json:
        print(json.dumps(found))
        return
    print(f"{attackers} against {defenders} ({found['rules']}): the attacker wins {found['p_win']:.2%}")
    left = found["mean_attackers_left"], found["mean_defenders_left"]
    print("On average {:.2f} attackers and {:.2f} defenders are left.".format(*left))
