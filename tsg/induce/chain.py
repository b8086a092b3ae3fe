"""A Markov chain over a treebank's cuts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tsg.arrays import Doubles, Flags
from tsg.induce.corpus import Corpus
from tsg.induce.hyperparameters import Seating, draw_concentrations, draw_stops, log_normaliser
from tsg.induce.samples import Tally

TRACED = ("log-likelihood", "fragments", "concentration", "stop probability")
"""The columns of a trace. Hyperparameters are means over symbols, weighted by their use."""


@dataclass(frozen=True)
class Schedule:
    sweeps: int
    samples: int = 1
    """Taken at even intervals over the second half of the chain, the last at its end."""
    concentration: float | None = None
    stop: float | None = None
    """A hyperparameter left at None is resampled, for each symbol, after every sweep."""

    def samples_after(self, sweeps: int) -> bool:
        spacing = max(self.sweeps // (2 * self.samples), 1)
        return self.sweeps - sweeps in range(0, self.samples * spacing, spacing)


@dataclass(frozen=True)
class Chain:
    """A chain between two sweeps. What follows depends on this state alone."""

    seed: tuple[int, ...]
    cuts: Flags
    hyperparameters: Doubles
    """Rows by symbol of concentrations and of stop probabilities."""
    trace: Doubles
    """A row of `TRACED` for each sweep done."""
    tallies: tuple[Tally, ...]

    @classmethod
    def start(cls, corpus: Corpus, schedule: Schedule, seed: tuple[int, ...]) -> Chain:
        cuts = np.random.default_rng([*seed, 0]).random(len(corpus.rule)) < 0.5
        values = [schedule.concentration or 10.0, schedule.stop or 0.5]
        hyperparameters = np.outer(values, np.ones(len(corpus.pcfg.symbols)))
        return cls(seed, cuts, hyperparameters, np.empty((0, len(TRACED))), ())

    def advance(self, corpus: Corpus, schedule: Schedule, sweeps: int) -> Chain:
        """The chain after `sweeps` more sweeps, or at the schedule's end."""
        sampler = corpus.sampler(self.cuts)
        concentration, stop = self.hyperparameters
        trace, tallies = list(self.trace), list(self.tallies)
        for sweep in range(len(trace) + 1, min(len(trace) + sweeps, schedule.sweeps) + 1):
            random = np.random.default_rng([*self.seed, sweep])
            sweep_seed, seating_seed = random.bit_generator.random_raw(2).tolist()
            sampler.set_hyperparameters(concentration, stop)
            sampler.sweep(sweep_seed)
            log_numerator, distinct, totals = sampler.seat(seating_seed)
            seating = Seating(*totals)
            log_likelihood = log_numerator - log_normaliser(concentration, seating)
            if schedule.concentration is None:
                concentration = draw_concentrations(concentration, seating, random)
            if schedule.stop is None:
                stop = draw_stops(seating, random)
            mean_concentration = np.average(concentration, weights=seating.fragments)
            mean_stop = np.average(stop, weights=seating.frontier + seating.inner)
            trace.append(np.array([log_likelihood, distinct, mean_concentration, mean_stop]))
            if schedule.samples_after(sweep):
                sample = Tally.of_sample(corpus, *sampler.state(), np.array([concentration, stop]))
                tallies = [Tally.merge([*tallies, sample])]
        cuts, hyperparameters = sampler.state()[0], np.array([concentration, stop])
        return Chain(self.seed, cuts, hyperparameters, np.array(trace), tuple(tallies))
