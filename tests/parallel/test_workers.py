import multiprocessing
import os
import pickle
import signal
import sys
import time
from itertools import count, islice

import pytest

from tsg.errors import DataError, SettingError
from tsg.parallel import process
from tsg.parallel.workers import BACKLOG, Workers


def add(shared, number, seconds=0):
    time.sleep(seconds)
    return shared + number


def refuse(shared):
    raise DataError("refused")


def die_while_answering(shared):
    def write_half(pipe, message):
        os.write(pipe.fileno(), pickle.dumps(message)[: len(message) // 2])
        os.kill(os.getpid(), signal.SIGKILL)

    process._write = write_half
    return "answer" * 100


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_order_with_bounded_work_in_flight(jobs):
    numbers = count()
    with Workers(100, jobs) as workers:
        results = workers.map((add, number, 0.05 * (number == 0)) for number in numbers)
        assert list(islice(results, 30)) == list(range(100, 130))
    assert next(numbers) <= 30 + BACKLOG * jobs


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_follows_the_results_before_it(jobs):
    results = []
    with pytest.raises(DataError, match="refused"), Workers(0, jobs) as workers:
        results.extend(workers.map([(add, 1), (add, 2), (refuse,), (add, 3)]))
    assert results == [1, 2]


def test_leaving_gives_up_the_work_in_progress():
    with Workers(0, 2) as workers:
        assert next(workers.map([(add, 1), (add, 2, 10**6)])) == 1
    assert not multiprocessing.active_children()


def test_a_death_in_mid_answer_is_an_error_and_not_a_hang():
    with pytest.raises(ChildProcessError, match="a worker died"), Workers(0, 2) as workers:
        list(workers.map([(die_while_answering,)]))


def test_no_jobs():
    with pytest.raises(SettingError, match="1 or more"):
        Workers(None, 0)


def test_a_scheduler_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "tsg.parallel.cluster", raising=False)
    with pytest.raises(SettingError, match=r"pip install '\.\[cluster\]'"):
        Workers(None, scheduler="no address")
