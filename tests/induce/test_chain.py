from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from induce import oracle
from induce.toys import MIXED, by_label, encode

from tsg.induce.chain import Chain, Schedule
from tsg.induce.samples import SampleCounts


def history(corpus, schedule, seed):
    """The chain at its start and after each sweep."""
    chains = [Chain.start(corpus, schedule, (seed,))]
    for _ in range(schedule.sweeps):
        chains.append(chains[-1].advance(corpus, schedule, 1))
    return chains


def contents(chain):
    arrays = chain.cuts, chain.hyperparameters, chain.trace, chain.times_cut
    arrays += tuple(vars(chain.counts).values())
    return [np.asarray(array).tolist() for array in arrays]


@pytest.mark.parametrize("word_penalty", [False, True])
def test_the_trace_has_the_log_likelihood_and_the_fragments(word_penalty):
    corpus = encode(MIXED, word_penalty=word_penalty)
    treebank = oracle.Treebank(MIXED, word_penalty=word_penalty)
    chains = history(corpus, Schedule(20), 0)
    for before, after in pairwise(chains):
        alpha, stop = (by_label(corpus, row) for row in before.hyperparameters)
        counts = treebank.fragments(after.cuts)
        expected = treebank.log_probability(counts, alpha, stop), len(counts)
        assert after.trace[-1, :2] == pytest.approx(expected)


@pytest.mark.parametrize("word_penalty", [False, True])
@pytest.mark.parametrize(("seeds", "sampled"), [([0], [12]), ([0, 1, 2], [8, 10, 12])])
def test_weights_follow_the_formula(word_penalty, seeds, sampled):
    corpus = encode(MIXED, word_penalty=word_penalty)
    treebank = oracle.Treebank(MIXED, word_penalty=word_penalty)
    histories = [history(corpus, Schedule(12, len(sampled)), seed) for seed in seeds]
    samples = [chains[sweep] for chains in histories for sweep in sampled]
    means = np.mean([sample.hyperparameters for sample in samples], axis=0)
    alpha, stop = (by_label(corpus, row) for row in means)
    counts = [treebank.fragments(sample.cuts) for sample in samples]
    uses = sum(counts, Counter())
    expected = {}
    for e in {*uses, *treebank.log_rule}:
        n_e = uses[e] / len(samples)
        n_c = sum(count for other, count in uses.items() if other[0] == e[0]) / len(samples)
        theta = (n_e + alpha[e[0]] * np.exp(treebank.log_base(e, stop))) / (n_c + alpha[e[0]])
        share = np.mean([e in sample for sample in counts])
        expected[e] = pytest.approx((theta, n_e, share), rel=1e-5)

    grammar = SampleCounts.merge([chains[-1].counts for chains in histories]).grammar(corpus)
    parts = np.flatnonzero(grammar.weight)
    found = {
        oracle.read(str(grammar.tree(p)))[0]: (
            grammar.weight[p],
            grammar.count[p],
            grammar.share[p],
        )
        for p in parts
    }
    assert len(found) == len(parts)
    assert found == expected


@pytest.mark.parametrize("steps", [[1] * 12, [5, 0, 7], [11, 100], [12, 1]])
@pytest.mark.parametrize(
    "schedule",
    [Schedule(12, 3), Schedule(12, 2, 10.0, 0.5), Schedule(12, temperature=2, redraw=True)],
)
def test_a_chain_does_not_depend_on_how_it_is_advanced(schedule, steps):
    corpus = encode(MIXED * 3)
    chain = first = Chain.start(corpus, schedule, (7,))
    for sweeps in steps:
        chain = chain.advance(corpus, schedule, sweeps)
    assert contents(chain) == contents(first.advance(corpus, schedule, 12))
    assert contents(chain) != contents(history(corpus, schedule, 8)[-1])


def test_cut_shares_estimate_the_enumerated_posterior():
    text = "(ROOT (A a) (B b))" * 2 + "(ROOT (A c) (B b))"
    corpus, schedule = encode(text), Schedule(4000, concentration=1, stop=0.3)
    chain = Chain.start(corpus, schedule, (0,)).advance(corpus, schedule, 4000)
    alpha, stop = (by_label(corpus, row) for row in chain.hyperparameters)
    posterior = oracle.Treebank(text).posterior(alpha, stop)
    expected = sum(p * np.array(cuts) for cuts, p in posterior.items())
    assert chain.cut_shares() == pytest.approx(expected, abs=0.04)


def test_the_temperature_is_1_before_any_sample():
    schedule = Schedule(10, temperature=3)
    assert list(map(schedule.temperature_at, range(1, 7))) == [2.5, 2, 1.5, 1, 1, 1]


@pytest.mark.parametrize("change", [{"temperature": 3}, {"redraw": True}])
def test_the_schedule_reaches_the_kernel(change):
    corpus = encode(MIXED * 3)
    plain, changed = (history(corpus, s, 0)[-1] for s in (Schedule(6), Schedule(6, **change)))
    assert plain.trace.tolist() != changed.trace.tolist()


def test_fixed_hyperparameters_stay():
    chain = history(encode(MIXED), Schedule(3, concentration=2.0, stop=0.25), 0)[-1]
    assert [set(row) for row in chain.hyperparameters] == [{2.0}, {0.25}]


@pytest.mark.parametrize(
    ("sweeps", "samples", "expected"),
    [(400, 1, [400]), (20, 2, [15, 20]), (12, 3, [8, 10, 12]), (2, 5, [1, 2])],
)
def test_when_samples_are_taken(sweeps, samples, expected):
    assert list(filter(Schedule(sweeps, samples).samples_after, range(1, sweeps + 1))) == expected
