"""Scoring a system's trees or cupt against gold data."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from tsg.errors import DataError, SettingError
from tsg.formats.files import STANDARD_STREAM, PathLike
from tsg.formats.treebank import report_wordless
from tsg.formats.unused import Unused
from tsg.lang.punctuation import is_punctuation_tag
from tsg.metrics.brackets import Bracketing, evalb_counts
from tsg.metrics.evaluation import Evaluation, summarise
from tsg.metrics.labels import shared_names
from tsg.metrics.leaf_ancestor import LeafAncestor
from tsg.metrics.mwes import Seen, Wording, cupt_counts, exact_counts, label_counts
from tsg.metrics.scored_files import (
    Marked,
    Source,
    check_words,
    is_cupt,
    name_of,
    predicted_bracketings,
    read_bracketings,
    read_marked,
)
from tsg.metrics.tally import Counts, Tally
from tsg.trees.sentence import Mention
from tsg.trees.tree import Tree

RESAMPLES = 1000
MAX_RESAMPLES = 100_000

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
    if [gold, *systems, *training].count(STANDARD_STREAM) > 1:
        raise SettingError("only one file can be standard input")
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
    all_gold = read_bracketings(source, encoding)
    gold = _with_words(all_gold, name_of(source, "gold"))
    chosen = _within(max_length, gold, source)
    tallies = []
    for system in systems:
        predicted = predicted_bracketings(all_gold, source, system, encoding)
        pairs = [(gold[index], predicted[index]) for index in chosen]
        tally = _tally_tree_pairs(pairs if punctuation else _unpunctuated(pairs), seen)
        tally.failures = sum(not found.words for _, found in pairs)
        tallies.append(tally)
    return len(chosen), tallies


def _tally_tree_pairs(pairs: Iterable[tuple[Bracketing, Bracketing]], seen: Seen | None) -> Tally:
    tally, lineages, lengths = Tally(), LeafAncestor(), []
    for row, (gold, predicted) in enumerate(pairs):
        sides = gold.mentions, predicted.mentions
        for counted in chain(
            exact_counts(*sides, Wording(gold.words, gold.words), seen),
            label_counts(*sides),
            evalb_counts(gold, predicted),
        ):
            tally.add(row, *counted)
        lineages.add(gold, predicted)
        lengths.append(len(gold.words))
    for row, (total, length) in enumerate(zip(lineages.sums().tolist(), lengths, strict=True)):
        tally.add(row, "leaf_ancestor_words", Counts(total, length, length))
        mean = Counts(total / length, 1, 1) if length else Counts(0, 0, 0)
        tally.add(row, "leaf_ancestor_sentences", mean)
    return tally


def _tally_cupt(
    source: Source, systems: list[Source], seen: Seen | None, max_length: int | None, encoding: str
) -> tuple[int, list[Tally]]:
    gold = read_marked(source, encoding)
    for sentence in gold:
        if not sentence.is_annotated:
            problem = "a word's MWE field is _ (unannotated); gold data has * where there is no MWE"
            raise DataError.at(sentence.source, sentence.line, problem)
    chosen = _within(max_length, gold, source)
    outputs = [read_marked(system, encoding) for system in systems]
    names = shared_names(_labels(gold), list(map(_labels, outputs)))
    tallies = [Tally() for _ in systems]
    for system, predicted, tally in zip(systems, outputs, tallies, strict=True):
        check_words(gold, predicted, name_of(source, "gold"), name_of(system, "predicted"))
        for row, index in enumerate(chosen):
            expected, found = gold[index], predicted[index]
            tally.failures += not (found.is_annotated or found.mentions)
            sides = _renamed(expected.mentions, names), _renamed(found.mentions, names)
            for count in (exact_counts, cupt_counts):
                for counted in count(*sides, expected, seen):
                    tally.add(row, *counted)
    return len(chosen), tallies


def _labels(sentences: Iterable[Marked]) -> set[str]:
    return {label for sentence in sentences for label, _ in sentence.mentions}


def _renamed(mentions: Iterable[Mention], names: Mapping[str, str]) -> list[Mention]:
    return [Mention(names[label], tokens) for label, tokens in mentions]


def _with_words(trees: Sequence[Bracketing], name: str) -> list[Bracketing]:
    report_wordless([bool(tree.words) for tree in trees], name)
    return [tree for tree in trees if tree.words]


def _within(
    max_length: int | None, gold: Sequence[Bracketing | Marked], source: Source
) -> list[int]:
    """The indices of the sentences to score."""
    chosen = [i for i, s in enumerate(gold) if max_length is None or len(s.words) <= max_length]
    name = name_of(source, "gold")
    if not chosen:
        cure = f" within {max_length} words; raise the limit" if gold else "; give the gold data"
        raise DataError(f"{name}: no sentence to score{cure}")
    # The user asked for this cut, so the run goes on even if it takes most of the sentences.
    if longer := len(gold) - len(chosen):
        message = "%s: %d of %d sentences have over %d words, and are left out"
        log.warning(message, name, longer, len(gold), max_length)
    return chosen


def _unpunctuated(
    pairs: Iterable[tuple[Bracketing, Bracketing]],
) -> Iterator[tuple[Bracketing, Bracketing]]:
    # The gold tags decide for both, so that a wrong tag can't put the spans out of step.
    for gold, predicted in pairs:
        kept = _word_marks(gold)
        yield gold.keeping(kept), predicted.keeping(kept)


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
) -> list[tuple[Wording, list[Mention]]]:
    name, kind = name_of(source, "training"), is_cupt(source, encoding)
    if kind or (kind is None and cupt):
        sentences = read_marked(source, encoding)
        if not sentences:
            raise DataError(f"{name}: no sentences; give the training data")
        unused = Unused(name, "sentences", "give training data with * where there is no MWE")
        for marked in sentences:
            if not (marked.is_annotated or marked.mentions):
                unused.add("with _ (unannotated) in the MWE column", f"line {marked.line}")
        unused.report(len(sentences))
        return [(marked, marked.mentions) for marked in sentences]
    if cupt:
        log.warning("%s: trees have no lemmas, so parseme_seen counts too few; give cupt", name)
    trees = _with_words(read_bracketings(source, encoding), name)
    if not punctuation:
        trees = [tree.keeping(_word_marks(tree)) for tree in trees]
    return [(Wording(tree.words, tree.words), tree.mentions) for tree in trees]
