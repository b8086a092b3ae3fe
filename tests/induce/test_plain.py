from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
from induce import oracle
from induce.toys import ALPHA, STOP, TOYS, by_symbol, encode

from tsg.induce.plain import PlainSampler


def plain_sampler(text, *, word_penalty=False):
    corpus = encode(text, word_penalty=word_penalty)
    hyperparameters = np.array([by_symbol(corpus, ALPHA), by_symbol(corpus, STOP)])
    return PlainSampler(corpus, np.ones(len(corpus.rule), bool), hyperparameters)


def settings_of(cuts, sites):
    """Every way to set these sites, with the other cuts as they are."""
    for bits in product([False, True], repeat=len(sites)):
        changed = dict(zip(sites, bits, strict=True))
        yield sum(bits), [changed.get(node, cut) for node, cut in enumerate(cuts)]


@pytest.mark.parametrize("word_penalty", [False, True])
@pytest.mark.parametrize("toy", TOYS)
def test_each_draw_is_from_the_enumerated_conditional(toy, word_penalty):
    posterior = oracle.Treebank(TOYS[toy], word_penalty=word_penalty).posterior(ALPHA, STOP)
    sampler = plain_sampler(TOYS[toy], word_penalty=word_penalty)
    for cuts in Random(0).choices(list(posterior), k=100):
        sampler.cut = list(cuts)
        rounds = [round_ for sites in sampler.classes.values() for round_ in sampler.rounds(sites)]
        for block in [block for round_ in rounds for block in sampler.blocks(round_)]:
            expected = np.zeros(len(block) + 1)
            for m, other in settings_of(cuts, block):
                expected[m] += posterior[tuple(other)]
            weights = np.array(sampler.weights(block))
            assert weights / weights.sum() == pytest.approx(expected / expected.sum())


@pytest.mark.parametrize("toy", TOYS)
def test_no_draw_can_change_its_own_round_or_block(toy):
    sampler = plain_sampler(TOYS[toy])
    for cuts in Random(0).choices(list(oracle.Treebank(TOYS[toy]).states()), k=50):
        for sites in sampler.classes.values():
            sampler.cut = list(cuts)
            rounds = sampler.rounds(sites)
            blocks = list(map(sampler.blocks, rounds))
            for _, sampler.cut in settings_of(cuts, sites):
                assert sampler.rounds(sites) == rounds
            for round_, expected in zip(rounds, blocks, strict=True):
                for _, sampler.cut in settings_of(cuts, round_):
                    assert sampler.blocks(round_) == expected


@pytest.mark.parametrize("toy", ["a recursive chain", "twin children"])
def test_frequencies_match_the_enumerated_posterior(toy):
    sampler, random, seen = plain_sampler(TOYS[toy]), Random(0), Counter()
    for _ in range(2000):
        sampler.sweep(random)
        seen[tuple(sampler.cut)] += 1
    assert oracle.agrees(seen, oracle.Treebank(TOYS[toy]).posterior(ALPHA, STOP))
    penalised = oracle.Treebank(TOYS[toy], handicap=0.7).posterior(ALPHA, STOP)
    assert not oracle.agrees(seen, penalised)
