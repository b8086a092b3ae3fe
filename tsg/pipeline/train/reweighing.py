"""The method of adapting: from a finder and a few annotated sentences to another finder.

1. The corpus is compared with what the model finds in it, which shows its `Conventions`.
2. The sources of evidence add what they see there to their counts.
3. The threshold and the weights that expressions share move. As in training, they are fitted on the
   facts of sources that had not seen the sentence, so they suit the corpus's other sentences.
4. Each expression's own weight makes up for whatever the new model still gets wrong in the corpus.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tsg.lang.universal import is_verbal
from tsg.mwe import decision
from tsg.mwe.examples import Coverage, Example
from tsg.mwe.facts import Fact, Says
from tsg.mwe.finder import Finder
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import CUMULATIVE
from tsg.mwe.sources.conventions import Conventions, Finding
from tsg.mwe.sources.source import Lesson
from tsg.mwe.weights import Observation, Weights
from tsg.pipeline.parse.expressions import labels_of
from tsg.pipeline.train.reading import FOLDS
from tsg.pipeline.train.thresholds import best_threshold

_LEAST_EXPRESSIONS = 15
"""A corpus that marks fewer distinct MWEs is taken for some corrections, and not for a sample."""

# The variance of the prior on a change to a weight, by its template. A few sentences tell little
# about MWEs in general, but much about the very expressions that they hold.
_OWN = {Says.YOUR_WORDS: 4.0}
_BY_CATEGORY = {Says.YOUR_CATEGORY: 1.0}
_SHARED = {template: 0.005 for template in Says if template != Says.LISTED_BY_USER}
_LEAST_HABIT = 1.2
"""A smaller change to the log odds of a whole category is mostly chance, and is not made."""
_IGNORED: dict[Fact, float] = {(Says.IGNORED_BY_YOU,): -20.0}
_THRESHOLD_RANGE = 0.1

_log = logging.getLogger(__name__)


class Folded(NamedTuple):
    fold: int
    example: Example


def reweigh(
    finder: Finder, examples: Sequence[Folded], from_words: Sequence[Folded], *, corrections: bool
) -> Finder:
    """`from_words` has the examples whose heads are given once more, parsed without them."""
    corpus = [example for _, example in examples]
    parses = [*examples, *from_words]
    # A corpus that covers only some expressions does not show what it would make of others.
    sample = [each for each in parses if each.example.coverage is not Coverage.SOME]
    types = {example.type_of(tokens) for _, example in sample for tokens in example.mentions}
    if corrections or len(types) < _LEAST_EXPRESSIONS:
        _log.info("The sentences teach only about the expressions that they hold.")
        sample = []
    finder = _with_conventions(finder, corpus, is_sample=bool(sample))

    def learned_outside(fold: int | None) -> Finder:
        lesson = Lesson([each for at, each in examples if at != fold], corpus[0].analysis.tables)
        sources = [s.learn(lesson) if isinstance(s, CUMULATIVE) else s for s in finder.sources]
        return replace(finder, sources=tuple(sources))

    held_out: list[Observation] = []
    for fold in range(FOLDS if sample else 0):
        held_out += _observe(learned_outside(fold), [each for at, each in sample if at == fold])
    adapted = learned_outside(None)
    learned = list(_observe(adapted, [example for _, example in parses]))

    def moved(weights: Weights, *, with_heads: bool) -> Weights:
        weights = weights.without(Says.IGNORED_BY_YOU).plus(Weights.of_facts(_IGNORED))
        if seen := [each for each in held_out if each.with_heads == with_heads]:
            mwes = [e.mentions for _, e in sample if e.analysis.has_given_heads == with_heads]
            weights, old = _with_shared_changes(weights, seen, sum(map(len, mwes))), weights
            if all(example.coverage is Coverage.VERBAL for _, example in sample):
                weights = _with_threshold_for_verbs(weights, old.threshold, finder.labeller)
        seen = [each for each in learned if each.with_heads == with_heads]
        return weights.plus(weights.changes(seen, _OWN))

    given = finder.weights_with_heads
    return replace(
        adapted,
        weights=moved(finder.weights, with_heads=False),
        weights_with_heads=given and moved(given, with_heads=True),
    )


def _with_conventions(finder: Finder, corpus: Sequence[Example], *, is_sample: bool) -> Finder:
    labeller = Labeller(Labeller.learn(corpus).usual | finder.labeller.usual)
    conventions = finder.source(Conventions) or Conventions(labeller)
    categories = {category for example in corpus for _, category in example.mentions.values()}
    findings = list(_findings(finder, corpus)) if is_sample else []
    conventions = conventions.compared(findings, categories)
    if conventions.ignored:
        _log.info("It will not report %s, which you do not mark.", ", ".join(conventions.ignored))
    for category, labels in conventions.names.items():
        _log.info("It will say %s for %s, as you do.", labels.category, category)
    for label, role, was_included in conventions.other_endings:
        change = "leave out" if was_included else "include"
        _log.info("It will %s the final %s of an %s, as you do.", change, role, label)
    return replace(finder.with_source(conventions), labeller=labeller)


def _with_shared_changes(weights: Weights, held_out: Sequence[Observation], mwes: int) -> Weights:
    """Own weights are fitted too, lest one common expression decide for all, but are not kept."""
    habits = weights.changes(held_out, _BY_CATEGORY | _OWN).without(Says.YOUR_WORDS)
    weights = weights.plus(habits.beyond(_LEAST_HABIT))
    scored = zip(weights.scores(held_out), [each.is_mwe for each in held_out], strict=True)
    old, best = weights.threshold or decision.THRESHOLD, best_threshold(scored, mwes)
    threshold = round(min(max(best, old - _THRESHOLD_RANGE), old + _THRESHOLD_RANGE), 2)
    changes = weights.changes(held_out, _SHARED | _OWN).without(Says.YOUR_WORDS)
    return replace(weights.plus(changes), threshold=threshold)


def _with_threshold_for_verbs(weights: Weights, old: float | None, labeller: Labeller) -> Weights:
    """The `old` threshold stays for other MWEs, and the verbal ones get the change as a weight."""
    thresholds = [each or decision.THRESHOLD for each in (old, weights.threshold)]
    before, after = (math.log(each / (1 - each)) for each in thresholds)
    verbal = {category for label, category in labeller.usual.values() if is_verbal(label)}
    shifts = Weights.of_facts({(Says.YOUR_CATEGORY, each): before - after for each in verbal})
    return replace(weights.plus(shifts), threshold=old)


def _findings(finder: Finder, corpus: Iterable[Example]) -> Iterator[Finding]:
    """The MWEs that the model finds, where the corpus says whether it agrees."""
    for example in corpus:
        analysis = example.analysis
        threshold = finder.weights_for(analysis).threshold or decision.THRESHOLD
        finder.weigh_all([analysis], legible=False)
        for mwe in decision.choose([analysis], [threshold])[0]:
            labels = labels_of(mwe, analysis, finder)
            if example.coverage is not Coverage.SOME and _speaks_of(example, labels.label):
                yield Finding(example, mwe.tokens, labels)
        analysis.candidates = ()  # Their facts take far more memory than the sentence does.


def _observe(finder: Finder, corpus: Iterable[Example]) -> Iterator[Observation]:
    for example in corpus:
        analysis = example.analysis
        candidates = finder.candidates(analysis)
        exact = {each.core for each in candidates if each.tokens in example.mentions}
        for candidate in candidates:
            is_mwe = example.is_mwe(candidate.tokens)
            if is_mwe and candidate.core in exact:
                is_mwe = candidate.tokens in example.mentions  # the corpus's own extent wins
            label = labels_of(candidate, analysis, finder).label
            if is_mwe is not None and (is_mwe or _speaks_of(example, label)):
                seen = Observation.of(candidate, is_mwe=is_mwe)
                yield seen._replace(with_heads=analysis.has_given_heads)
        analysis.candidates = ()


def _speaks_of(example: Example, label: str) -> bool:
    return example.coverage is not Coverage.VERBAL or is_verbal(label)
