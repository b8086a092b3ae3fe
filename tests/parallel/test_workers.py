import os
import sys
import time
from itertools import count, islice

import pytest

from tsg.errors import DataError, SettingError
from tsg.parallel.workers import BACKLOG, Workers


def add(shared, number, seconds=0):
    time.sleep(seconds)
    return shared + number


def refuse(shared):
    raise DataError("refused")


def process_id(shared):
    return os.getpid()


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_order_with_bounded_work_in_flight(jobs, either_start):
    numbers = count()
    with Workers(100, jobs) as workers:
        results = workers.map((add, number, 0.05 * (number == 0)) for number in numbers)
        assert list(islice(results, 30)) == list(range(100, 130))
    assert next(numbers) <= 30 + BACKLOG * jobs


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_follows_the_results_before_it(jobs, either_start):
    results = []
    with pytest.raises(DataError, match="refused"), Workers(0, jobs) as workers:
        results.extend(workers.map([(add, 1), (add, 2), (refuse,), (add, 3)]))
    assert results == [1, 2]


def test_leaving_gives_up_the_work_in_progress(either_start):
    with Workers(0, 2) as workers:
        process_ids = set(workers.map([(process_id,)] * 4))
        assert next(workers.map([(add, 1), (add, 2, 10**6)])) == 1
    assert len(process_ids) == 2
    for number in process_ids:
        with pytest.raises(ProcessLookupError):
            os.kill(number, 0)


def test_no_jobs():
    with pytest.raises(SettingError, match="1 or more"):
        Workers(None, 0)


def test_a_scheduler_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "tsg.parallel.cluster", raising=False)
    with pytest.raises(SettingError, match=r"pip install '\.\[cluster\]'"):
        Workers(None, scheduler="no address")
