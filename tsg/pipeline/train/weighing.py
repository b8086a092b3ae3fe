"""Stage 6: let each source of evidence learn, and fit the weights of their facts.

A source that had seen a sentence would know its MWEs, and the weights would trust it too much. So
the facts about each fold's candidates come from sources that learned from the other folds.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tsg.mwe.analysis import Analysis
from tsg.mwe.counts import LemmaCounts
from tsg.mwe.finder import Finder, gather_evidence
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.source import Example, Lesson
from tsg.mwe.weights import Observation, Weights
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.parsing import HeldOutParse
from tsg.pipeline.train.stages import Runner


class Weighing(NamedTuple):
    encoded: Encoded
    prepared: Sequence[AnySource]
    text_counts: Sequence[LemmaCounts]

    def examples(self) -> list[Example]:
        mentions = [sentence.mentions for sentence in self.encoded.data.sentences]
        return list(map(Example, self.encoded.gold, mentions))

    def learn_sources(self, fold: int | None) -> list[AnySource]:
        examples = self.encoded.outside(fold, self.examples())
        lesson = Lesson(examples, self.encoded.data.language.tables, self.text_counts)
        return [source.learn(lesson) for source in self.prepared]

    def observe(self, fold: int, parses: Sequence[HeldOutParse]) -> list[Observation]:
        encoded, sources, observations = self.encoded, self.learn_sources(fold), []
        for number, start, tags, brackets, posteriors in parses:
            words = encoded.gold[number].words[start : start + len(tags)]
            analysis = Analysis(words, start, posteriors=posteriors)
            analysis.set_parse(encoded.vocabulary, tags, brackets)
            mentions = encoded.data.sentences[number].mentions
            for candidate in gather_evidence(sources, analysis):
                tokens = tuple([start + token for token in candidate.tokens])
                observations.append(Observation.of(candidate, is_mwe=tokens in mentions))
        return observations


def learn_finder(
    runner: Runner, weighing: Weighing, held_out: Sequence[Sequence[HeldOutParse]]
) -> Finder:
    with runner.stage("weighing", weighing) as stage:
        folds = [stage.add(Weighing.observe, fold, parses) for fold, parses in enumerate(held_out)]
        sources = stage.add(Weighing.learn_sources, None)
    weights = Weights.fit([observation for fold in folds for observation in fold.result])
    return Finder(tuple(sources.result), weights, Labeller.learn(weighing.examples()))
