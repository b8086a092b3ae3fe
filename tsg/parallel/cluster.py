"""A pool of workers on a Dask cluster.

The shared object reaches the workers inside a *plugin*, an object that Dask's scheduler installs on
each of them. Tasks and results cross as pickled bytes, because Dask would search any other argument
for tasks of its own, and rebuild it.
"""

import logging
import pickle
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import distributed
from distributed.comm.addressing import get_address_host_port

from tsg.errors import SettingError
from tsg.parallel.tasks import Future, Task, run_task

_SECONDS_BETWEEN_COUNTS = 1
_TRIES = 3

_log = logging.getLogger(__name__)


class Cluster:
    """One client's use of a cluster. Its plugins bear its name, so that clients don't clash."""

    def __init__(self, shared: object, address: str) -> None:
        self._client = _connect(address)
        self._name = f"tsg-{self._client.id}"
        self._address, self._size, self._counted = address, 1, -float("inf")
        try:
            with _explained(address):
                self._share(shared)
        except BaseException:
            self.close()
            raise

    def size(self) -> int:
        if time.monotonic() > self._counted + _SECONDS_BETWEEN_COUNTS:
            with _explained(self._address):
                self._size, self._counted = len(self._client.nthreads()) or 1, time.monotonic()
        return self._size

    def submit(self, task: Task) -> Future:
        with _explained(self._address):
            future = self._client.submit(_call, self._name, pickle.dumps(task), pure=False)
        return _Answer(future, self._address)

    def close(self) -> None:
        self._client.close()

    def _share(self, shared: object) -> None:
        client = self._client
        threads = client.nthreads().values()
        if not threads:
            _log.info("Waiting for workers to join %s.", self._address)
        elif max(threads) > 1:
            _log.warning("A worker uses one core; start more of them, each with --nthreads 1.")
        self._register(_Janitor(client.id, self._name))
        self._register(_Holder(pickle.dumps(shared), version("tsg-mwe")))

    def _register(self, plugin: object) -> None:
        for tries_left in reversed(range(_TRIES)):
            try:
                self._client.register_plugin(plugin, self._name)
                return
            except OSError:  # a worker left just as it was being served
                if not tries_left:
                    raise
            except Exception as error:  # a worker's own error arrives as a bare Exception
                cure = "install tsg for the scheduler and for every worker"
                raise SettingError(f"the cluster can't load tsg: {error}; {cure}") from None


@dataclass
class _Answer:
    """Dask's future for a task, with its result unpickled and its errors explained."""

    future: Any
    address: str

    def done(self) -> bool:
        return bool(self.future.done())

    def result(self) -> Any:
        with _explained(self.address):
            return pickle.loads(self.future.result())


class _Holder(distributed.WorkerPlugin):
    """The shared object. The scheduler gives a plugin to every worker, now and as it joins."""

    def __init__(self, pickled: bytes, tsg_version: str) -> None:
        self._pickled, self._version = pickled, tsg_version

    def setup(self, worker: distributed.Worker) -> None:
        self._lock = threading.Lock()  # the shared object need not be safe for threads

    def run(self, task: bytes) -> bytes:
        with self._lock:
            if self._pickled:
                if (found := version("tsg-mwe")) != self._version:
                    raise SettingError(f"a worker has tsg {found}; install {self._version} there")
                self._shared, self._pickled = pickle.loads(self._pickled), b""
            return pickle.dumps(run_task(self._shared, pickle.loads(task)))


class _Janitor(distributed.SchedulerPlugin):
    """Frees a client's shared object when the client goes, even if it was killed."""

    def __init__(self, client: str, name: str) -> None:
        self._client, self._name = client, name

    def remove_client(self, scheduler: distributed.Scheduler, client: str) -> None:
        if client == self._client:
            scheduler.remove_plugin(self._name)
            scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self._name)


def _call(name: str, task: bytes) -> bytes:
    """What Dask runs on a worker for each task."""
    holder = distributed.get_worker().plugins[name]
    assert isinstance(holder, _Holder)
    return holder.run(task)


def _connect(address: str) -> Any:
    try:
        get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise SettingError(
            f"{address!r} is no scheduler's address; write tcp://HOST:PORT"
        ) from None
    try:
        return distributed.Client(address, set_as_default=False)
    except OSError:
        cure = "start it, or give the address that `dask scheduler` printed"
        raise ConnectionError(f"no Dask scheduler answers at {address}; {cure}") from None


@contextmanager
def _explained(address: str) -> Iterator[None]:
    """Turn Dask's errors into messages that name the cause and the cure."""
    try:
        yield
    except distributed.KilledWorker:
        cure = "see their logs, and if memory ran out, raise --memory-limit"
        raise ChildProcessError(f"every worker that took one task died; {cure}") from None
    except (OSError, CancelledError, distributed.client.ClosedClientError):
        raise ConnectionError(f"lost the Dask scheduler at {address}; start it again") from None
