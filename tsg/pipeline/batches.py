"""How much work a sentence is, for those who stream sentences through workers."""

from collections.abc import Callable, Iterable, Iterator

from tsg.parallel.batches import Result, Shared, map_items
from tsg.trees.sentence import Sentence

BATCH_TOKENS = 3000


def sentence_size(sentence: Sentence) -> int:
    """Its tokens and one more, so that a run of empty lines fills a batch too."""
    return len(sentence.tokens) + 1


def map_sentences(
    shared: Shared,
    function: Callable[[Shared, Sentence], Result],
    sentences: Iterable[Sentence],
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`function(shared, sentence)` for each sentence, in order, as `map_items` gives them."""
    return map_items(
        shared,
        function,
        sentences,
        size=sentence_size,
        batch_size=BATCH_TOKENS,
        jobs=jobs,
        scheduler=scheduler,
    )
