"""Does the lab catch a unit at half price, and leave a fairly priced one alone?

python benchmarks/pricing.py [GAME] [GAMES] [ORIGINAL]

Each unit is a copy of a built-in one under a new name, and each line has seeds of its own. A stranger is
priced as if the lab did not know its original.
"""

import json
import sys
import time

import msgspec

from wartable.core.datafiles import DataFile
from wartable.games.banners.pack import standard_pack
from wartable.games.heroscape.packs import library
from wartable.lab.pricing import Worth, prices
from wartable.lab.pricing_bouts import Question, Trial

ORIGINALS = {"banners": "stag-lancer", "heroscape": "Syvarris"}
CASES = (("twin", 1, False), ("twin at half price", 0.5, False), ("stranger at half price", 0.5, True))


def copied(game: str, original: str, share: float) -> tuple[DataFile, str]:
    """A pack with the copy, and the original's name."""
    if game == "banners":
        unit = standard_pack().units[original]
        copy = msgspec.to_builtins(unit) | {"name": "Copy", "cost": round(unit.cost * share)}
        return DataFile("pack", json.dumps({"units": {"copy": copy}})), unit.name
    card = library().card(original)
    copy = msgspec.to_builtins(card) | {"name": "Copy", "points": round(card.points * share)}
    return DataFile("pack", json.dumps({"cards": [copy]})), card.name


def shown(found: Worth | None) -> str:
    return f"{found.value:.1f} ({found.low:.1f} to {found.high:.1f})" if found else "none"


def measure(game: str, games: int, original: str) -> None:
    for seed, (case, share, is_stranger) in enumerate(CASES):
        pack, name = copied(game, original, share)
        trial = Trial(Question(game, pack, "Copy", seed, name * is_stranger))
        began = time.process_time()
        steps = prices(trial, games, lambda bouts, trial=trial: [trial.play(bout) for bout in bouts])
        timed = [(price, time.process_time() - began) for price in steps]
        first = next((f"{seconds:.0f} s" for price, seconds in timed if price.fair), "never")
        price = timed[-1][0]
        print(
            f"{game}, {name}, {case}: costs {price.cost}, fair {shown(price.fair)} by {price.yardstick}, "
            f"at large {shown(price.at_large)}: {price.verdict or 'no verdict'}; "
            f"unused {list(price.unused)}; first answer after {first}, all after {timed[-1][1]:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    for game_id in sys.argv[1:2] or ORIGINALS:
        count = int(sys.argv[2]) if sys.argv[2:] else 300
        measure(game_id, count, sys.argv[3] if sys.argv[3:] else ORIGINALS[game_id])
