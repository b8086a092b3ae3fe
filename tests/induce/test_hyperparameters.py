import math
from collections import Counter

import numpy as np
import pytest
from induce import oracle
from induce.toys import by_label, encode, start

from tsg.induce.chain import TRACED, Chain, Schedule
from tsg.induce.hyperparameters import Seating, draw_concentrations, draw_stops

STOPS = [(i + 0.5) / 50 for i in range(50)]
LOG_ALPHAS = [i / 5 for i in range(-45, 45)]


def log_prior(log_alpha):
    """The density of log α when α is exponential with mean 100."""
    return log_alpha - math.exp(log_alpha) / 100


def moments(posterior, value):
    mean = sum(p * value(state) for state, p in posterior.items())
    return mean, math.sqrt(sum(p * (value(state) - mean) ** 2 for state, p in posterior.items()))


def assert_drawn_from(draws, mean, deviation):
    assert np.mean(draws) == pytest.approx(mean, abs=0.06 * deviation)
    assert np.std(draws) == pytest.approx(deviation, rel=0.05)


@pytest.mark.parametrize("word_penalty", [False, True])
def test_updates_keep_the_integrated_posterior(word_penalty):
    sites = [("a", False)] * 14 + [("b", True)] * 6 + [("c", False)] * 2 + [("d", True)]
    text = "".join(f"(ROOT (A {word}))" for word, _ in sites)
    cuts = [bit for _, cut in sites for bit in (True, cut)]
    treebank = oracle.Treebank(text, word_penalty=word_penalty)
    counts = treebank.fragments(cuts)
    # The two restaurants are independent given the cuts, so one grid serves both.
    posteriors = {}
    for label in ("ROOT", "A"):
        own = Counter({e: count for e, count in counts.items() if e[0] == label})
        posteriors[label] = oracle.normalised(
            {
                (a, s): log_prior(a) + treebank.log_probability(own, {label: math.exp(a)}, {"A": s})
                for a in LOG_ALPHAS
                for s in STOPS
            }
        )

    corpus, random = encode(text, word_penalty=word_penalty), np.random.default_rng(0)
    sampler, alpha, draws = start(corpus, cuts=cuts), np.ones(2), []
    for seed in random.bit_generator.random_raw(20_000).tolist():
        seating = Seating(*sampler.seat(seed)[2])
        alpha, stop = draw_concentrations(alpha, seating, random), draw_stops(seating, random)
        sampler.set_hyperparameters(alpha, stop)
        draws.append([np.log(alpha), stop])
    log_alphas, stops = (by_label(corpus, rows) for rows in np.transpose(draws, (1, 2, 0)))

    for label, posterior in posteriors.items():
        assert_drawn_from(log_alphas[label], *moments(posterior, lambda state: state[0]))
    assert_drawn_from(stops["A"], *moments(posteriors["ROOT"], lambda state: state[1]))


def test_a_symbol_that_roots_no_fragment_draws_from_the_prior():
    unused = Seating(*np.zeros((4, 20_000), np.int64))
    draws = draw_concentrations(np.full(20_000, 0.1), unused, np.random.default_rng(0))
    assert_drawn_from(draws, 100, 100)


def test_a_chain_keeps_the_joint_posterior_of_cuts_and_stop():
    text = "(ROOT (A a) (A b))" * 2 + "(ROOT (A c) (A d))"
    treebank, alpha = oracle.Treebank(text), {"ROOT": 1, "A": 1}
    posterior = oracle.normalised(
        {
            (cuts, s): treebank.log_probability(treebank.fragments(cuts), alpha, {"A": s})
            for cuts in treebank.states()
            for s in STOPS
        }
    )
    corpus, schedule = encode(text), Schedule(15_000, concentration=1)
    trace = Chain.start(corpus, schedule, (0,)).advance(corpus, schedule, 15_000).trace
    columns = dict(zip(TRACED, trace.T, strict=True))
    assert_drawn_from(columns["stop probability"], *moments(posterior, lambda state: state[1]))
    fragments = moments(posterior, lambda state: len(treebank.fragments(state[0])))
    assert_drawn_from(columns["fragments"], *fragments)
