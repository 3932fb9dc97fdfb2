"""How long the odds take, and how well they fit the engine's own battles.

python benchmarks/odds.py [BATTLES]      the engine's battles for each case: 10,000 unless given; 0 for none
"""

import subprocess
import sys
import time
from collections import Counter
from math import sqrt
from pathlib import Path

from wartable.core.calculator import Question
from wartable.lab.odds import odds, rule_sets

SIZE = 1000
VIKINGS = {"elite_attackers": 20, "elite_defenders": 20, "city": True}
LARGEST = {
    "classic, 5,000 a side": Question("classic", 5000, 5000),
    "riskape-dice, 5,000 a side": Question("riskape-dice", 5000, 5000, options={"stop_below": 1}),
    "oil, 200 oil along 20 territories": Question("oil", 1000, 10, (10,) * 19, {"oil": 200}),
    "vikings, exact, 25 against 12 in a city": Question(
        "vikings", 25, 12, options={"elite_attackers": 8, "elite_defenders": 2, "city": True}
    ),
    "vikings, sampled, 60 a side": Question("vikings", 60, 60, options=VIKINGS),
}


def seconds_for(question: Question) -> float:
    began = time.process_time()
    odds(question)
    return time.process_time() - began


def timed_in_a_new_process(name: str, size: int) -> tuple[float, float]:
    """The CPU seconds of the first answer, and of the process with its imports."""
    done = subprocess.run(
        [sys.executable, __file__, "--one", name, str(size)], capture_output=True, check=True
    )
    first, whole = map(float, done.stdout.split())
    return first, whole


def speed() -> None:
    print("CPU seconds for the first answer, and for the whole process")
    for rules in rule_sets():
        size = min(SIZE, rules.attackers.maximum)
        if rules.name != "vikings":
            first, whole = timed_in_a_new_process(rules.name, size)
            print(f"  {rules.name:14} {size:5} against {size:<5} {first:5.2f} {whole:5.2f}")
    print("CPU seconds for the largest questions")
    for name, question in LARGEST.items():
        print(f"  {name:42} {seconds_for(question):5.2f}")


def fit(battles: int) -> None:
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from tests.lab.odds_battles import BATTLES, battle_named, misfit

    print(
        f"{battles} engine battles each: exact chance, share won, and deviations of wins and of all endings"
    )
    for name in BATTLES:
        battle = battle_named(name)
        found, seen = odds(battle.question), Counter(map(battle.fight, battle.plays(battles)))
        chance, share = found["p_win"], sum(count for (*_, won), count in seen.items() if won) / battles
        off = (share - chance) / sqrt(chance * (1 - chance) / battles)
        print(f"  {name:46} {chance:7.2%} {share:7.2%} {off:+5.1f} {misfit(found, seen):+5.1f}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(seconds_for(Question(sys.argv[2], int(sys.argv[3]), int(sys.argv[3]))), time.process_time())
    else:
        speed()
        if count := int(sys.argv[1]) if sys.argv[1:] else 10_000:
            fit(count)
