"""Gibbs updates of the concentrations α_c and the stop probabilities s_c.

In the Chinese restaurant view of a Dirichlet process, each use of a fragment is a customer, who
joins the table of an earlier use or opens a new table. Only a new table draws its fragment from
P0, so the hyperparameters depend on the tables, and not on how many customers sit at each.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles

# A vague Gamma prior on each concentration: mean 100, and no pull towards zero.
PRIOR_SHAPE, PRIOR_RATE = 1.0, 0.01


class Seating(NamedTuple):
    """Counts from one seating of the fragments at tables. Each has the shape (symbols,)."""

    fragments: NDArray[np.int64]
    """n_c: the fragments rooted in c."""
    tables: NDArray[np.int64]
    """k_c: the tables at which they sit."""
    frontier: NDArray[np.int64]
    """The frontier nodes labelled c, counting one fragment for each table."""
    inner: NDArray[np.int64]
    """The nodes labelled c between the root and the frontier, counted in the same way."""


def draw_stops(seating: Seating, random: np.random.Generator) -> Doubles:
    """s_c ~ Beta(1 + frontier_c, 1 + inner_c), which is the posterior under a uniform prior."""
    return random.beta(1 + seating.frontier, 1 + seating.inner)


def draw_concentrations(current: Doubles, seating: Seating, random: np.random.Generator) -> Doubles:
    """The update of Escobar and West (1995), for a Gamma prior of shape a and rate b.

        η    ~ Beta(α_c + 1, n_c)
        rate = b − log η
        α_c  ~ Gamma(a + k_c, rate) or Gamma(a + k_c − 1, rate), at odds (a + k_c − 1) / (n_c rate)

    A symbol that roots no fragment draws from the prior.
    """
    used = seating.fragments > 0
    fragments = np.maximum(seating.fragments, 1)
    eta = random.beta(current + 1, fragments)
    rate = PRIOR_RATE - np.where(used, np.log(eta), 0)
    odds = (PRIOR_SHAPE + seating.tables - 1) / (fragments * rate)
    one_fewer = used & (random.random(len(current)) * (1 + odds) >= odds)
    return random.gamma(PRIOR_SHAPE + seating.tables - one_fewer, 1 / rate)


def log_normaliser(concentrations: Doubles, seating: Seating) -> float:
    """The log of the denominator of p(cuts), which is Π_c α_c (α_c + 1) … (α_c + n_c − 1)."""
    return sum(
        math.lgamma(concentration + fragments) - math.lgamma(concentration)
        for concentration, fragments in zip(concentrations, seating.fragments, strict=True)
    )
