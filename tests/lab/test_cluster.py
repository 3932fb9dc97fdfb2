"""The same job on a Dask cluster of two worker processes on this machine."""

import sys

import psutil
import pytest

from tests.lab.helpers import quick, refused, reported
from wartable.cli.commands import run
from wartable.lab import cluster, session

pytestmark = pytest.mark.usefixtures("desk")


def test_a_cluster_that_loses_a_worker_midway_gives_a_local_runs_results(capfd, desk, monkeypatch):
    import distributed  # slow to load

    (desk / "elsewhere").mkdir()
    line = f"compare {quick('random,random')} --setting bots=mine.py:Loud,random --games 40"
    local, add, lost = reported(capfd, f"{line} --workers 1"), session.Findings.add, []

    monkeypatch.chdir(desk / "elsewhere")  # so that the workers do not have the bot's file
    command = [sys.executable, "-m", "distributed.cli.dask_worker", "--no-nanny", "--no-dashboard"]
    command += ["--nthreads", "1", "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", scheduler_kwargs=quiet) as local_cluster:
        address = local_cluster.scheduler_address
        workers = [psutil.Popen([*command, address]) for _ in "ab"]
        monkeypatch.chdir(desk)

        def add_and_kill(findings, row):
            add(findings, row)
            if row[0].number == 5:
                lost.append(
                    sum(task.state == "processing" for task in [*local_cluster.scheduler.tasks.values()])
                )
                workers[0].kill()

        try:
            local_cluster.wait_for_workers(2, timeout=120)
            monkeypatch.setattr(session.Findings, "add", add_and_kill)
            assert reported(capfd, f"{line} --scheduler {address}") == local
            assert lost[0] > 0 and len(local_cluster.scheduler.workers) == 1
            assert workers[1].children() == []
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
