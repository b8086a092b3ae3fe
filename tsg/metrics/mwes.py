"""MWE counts for one sentence: by exact tokens, and as the PARSEME shared tasks have them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tsg.metrics.tally import Counts, matches
from tsg.trees.sentence import Mention, has_gap

Tokens = tuple[int, ...]
Counted = tuple[str, Counts, str | None]
"""A measure's name, its counts, and the label that it is confined to."""

BY_LABEL = "labels"
TOKENS_BY_LABEL = "label_tokens"


@dataclass(slots=True, frozen=True)
class Wording:
    """A sentence's words, and the two ways to tell whether an MWE of it was seen in training."""

    words: Sequence[str]
    lemmas: Sequence[str]

    def form(self, tokens: Tokens) -> tuple[str, ...]:
        return tuple([self.words[token].lower() for token in tokens])

    def lemma_bag(self, tokens: Tokens) -> tuple[str, ...]:
        return tuple(sorted([self.lemmas[token] for token in tokens]))


class Seen:
    """The MWEs of the training data."""

    def __init__(self, sentences: Iterable[tuple[Wording, Sequence[Mention]]]) -> None:
        self.forms: set[tuple[str, ...]] = set()
        self.lemma_bags: set[tuple[str, ...]] = set()
        for wording, mentions in sentences:
            self.forms.update(wording.form(tokens) for _, tokens in mentions)
            self.lemma_bags.update(wording.lemma_bag(tokens) for _, tokens in mentions)


def exact_counts(
    gold: Sequence[Mention], predicted: Sequence[Mention], wording: Wording, seen: Seen | None
) -> Iterator[Counted]:
    """The measures that trees and cupt share. A repeated MWE counts each time."""
    sides = [tokens for _, tokens in gold], [tokens for _, tokens in predicted]
    yield "mwe", matches(*sides), None
    yield "mwe_labelled", matches(gold, predicted), None
    if seen:
        yield from _parted(
            sides, lambda tokens: wording.form(tokens) in seen.forms, "mwe_seen", "mwe_unseen"
        )


def label_counts(gold: Sequence[Mention], predicted: Sequence[Mention]) -> Iterator[Counted]:
    for label, sides in _by_label(gold, predicted).items():
        yield BY_LABEL, matches(*sides), label


def cupt_counts(
    gold: Sequence[Mention], predicted: Sequence[Mention], wording: Wording, seen: Seen | None
) -> Iterator[Counted]:
    """The measures of cupt alone. For PARSEME, MWEs over the same words are one."""
    sides = [tokens for _, tokens in gold], [tokens for _, tokens in predicted]
    yield "mwe_gappy", matches(*[list(filter(has_gap, side)) for side in sides]), None
    distinct = [set(side) for side in sides]
    yield "parseme_mwe", matches(*distinct), None
    yield "parseme_tokens", shared_tokens(*distinct), None
    yield from _parted(distinct, has_gap, "parseme_gappy", "parseme_continuous")
    yield from _parted(
        distinct, lambda tokens: len(tokens) == 1, "parseme_one_token", "parseme_multi_token"
    )
    if seen:
        yield from _parted(
            distinct,
            lambda tokens: wording.lemma_bag(tokens) in seen.lemma_bags,
            "parseme_seen",
            "parseme_unseen",
        )
    for label, labelled in _by_label(gold, predicted).items():
        distinct = [set(side) for side in labelled]
        yield BY_LABEL, matches(*distinct), label
        yield TOKENS_BY_LABEL, shared_tokens(*distinct), label


def shared_tokens(gold: set[Tokens], predicted: set[Tokens]) -> Counts:
    """Tokens in common under the best one-to-one pairing of gold and predicted MWEs."""
    overlaps = [[len(set(first).intersection(second)) for second in predicted] for first in gold]
    return Counts(_best_pairing(overlaps), sum(map(len, gold)), sum(map(len, predicted)))


def _best_pairing(overlaps: list[list[int]]) -> int:
    # Mostly each MWE of one side can have its favourite, which spares SciPy's slow import.
    for table in (overlaps, zip(*overlaps, strict=True)):
        favourites = [(row.index(max(row)), max(row)) for row in table if any(row)]
        if len(dict(favourites)) == len(favourites):
            return sum(overlap for _, overlap in favourites)
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(overlaps, maximize=True)
    return sum(overlaps[row][column] for row, column in zip(rows, columns, strict=True))


def _parted(
    sides: Sequence[Iterable[Tokens]], test: Callable[[Tokens], bool], passed: str, failed: str
) -> Iterator[Counted]:
    for name, outcome in ((passed, True), (failed, False)):
        parts = [[tokens for tokens in side if test(tokens) == outcome] for side in sides]
        yield name, matches(*parts), None


def _by_label(*sides: Sequence[Mention]) -> dict[str, list[list[Tokens]]]:
    groups: dict[str, list[list[Tokens]]] = {}
    for index, side in enumerate(sides):
        for label, tokens in side:
            groups.setdefault(label, [[] for _ in sides])[index].append(tokens)
    return groups
