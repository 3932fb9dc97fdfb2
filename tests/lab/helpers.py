"""What the tests of experiments share."""

import contextlib
import json
import socket
import threading

import httpx
import uvicorn

from wartable.cli.commands import run
from wartable.lab import playing
from wartable.server.app import create_app

DUEL = """
replace = true
die = ["sword", "sword", "shield"]
biomes.plain = { name = "Plain", colour = "#808080" }
[units.rogue]
name = "=<script>[b]"
biome = "plain"
cost = 9
move = 1
range = 9
power = 3
defense = 0
hp = 1
[scenarios.duel]
name = "Duel"
map = "0 0 0 0 0"
portals = ["A1", "E1"]
armies = [["rogue"], ["rogue"]]
"""
"""A pack for Blood & Banners whose games take a few actions."""

BOTS = '''
import os
import random
import time


class Loud:
    def choose(self, game, seat):
        print("thinking")
        return random.choice(game.legal_actions(seat))


class Raising:
    """It fails at its second choice in seat 1."""

    choices = 0

    def choose(self, game, seat):
        self.choices += 1
        if seat == 1 and self.choices == 2:
            self.fail()
        return game.legal_actions(seat)[0]

    def fail(self):
        raise KeyError("no plan")


class Deadly(Raising):
    def fail(self):
        os._exit(7)


class Hanging(Raising):
    def fail(self):
        time.sleep(60)
'''


def quick(bots="random,random"):
    return f"banners --option pack=duel.toml --bots {bots}"


def in_this_process(crew, setting, number):
    """In place of `Crew.play`, which would start a process."""
    return playing.play(crew.plan.settings[setting], number)


@contextlib.contextmanager
def in_process(store, settings):
    """A client of a server that runs in a thread, which starts sooner than a process."""
    app = create_app(store, settings)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.served = app
                yield client
        finally:
            server.should_exit = True
            thread.join()


def reported(capture, line):
    assert run([*line.split(), "--json"]) == 0
    return json.loads(capture.readouterr().out)


def refused(capture, line):
    assert run(line.split()) == 2
    (said,) = capture.readouterr().err.splitlines()
    return said
