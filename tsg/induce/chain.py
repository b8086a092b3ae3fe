"""A Markov chain over a treebank's cuts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tsg._sampler import Sampler
from tsg.arrays import Doubles, Flags
from tsg.induce.corpus import Corpus
from tsg.induce.hyperparameters import Seating, draw_concentrations, draw_stops, log_normaliser
from tsg.induce.samples import SampleCounts

TRACED = ("log-likelihood", "fragments", "concentration", "stop probability")
"""The columns of a trace. Hyperparameters are means over symbols, weighted by their use."""


@dataclass(frozen=True)
class Schedule:
    """How long a chain runs, when it is sampled, and which hyperparameters it resamples."""

    sweeps: int
    samples: int = 1
    """They are taken at even intervals over the second half of the chain, the last at its end."""
    concentration: float | None = None
    stop: float | None = None
    """A hyperparameter left at None is resampled, for each symbol, after every sweep."""

    def samples_after(self, sweeps: int) -> bool:
        """Whether the state after so many sweeps is a sample."""
        spacing = max(self.sweeps // (2 * self.samples), 1)
        return self.sweeps - sweeps in range(0, self.samples * spacing, spacing)


@dataclass(frozen=True)
class Chain:
    """The state of a chain between two sweeps. What follows depends on this state alone.

    The sweep is the type-based sampler of Liang, Jordan and Klein (2010). With x^(k) for
    x (x + 1) … (x + k − 1), the chain visits each choice of cuts in proportion to

        p(cuts) = Π_c [ Π_e (α_c P0(e))^(n_e) ] / α_c^(n_c)

    >>> from tsg import toy
    >>> schedule = Schedule(sweeps=20, samples=2)
    >>> chain = Chain.start(toy.CORPUS, schedule, seed=(0,))
    >>> chain = chain.advance(toy.CORPUS, schedule, sweeps=20)
    >>> chain.cuts.shape, chain.trace.shape, chain.counts.samples
    ((22,), (20, 4), 2)
    """

    seed: tuple[int, ...]
    cuts: Flags
    """Shape (nodes,): whether each node is cut."""
    hyperparameters: Doubles
    """Shape (2, symbols): the concentrations α_c, and the stop probabilities s_c."""
    trace: Doubles
    """Shape (sweeps done, 4): the values of `TRACED` after each sweep."""
    counts: SampleCounts | None
    """The sum of the samples so far, or None before the first."""

    @classmethod
    def start(cls, corpus: Corpus, schedule: Schedule, seed: tuple[int, ...]) -> Chain:
        """A chain whose cuts are tosses of a fair coin."""
        cuts = np.random.default_rng([*seed, 0]).random(len(corpus.rule)) < 0.5
        values = [schedule.concentration or 10.0, schedule.stop or 0.5]
        hyperparameters = np.outer(values, np.ones(len(corpus.pcfg.symbols)))
        return cls(seed, cuts, hyperparameters, np.empty((0, len(TRACED))), None)

    def advance(self, corpus: Corpus, schedule: Schedule, sweeps: int) -> Chain:
        """The chain after `sweeps` more sweeps, or at the schedule's end."""
        sampler = corpus.sampler(self.cuts)
        hyperparameters, trace, counts = self.hyperparameters, list(self.trace), self.counts
        last = min(len(trace) + sweeps, schedule.sweeps)
        for sweep in range(len(trace) + 1, last + 1):
            # Each sweep has its own seed, so it does not matter where a run is interrupted.
            random = np.random.default_rng([*self.seed, sweep])
            hyperparameters, traced = _step(sampler, hyperparameters, schedule, random)
            trace.append(traced)
            if schedule.samples_after(sweep):
                sample = SampleCounts.of_sample(corpus, *sampler.state(), hyperparameters)
                counts = SampleCounts.merge([counts, sample]) if counts else sample
        cuts, _ = sampler.state()
        return Chain(self.seed, cuts, hyperparameters, np.array(trace), counts)


def _step(
    sampler: Sampler, hyperparameters: Doubles, schedule: Schedule, random: np.random.Generator
) -> tuple[Doubles, Doubles]:
    """Resample the cuts and then the hyperparameters. Return those, and a row of the trace."""
    concentration, stop = hyperparameters
    sweep_seed, seating_seed = random.bit_generator.random_raw(2).tolist()
    sampler.set_hyperparameters(concentration, stop)
    sampler.sweep(sweep_seed)

    log_numerator, distinct_fragments, rows = sampler.seat(seating_seed)
    seating = Seating(*rows)
    log_likelihood = log_numerator - log_normaliser(concentration, seating)
    if schedule.concentration is None:
        concentration = draw_concentrations(concentration, seating, random)
    if schedule.stop is None:
        stop = draw_stops(seating, random)

    mean_concentration = np.average(concentration, weights=seating.fragments)
    mean_stop = np.average(stop, weights=seating.frontier + seating.inner)
    traced = np.array([log_likelihood, distinct_fragments, mean_concentration, mean_stop])
    return np.array([concentration, stop]), traced
