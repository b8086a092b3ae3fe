"""A Markov chain over a treebank's cuts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tsg.arrays import Doubles, Flags, Ints
from tsg.induce.corpus import Corpus
from tsg.induce.samples import SampleCounts
from tsg.induce.step import RESAMPLED, first_state, step

TRACED = ("log-likelihood", "fragments", "concentration", "stop probability")
"""The columns of a trace, which `step.Traced` describes."""
_ANNEALED_SHARE = 0.4


@dataclass(frozen=True)
class Schedule:
    """How long a chain runs, when it is sampled, and which moves it makes."""

    sweeps: int
    samples: int = 1
    """They are taken at even intervals over the second half of the chain, the last at its end."""
    concentration: float | None = None
    stop: float | None = None
    """A hyperparameter left at None is resampled, for each symbol, after every sweep."""
    temperature: float = 1.0
    """The one at the start. It falls evenly to 1, well before the first sample."""
    redraw: bool = False
    """Whether each sweep at the temperature 1 is followed by a redrawing of each whole tree."""

    def temperature_at(self, sweep: int) -> float:
        still_to_fall = max(1 - sweep / (_ANNEALED_SHARE * self.sweeps), 0)
        return 1 + (self.temperature - 1) * still_to_fall

    def fixed(self, corpus: Corpus) -> Doubles:
        """Shape (2, symbols): each α_c and s_c, or `RESAMPLED`."""
        values = [self.concentration or RESAMPLED, self.stop or RESAMPLED]
        return np.outer(values, np.ones(len(corpus.pcfg.symbols)))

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
    times_cut: Ints
    """Shape (nodes,): after how many sweeps of the chain's second half each node was cut."""

    @classmethod
    def start(cls, corpus: Corpus, schedule: Schedule, seed: tuple[int, ...]) -> Chain:
        """A chain whose cuts are tosses of a fair coin."""
        cuts, hyperparameters = first_state(len(corpus.rule), schedule.fixed(corpus), seed)
        trace, times_cut = np.empty((0, len(TRACED))), np.zeros(len(cuts), np.int32)
        return cls(seed, cuts, hyperparameters, trace, None, times_cut)

    def advance(self, corpus: Corpus, schedule: Schedule, sweeps: int) -> Chain:
        """The chain after `sweeps` more sweeps, or at the schedule's end."""
        sampler, fixed = corpus.sampler(self.cuts), schedule.fixed(corpus)
        hyperparameters, trace, counts = self.hyperparameters, list(self.trace), self.counts
        times_cut = self.times_cut.copy()
        last = min(len(trace) + sweeps, schedule.sweeps)
        for sweep in range(len(trace) + 1, last + 1):
            seed, temperature = (*self.seed, sweep), schedule.temperature_at(sweep)
            hyperparameters, traced = step(
                sampler, hyperparameters, fixed, seed, temperature, redraw=schedule.redraw
            )
            trace.append(traced)
            if 2 * sweep > schedule.sweeps:
                times_cut += sampler.state()[0]
            if schedule.samples_after(sweep):
                sample = SampleCounts.of_sample(corpus, *sampler.state(), hyperparameters)
                counts = SampleCounts.merge([counts, sample]) if counts else sample
        cuts, _ = sampler.state()
        return Chain(self.seed, cuts, hyperparameters, np.array(trace), counts, times_cut)

    def cut_shares(self) -> Doubles:
        """The chain's estimate of each cut's posterior. Node 0 is a root, and so is always cut."""
        shares: Doubles = self.times_cut / self.times_cut[0]
        return shares
