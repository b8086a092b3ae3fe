"""The logistic model that combines the evidence.

P(a candidate is an MWE) = 1 / (1 + exp(−score))
score = Σ_facts weight(fact) + Σ_measures weight(measure) · value
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tsg import _facts
from tsg.arrays import Doubles, Hashes, Record
from tsg.errors import require
from tsg.mwe.candidates import Candidate
from tsg.mwe.facts import Fact, Says

_FACT_VARIANCE, _MEASURE_VARIANCE = 0.4, 1.0
"""Of each weight's Gaussian prior. There are few measures, and each says much."""
_LEAST_WEIGHT = 0.005


class Observation(NamedTuple):
    """A candidate from a sentence that none of its evidence had seen. Facts are identities."""

    facts: list[int]
    measures: dict[int, float]
    is_mwe: bool
    with_heads: bool = False

    @classmethod
    def of(cls, candidate: Candidate, *, is_mwe: bool) -> Observation:
        measures = {_facts.identity(fact): value for fact, value in candidate.measures.items()}
        return cls(list(map(_facts.identity, candidate.facts)), measures, is_mwe)


@dataclass(frozen=True)
class Weights(Record):
    identities: Hashes
    """Sorted. A fact that training never saw is not among them, and weighs nothing."""
    values: Doubles
    threshold: float | None = None
    """The probability above which to report a candidate, if training chose one."""

    def __post_init__(self) -> None:
        identities = self.identities
        require(identities.ndim == 1 and identities.shape == self.values.shape, "weight shapes")
        require((identities[:-1] < identities[1:]).all(), "the weights are out of order")
        require(np.abs(self.values).max(initial=0) < 1e6, "a weight is not a number")
        require(0 <= (self.threshold or 0) <= 1, "the threshold is no probability")
        templates = set(np.unique(identities >> _facts.TEMPLATE_SHIFT).tolist())
        require(templates <= set(Says), "a weight is for a kind of fact that tsg does not have")

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Weights:
        identities = sorted(weights)
        values = [weights[identity] for identity in identities]
        return cls(np.array(identities, np.uint64), np.array(values, np.float64))

    @cached_property
    def _table(self) -> _facts.WeightTable:
        return _facts.WeightTable(self.identities, self.values)

    def probability(self, candidate: Candidate) -> float:
        score = self._table.total(candidate.facts, candidate.measures)
        return (
            1 + math.tanh(score / 2)
        ) / 2  # the logistic function, in a form that can't overflow

    def scores(self, observations: Sequence[Observation]) -> list[float]:
        """The log odds of each."""
        weight = dict(zip(self.identities.tolist(), self.values.tolist(), strict=True)).get
        return [
            sum([weight(fact, 0.0) for fact in seen.facts])
            + sum([weight(fact, 0.0) * value for fact, value in seen.measures.items()])
            for seen in observations
        ]

    def contributions(self, candidate: Candidate) -> dict[Fact, float]:
        """What each fact that has a weight adds to a candidate's score."""
        values = {**Counter(candidate.facts), **candidate.measures}
        weights = {fact: self._table.of(fact) for fact in values}
        return {fact: weight * values[fact] for fact, weight in weights.items() if weight}

    @classmethod
    def fit(cls, observations: Sequence[Observation]) -> Weights:
        """The most probable weights, given the observations and the priors."""
        from scipy.optimize import minimize
        from scipy.sparse import csr_array
        from scipy.special import expit, log_expit
        from threadpoolctl import threadpool_limits

        # Each weight is fitted in units of its prior's deviation, so that all have one penalty.
        scales = {fact: _FACT_VARIANCE**0.5 for seen in observations for fact in seen.facts}
        scales |= {fact: _MEASURE_VARIANCE**0.5 for seen in observations for fact in seen.measures}
        if not scales:
            return cls.of({})
        column = {fact: index for index, fact in enumerate(scales)}
        columns, values, starts = [], [], [0]
        for facts, measures, *_ in observations:
            columns += [column[fact] for fact in (*facts, *measures)]
            values += [1.0] * len(facts) + list(measures.values())
            starts.append(len(columns))
        scale = np.array(list(scales.values()))
        design = csr_array((np.array(values) * scale[columns], columns, starts))
        signs = np.array([1.0 if seen.is_mwe else -1.0 for seen in observations])

        def loss_and_gradient(weights: Doubles) -> tuple[float, Doubles]:
            margins = signs * (design @ weights)
            loss = (weights * weights).sum() / 2 - log_expit(margins).sum()
            return loss, weights - design.T @ (signs * expit(-margins))

        with threadpool_limits(1):  # more threads would sum in another order
            found = minimize(
                loss_and_gradient,
                np.zeros(len(scale)),
                jac=True,
                method="L-BFGS-B",
                options={"ftol": 1e-6, "maxcor": 5},
            ).x
        fitted = zip(scales, (found * scale).round(4).tolist(), strict=True)
        return cls.of({fact: weight for fact, weight in fitted if abs(weight) >= _LEAST_WEIGHT})
