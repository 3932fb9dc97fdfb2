"""Every byte that a seat or a spectator is sent in a whole game is accounted for by what it may see."""

import base64
import contextlib
import json

import msgspec

from wartable.core.game import Game, patched_log, play_of
from wartable.core.snapshot import apply_patch, restore
from wartable.server import presentation
from wartable.server.seating import Access
from wartable.server.settings import Settings
from wartable.server.store import Store
from wartable.server.table import Table

OF_THE_TABLE = ("events", "chat", "afresh", "last_acted", "luck", "can_undo", "links", "trouble")
"""Parts of a state message that do not come from the position. The events are checked apart."""


def possible_states(stored, seat):
    """What a seat would be sent at each point of the game, had everything hidden from it been otherwise."""
    end, taken = play_of(stored.game), {}
    for entry in patched_log(stored.game).since(None):
        apply_patch(taken, entry.patch)
        sample = Game(restore(end.rules, end.content, taken), entry).sample(seat, 1)
        table = Table(stored.store, stored.id, sample, stored.seating)
        yield essence(presentation.state(table, seat, Access(False, () if seat is None else (seat,))))


def essence(state):
    state = json.loads(msgspec.json.encode(state))
    assert state["seed"] is None or state["view"]["result"]
    state["prompt"].pop("id")
    return json.dumps({name: part for name, part in state.items() if name not in (*OF_THE_TABLE, "seed")})


def play_and_audit(server, game, choose):
    """Play the game to its end over WebSockets, with `choose(state)`. Returns the bytes that were checked."""
    table, host_key, keys = server.share(game, [None] * game.players)
    with server.client(table, host_key) as host:
        keys[None] = host.ask("invite", seat=None)["value"]["key"]
    store = Store(str(server.database))
    with contextlib.ExitStack() as stack:
        clients = {seat: stack.enter_context(server.client(table, key)) for seat, key in keys.items()}
        client = clients[0]
        client.ask("pace", pause=0)  # a player may leave a battle to a bot
        while not client.state["view"]["result"]:
            client = clients[client.state["view"]["to_act"][0]]
            client.ask("attend", looking=True)  # its reply comes after the latest state
            if client.state["choices"]:
                client.ask("act", prompt=client.state["prompt"]["id"], action=choose(client.state))
        for client in clients.values():
            client.until(lambda state: state["view"]["result"])

    stored = Table.load(store, table)
    store.close()
    key = play_of(stored.game).chance.key
    for seat, client in clients.items():
        messages = [json.loads(text) for text in client.received]
        assert messages[0]["content"] == json.loads(stored.game.dumps())["content"]
        assert messages[0].keys() == presentation.introduction(stored, Settings()).keys()
        states = [message for message in messages[1:] if message["type"] == "state"]
        assert {essence(state) for state in states} <= set(possible_states(stored, seat))
        assert all(reply.get("value") is None for reply in messages[1:] if reply["type"] != "state")
        assert [{**event, "parts": 0} for event in client.events] == [
            {**event, "parts": 0} for event in stored.game.events(seat)
        ]
        early = "".join(
            text for text, message in zip(client.received, messages, strict=True) if not message.get("seed")
        )
        assert not any(
            secret in early for secret in (key.hex(), base64.b64encode(key).decode(), *keys.values())
        )
    return sum(len(text.encode()) for client in clients.values() for text in client.received)
