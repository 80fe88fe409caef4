"""A real Dask scheduler and workers on the loopback interface, in a folder of their own."""

import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

import syntagma as sg
from syntagma import batch
from syntagma.batch import folder
from syntagma.batch.processes import WorkerError

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Gives the scheduler's address, the processes of its two workers, and its own."""
    elsewhere = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            command += "--scheduler-file", "scheduler.json"
            process = subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        workers = [start("worker", *options) for _ in range(2)]
        with distributed.Client(scheduler_file=elsewhere / "scheduler.json", timeout=60) as client:
            client.wait_for_workers(2, 60)
            address = client.scheduler.address
        yield address, workers, scheduler


def kill_at_first_shard(victim, monkeypatch):
    def add(self, *arguments, usual=folder.Output.add):
        victim.kill()
        usual(self, *arguments)

    monkeypatch.setattr(folder.Output, "add", add)


def test_workers_need_neither_the_input_nor_the_model(cluster, content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(sg.data.shipped_model("id"), "my.model")
    (tmp_path / "a.md").write_text("Anjing itu *lari*.")
    batch.annotate("a.md", "far", model="my.model", cluster=cluster[0])
    batch.annotate("a.md", "near", model="my.model")
    assert content("far") == content("near")
    assert "part-000000.parquet" in content("far")


def test_a_killed_worker_changes_nothing(cluster, corpus, made, content, tmp_path, monkeypatch):
    address, (victim, _), _ = cluster
    kill_at_first_shard(victim, monkeypatch)
    batch.annotate(corpus, tmp_path, shard_size=4000, cluster=address)
    assert content(tmp_path) == content(made["parquet"])


def test_a_driver_of_another_version_is_told(cluster, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(sg, "__version__", "99")
    with pytest.raises(WorkerError, match=r"a worker has syntagma [\d.]+, not 99"):
        batch.annotate(corpus, tmp_path, cluster=cluster[0])


def test_a_wrong_address_writes_nothing(corpus, tmp_path):
    with pytest.raises(WorkerError, match="no Dask scheduler answers"):
        batch.annotate(corpus, tmp_path / "out", cluster="nothing://")
    assert not (tmp_path / "out").exists()


def test_a_run_that_loses_its_cluster_is_finished_without_it(
    cluster, corpus, made, content, tmp_path, monkeypatch
):
    address, _, scheduler = cluster  # This test has to be the last that uses it.
    with monkeypatch.context() as patch:
        kill_at_first_shard(scheduler, patch)
        with pytest.raises(WorkerError, match="the cluster failed"):
            batch.annotate(corpus, tmp_path, shard_size=4000, cluster=address)
    assert batch.annotate(corpus, tmp_path, shard_size=4000, workers=1).reused
    assert content(tmp_path) == content(made["parquet"])
