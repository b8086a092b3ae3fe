"""MWE counts for one sentence: by exact tokens, and as the PARSEME shared tasks have them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tsg.metrics.tally import Counted, Counts, matches
from tsg.trees.sentence import Mention, has_gap

Tokens = tuple[int, ...]

BY_LABEL = "labels"
TOKENS_BY_LABEL = "label_tokens"


@dataclass(slots=True)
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
    whole = matches(*sides)
    yield "mwe", whole, None
    if seen:
        known = _among(sides, lambda tokens: wording.form(tokens) in seen.forms)
        yield from _parted(whole, known, "mwe_seen", "mwe_unseen")


def label_counts(gold: Sequence[Mention], predicted: Sequence[Mention]) -> Iterator[Counted]:
    """The measures of trees that depend on labels."""
    yield "mwe_labelled", matches(gold, predicted), None
    for label, sides in _by_label(gold, predicted).items():
        yield BY_LABEL, matches(*sides), label


def cupt_counts(
    gold: Sequence[Mention], predicted: Sequence[Mention], wording: Wording, seen: Seen | None
) -> Iterator[Counted]:
    """The measures of cupt alone. For PARSEME, MWEs over the same words are one."""
    sides = [tokens for _, tokens in gold], [tokens for _, tokens in predicted]
    yield "mwe_gappy", _among(sides, has_gap), None
    distinct = set(sides[0]), set(sides[1])
    whole = matches(*distinct)
    yield "parseme_mwe", whole, None
    yield "parseme_tokens", shared_tokens(*distinct), None
    yield from _parted(whole, _among(distinct, has_gap), "parseme_gappy", "parseme_continuous")
    single = _among(distinct, lambda tokens: len(tokens) == 1)
    yield from _parted(whole, single, "parseme_one_token", "parseme_multi_token")
    if seen:
        known = _among(distinct, lambda tokens: wording.lemma_bag(tokens) in seen.lemma_bags)
        yield from _parted(whole, known, "parseme_seen", "parseme_unseen")


def cupt_label_counts(gold: Sequence[Mention], predicted: Sequence[Mention]) -> Iterator[Counted]:
    """The measures of cupt that depend on labels."""
    yield "mwe_labelled", matches(gold, predicted), None
    for label, (expected, found) in _by_label(gold, predicted).items():
        distinct = set(expected), set(found)
        yield BY_LABEL, matches(*distinct), label
        yield TOKENS_BY_LABEL, shared_tokens(*distinct), label


def shared_tokens(gold: set[Tokens], predicted: set[Tokens]) -> Counts:
    """Tokens in common under the best one-to-one pairing of gold and predicted MWEs."""
    sizes = sum(map(len, gold)), sum(map(len, predicted))
    if not (gold and predicted):
        return 0, *sizes
    if gold == predicted:
        return sizes[0], *sizes
    # Going by tokens visits only the pairs that overlap, so a long sentence takes linear time.
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for column, tokens in enumerate(predicted):
        for token in tokens:
            holders[token].append(column)
    overlaps = Counter(
        (row, column)
        for row, tokens in enumerate(gold)
        for token in tokens
        for column in holders[token]
    )
    return _best_pairing(overlaps), *sizes


def _best_pairing(overlaps: Counter[tuple[int, int]]) -> int:
    """The largest sum of cells of a sparse table that has no two in one row or in one column."""
    # Mostly each MWE of one side can have its favourite, which spares SciPy's slow import.
    ascending = sorted(overlaps, key=overlaps.__getitem__)
    for side in (0, 1):
        favourites = {cell[side]: cell for cell in ascending}.values()
        if len({cell[1 - side] for cell in favourites}) == len(favourites):
            return sum(overlaps[cell] for cell in favourites)
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # SciPy pairs every row, so each row gets a spare column that stands for having no partner.
    # It reads 0 as no cell, so every cell weighs one more than its overlap.
    height, width = (max(indices) + 1 for indices in zip(*overlaps, strict=True))
    cells = [*overlaps, *[(row, width + row) for row in range(height)]]
    weights = [overlaps[cell] + 1 for cell in cells]
    table = csr_array((weights, tuple(np.array(cells, np.int32).T)))
    rows, columns = min_weight_full_bipartite_matching(table, maximize=True)
    return int(table[rows, columns].sum() - height)


def _among(sides: Sequence[Iterable[Tokens]], test: Callable[[Tokens], bool]) -> Counts:
    """The counts of those MWEs that pass a test."""
    gold, predicted = (list(filter(test, side)) for side in sides)
    return matches(gold, predicted)


def _parted(whole: Counts, part: Counts, name: str, of_rest: str) -> tuple[Counted, Counted]:
    rest = whole[0] - part[0], whole[1] - part[1], whole[2] - part[2]
    return (name, part, None), (of_rest, rest, None)


def _by_label(*sides: Sequence[Mention]) -> dict[str, tuple[list[Tokens], list[Tokens]]]:
    groups: dict[str, tuple[list[Tokens], list[Tokens]]] = {}
    for index, side in enumerate(sides):
        for label, tokens in side:
            groups.setdefault(label, ([], []))[index].append(tokens)
    return groups
