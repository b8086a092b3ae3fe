"""Thresholds, and stage 7, which measures them where the F1 is hard to foresee.

A candidate raises the expected F1 if its probability is above half of that F1 (Lipton, Elkan and
Narayanaswamy 2014). So every threshold is half of an F1, which is either a usual one or one that is
measured on held-out sentences.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from tsg.mwe.examples import Coverage
from tsg.mwe.weights import Observation, Weights
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.reading import TrainingData
from tsg.pipeline.train.stages import Runner

Folds = Sequence[Sequence[Observation]]

_LEAST_THRESHOLD = 0.1
_F1_AT_HOME, _F1_ABROAD = 0.84, 0.62
"""What is usual on a treebank's own kind of text, and on other text with other conventions."""


def usual_threshold(data: TrainingData) -> float | None:
    """None if it must be measured, as for a corpus of dependencies or without known expressions.

    A model that learns the MWEs of supplements is meant for more than its treebank's kind of text.
    """
    if data.profile:
        return None
    if any(supplement.coverage is Coverage.ALL for supplement in data.supplements):
        return _F1_ABROAD / 2
    return _F1_AT_HOME / 2 if "training" in data.settings.evidence or data.supplements else None


def fit_both(runner: Runner, encoded: Encoded, folds: Folds) -> tuple[Weights, Weights | None]:
    """The weights for words alone and, if the corpus has heads, those for given heads."""
    numbers = [number for fold in range(len(folds)) for number in encoded.in_fold(fold)]
    mwes = {number: len(encoded.data.sentences[number].mentions) for number in numbers}
    with_heads = sum(mwes[number] for number in numbers if encoded.gold[number].has_given_heads)
    with runner.stage("fitting", folds) as stage:
        plain = stage.add(_fit, False, sum(mwes.values()))
        given = stage.add(_fit, True, with_heads) if with_heads else None
    return plain.result, given.result if given else None


def _fit(folds: Folds, with_heads: bool, mwes: int) -> Weights:
    """`mwes` is the number that there were to find."""
    seen = [each for fold in folds for each in fold if each.with_heads == with_heads]
    halves = seen[: len(seen) // 2], seen[len(seen) // 2 :]
    scored: list[tuple[float, bool]] = []
    for learned, held_out in (halves, halves[::-1]):
        weights = Weights.fit(learned)
        scored += zip(weights.scores(held_out), [each.is_mwe for each in held_out], strict=True)
    return replace(Weights.fit(seen), threshold=best_threshold(scored, mwes))


def best_threshold(scored: Iterable[tuple[float, bool]], mwes: int) -> float:
    """From each held-out candidate's score and whether it was right, with so many MWEs to find."""
    right = accumulate([is_mwe for _, is_mwe in sorted(scored, reverse=True)])
    best_f1 = max([2 * hits / (found + mwes) for found, hits in enumerate(right, 1)], default=0)
    return round(max(best_f1 / 2, _LEAST_THRESHOLD), 2)
