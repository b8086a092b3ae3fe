"""Stage 3: run the chains, whose samples give the grammar."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tsg.grammar.fragments import Grammar
from tsg.induce.chain import Chain, Schedule
from tsg.induce.corpus import Corpus
from tsg.induce.samples import SampleCounts
from tsg.parallel.workers import Workers
from tsg.pipeline.model.settings import Settings
from tsg.pipeline.train.reading import TrainingData
from tsg.pipeline.train.stages import Progress, Runner
from tsg.scorers.effort import lessened

SWEEPS_A_STEP = 20
"""A chain is saved, and reported on, after every so many sweeps."""
_CHAINS_A_FOLD = 6
_LEAST_CHAINS = 4


class Sampling(NamedTuple):
    """A corpus to sample, and how."""

    corpus: Corpus
    settings: Settings

    def advance(self, seed: tuple[int, ...], chain: Chain | None, sweeps: int) -> Chain:
        """A chain after some more sweeps. With none, a new one starts from the seed."""
        settings = self.settings
        concentration, stop = (
            None if value == "resample" else value
            for value in (settings.concentration, settings.stop)
        )
        schedule = Schedule(
            settings.sweeps,
            settings.samples,
            concentration,
            stop,
            settings.temperature,
            settings.redraw,
        )
        chain = chain or Chain.start(self.corpus, schedule, (settings.seed, *seed))
        return chain.advance(self.corpus, schedule, sweeps)

    def grammar(self, chains: Sequence[Chain]) -> Grammar:
        """The mean of the chains' samples or, if there are none, the PCFG."""
        if counts := [chain.counts for chain in chains if chain.counts]:
            grammar = SampleCounts.merge(counts).grammar(self.corpus)
        else:
            grammar = Grammar.of_rules(self.corpus.pcfg)
        return self.settings.word_model.complete(grammar)

    def fold_grammar(self, fold: int) -> Grammar:
        """A grammar from fewer chains, which is good enough to parse a held-out fold with."""
        chains = lessened(_CHAINS_A_FOLD, trees=len(self.corpus.rule) - len(self.corpus.sites))
        chains = min(chains, math.ceil(self.settings.chains / 4))
        seeds = [(1 + fold, number) for number in range(chains)]
        return self.grammar([self.advance(seed, None, self.settings.sweeps) for seed in seeds])


def with_fewer_chains(data: TrainingData) -> TrainingData:
    """For a run that leaves the number of chains to the preset. A large treebank needs fewer."""
    chains = lessened(data.settings.chains, data.provenance.trees, _LEAST_CHAINS)
    return replace(data, settings=replace(data.settings, chains=chains))


def run_chains(runner: Runner, sampling: Sampling) -> list[Chain]:
    sweeps = sampling.settings.sweeps
    names = [f"chain-{number}" for number in range(sampling.settings.chains if sweeps else 0)]
    chains = list(map(runner.checkpoint.load(dict.fromkeys(names, Chain)).get, names))
    done = [len(chain.trace) if chain else 0 for chain in chains]
    with Workers(sampling, runner.jobs if len(names) > 1 else 1, runner.scheduler) as workers:
        while running := [number for number, count in enumerate(done) if count < sweeps]:
            tasks = [(Sampling.advance, (0, n), chains[n], SWEEPS_A_STEP) for n in running]
            for number, chain in zip(running, workers.map(tasks), strict=True):
                runner.checkpoint.save(names[number], chain)
                chains[number], done[number] = chain, len(chain.trace)
                log_likelihood, fragments = chain.trace[-1, :2]
                total = len(names) * sweeps
                runner.progress(
                    Progress("sweeps", sum(done), total, log_likelihood, int(fragments))
                )
    return [chain for chain in chains if chain]
