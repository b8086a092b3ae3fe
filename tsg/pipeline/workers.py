"""Running the methods of one shared object on many arguments: here, in processes, or on Dask."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, Self

from tsg.errors import SettingError

BACKLOG = 4
"""The tasks in flight for each worker."""

Task = tuple[Any, ...]
"""(function, *arguments), which stands for `function(shared, *arguments)`."""


class Future(Protocol):
    def done(self) -> bool: ...
    def result(self) -> Any: ...


class Pool(Protocol):
    """Workers that each hold the shared object."""

    def size(self) -> int: ...
    def submit(self, task: Task) -> Future: ...
    def close(self) -> None:
        """Give up any work in progress, at once."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_task(shared: object, task: Task) -> Any:
    return task[0](shared, *task[1:])


class Workers:
    """Runs tasks about `shared`, which each worker gets once.

    With one job and no scheduler, tasks run in this process. Other processes start with the first
    task, but a scheduler is called at once, so that a wrong address never goes unnoticed.
    """

    def __init__(self, shared: object, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise SettingError(f"jobs must be 1 or more, not {jobs}")
        self._shared, self._jobs = shared, jobs or available_cores()
        self.in_process = self._jobs == 1 and scheduler is None
        self._pool = None if scheduler is None else _cluster(shared, scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def map(self, tasks: Iterable[Task]) -> Iterator[Any]:
        """The results in order. If `tasks` raises, the results before that point come first."""
        if self.in_process:
            yield from (run_task(self._shared, task) for task in tasks)
            return
        pending: deque[Future] = deque()
        remaining = iter(tasks)
        while True:
            try:
                task = next(remaining, None)
            except Exception:
                yield from (future.result() for future in pending)
                raise
            if task is None:
                break
            pool = self._pool = self._pool or _processes(self._shared, self._jobs)
            pending.append(pool.submit(task))
            while pending and (len(pending) >= BACKLOG * pool.size() or pending[0].done()):
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _processes(shared: object, jobs: int) -> Pool:
    from tsg.pipeline.processes import Processes

    return Processes(shared, jobs)


def _cluster(shared: object, address: str) -> Pool:
    try:
        from tsg.pipeline.cluster import Cluster
    except ModuleNotFoundError as error:
        cure = "install tsg's extra called cluster, as in pip install '.[cluster]'"
        raise SettingError(f"a scheduler needs Dask ({error}); {cure}") from None
    return Cluster(shared, address)
