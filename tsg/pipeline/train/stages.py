"""Running a stage of training: some tasks that don't depend on one another, each kept once done."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar, get_type_hints

from tsg.parallel.tasks import Task
from tsg.parallel.workers import Workers
from tsg.pipeline.train.checkpoints import Checkpoint

Shared = TypeVar("Shared")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


class Progress(NamedTuple):
    stage: str
    done: int
    total: int
    log_likelihood: float | None = None
    fragments: int | None = None


@dataclass(frozen=True)
class Runner:
    """Where a training run does its work, keeps it, and reports on it."""

    checkpoint: Checkpoint
    jobs: int | None
    scheduler: str | None
    progress: Callable[[Progress], object]

    def stage(self, name: str, shared: Shared) -> Stage[Shared]:
        return Stage(self, name, shared)


class Pending(Generic[Result]):
    result: Result
    """It is there once the stage has run."""


class Stage(Generic[Shared]):
    """Tasks that all read one shared input. They run when the `with` block that adds them ends.

    A task's result depends only on its arguments and the seed, so any worker can do any task.
    """

    def __init__(self, runner: Runner, name: str, shared: Shared) -> None:
        self._runner, self._name, self._shared = runner, name, shared
        self._tasks: dict[str, tuple[Task, Pending[Any]]] = {}

    def add(
        self,
        function: Callable[Concatenate[Shared, Arguments], Result],
        *arguments: Arguments.args,
        **no_keywords: Arguments.kwargs,
    ) -> Pending[Result]:
        """Ask for `function(shared, *arguments)`. A checkpoint reads it by its return type."""
        pending: Pending[Result] = Pending()
        self._tasks[f"{self._name}-{len(self._tasks)}"] = (function, *arguments), pending
        return pending

    def __enter__(self) -> Stage[Shared]:
        return self

    def __exit__(self, error_type: object, *error: object) -> None:
        if error_type is None and self._tasks:
            self._run()

    def _run(self) -> None:
        runner = self._runner
        tasks = {name: task for name, (task, _) in self._tasks.items()}
        types = {name: get_type_hints(task[0])["return"] for name, task in tasks.items()}
        results = runner.checkpoint.load(types)
        missing = {name: task for name, task in tasks.items() if name not in results}
        runner.progress(Progress(self._name, len(results), len(tasks)))
        with Workers(self._shared, runner.jobs, runner.scheduler) as workers:
            for name, result in zip(missing, workers.map(missing.values()), strict=True):
                runner.checkpoint.save(name, result)
                results[name] = result
                runner.progress(Progress(self._name, len(results), len(tasks)))
        for name, (_, pending) in self._tasks.items():
            pending.result = results[name]
