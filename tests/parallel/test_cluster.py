"""A real scheduler and real workers, every socket of which is on loopback."""

import json
import os
import socket
import subprocess
import time

import pytest

from tsg.formats.treebank import read_treebank

pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PARSE = ("parse", "--input", "tokens", "--format", "jsonl")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Cluster:
    """It runs in a folder of its own, where the relative paths that tests give lead nowhere."""

    def __init__(self, start, folder):
        self._start, self._folder, self._logs = start, folder, {}
        folder.mkdir()
        record = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", 0, "--scheduler-file", record)
        wait_for(lambda: record.exists() and record.read_text().endswith("}"))
        self.address = json.loads(record.read_text())["address"]

    def add_worker(self):
        options = ("--nthreads", 1, "--no-nanny", "--local-directory", self._folder)
        worker = self._dask("worker", self.address, *options)
        wait_for(lambda: "Registered to" in self.log(worker))
        return worker

    def log(self, process):
        return self._logs[process].read_text()

    def _dask(self, *arguments):
        path = self._folder / f"{len(self._logs)}.log"
        with path.open("w") as log:
            streams = {"stdout": log, "stderr": subprocess.STDOUT}
            process = self._start("-m", "dask", *arguments, *LOOPBACK, cwd=self._folder, **streams)
        self._logs[process] = path
        return process


@pytest.fixture
def cluster(start, tmp_path):
    return Cluster(start, tmp_path / "cluster")


@pytest.fixture
def parse(demo_treebank, demo_model, tmp_path, monkeypatch):
    """The arguments to parse some 40 batches of sentences, no two alike."""
    monkeypatch.chdir(tmp_path)
    lines = [" ".join(tree.words()) for tree in read_treebank(demo_treebank)] * 300
    (tmp_path / "text").write_text("".join(f"{n} {line}\n" for n, line in enumerate(lines)))
    (tmp_path / "model").write_bytes(demo_model().read_bytes())
    return (*PARSE, "-m", "model", "text")


def test_nothing_is_lost_or_doubled_as_workers_die_and_join(run, start, cluster, parse):
    first, second = cluster.add_worker(), cluster.add_worker()
    # The job can get no further than its backlog beyond what has been read from it.
    job = start("-m", "tsg", *parse, "--scheduler", cluster.address)
    lines = [job.stdout.readline() for _ in range(1000)]
    first.kill()
    lines += [job.stdout.readline() for _ in range(1000)]
    second.kill()
    late = cluster.add_worker()
    lines += job.stdout.readlines()
    assert (job.wait(), job.stderr.read()) == (0, "")
    assert lines == run(*parse).stdout.splitlines(keepends=True)
    for worker in (first, second, late):
        assert cluster.log(worker).count("Starting Worker plugin tsg-") == 1


def test_training_waits_for_a_worker_and_gives_the_local_bytes(
    start, cluster, demo_treebank, demo_model, tmp_path
):
    model = tmp_path / "model"
    job = start("-m", "tsg", "train", demo_treebank, "-o", model, "--scheduler", cluster.address)
    assert any("Waiting for workers" in line for line in job.stderr)
    doomed = cluster.add_worker()
    wait_for(lambda: list(tmp_path.glob("model.checkpoint/chain-*")))
    doomed.kill()
    cluster.add_worker()
    _, messages = job.communicate(timeout=300)
    assert job.returncode == 0, messages
    assert model.read_bytes() == demo_model().read_bytes()


def test_a_killed_job_is_forgotten_and_a_lost_scheduler_is_named(start, cluster, parse):
    worker = cluster.add_worker()
    killed, job = (start("-m", "tsg", *parse, "--scheduler", cluster.address) for _ in range(2))
    assert killed.stdout.readline() == job.stdout.readline()
    killed.kill()
    wait_for(lambda: "Removing Worker plugin tsg-" in cluster.log(worker))
    cluster.scheduler.kill()
    _, messages = job.communicate(timeout=300)
    assert job.returncode == 1
    assert messages == f"Error: lost the Dask scheduler at {cluster.address}; start it again\n"


def test_each_line_of_a_pipe_is_answered(cluster, converse):
    cluster.add_worker()
    # A cluster is given even the first sentence, so a few are enough.
    converse("--input", "lines", "--scheduler", cluster.address, sentences=20)


def test_a_scheduler_that_does_not_answer(run):
    impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("parse", "--scheduler", address, stdin="Oui.", env=impatient, status=1)
    (message,) = result.stderr.splitlines()
    assert f"no Dask scheduler answers at {address}" in message


@pytest.mark.parametrize("address", ["", "127.0.0.1", "http://127.0.0.1:1", "127.0.0.1:port"])
def test_what_is_no_address(run, address):
    assert "tcp://HOST:PORT" in run("parse", "--scheduler", address, status=2).stderr


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("tsg.py", "", "install tsg for the scheduler and for every worker"),
        ("tsg_mwe-0.dist-info/METADATA", "Name: tsg-mwe\nVersion: 0", "a worker has tsg 0;"),
    ],
    ids=["no tsg", "another tsg"],
)
def test_a_worker_with_the_wrong_software(run, cluster, tmp_path, name, contents, message):
    # What is in a worker's folder hides what is installed. The scheduler's own import comes first.
    first = cluster.add_worker()
    command = ("parse", "--scheduler", cluster.address)
    assert run(*command, stdin="Oui.").stdout == "Oui.\n"
    first.kill()
    decoy = tmp_path / "cluster" / name
    decoy.parent.mkdir(exist_ok=True)
    decoy.write_text(contents)
    cluster.add_worker()
    assert message in run(*command, stdin="Oui.", status=2).stderr
