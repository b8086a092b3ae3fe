"""Streaming sentences through workers, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator

from tsg.parallel.batches import Result, Shared, map_batches
from tsg.trees.sentence import Sentence

BATCH_TOKENS = 3000


def map_sentences(
    shared: Shared,
    function: Callable[[Shared, list[Sentence]], list[Result]],
    sentences: Iterable[Sentence],
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """The result for each sentence, in order. `function(shared, batch)` gives those of a list."""
    return map_batches(
        shared,
        function,
        sentences,
        size=sentence_size,
        batch_size=BATCH_TOKENS,
        jobs=jobs,
        scheduler=scheduler,
    )


def sentence_size(sentence: Sentence) -> int:
    """Its tokens and one more, so that a run of empty lines fills a batch too."""
    return len(sentence.tokens) + 1
