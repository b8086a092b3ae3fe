"""One step of a chain: a sweep over the cuts, and then new hyperparameters."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tsg._sampler import Sampler
from tsg.arrays import Doubles, Flags
from tsg.induce.hyperparameters import Seating, draw_concentrations, draw_stops, log_normaliser

RESAMPLED = np.nan
"""In an array of fixed hyperparameters, this stands for one that is not fixed."""
_FIRST_VALUES = [[10.0], [0.5]]


class Traced(NamedTuple):
    """What a sweep leaves in a chain's trace."""

    log_likelihood: float
    """log p(cuts), whatever the temperature."""
    fragments: int
    """The number of distinct fragments in use."""
    concentration: float
    stop: float
    """With `concentration`, a mean over the symbols, weighted by their use."""


def first_state(nodes: int, fixed: Doubles, seed: tuple[int, ...]) -> tuple[Flags, Doubles]:
    """Cuts that are tosses of a fair coin, and the hyperparameters to start from."""
    cuts = np.random.default_rng([*seed, 0]).random(nodes) < 0.5
    return cuts, np.where(np.isnan(fixed), _FIRST_VALUES, fixed)


def step(
    sampler: Sampler,
    hyperparameters: Doubles,
    fixed: Doubles,
    seed: tuple[int, ...],
    temperature: float,
    *,
    redraw: bool = False,
) -> tuple[Doubles, Traced]:
    """Resample the cuts, and return the next hyperparameters with a row of the trace.

    `hyperparameters` and `fixed` have the shape (2, symbols), for α_c and s_c. Each step has its
    own seed, so it does not matter where a run is interrupted. With `redraw`, the sweep is followed
    by the move that redraws whole trees, which knows no temperature but 1.
    """
    random = np.random.default_rng(seed)
    concentration, stop = hyperparameters
    sweep_seed, seating_seed = random.bit_generator.random_raw(2).tolist()
    sampler.set_hyperparameters(concentration, stop)
    sampler.sweep(sweep_seed, temperature)
    if redraw and temperature == 1:
        sampler.redraw(int(random.bit_generator.random_raw()))

    log_numerator, distinct_fragments, rows = sampler.seat(seating_seed)
    seating = Seating(*rows)
    log_likelihood = log_numerator - log_normaliser(concentration, seating)
    drawn = draw_concentrations(concentration, seating, random), draw_stops(seating, random)
    concentration, stop = hyperparameters = np.where(np.isnan(fixed), drawn, fixed)

    mean_concentration = float(np.average(concentration, weights=seating.fragments))
    mean_stop = float(np.average(stop, weights=seating.frontier + seating.inner))
    return hyperparameters, Traced(
        log_likelihood, distinct_fragments, mean_concentration, mean_stop
    )
