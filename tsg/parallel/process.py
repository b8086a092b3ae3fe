"""One worker on this machine: how it starts, answers and ends.

A worker starts in one of two ways. A *forked* worker is a copy of its parent. It starts at once and
shares the parent's pages of memory, so a model is in memory only once. A *fresh* worker is a new
Python interpreter, which is sent the shared object as a pickle.

Either way, the parent writes tasks to one pipe and reads answers from another.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import IO, Any

from tsg.parallel.tasks import Task, run_task

_CLOSED_PIPE = (EOFError, OSError, pickle.UnpicklingError)
"""What reading a message raises if its writer has died, even in mid-message."""


@dataclass
class Worker:
    """What the parent holds of a worker."""

    tasks: IO[bytes]
    answers: IO[bytes]
    kill: Callable[[], None]
    wait: Callable[[], int]
    """Waits for the process to end. Returns its status, or minus the signal that ended it."""

    def send(self, message: bytes) -> None:
        with suppress(OSError):  # if the worker has died, `run` finds no answer and says so
            _write(self.tasks, message)

    def run(self, task: Task) -> Any:
        self.send(pickle.dumps(task))
        try:
            answer = _read(self.answers)
        except _CLOSED_PIPE:
            self.kill()  # in case it lives on, with its pipe out of order
            status = self.wait()
            cause = signal.strsignal(-status) if status < 0 else f"status {status}"
            raise ChildProcessError(
                f"a worker died ({cause}); if memory ran out, use fewer --jobs"
            ) from None
        result, error = pickle.loads(answer)
        if error:
            raise error from RuntimeError(f"in a worker:\n{result}")
        return result

    def close(self) -> None:
        """Free what is left of a worker that has been killed."""
        self.wait()
        self.answers.close()
        with suppress(OSError):  # part of a task may be left, with nobody to read it
            self.tasks.close()


def can_fork() -> bool:
    """Whether a copy of this process would be sound.

    A fork copies all of memory, but only the calling thread. A lock that another thread holds would
    stay locked for ever in the copy, and whatever that thread is updating would stay half updated.
    So there must be no other thread, except the one with which tqdm redraws progress bars, since
    workers draw none. Windows has no fork, and the system libraries of macOS don't survive one.
    """
    if sys.platform != "linux" or not (hasattr(os, "fork") and hasattr(signal, "pthread_sigmask")):
        return False
    others = set(threading.enumerate()) - {threading.current_thread()}
    return all(type(thread).__module__.startswith("tqdm.") for thread in others)


def fork_worker(shared: object) -> Worker:
    (their_tasks, our_tasks), (our_answers, their_answers) = _pipe(), _pipe()

    def start_serving() -> None:
        our_tasks.close()  # or the pipe would stay open when the parent dies
        for number in signal.valid_signals():
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent ends its workers
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        _serve(shared, their_tasks, their_answers)

    def wait() -> int:
        process.join()
        return process.exitcode or 0

    process = multiprocessing.get_context("fork").Process(target=start_serving, daemon=True)
    # Signals are held back until the worker has dropped the handlers that it inherits.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        with their_tasks, their_answers:
            process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return Worker(our_tasks, our_answers, process.kill, wait)


def fresh_worker() -> Worker:
    """A new interpreter. The first message that it is sent must be the pickled shared object.

    It imports from the same folders as this one. The `spawn` method of `multiprocessing` would
    also run the user's script again, which goes wrong unless the script guards against it.
    """
    program = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m._serve_afresh()"
    process = subprocess.Popen(
        [sys.executable, "-c", program, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # These keep Ctrl-C from the worker, on Unix and on Windows. Its parent ends it.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin
    assert process.stdout
    return Worker(process.stdin, process.stdout, process.kill, process.wait)


def _serve_afresh() -> None:
    # The pipes come as standard input and output. They are moved out of the way of any `print`.
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard_stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard_stream)
    _serve(pickle.loads(_read_or_exit(tasks)), tasks, answers)


def _serve(shared: object, tasks: IO[bytes], answers: IO[bytes]) -> None:
    """A worker's life: it answers each task with (result, None) or with (traceback, error)."""
    gc.freeze()  # a collection would write to every shared page, and so make a copy of it
    received: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        while True:
            received.put(_read_or_exit(tasks))

    # A thread of its own listens, so that the parent's death is noticed even in mid-task.
    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            answer = pickle.dumps((run_task(shared, pickle.loads(received.get())), None))
        except Exception as error:
            answer = pickle.dumps((traceback.format_exc(), error))
        with suppress(OSError):  # the parent has died, and the listener is ending this process
            _write(answers, answer)


def _read_or_exit(tasks: IO[bytes]) -> bytes:
    try:
        return _read(tasks)
    except _CLOSED_PIPE:
        os._exit(1)


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _write(pipe: IO[bytes], message: bytes) -> None:
    """Send some bytes. Their pickle starts with their length, which tells where they end."""
    pickle.dump(message, pipe)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    message: bytes = pickle.load(pipe)
    return message
