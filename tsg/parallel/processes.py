"""A pool of workers on this machine.

Each worker has pipes of its own, which close when it dies. The standard library's pools share one
pipe, and wait for ever on a worker that is killed in mid-answer.
"""

import pickle
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any

from tsg.parallel.process import Worker, can_fork, fork_worker, fresh_worker
from tsg.parallel.tasks import Future, Task


class Processes:
    """For each worker, a thread of this process sends a task and waits for the answer."""

    def __init__(self, shared: object, jobs: int) -> None:
        if can_fork():
            self._workers = [fork_worker(shared) for _ in range(jobs)]
        else:
            pickled = pickle.dumps(shared)
            self._workers = [fresh_worker() for _ in range(jobs)]
            for worker in self._workers:
                worker.send(pickled)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._callers = ThreadPoolExecutor(jobs)

    def size(self) -> int:
        return len(self._workers)

    def submit(self, task: Task) -> Future:
        return self._callers.submit(self._run, task)

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._callers.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _run(self, task: Task) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(task)
        finally:
            self._idle.put(worker)
