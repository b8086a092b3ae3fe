"""The move that redraws whole trees is exact by itself, with no sweep to hide a fault."""

from collections import Counter
from dataclasses import replace

import pytest
from induce import oracle
from induce.oracle import agrees
from induce.test_sampler import seeds
from induce.toys import ALPHA, MIXED, STOP, TOYS, encode, start


def visits(sampler, draws=30_000, apart=8):
    """A proposal is often refused, so only states that are far apart count as independent."""
    seen = Counter()
    for number, seed in enumerate(seeds(draws * apart)):
        sampler.redraw(seed)
        if number % apart == 0:
            seen[sampler.state()[0].tobytes()] += 1
    return Counter({tuple(map(bool, cuts)): count for cuts, count in seen.items()})


@pytest.mark.parametrize("toy", TOYS)
def test_frequencies_match_the_enumerated_posterior(toy):
    alpha = {label: 4 * value for label, value in ALPHA.items()}
    seen = visits(start(encode(TOYS[toy]), alpha))
    for handicap in (0, 0.25):
        treebank = oracle.Treebank(TOYS[toy], handicap=handicap)
        assert agrees(seen, treebank.posterior(alpha, STOP)) == (handicap == 0)


def test_fragments_whose_base_probability_underflows():
    text = "(ROOT (X (A a) (B b)) (A c))"
    corpus = encode(text)
    sampler = start(replace(corpus, log_rule=corpus.log_rule - 1000))
    assert agrees(
        visits(sampler, 5000), oracle.Treebank(text, handicap=1000).posterior(ALPHA, STOP)
    )


def test_a_tree_takes_up_a_large_fragment_in_one_move():
    tree = f"(ROOT {' '.join(f'(A w{number})' for number in range(30))})"
    corpus = encode(tree * 20)
    size = len(corpus.rule) // 20
    cuts = [True] * size + ([True] + [False] * (size - 1)) * 19
    hyperparameters = [dict.fromkeys(("ROOT", "@ROOT", "A"), value) for value in (1, 0.5)]
    swept, redrawn = (start(corpus, *hyperparameters, cuts) for _ in range(2))
    swept.sweep(0)
    redrawn.redraw(0)
    assert redrawn.state()[0].sum() == 20 < swept.state()[0].sum()


def test_kept_counts_equal_a_recount():
    corpus = encode(MIXED * 5)
    sampler = start(corpus, dict.fromkeys(ALPHA, 50))
    for seed in seeds(100):
        sampler.redraw(seed)
        assert sampler.kept_counts() == corpus.sampler(sampler.state()[0]).kept_counts()
