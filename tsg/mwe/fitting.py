"""Fitting the weights that combine the evidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tsg.arrays import Doubles

_FACT_VARIANCE, _MEASURE_VARIANCE = 0.4, 1.0
"""Of each weight's Gaussian prior. There are few measures, and each says much."""
_LEAST_WEIGHT = 0.005


class Observation(NamedTuple):
    """A candidate from a sentence that none of its evidence had seen."""

    features: list[str]
    measures: dict[str, float]
    is_mwe: bool


def fit_weights(observations: Sequence[Observation]) -> dict[str, float]:
    """The most probable weights of a logistic model."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit, log_expit
    from threadpoolctl import threadpool_limits

    scales = {name: _FACT_VARIANCE**0.5 for found in observations for name in found.features}
    scales |= {name: _MEASURE_VARIANCE**0.5 for found in observations for name in found.measures}
    if not scales:
        return {}
    column = {name: index for index, name in enumerate(scales)}
    columns, values, starts = [], [], [0]
    for features, measures, _ in observations:
        columns += [column[name] for name in (*features, *measures)]
        values += [1.0] * len(features) + list(measures.values())
        starts.append(len(columns))
    scale = np.array(list(scales.values()))
    design = csr_array((np.array(values) * scale[columns], columns, starts))
    signs = np.array([1.0 if found.is_mwe else -1.0 for found in observations])

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        margins = signs * (design @ weights)
        value = (weights * weights).sum() / 2 - log_expit(margins).sum()
        return value, weights - design.T @ (signs * expit(-margins))

    with threadpool_limits(1):  # more threads would sum in another order
        found = minimize(
            loss,
            np.zeros(len(scale)),
            jac=True,
            method="L-BFGS-B",
            options={"ftol": 1e-6, "maxcor": 5},
        ).x
    weights = zip(scales, (found * scale).round(4).tolist(), strict=True)
    return {name: weight for name, weight in sorted(weights) if abs(weight) >= _LEAST_WEIGHT}
