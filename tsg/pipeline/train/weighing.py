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
from tsg.pipeline.train.thresholds import fit_both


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
        raw_words = encoded.held_out_words(fold)
        for number, start, tags, brackets, posteriors, with_heads in parses:
            words = encoded.gold[number].words if with_heads else raw_words[number]
            analysis = Analysis(words[start : start + len(tags)], start, posteriors=posteriors)
            analysis.set_parse(encoded.vocabulary, tags, brackets)
            mentions = encoded.data.sentences[number].mentions
            for candidate in gather_evidence(sources, analysis):
                tokens = tuple([start + token for token in candidate.tokens])
                seen = Observation.of(candidate, is_mwe=tokens in mentions)
                observations.append(seen._replace(with_heads=with_heads))
        return observations


def learn_finder(
    runner: Runner, weighing: Weighing, held_out: Sequence[Sequence[HeldOutParse]]
) -> Finder:
    with runner.stage("weighing", weighing) as stage:
        folds = [stage.add(Weighing.observe, fold, parses) for fold, parses in enumerate(held_out)]
        sources = stage.add(Weighing.learn_sources, None)
    labeller = Labeller.learn(weighing.examples())
    if weighing.encoded.data.profile:
        plain, with_heads = fit_both(runner, weighing.encoded, [fold.result for fold in folds])
        return Finder(tuple(sources.result), plain, labeller, with_heads)
    weights = Weights.fit([observation for fold in folds for observation in fold.result])
    return Finder(tuple(sources.result), weights, labeller)
