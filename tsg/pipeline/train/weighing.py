"""Stage 6: let each source of evidence learn, and fit the weights of their facts.

A source that had seen a sentence would know its MWEs, and the weights would trust it too much. So
the facts about each fold's candidates come from sources that learned from the other folds.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tsg.arrays import Record
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.counts import LemmaCounts
from tsg.mwe.examples import Coverage, Example, is_verbal
from tsg.mwe.facts import Says
from tsg.mwe.finder import Finder, gather_evidence
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.source import Lesson
from tsg.mwe.weights import Observation, Weights
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.parsing import HeldOutParse
from tsg.pipeline.train.reading import FOLDS
from tsg.pipeline.train.stages import Runner
from tsg.pipeline.train.supplementing import examples_of
from tsg.pipeline.train.thresholds import fit_both, usual_threshold

_TREEBANK_IMPORTANCE = 5.0
"""Beside supplements, which are often larger and rougher, the treebank counts this many times."""
_NEAR_MISS_IMPORTANCE = 0.2
"""A supplement that marks other bounds for an expression says little against the candidate's."""
_LENIENCY_SIZE = 2.0
"""Above 1, a measure needs a smaller weight, and so the prior holds it back less."""


@dataclass(frozen=True)
class Weighing(Record):
    encoded: Encoded
    prepared: Sequence[AnySource]
    text_counts: Sequence[LemmaCounts]
    supplement_parses: Sequence[Sequence[HeldOutParse]] = ()

    def examples(self, fold: int | None = None) -> list[Example]:
        """Those outside a fold that the sources learn from."""
        return self.encoded.outside(fold, self._gold) + [
            example
            for _, its_fold, example in self._supplementary
            if its_fold != fold and example.coverage is not Coverage.SOME
        ]

    def learn_sources(self, fold: int | None) -> list[AnySource]:
        data = self.encoded.data
        lesson = Lesson(
            self.examples(fold), data.language.tables, self.text_counts, data.settings.seed
        )
        return [source.learn(lesson) for source in self.prepared]

    def observe(self, fold: int, parses: Sequence[HeldOutParse]) -> list[Observation]:
        sources, observations = self.learn_sources(fold), []
        for corpus, example in self._held_out(fold, parses):
            with_heads = example.analysis.has_given_heads
            for candidate in gather_evidence(sources, example.analysis, legible=False):
                if (is_mwe := example.is_mwe(candidate.tokens)) is not None:
                    if corpus:
                        _allow_for_leniency(corpus, example.analysis, candidate)
                    seen = Observation.of(candidate, is_mwe=is_mwe)
                    importance = self._importance(example, candidate, is_mwe=is_mwe)
                    observations.append(seen._replace(with_heads=with_heads, importance=importance))
            example.analysis.candidates = ()
        return observations

    def _importance(self, example: Example, candidate: Candidate, *, is_mwe: bool) -> float:
        if example.is_from_treebank:
            return _TREEBANK_IMPORTANCE if self._supplementary else 1.0
        return _NEAR_MISS_IMPORTANCE if not is_mwe and example.nearly_marks(candidate.core) else 1.0

    def _held_out(self, fold: int, parses: Sequence[HeldOutParse]) -> Iterator[tuple[int, Example]]:
        """A fold's sentences as they were parsed, each with its corpus. The treebank is 0."""
        encoded, raw_words = self.encoded, self.encoded.held_out_words(fold)
        for parse in parses:
            number = parse.sentence
            words = encoded.gold[number].words if parse.with_heads else raw_words[number]
            analysis = parse.analysis(words, encoded.vocabulary)
            yield 0, Example.of_piece(analysis, encoded.data.sentences[number].mentions)
        for corpus, its_fold, example in self._supplementary:
            if its_fold == fold:
                yield corpus, example

    @cached_property
    def _gold(self) -> list[Example]:
        mentions = [sentence.mentions for sentence in self.encoded.data.sentences]
        return list(map(Example, self.encoded.gold, mentions))

    @cached_property
    def _supplementary(self) -> list[tuple[int, int, Example]]:
        """The supplements' examples, each with its corpus and its fold."""
        found = []
        supplements = zip(self.encoded.data.supplements, self.supplement_parses, strict=True)
        for corpus, (supplement, parses) in enumerate(supplements, 1):
            examples = examples_of(supplement, parses, self.encoded.vocabulary)
            found += [(corpus, i * FOLDS // len(examples), each) for i, each in enumerate(examples)]
        return found


def _allow_for_leniency(corpus: int, analysis: Analysis, candidate: Candidate) -> None:
    """Give a supplement weights of its own, which take up how much more or less it marks.

    They are dropped after the fit, so the model marks as readily as the treebank does. Nouns are
    the exception. A small treebank leaves many real compounds unmarked, so all corpora have a say.
    """
    has_verb = is_verbal(analysis, candidate.tokens)
    if has_verb or analysis.roles[candidate.tokens[0]] not in ("noun", "adjective"):
        candidate.measures[Says.LENIENCY, corpus, candidate.entry is not None, has_verb] = (
            _LENIENCY_SIZE
        )


def learn_finder(
    runner: Runner, weighing: Weighing, held_out: Sequence[Sequence[HeldOutParse]]
) -> Finder:
    with runner.stage("weighing", weighing) as stage:
        folds = [stage.add(Weighing.observe, fold, parses) for fold, parses in enumerate(held_out)]
        sources = stage.add(Weighing.learn_sources, None)
    labeller = Labeller.learn(weighing.examples())
    threshold = usual_threshold(weighing.encoded.data)
    if threshold is None:
        plain, with_heads = fit_both(runner, weighing.encoded, [fold.result for fold in folds])
        return Finder(tuple(sources.result), plain, labeller, with_heads)
    weights = Weights.fit([observation for fold in folds for observation in fold.result])
    weights = replace(weights.without(Says.LENIENCY), threshold=threshold)
    return Finder(tuple(sources.result), weights, labeller)
