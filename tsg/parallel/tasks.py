"""What a task is, and what a pool of workers must offer."""

from typing import Any, Protocol

Task = tuple[Any, ...]
"""(function, *arguments), which stands for `function(shared, *arguments)`.

A task and its result travel between processes, so both must pickle.
"""


def run_task(shared: object, task: Task) -> Any:
    function, *arguments = task
    return function(shared, *arguments)


class Future(Protocol):
    """The result of a task that may still be running."""

    def done(self) -> bool:
        """Whether `result` would answer at once."""

    def result(self) -> Any:
        """Wait for the task to end. Return its result, or raise its error."""


class Pool(Protocol):
    """Workers that each hold the shared object."""

    def size(self) -> int:
        """The number of workers. On a cluster, it changes as they come and go."""

    def submit(self, task: Task) -> Future:
        """Have the next free worker run a task."""

    def close(self) -> None:
        """Give up any work in progress, at once."""
