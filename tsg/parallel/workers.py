"""Choosing where tasks run: in this process, in others on this machine, or on a cluster."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from tsg.errors import SettingError
from tsg.parallel.tasks import Future, Pool, Task, run_task

BACKLOG = 4
"""The tasks in flight for each worker: submitted, but with a result that nobody has taken yet.

A backlog keeps the workers busy while one task is slow, and its bound keeps memory constant.
"""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Runs tasks about `shared`, which each worker gets once.

    Processes start when they are first needed. A scheduler is called at once, so that a wrong
    address never goes unnoticed. `jobs=None` asks for all the cores.

    >>> with Workers(2, jobs=3) as workers:
    ...     list(workers.map((pow, exponent) for exponent in range(5)))
    [1, 2, 4, 8, 16]
    """

    def __init__(self, shared: object, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise SettingError(f"jobs must be 1 or more, not {jobs}")
        self._shared, self._jobs = shared, jobs or available_cores()
        self._pool: Pool | None = None
        if scheduler is not None:
            self._pool = _cluster(shared, scheduler)
        elif self._jobs == 1:
            self._pool = _ThisProcess(shared)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def pool(self) -> Pool:
        """The workers themselves, which start now if they have not started yet."""
        if self._pool is None:
            from tsg.parallel.processes import Processes  # short jobs do without this import

            self._pool = Processes(self._shared, self._jobs)
        return self._pool

    def map(self, tasks: Iterable[Task]) -> Iterator[Any]:
        """The results of the tasks, in order."""
        in_flight: deque[Future] = deque()
        for task in tasks:
            in_flight.append(self.pool().submit(task))
            yield from due_results(in_flight, self.pool())
        yield from (future.result() for future in in_flight)


def due_results(in_flight: deque[Future], pool: Pool) -> Iterator[Any]:
    """Take the oldest results: those that are ready, and enough to make room for another task."""
    while in_flight and (in_flight[0].done() or len(in_flight) >= BACKLOG * pool.size()):
        yield in_flight.popleft().result()


@dataclass
class _ThisProcess:
    """A pool whose only worker is the caller, which runs each task as it submits it."""

    shared: object

    def size(self) -> int:
        return 1

    def submit(self, task: Task) -> Future:
        return _Finished(run_task(self.shared, task))

    def close(self) -> None:
        pass


@dataclass
class _Finished:
    value: Any

    def done(self) -> bool:
        return True

    def result(self) -> Any:
        return self.value


def _cluster(shared: object, address: str) -> Pool:
    try:
        from tsg.parallel.cluster import Cluster
    except ModuleNotFoundError as error:
        cure = "install tsg's extra called cluster, as in pip install '.[cluster]'"
        raise SettingError(f"a scheduler needs Dask ({error}); {cure}") from None
    return Cluster(shared, address)
