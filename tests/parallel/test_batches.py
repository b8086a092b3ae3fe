import doctest
import threading
import time
from itertools import count, islice
from queue import SimpleQueue

import pytest

from tsg.errors import DataError
from tsg.parallel import batches, workers
from tsg.parallel.batches import ITEMS_BEFORE_WORKERS, map_batches

SIZES = {"size": lambda number: 2, "batch_size": 20}
FULL_BATCH = 10
any_jobs = pytest.mark.parametrize("jobs", [1, 2])


def negate(bad_number, numbers):
    if bad_number in numbers:
        raise DataError("refused")
    return [-number for number in numbers]


def batch_lengths(shared, numbers):
    time.sleep(0.002)
    return [len(numbers)] * len(numbers)


@pytest.mark.parametrize("module", [batches, workers])
def test_the_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


@any_jobs
@pytest.mark.parametrize("length", [0, 1, ITEMS_BEFORE_WORKERS, ITEMS_BEFORE_WORKERS + 1, 1234])
def test_every_item_has_its_result_in_order(jobs, length):
    results = map_batches(None, negate, range(length), **SIZES, jobs=jobs)
    assert list(results) == [-number for number in range(length)]


@any_jobs
def test_a_fast_stream_fills_its_batches(jobs):
    lengths = list(map_batches(None, batch_lengths, range(2000), **SIZES, jobs=jobs))
    assert max(lengths) == FULL_BATCH
    assert lengths.count(FULL_BATCH) > 1000


@any_jobs
def test_an_endless_stream_is_read_only_a_little_ahead(jobs):
    numbers, threads = count(), threading.active_count()
    results = map_batches(None, negate, numbers, **SIZES, jobs=jobs)
    assert len(list(islice(results, 1000))) == 1000
    time.sleep(0.05)
    results.close()
    assert next(numbers) <= 1000 + FULL_BATCH * (workers.BACKLOG * jobs + 1)
    assert threading.active_count() == threads


@any_jobs
@pytest.mark.parametrize("burst", [1, 7, 95])
def test_no_result_waits_for_a_later_item(jobs, burst, either_start):
    source = SimpleQueue()
    arrivals = iter(lambda: source.get(timeout=60), None)
    results = map_batches(None, negate, arrivals, **SIZES, jobs=jobs)
    for first in range(0, 400, burst):
        numbers = range(first, first + burst)
        for number in numbers:
            source.put(number)
        assert list(islice(results, burst)) == negate(None, numbers)
    source.put(None)
    assert list(results) == []


@any_jobs
@pytest.mark.parametrize("place", ["function", "stream"])
@pytest.mark.parametrize("bad_number", [0, 5, ITEMS_BEFORE_WORKERS, 555])
def test_an_error_follows_the_results_before_it(jobs, place, bad_number):
    def numbers():
        yield from range(1000 if place == "function" else bad_number)
        raise DataError("refused" if place == "stream" else "a later error")

    results = []
    with pytest.raises(DataError, match="refused"):
        results.extend(map_batches(bad_number, negate, numbers(), **SIZES, jobs=jobs))
    assert results == negate(None, range(bad_number))


@any_jobs
@pytest.mark.parametrize(("kind", "ending"), [("lines", "\n"), ("tokens", "\n"), ("text", "\n\n")])
def test_the_command_answers_each_line_of_a_pipe(converse, kind, ending, jobs):
    converse("--input", kind, "--jobs", jobs, ending=ending)


def test_the_command_ends_quietly_while_its_input_is_still_open(start):
    job = start("-m", "tsg", "parse", "--input", "lines", "--jobs", 2)
    print("Oui.\n" * 300, end="", file=job.stdin, flush=True)
    assert [job.stdout.readline() for _ in range(300)] == ["Oui.\n"] * 300
    job.stdout.close()
    print("Non.", file=job.stdin, flush=True)
    assert (job.wait(timeout=60), job.stderr.read()) == (0, "")
