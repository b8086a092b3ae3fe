import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from induce import oracle
from induce.oracle import agrees
from induce.toys import ALPHA, MIXED, STOP, TOYS, by_label, encode, start

import tsg
from tsg.grammar.pcfg import Pcfg
from tsg.induce.corpus import Corpus
from tsg.lang.languages import LANGUAGES
from tsg.pipeline.model.settings import PRESETS

SWEEPS = 100_000


def seeds(count):
    return np.random.default_rng(0).bit_generator.random_raw(count).tolist()


def visits(sampler, sweeps=SWEEPS):
    seen = Counter()
    for seed in seeds(sweeps):
        sampler.sweep(seed)
        seen[sampler.state()[0].tobytes()] += 1
    return Counter({tuple(map(bool, cuts)): count for cuts, count in seen.items()})


@pytest.mark.parametrize("word_penalty", [False, True])
@pytest.mark.parametrize("toy", TOYS)
def test_frequencies_match_the_enumerated_posterior(toy, word_penalty):
    posterior = oracle.Treebank(TOYS[toy], word_penalty=word_penalty).posterior(ALPHA, STOP)
    assert agrees(visits(start(encode(TOYS[toy], word_penalty=word_penalty))), posterior)


def test_blocks_whose_upper_and_lower_fragments_are_equal():
    """They need the sites around them cut, which takes high stop probabilities."""
    text = TOYS["equal upper and lower fragments"]
    alpha, stop = ALPHA | {"X": 3}, STOP | {"A": 0.999, "X": 0.8}
    posterior = oracle.Treebank(text).posterior(alpha, stop)
    assert agrees(visits(start(encode(text), alpha, stop)), posterior)


@pytest.mark.parametrize("toy", TOYS)
def test_a_wrong_weight_fails_the_same_test(toy):
    corpus = encode(TOYS[toy])
    wrong = replace(corpus, log_rule=corpus.log_rule + math.log(0.8))
    assert not agrees(visits(start(wrong)), oracle.Treebank(TOYS[toy]).posterior(ALPHA, STOP))


def test_the_word_penalty_is_large_enough_to_show():
    text = TOYS["repeated fragments"]
    posterior = oracle.Treebank(text, word_penalty=True).posterior(ALPHA, STOP)
    assert not agrees(visits(start(encode(text))), posterior)


@pytest.mark.parametrize("concentration", [0.5, 300, 1e6])
def test_a_block_whose_weights_leave_the_range_of_a_double(concentration):
    size, tree = 1500, "(ROOT (A a))"
    alpha = dict.fromkeys(ALPHA, concentration)
    treebank = oracle.Treebank(tree * size)
    merged, upper, lower = ("ROOT", ("A", "a")), ("ROOT", ("A",)), ("A", "a")
    posterior = oracle.normalised(
        {
            m: math.log(math.comb(size, m))
            + treebank.log_probability(
                +Counter({merged: size - m, upper: m, lower: m}), alpha, STOP
            )
            for m in range(size + 1)
        }
    )
    sampler, seen, times_cut = start(encode(tree * size), alpha), Counter(), np.zeros(size)
    for seed in seeds(5000):
        sampler.sweep(seed)
        cuts = sampler.state()[0][1::2]
        seen[int(cuts.sum())] += 1
        times_cut += cuts
    gaps = np.cumsum([seen[m] / 5000 - p for m, p in posterior.items()])
    assert abs(gaps).max() < 1.95 / math.sqrt(5000)  # Kolmogorov and Smirnov's test, at 0.1%
    assert abs(times_cut - times_cut.mean()).max() < 5 * math.sqrt(5000 / 4)


@pytest.mark.parametrize("handicap", [60, 150, 1000])
@pytest.mark.parametrize("copies", [1, 2])
def test_fragments_whose_base_probability_underflows(handicap, copies):
    text = "(ROOT (X (A a) (B b)) (A c))" * copies
    corpus = encode(text)
    sampler = start(replace(corpus, log_rule=corpus.log_rule - handicap))
    treebank = oracle.Treebank(text, handicap=handicap)
    assert agrees(visits(sampler, 20_000), treebank.posterior(ALPHA, STOP))
    counts = treebank.fragments(sampler.state()[0])
    expected = sum(
        oracle.log_rising(math.log(ALPHA[e[0]]) + treebank.log_base(e, STOP), count)
        for e, count in counts.items()
    )
    assert sampler.seat(0)[0] == pytest.approx(expected)


def test_kept_counts_equal_a_recount():
    corpus, treebank = encode(MIXED * 5), oracle.Treebank(MIXED * 5)
    sampler = start(corpus, dict.fromkeys(ALPHA, 50))
    for seed in seeds(200):
        sampler.sweep(seed)
        by_hash, by_root = sampler.kept_counts()
        cuts, hashes = sampler.state()
        counts = treebank.fragments(cuts)
        assert sorted(by_hash.values()) == sorted(counts.values())
        assert by_hash == Counter(hashes[cuts].tolist()) == corpus.sampler(cuts).kept_counts()[0]
        assert Counter(by_label(corpus, by_root)) == Counter(e[0] for e in counts.elements())


def test_kept_counts_survive_the_growth_of_their_table(demo_treebank):
    trees = tsg.read_treebank(demo_treebank)
    binary = PRESETS["paper"].transform(LANGUAGES["french"]).apply(trees)
    pcfg, rule = Pcfg.estimate(binary, [word for tree in trees for word in tree.words()])
    corpus = Corpus.encode(binary, pcfg, rule, word_penalty=False)
    labels = list(map(str, pcfg.symbols))
    sampler = start(corpus, dict.fromkeys(labels, 1e4), dict.fromkeys(labels, 0.3))
    for seed in seeds(60):
        sampler.sweep(seed)
        assert sampler.kept_counts() == corpus.sampler(sampler.state()[0]).kept_counts()
