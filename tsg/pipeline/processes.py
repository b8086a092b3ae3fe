"""Workers on this machine.

Each has a pipe of its own, which closes when it dies. The standard library's pools share one pipe,
and wait for ever on a worker that is killed in mid-answer.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from tsg.pipeline.workers import Future, Task, run_task

# Forked workers share the parent's pages, so the model is in memory once.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_FATAL_SIGNALS = {signal.SIGTERM, signal.SIGHUP}


class Processes:
    def __init__(self, shared: object, jobs: int) -> None:
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Connection]] = SimpleQueue()
        self._callers = ThreadPoolExecutor(jobs)
        # Workers inherit the mask, so Ctrl-C reaches only this process, which ends them.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, *_FATAL_SIGNALS})
        try:
            for _ in range(jobs):
                ours, theirs = _CONTEXT.Pipe()
                with theirs:
                    process = _CONTEXT.Process(target=_serve, args=(shared, theirs), daemon=True)
                    process.start()
                self._workers.append((process, ours))
                self._idle.put((process, ours))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def size(self) -> int:
        return len(self._workers)

    def submit(self, task: Task) -> Future:
        return self._callers.submit(self._call, task)

    def close(self) -> None:
        for process, _ in self._workers:
            process.kill()
        self._callers.shutdown(cancel_futures=True)
        for process, pipe in self._workers:
            process.join()
            pipe.close()

    def _call(self, task: Task) -> Any:
        process, pipe = worker = self._idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            process.join(1)
            status = process.exitcode or 0
            cause = signal.strsignal(-status) if status < 0 else f"status {status}"
            raise ChildProcessError(
                f"a worker died ({cause}); if memory ran out, use fewer --jobs"
            ) from None
        finally:
            self._idle.put(worker)
        if error:
            raise error from RuntimeError(f"in a worker:\n{result}")
        return result


def _serve(shared: object, pipe: Connection) -> None:
    gc.freeze()  # a collection would write to every shared page
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for number in _FATAL_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _FATAL_SIGNALS)
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            try:
                answer = run_task(shared, task), None
            except Exception as error:
                pipe.send((traceback.format_exc(), error))
            else:
                pipe.send(answer)


def _exit_with_parent() -> None:
    _CONTEXT.parent_process().join()
    os._exit(1)
