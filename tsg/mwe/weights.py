"""The logistic model that combines the evidence.

P(a candidate is an MWE) = 1 / (1 + exp(−score))
score = Σ_facts weight(fact) + Σ_measures weight(measure) · value
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tsg import _mwe
from tsg.arrays import Doubles, Flags, Hashes, Record
from tsg.errors import require
from tsg.mwe.candidates import Batch, Candidate
from tsg.mwe.facts import Fact, Says

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FACT_VARIANCE, _MEASURE_VARIANCE = 0.2, 2.0
"""Of each weight's Gaussian prior. There are few measures, and each says much."""
_LEAST_WEIGHT = 0.005
_TYPICAL_CURVATURE = 0.01


class Observation(NamedTuple):
    """A candidate from a sentence that none of its evidence had seen. Facts are identities."""

    facts: bytes
    """The identities of its facts and then of its measures, packed because there are millions."""
    measures: bytes
    """The value of each measure, as a 32-bit float."""
    is_mwe: bool
    with_heads: bool = False
    importance: float = 1.0
    """How many times it counts."""

    @classmethod
    def of(cls, candidate: Candidate, *, is_mwe: bool) -> Observation:
        return cls(*candidate.packed(), is_mwe)


class _Design(NamedTuple):
    """Observations as a sparse matrix, with a row for each and a column for each identity."""

    identities: Hashes
    is_measure: Flags
    matrix: csr_array

    @classmethod
    def of(cls, observations: Sequence[Observation]) -> _Design:
        from scipy.sparse import csr_array

        stated = np.frombuffer(b"".join([seen.facts for seen in observations]), np.uint64)
        identities, columns = np.unique(stated, return_inverse=True)
        amounts = np.frombuffer(b"".join([seen.measures for seen in observations]), np.float32)
        lengths = np.array([len(seen.facts) for seen in observations], int) // stated.itemsize
        measures = np.array([len(seen.measures) for seen in observations], int) // amounts.itemsize
        runs = np.column_stack([lengths - measures, measures]).ravel()
        measured = np.tile([False, True], len(observations)).repeat(runs)
        values, is_measure = np.ones(len(stated)), np.zeros(len(identities), bool)
        values[measured] = amounts
        is_measure[columns[measured]] = True
        ends = lengths.cumsum()
        shape = len(observations), len(identities)
        return cls(identities, is_measure, csr_array((values, columns, [0, *ends]), shape))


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
        templates = set((identities >> _mwe.TEMPLATE_SHIFT).astype(np.uint8).tobytes())
        require(templates <= set(Says), "a weight is for a kind of fact that tsg does not have")

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Weights:
        identities = sorted(weights)
        values = [weights[identity] for identity in identities]
        return cls(np.array(identities, np.uint64), np.array(values, np.float64))

    @classmethod
    def of_facts(cls, weights: Mapping[Fact, float]) -> Weights:
        return cls.of({_mwe.identity(fact): weight for fact, weight in weights.items()})

    @cached_property
    def _table(self) -> _mwe.WeightTable:
        return _mwe.WeightTable(self.identities, self.values)

    def weigh(self, batch: Batch) -> None:
        """Give each candidate its probability, and put the likeliest of each sentence first."""
        self._table.weigh(batch)

    def scores(self, observations: Sequence[Observation]) -> list[float]:
        """The log odds of each."""
        design = _Design.of(observations)
        weight = dict(zip(self.identities.tolist(), self.values.tolist(), strict=True))
        weights = np.array([weight.get(fact, 0.0) for fact in design.identities.tolist()])
        return list(map(float, design.matrix @ weights))

    def contributions(self, candidate: Candidate) -> dict[Fact, float]:
        """What each fact that has a weight adds to the score of a legible candidate."""
        amounts = {**Counter(candidate.facts), **candidate.measures}
        added = {fact: self._table.of(fact) * amount for fact, amount in amounts.items()}
        added[Says.LISTED_BY_USER,] = self._table.lift(candidate)
        return {fact: weight for fact, weight in added.items() if weight or self._table.of(fact)}

    def without(self, template: Says) -> Weights:
        kept = self.identities >> _mwe.TEMPLATE_SHIFT != template
        return Weights(self.identities[kept], self.values[kept], self.threshold)

    def beyond(self, size: float) -> Weights:
        kept = np.abs(self.values) > size
        return Weights(self.identities[kept], self.values[kept], self.threshold)

    def plus(self, changes: Weights) -> Weights:
        both = np.concatenate([self.identities, changes.identities])
        identities, place = np.unique(both, return_inverse=True)
        values = np.bincount(place, np.concatenate([self.values, changes.values]))
        return Weights(identities, values.astype(np.float64), self.threshold)

    def changes(self, observations: Sequence[Observation], priors: Mapping[Says, float]) -> Weights:
        """The most probable changes to these weights, given further observations.

        `priors` has the variance of a change for each template whose weights may move.
        """
        return Weights.fit(observations, self.scores(observations) if observations else (), priors)

    @classmethod
    def fit(
        cls,
        observations: Sequence[Observation],
        starts: Sequence[float] = (),
        priors: Mapping[Says, float] | None = None,
    ) -> Weights:
        """The most probable weights, given the observations and the priors.

        If each observation `starts` with the score of earlier weights, these are `changes` to them.
        """
        from scipy.optimize import minimize
        from scipy.special import expit, log_expit
        from threadpoolctl import threadpool_limits

        if not observations:
            return cls.of({})
        identities, is_measure, matrix = _Design.of(observations)
        variances = np.where(is_measure, _MEASURE_VARIANCE, _FACT_VARIANCE)
        if priors is not None:
            templates = (identities >> _mwe.TEMPLATE_SHIFT).tolist()
            variances = np.array([priors.get(template, 0.0) for template in templates])
            free = np.flatnonzero(variances)
            identities, variances, matrix = identities[free], variances[free], matrix[:, free]
        signs = np.array([1.0 if seen.is_mwe else -1.0 for seen in observations])
        importances = np.array([seen.importance for seen in observations])
        offsets = np.array(starts or 0.0)
        # The optimiser needs far fewer steps in units in which the loss curves alike for all.
        units = (1 / variances + _TYPICAL_CURVATURE * (matrix * matrix).sum(axis=0)) ** -0.5

        def loss_and_gradient(in_units: Doubles) -> tuple[float, Doubles]:
            weights = in_units * units
            margins = signs * (matrix @ weights + offsets)
            loss = (weights * weights / variances).sum() / 2 - importances @ log_expit(margins)
            errors = importances * signs * expit(-margins)
            return loss, units * (weights / variances - matrix.T @ errors)

        with threadpool_limits(1):  # more threads would sum in another order
            found = minimize(
                loss_and_gradient,
                np.zeros(len(units)),
                jac=True,
                method="L-BFGS-B",
                options={"ftol": 1e-6, "maxcor": 5},
            ).x
        values = (found * units).round(4)
        kept = np.abs(values) >= _LEAST_WEIGHT
        return cls(identities[kept], values[kept])
