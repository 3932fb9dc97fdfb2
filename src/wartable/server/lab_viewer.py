"""Shows one saved game in the browser, from a server that keeps nothing."""

import contextlib
import io
import socket
import tempfile
import threading
import time
import webbrowser
from pathlib import Path

from wartable.server import opening, run
from wartable.server.settings import Settings
from wartable.server.store import Store

HOST = "127.0.0.1"


def view(save: bytes, browser: bool) -> None:
    """Runs until Ctrl-C."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        database = str(Path(folder) / "replay.db")
        with contextlib.closing(Store(database)) as store:
            table = opening.imported(store, save).table.id
        with run.listen(HOST, 0) as free:
            port = free.getsockname()[1]
        url = f"http://{HOST}:{port}/table/{table}"
        print(f"Ctrl-C closes the game at {url}", flush=True)
        if browser:
            threading.Thread(target=_open_when_up, args=(port, url), daemon=True).start()
        with contextlib.redirect_stdout(io.StringIO()):  # it would say that moves are kept
            run.serve(HOST, port, database, False, Settings())


def _open_when_up(port: int, url: str) -> None:
    while True:
        with contextlib.suppress(OSError), socket.create_connection((HOST, port)):
            break
        time.sleep(0.05)
    webbrowser.open(url)
