import select
import sys
import threading
from pathlib import Path

import pytest


@pytest.fixture(params=["forked", "fresh"])
def either_start(request, monkeypatch):
    """Run a test once alone, and once beside a thread, which makes workers start afresh."""
    if request.param == "forked":
        yield request.param
        return
    # A fresh worker imports the test's functions, as `tests.parallel.NAME`.
    monkeypatch.setattr(sys, "path", [*sys.path, str(Path(__file__).parents[2])])
    finished = threading.Event()
    thread = threading.Thread(target=finished.wait)
    thread.start()
    yield request.param
    finished.set()
    thread.join()


@pytest.fixture
def converse(start):
    """Write sentences to `tsg parse`, each only when the one before it has been answered."""

    def converse_with(*options, ending="\n", sentences=230):
        job = start("-m", "tsg", "parse", *options)
        for number in range(sentences):
            print(f"Il part en effet le {number} .", end=ending, file=job.stdin, flush=True)
            assert select.select([job.stdout], [], [], 60)[0], f"no answer to sentence {number}"
            assert f"en effet] le {number}" in job.stdout.readline()
        assert (*job.communicate(timeout=60), job.returncode) == ("", "", 0)

    return converse_with
