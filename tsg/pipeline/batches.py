"""Streaming sentences through workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from tsg.errors import DataError
from tsg.pipeline.workers import Workers
from tsg.trees.sentence import Sentence

Shared = TypeVar("Shared")
Result = TypeVar("Result")

SENTENCES_BEFORE_WORKERS = 200
"""Without a scheduler, these are done here: short inputs start no workers, and answer at once."""
BATCH_TOKENS = 3000


def map_sentences(
    shared: Shared,
    function: Callable[[Shared, Sentence], Result],
    sentences: Iterable[Sentence],
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`function(shared, sentence)` for each sentence, in order, with bounded work in flight.

    Bad data raises its error only after the results of all the sentences before it.
    """
    remaining = iter(sentences)
    with Workers(shared, jobs, scheduler) as workers:
        here = None if workers.in_process else 0 if scheduler else SENTENCES_BEFORE_WORKERS
        for sentence in islice(remaining, here):
            yield function(shared, sentence)
        tasks = ((_run, function, batch) for batch in _batches(remaining))
        for results, error in workers.map(tasks):
            yield from results
            if error:
                raise error


def _batches(sentences: Iterator[Sentence]) -> Iterator[list[Sentence]]:
    batch, tokens = [], 0
    try:
        for sentence in sentences:
            batch.append(sentence)
            tokens += len(sentence.tokens) + 1
            if tokens >= BATCH_TOKENS:
                yield batch
                batch, tokens = [], 0
    except (DataError, OSError):
        yield batch
        raise
    if batch:
        yield batch


def _run(
    shared: Shared, function: Callable[[Shared, Sentence], Result], batch: list[Sentence]
) -> tuple[list[Result], DataError | None]:
    results: list[Result] = []
    try:
        results.extend(function(shared, sentence) for sentence in batch)
    except DataError as error:
        return results, error
    return results, None
