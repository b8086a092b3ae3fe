"""Scoring a system's trees or cupt against gold data."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from tsg.errors import DataError, SettingError
from tsg.formats.files import PathLike, check_one_stream
from tsg.formats.unused import Unused, report_wordless
from tsg.lang.punctuation import is_punctuation_tag
from tsg.metrics.brackets import Bracketing, evalb_counts
from tsg.metrics.evaluation import Evaluation, summarise
from tsg.metrics.labels import shared_names
from tsg.metrics.leaf_ancestor import LeafAncestor, leaf_ancestor_counts
from tsg.metrics.mwes import (
    Seen,
    Wording,
    cupt_counts,
    cupt_label_counts,
    exact_counts,
    label_counts,
)
from tsg.metrics.pairing import TreePairs, paired, tally_tree_pairs
from tsg.metrics.scored_files import Bracketings, MarkedSentences, Source, is_cupt, name_of
from tsg.metrics.tally import Tally
from tsg.trees.sentence import Mention
from tsg.trees.tree import Tree

RESAMPLES = 1000
MAX_RESAMPLES = 100_000

_UNANNOTATED = "a word's MWE field is _ (unannotated); gold data has * where there is no MWE"

log = logging.getLogger(__name__)


def evaluate(
    gold: Source,
    predicted: Source,
    *,
    train: PathLike | Iterable[PathLike | Tree] | None = None,
    against: Source | None = None,
    max_length: int | None = None,
    punctuation: bool = True,
    resamples: int = RESAMPLES,
    seed: int = 0,
    encoding: str = "utf-8",
) -> Evaluation:
    """Score `predicted` against `gold`: each is a treebank, a cupt file, or trees in memory.

    `train` tells seen MWEs from unseen ones, and `against` is a second system for a paired test.
    Sentences of over `max_length` words are left out. Without `punctuation`, the words that the
    gold trees tag as such are deleted first. With no `resamples`, there are no intervals.
    """
    if not 0 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise SettingError(f"resamples go from 0 to {MAX_RESAMPLES:,}, and seeds from 0")
    systems = [predicted] if against is None else [predicted, against]
    training = list([train] if isinstance(train, str | os.PathLike) else train or ())
    check_one_stream(gold, *systems, *training)
    kinds = {is_cupt(source, encoding) for source in (gold, *systems)} - {None}
    if len(kinds) > 1:
        raise DataError(
            f"{name_of(gold, 'gold')}: trees can't be scored against cupt; "
            "give every side in one format, as `tsg parse --format` can write either"
        )
    cupt = True in kinds
    if cupt and not punctuation:
        raise SettingError("punctuation can be left out of trees only; PARSEME's measures keep it")
    seen = _seen_in(training, cupt, punctuation, encoding) if training else None
    if cupt:
        sentences, results = _tally_cupt(gold, systems, seen, max_length, encoding)
    else:
        sentences, results = _tally_trees(gold, systems, seen, max_length, punctuation, encoding)
    if against is not None and results[1].failures:
        message = "%s: %d of %d sentences have no parse, and count as wholly missed"
        log.warning(message, name_of(against, "second system's"), results[1].failures, sentences)
    first, *second = (tally.totals(sentences, resamples, seed) for tally in results)
    return summarise(sentences, results[0].failures, first, second[0] if second else None)


def _tally_trees(
    source: Source,
    systems: list[Source],
    seen: Seen | None,
    max_length: int | None,
    punctuation: bool,
    encoding: str,
) -> tuple[int, list[Tally]]:
    def tally(pairs: TreePairs) -> Tally:
        chosen = (pair for pair in pairs if pair[0].words and _fits(pair[0].words, max_length))
        return _count_trees(chosen, seen, punctuation)

    gold = Bracketings(source, "gold", encoding)
    tallies = [
        tally_tree_pairs(gold, Bracketings(system, "predicted", encoding, gold.underscored), tally)
        for system in systems
    ]
    report_wordless(gold.lengths, gold.name)
    return _count_within(max_length, list(filter(None, gold.lengths)), gold.name), tallies


def _count_trees(pairs: TreePairs, seen: Seen | None, punctuation: bool) -> Tally:
    tally, lineages, lengths = Tally(), LeafAncestor(), []
    for row, (gold, predicted) in enumerate(pairs):
        tally.failures += not predicted.words
        if not punctuation:
            # The gold tags decide for both, so that a wrong tag can't put the spans out of step.
            kept = _word_marks(gold)
            gold, predicted = gold.keeping(kept), predicted.keeping(kept)
        counts = evalb_counts(gold, predicted)
        if _has_counts(row, gold.mentions, predicted.mentions):
            sides, wording = (gold.mentions, predicted.mentions), Wording(gold.words, gold.words)
            counts = chain(counts, exact_counts(*sides, wording, seen), label_counts(*sides))
        tally.extend(row, counts)
        lineages.add(gold, predicted)
        lengths.append(len(gold.words))
    for row, (total, length) in enumerate(zip(map(float, lineages.sums()), lengths, strict=True)):
        tally.extend(row, leaf_ancestor_counts(total, length))
    return tally


def _tally_cupt(
    source: Source, systems: list[Source], seen: Seen | None, max_length: int | None, encoding: str
) -> tuple[int, list[Tally]]:
    gold = MarkedSentences(source, "gold", encoding, lemmas=seen is not None)
    counts = [
        _CuptCount(gold, MarkedSentences(system, "predicted", encoding), seen, max_length)
        for system in systems
    ]
    sentences = _count_within(max_length, counts[0].lengths, gold.name)
    names = shared_names(counts[0].gold_labels, [count.predicted_labels for count in counts])
    return sentences, [count.with_labels(names) for count in counts]


class _CuptCount:
    """One system's counts. Those by label must wait until every file's labels are known."""

    def __init__(
        self,
        gold: MarkedSentences,
        system: MarkedSentences,
        seen: Seen | None,
        max_length: int | None,
    ) -> None:
        self.lengths: list[int] = []
        self.gold_labels: set[str] = set()
        self.predicted_labels: set[str] = set()
        self._tally = Tally()
        self._waiting: list[tuple[int, list[Mention], list[Mention]]] = []
        row = 0
        for expected, found in paired(gold, system, gold.name, system.name):
            if not expected.is_annotated:
                raise DataError.at(expected.source, expected.line, _UNANNOTATED)
            self.lengths.append(len(expected.words))
            self.gold_labels.update([label for label, _ in expected.mentions])
            self.predicted_labels.update([label for label, _ in found.mentions])
            if not _fits(expected.words, max_length):
                continue
            self._tally.failures += not (found.is_annotated or found.mentions)
            if _has_counts(row, expected.mentions, found.mentions):
                self._waiting.append((row, expected.mentions, found.mentions))
                for count in (exact_counts, cupt_counts):
                    self._tally.extend(
                        row, count(expected.mentions, found.mentions, expected, seen)
                    )
            row += 1

    def with_labels(self, names: Mapping[str, str]) -> Tally:
        for row, expected, found in self._waiting:
            sides = _renamed(expected, names), _renamed(found, names)
            self._tally.extend(row, cupt_label_counts(*sides))
        return self._tally


def _has_counts(row: int, gold: list[Mention], predicted: list[Mention]) -> bool:
    """With no MWE there is nothing to count, but the first sentence must name the measures."""
    return bool(gold or predicted) or row == 0


def _renamed(mentions: Iterable[Mention], names: Mapping[str, str]) -> list[Mention]:
    return [Mention(names[label], tokens) for label, tokens in mentions]


def _fits(words: Sequence[str], max_length: int | None) -> bool:
    return max_length is None or len(words) <= max_length


def _count_within(max_length: int | None, lengths: Sequence[int], name: str) -> int:
    """The number of sentences that are scored."""
    longer = 0 if max_length is None else sum(length > max_length for length in lengths)
    if longer == len(lengths):
        cure = f" within {max_length} words; raise the limit" if longer else "; give the gold data"
        raise DataError(f"{name}: no sentence to score{cure}")
    # The user asked for this cut, so the run goes on even if it takes most of the sentences.
    if longer:
        message = "%s: %d of %d sentences have over %d words, and are left out"
        log.warning(message, name, longer, len(lengths), max_length)
    return len(lengths) - longer


def _word_marks(tree: Bracketing) -> list[bool]:
    return [not is_punctuation_tag(tag) for tag in tree.tags]


def _seen_in(
    training: Sequence[PathLike | Tree], cupt: bool, punctuation: bool, encoding: str
) -> Seen:
    sources: list[Source] = [item for item in training if not isinstance(item, Tree)]
    if trees := [item for item in training if isinstance(item, Tree)]:
        sources.append(trees)
    seen = Seen(
        sentence
        for source in sources
        for sentence in _training_mwes(source, cupt, punctuation, encoding)
    )
    if not seen.forms:
        names = ", ".join([name_of(source, "training") for source in sources])
        raise DataError(f"{names}: no MWE to count as seen; give --train data that marks its MWEs")
    return seen


def _training_mwes(
    source: Source, cupt: bool, punctuation: bool, encoding: str
) -> Iterator[tuple[Wording, list[Mention]]]:
    name, kind = name_of(source, "training"), is_cupt(source, encoding)
    if kind or (kind is None and cupt):
        unused = Unused(name, "sentences", "give training data with * where there is no MWE")
        count = 0
        for marked in MarkedSentences(source, "training", encoding, lemmas=True):
            count += 1
            if not (marked.is_annotated or marked.mentions):
                unused.add("with _ (unannotated) in the MWE column", f"line {marked.line}")
            yield marked, marked.mentions
        if not count:
            raise DataError(f"{name}: no sentences; give the training data")
        unused.report(count)
        return
    if cupt:
        log.warning("%s: trees have no lemmas, so parseme_seen counts too few; give cupt", name)
    trees = Bracketings(source, "training", encoding)
    for tree in trees:
        kept = tree if punctuation else tree.keeping(_word_marks(tree))
        yield Wording(kept.words, kept.words), kept.mentions
    report_wordless(trees.lengths, name)
