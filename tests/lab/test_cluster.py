"""The same job on a Dask cluster of two worker processes on this machine."""

import os
import sys

import psutil
import pytest

from tests.lab.helpers import in_this_process, quick, refused, reported
from wartable.cli.commands import run
from wartable.lab import cluster
from wartable.lab.crew import Crew

pytestmark = pytest.mark.usefixtures("desk")

SABOTEUR = '''
import contextlib
import itertools
import os
import random

import psutil

games = itertools.count(1)


class Saboteur:
    """The first worker to reach its fifth game takes the fuse, and dies in the middle of that game."""

    def __init__(self):
        self.game = next(games)

    def choose(self, game, seat):
        if self.game == 5 and "FUSE" in os.environ:
            with contextlib.suppress(FileNotFoundError):
                os.remove(os.environ["FUSE"])
                psutil.Process().parent().kill()
                os._exit(1)
        return random.choice(game.legal_actions(seat))
'''


def test_a_cluster_that_loses_a_worker_midway_gives_a_local_runs_results(capfd, desk, monkeypatch):
    import distributed  # slow to load

    (desk / "elsewhere").mkdir()
    line = f"compare {quick('random,random')} --setting bots=saboteur.py:Saboteur,random --games 40"
    (desk / "saboteur.py").write_text(SABOTEUR, encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(Crew, "play", in_this_process)
        local = reported(capfd, f"{line} --workers 1")

    (desk / "fuse").touch()
    lit = {**os.environ, "FUSE": str(desk / "fuse")}
    monkeypatch.chdir(desk / "elsewhere")  # so that the workers do not have the bot's file
    command = [sys.executable, "-m", "distributed.cli.dask_worker", "--no-nanny", "--no-dashboard"]
    command += ["--nthreads", "1", "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", scheduler_kwargs=quiet) as local_cluster:
        address = local_cluster.scheduler_address
        workers = [psutil.Popen([*command, address], env=lit) for _ in "ab"]
        monkeypatch.chdir(desk)
        try:
            local_cluster.wait_for_workers(2, timeout=120)
            assert reported(capfd, f"{line} --scheduler {address}") == local
            (survivor,) = [worker for worker in workers if worker.poll() is None]
            assert len(local_cluster.scheduler.workers) == 1 and survivor.children() == []
            monkeypatch.setattr(cluster, "engine_digest", lambda game: "mended")
            assert run(f"simulate {quick()} --games 1 --scheduler {address}".split()) == 2
            assert "wartable: a worker of the cluster has other rules" in capfd.readouterr().err
        finally:
            for worker in workers:
                if worker.poll() is None:
                    worker.kill()
                worker.wait()


def test_without_the_extra_the_flag_is_refused_in_one_line(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "the extra `cluster`" in refused(capsys, f"simulate {quick()} --scheduler unused")
