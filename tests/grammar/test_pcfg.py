from dataclasses import replace

import numpy as np
import pytest

from tsg.errors import DataError
from tsg.formats.brackets import parse_brackets
from tsg.grammar.pcfg import Pcfg
from tsg.lang.french.splits import SPLITS
from tsg.trees.transforms import Transform

TREES = "(ROOT (X (A a) (A b))) (ROOT (X (A a))) (ROOT (A a) (X (A a) (A a)))"


@pytest.fixture
def estimated():
    trees = list(parse_brackets([TREES]))
    words = [word for tree in trees for word in tree.words()]
    return Pcfg.estimate(Transform([SPLITS["tagPA"]]).apply(trees), words, more_terminals=["z"])


def names(pcfg):
    return [
        " ".join([str(pcfg.symbols[s]) for s in symbols if s >= 0])
        + (f" {pcfg.terminals[terminal]!r}" if terminal >= 0 else "")
        for *symbols, terminal in pcfg.rules.tolist()
    ]


def test_probabilities_are_relative_frequencies(estimated):
    pcfg, _ = estimated
    assert (pcfg.terminals, pcfg.tags) == (("", "a", "b", "z"), ("A",))
    assert dict(zip(names(pcfg), pcfg.probabilities, strict=True)) == pytest.approx(
        {
            "A^ROOT ''": 0.001 / 1.001,
            "A^ROOT 'a'": 1 / 1.001,
            "A^X ''": 0.001 / 5.001,
            "A^X 'a'": 4 / 5.001,
            "A^X 'b'": 1 / 5.001,
            "X A^X": 1 / 3,
            "X A^X A^X": 2 / 3,
            "ROOT X": 2 / 3,
            "ROOT A^ROOT X": 1 / 3,
        }
    )


def test_each_node_has_its_rule(estimated):
    pcfg, rule = estimated
    assert [names(pcfg)[r] for r in rule[:4]] == ["ROOT X", "X A^X A^X", "A^X 'a'", "A^X 'b'"]


def test_the_coarse_grammar_sums_over_splits(estimated):
    pcfg, _ = estimated
    coarse, rule = pcfg.coarse
    unsplit = [name.replace("^ROOT", "").replace("^X", "") for name in names(pcfg)]
    assert [names(coarse)[r] for r in rule] == unsplit
    assert coarse.counts.tolist() == pytest.approx([0.002, 5, 1, 1, 2, 1, 2])


def test_added_counts_join_the_present_ones(estimated):
    pcfg, _ = estimated
    rows = np.array([[0, -1, -1, 3], [0, -1, -1, 1]], np.int32)
    larger, moved = pcfg.with_rules(rows, np.array([0.5, 2]))
    assert [names(larger)[r] for r in moved] == names(pcfg)
    counts = dict(zip(names(larger), larger.counts, strict=True))
    assert (counts["A^ROOT 'z'"], counts["A^ROOT 'a'"], counts["A^X 'a'"]) == (0.5, 3, 4)


@pytest.mark.parametrize(
    ("rule", "row", "problem"),
    [
        ("X A^X", [2, 2, -1, -1], "unary cycle"),
        ("X A^X", [2, 0, 3, -1], "rule ranges"),
        ("X A^X", [2, -1, -1, 1], "tag rules"),
        ("A^X 'b'", [1, -1, -1, 4], "rule ranges"),
        ("A^X 'b'", [1, -1, 0, 2], "a tag has a child"),
    ],
)
def test_rules_that_would_mislead_a_kernel_are_refused(estimated, rule, row, problem):
    pcfg, _ = estimated
    rules = pcfg.rules.copy()
    rules[names(pcfg).index(rule)] = row
    with pytest.raises(DataError, match=problem):
        replace(pcfg, rules=rules)
