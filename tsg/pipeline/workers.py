"""Running the methods of one shared object on many arguments: here, in processes, or on Dask."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from tsg.errors import SettingError

if TYPE_CHECKING:
    from concurrent.futures import Future

Shared = TypeVar("Shared")
Result = TypeVar("Result")

_shared: Any = None
"""In a worker process, the object that its tasks are about."""


class _Submit(Protocol):
    def __call__(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Generic[Shared]):
    """Runs `function(shared, *arguments)`. Each worker gets `shared` once.

    Nothing starts until the first task. With one job and no scheduler, tasks run in this process.
    """

    def __init__(self, shared: Shared, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise SettingError(f"jobs must be 1 or more, not {jobs}")
        self._shared, self._scheduler = shared, scheduler
        self._jobs = jobs or available_cores()
        self._exit = ExitStack()
        self._submit: _Submit | None = None

    @property
    def in_process(self) -> bool:
        return self._jobs == 1 and self._scheduler is None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._exit.__exit__(*error)

    def map(self, tasks: Iterable[tuple[Any, ...]], *, backlog: int = 4) -> Iterator[Any]:
        """The results of (function, *arguments) tasks, in order, with `backlog` in flight a worker.

        If `tasks` raises, the results before that point still come first.
        """
        if self.in_process:
            yield from (function(self._shared, *arguments) for function, *arguments in tasks)
            return
        pending: deque[Future[Any]] = deque()
        remaining = iter(tasks)
        while True:
            try:
                task = next(remaining, None)
            except Exception:
                yield from (future.result() for future in pending)
                raise
            if task is not None:
                self._submit = self._submit or self._start()
                pending.append(self._submit(*task))
            while pending and (
                task is None or len(pending) >= backlog * self._jobs or pending[0].done()
            ):
                yield pending.popleft().result()
            if task is None:
                return

    def _start(self) -> _Submit:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # Forked workers share the parent's pages, so the model is in memory once.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        pool = ProcessPoolExecutor(self._jobs, context, _adopt, (self._shared,))
        self._exit.callback(pool.shutdown, wait=True, cancel_futures=True)
        return lambda function, *arguments: pool.submit(_call, function, *arguments)


def _adopt(shared: object) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(function: Callable[..., Result], *arguments: Any) -> Result:
    return function(_shared, *arguments)
