import tracemalloc
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree as NltkTree
from nltk import edit_distance

from tsg.formats.brackets import parse_tree
from tsg.metrics import leaf_ancestor as lineage_module
from tsg.metrics import tally
from tsg.metrics.brackets import Bracketing
from tsg.metrics.leaf_ancestor import LeafAncestor
from tsg.metrics.mwes import shared_tokens
from tsg.metrics.scores import f_score, paired_test
from tsg.metrics.tally import Measure, Tally, matches


@st.composite
def phrases(draw, length):
    """Bracket notation for some phrases over `length` words."""
    if length == 1:
        inside = "(T w)"
    else:
        cut = draw(st.integers(1, length - 1))
        inside = draw(phrases(cut)) + draw(phrases(length - cut))
    for label in draw(st.text("ABC", max_size=2)):
        inside = f"({label} {inside})"
    return inside


def nltk_lineages(text):
    tree = NltkTree.fromstring(text)
    leaves = tree.treepositions("leaves")
    return [[tree[leaf[:depth]].label() for depth in range(1, len(leaf) - 1)] for leaf in leaves]


def leaf_ancestor(*texts):
    lineages = LeafAncestor()
    lineages.add(*(Bracketing.of(parse_tree(text)) for text in texts))
    return lineages.sums()[0]


@given(phrases(5), phrases(5))
def test_leaf_ancestor_equals_nltks_edit_distance(gold, predicted):
    texts = f"(ROOT {gold})", f"(ROOT {predicted})"
    pairs = zip(*map(nltk_lineages, texts), strict=True)
    expected = sum(1 - edit_distance(a, b) / (len(a + b) or 1) for a, b in pairs)
    assert leaf_ancestor(*texts) == pytest.approx(expected)


MWES = st.sets(st.frozensets(st.integers(0, 5), min_size=1).map(sorted).map(tuple), max_size=4)


@given(MWES, MWES)
def test_token_pairing_is_the_best_of_all(gold, predicted):
    best = max(
        sum(len(set(a) & set(b)) for a, b in zip(gold, order, strict=False))
        for order in permutations([*predicted, *[()] * (len(gold) - len(predicted))])
    )
    assert shared_tokens(gold, predicted)[0] == best


@pytest.mark.parametrize(
    ("gold", "predicted", "correct"), [("aab", "ab", 2), ("ab", "aab", 2), ("aa", "aaa", 2)]
)
def test_repeats_count(gold, predicted, correct):
    assert matches(gold, predicted) == (correct, len(gold), len(predicted))


def coin_totals(seed=0, resamples=4000):
    counts = Tally()
    for sentence in range(400):
        counts.extend(sentence, [("coin", (sentence % 2, 1, 1), None)])
    return counts.totals(400, resamples, seed)[Measure("coin")]


def test_the_interval_of_a_coin_is_the_binomial_one():
    # 50 ± 1.96 · √(50 · 50 / 400)
    assert f_score(coin_totals()).interval == pytest.approx((45.1, 54.9), abs=0.35)


def test_the_seed_alone_decides_the_resamples(monkeypatch):
    expected = coin_totals(resamples=50)
    assert not np.array_equal(coin_totals(seed=1, resamples=50), expected)
    monkeypatch.setattr(tally, "_WEIGHTS_AT_ONCE", 400 * 7)
    assert np.array_equal(coin_totals(resamples=50), expected)


def test_leaf_ancestor_on_a_worked_example():
    texts = "(ROOT (A (B (T w)) (C (A (T w)))))", "(ROOT (B (T w) (A (C (T w)))))"
    # AB against B, then ACA against BAC.
    assert leaf_ancestor(*texts) == pytest.approx((1 - 1 / 3) + (1 - 2 / 6))


def test_batches_do_not_change_the_leaf_ancestor_scores(monkeypatch):
    monkeypatch.setattr(lineage_module, "_WORDS_AT_ONCE", 1)
    lineages = LeafAncestor()
    for predicted in ["(A (B (T w)))", "(A (T w))", "", "(C (T w))", "(B (T w))"]:
        texts = "(ROOT (A (B (T w))))", f"(ROOT {predicted})"
        lineages.add(*(Bracketing.of(parse_tree(text)) for text in texts))
    assert lineages.sums().tolist() == pytest.approx([1, 2 / 3, 0, 1 / 3, 2 / 3])


def test_p_counts_the_resamples_as_far_from_the_difference_as_zero_is():
    test = paired_test(np.array([52.0, 50, 51, 53, 55, np.nan]), np.full(6, 50.0))
    assert (test.difference, test.p_value) == (2, (1 + 2) / (1 + 4))


def test_a_long_sentence_needs_no_table_of_all_pairs():
    size = 2000
    gold = {(3 * n, 3 * n + 1, 3 * n + 2) for n in range(size)}
    predicted = {(3 * n + 1, 3 * n + 2, 3 * n + 3) for n in range(size)}
    tracemalloc.start()
    try:
        assert shared_tokens(gold, predicted)[0] == 2 * size
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < size * size
