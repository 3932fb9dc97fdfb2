"""What an action costs at a table early and late in a long game: its commit, and every seat's update.

python benchmarks/long_game.py
"""

import statistics
import tempfile
import time
from contextlib import closing
from random import Random

import wartable
from wartable.server.feed import Feed
from wartable.server.opening import seated
from wartable.server.seating import Access, Player, Seating
from wartable.server.store import Store

SAMPLES = 300


def main() -> None:
    # Seats that only reinforce keep the position alike, so that the length of the log is all that differs.
    with tempfile.TemporaryDirectory() as folder, closing(Store(f"{folder}/tables.db")) as store:
        random, tables, costs = Random(1), {}, {10: [], 10_000: []}

        def peaceful(game: wartable.Game) -> tuple[int, wartable.Action]:
            seat = game.to_act()[0]
            actions = game.legal_actions(seat)
            return seat, random.choice(actions) if game.view(None)["stage"] == "reinforce" else actions[-1]

        for moves in costs:
            game = wartable.new_game("risiko", 4, 1, {"setup": "random"})
            for _ in range(moves):
                game.apply(*peaceful(game))
            tables[moves] = seated(store, game, Seating((Player(),) * 4)).table
        feeds = {moves: [Feed() for _ in range(4)] for moves in costs}
        for _ in range(SAMPLES):
            for moves, table in tables.items():
                seat, action = peaceful(table.game)
                began = time.process_time()
                table.act(seat, table.prompt_id(seat), action)
                for seat, feed in enumerate(feeds[moves]):
                    feed.news(table, seat, Access(False, (seat,)), None)
                costs[moves].append(time.process_time() - began)
    early, late = (1000 * statistics.median(spent) for spent in costs.values())
    print(f"From move 10: {early:.2f} ms; from move 10,000: {late:.2f} ms; ratio {late / early:.2f}")


if __name__ == "__main__":
    main()
