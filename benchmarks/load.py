"""Many four-seat tables on one server, each acting once a second over real WebSockets on loopback.

    python benchmarks/load.py [--tables N] [--seconds S] [--db URL] [--json]

`p99_ms` runs from sending an action to its acknowledgement. The server is then killed, and `lost` counts
the acknowledged actions that the database lacks. Without --json it also gives `update_p99_ms`, which runs
until each of the four seats has its new state.
"""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
from contextlib import closing

from serving import Party, Server

from wartable.server.store import Store


async def play(party: Party, first: float, seconds: int) -> None:
    for second in range(seconds):
        await asyncio.sleep(first + second - time.monotonic())
        if not await party.act():
            return


async def measure(database: str, tables: int, seconds: int) -> dict[str, float]:
    with Server(database) as server:
        parties = [Party(server, seed) for seed in range(tables)]
        for party in parties:
            await party.sit_down(server)
        gc.disable()  # this process's own pauses would count as the server's
        start = time.monotonic() + 1
        await asyncio.gather(*(play(party, start + party.random.random(), seconds) for party in parties))
        memory = server.megabytes()
    for party in parties:
        await party.leave()
    latencies = [latency for party in parties for latency in party.latencies]
    with closing(Store(database)) as store:
        lost = sum(party.lost(store) for party in parties)
    return {
        "tables": tables,
        "actions": len(latencies),
        "p99_ms": p99(latencies),
        "lost": lost,
        "rss_mb": round(memory),
        "update_p99_ms": p99([delay for party in parties for delay in party.delays]),
    }


def p99(seconds: list[float]) -> float:
    return round(1000 * statistics.quantiles(seconds, n=100)[-1], 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--db", help="by default a new SQLite file")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(given.db or f"{folder}/tables.db", given.tables, given.seconds))
    if given.json:
        del figures["update_p99_ms"]
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
