"""Gibbs updates of the concentrations and stop probabilities, given a seating."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles

# A vague Gamma prior on each concentration: mean 100, and no pull towards zero.
PRIOR_SHAPE, PRIOR_RATE = 1.0, 0.01


class Seating(NamedTuple):
    """Counts by symbol, from one seating of the fragments at Chinese restaurant tables."""

    fragments: NDArray[np.int64]
    tables: NDArray[np.int64]
    frontier: NDArray[np.int64]
    inner: NDArray[np.int64]
    """With `frontier`, the nodes of the tables' fragments: one fragment for each table."""


def draw_stops(seating: Seating, random: np.random.Generator) -> Doubles:
    """From the posterior under a uniform prior."""
    return random.beta(1 + seating.frontier, 1 + seating.inner)


def draw_concentrations(current: Doubles, seating: Seating, random: np.random.Generator) -> Doubles:
    """Escobar and West's update. A symbol that roots no fragment draws from the prior."""
    used = seating.fragments > 0
    fragments = np.maximum(seating.fragments, 1)
    rate = PRIOR_RATE - used * np.log(random.beta(current + 1, fragments))
    odds = (PRIOR_SHAPE + seating.tables - 1) / (fragments * rate)
    one_fewer = used & (random.random(len(current)) * (1 + odds) >= odds)
    return random.gamma(PRIOR_SHAPE + seating.tables - one_fewer, 1 / rate)


def log_normaliser(concentrations: Doubles, seating: Seating) -> float:
    """The log of the denominator of p(cuts): each concentration's rising factorial."""
    return sum(
        math.lgamma(concentration + fragments) - math.lgamma(concentration)
        for concentration, fragments in zip(concentrations, seating.fragments, strict=True)
    )
