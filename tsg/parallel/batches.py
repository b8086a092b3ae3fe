"""Mapping a function over a stream of items, a batch at a time.

Large batches are efficient, but whoever writes one item to a pipe may want its answer before
writing the next. So a batch is whatever has arrived by the time that a worker is free, up to a
limit. A file fills every batch, and a slow pipe gives batches of one.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from tsg.errors import DataError
from tsg.parallel.inbox import Inbox
from tsg.parallel.tasks import Future, Pool
from tsg.parallel.workers import Workers, available_cores, due_results

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

ITEMS_BEFORE_WORKERS = 200
"""Without a scheduler, this many are done here, one by one, so a short input starts nothing."""
_ITEMS_BEFORE_THREAD = 10
"""The same for one job, which has only a thread to start."""

_SECONDS_BETWEEN_LOOKS = 0.001
"""How often a wait for more items is broken off, to look whether a result is ready."""


def in_batches(
    items: Iterable[Item], size: Callable[[Item], int], batch_size: int
) -> Iterator[list[Item]]:
    """The items in lists, each of which ends as soon as its sizes add up to `batch_size`.

    >>> list(in_batches(["a", "bc", "def", "g"], len, 3))
    [['a', 'bc'], ['def'], ['g']]
    """
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= batch_size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def map_batches(
    shared: Shared,
    function: Callable[[Shared, list[Item]], list[Result]],
    items: Iterable[Item],
    *,
    size: Callable[[Item], int],
    batch_size: int,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """The result for each item, in order, where `function(shared, batch)` gives those of a list.

    A batch is full when the sizes of its items, which are positive, add up to `batch_size`. Where
    batches end depends on timing, so an item's result must not depend on the rest of its batch.

    Memory is bounded however long the stream is, and no result waits for a later item to arrive.
    To that end, all but the first few items are drawn from `items` by another thread.

    An error from `items`, or a `DataError` from `function`, is raised after the results of all the
    items before it. To find the bad item, `function` is called again on each item of its batch.

    >>> def scale(factor, numbers):
    ...     return [factor * number for number in numbers]
    >>> list(map_batches(10, scale, [1, 2, 3], size=lambda number: 1, batch_size=100))
    [10, 20, 30]
    """
    remaining = iter(items)
    with Workers(shared, jobs, scheduler) as workers:
        first = ITEMS_BEFORE_WORKERS if (jobs or available_cores()) > 1 else _ITEMS_BEFORE_THREAD
        for item in islice(remaining, 0 if scheduler else first):
            yield from function(shared, [item])
        if not (following := list(islice(remaining, 1))):
            return
        pool = workers.pool()  # before the inbox's thread starts, which would rule out forking
        with Inbox(chain(following, remaining), size, batch_size) as inbox:
            for results, error in _answers(pool, function, inbox):
                yield from results
                if error:
                    raise error
            if inbox.error:
                raise inbox.error


def _answers(
    pool: Pool, function: Callable[[Shared, list[Item]], list[Result]], inbox: Inbox[Item]
) -> Iterator[Any]:
    """What `_run_batch` returns for each batch, in order."""
    in_flight: deque[Future] = deque()
    while not inbox.is_exhausted():
        # While every worker is busy, it costs no time to let the batch fill up.
        batch = inbox.take(
            only_if_full=len(in_flight) >= pool.size(),
            seconds=_SECONDS_BETWEEN_LOOKS if in_flight else None,
        )
        if batch:
            in_flight.append(pool.submit((_run_batch, function, batch)))
        yield from due_results(in_flight, pool)
    yield from (future.result() for future in in_flight)


def _run_batch(
    shared: Shared, function: Callable[[Shared, list[Item]], list[Result]], batch: list[Item]
) -> tuple[list[Result], DataError | None]:
    """The results up to the first bad item, and that item's error if there is one."""
    try:
        return function(shared, batch), None
    except DataError:
        results: list[Result] = []
        try:
            for item in batch:
                results += function(shared, [item])
        except DataError as error:
            return results, error
        return results, None
