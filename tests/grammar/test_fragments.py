from dataclasses import replace

import numpy as np
import pytest

from tsg.errors import DataError
from tsg.formats.brackets import parse_tree
from tsg.grammar.fragments import OPEN, Grammar, levels
from tsg.grammar.pcfg import Pcfg
from tsg.lang.french.splits import SPLITS
from tsg.trees.transforms import Transform


@pytest.fixture
def grammar():
    """Eight rules, and above them three larger parts."""
    tree = parse_tree("(ROOT (NP (MWN (N coup) (P de) (N main))))")
    pcfg, rule = Pcfg.estimate(Transform([SPLITS["markDe"]]).apply([tree]), tree.words())
    root, phrase, coup, rest, de, _ = rule
    size = len(pcfg.rules)
    rows = [(index, OPEN, OPEN) for index in range(size)]
    rows += [(rest, de, OPEN), (phrase, coup, size), (root, size + 1, OPEN)]
    weight = np.full(len(rows), 0.1, np.float32)
    return Grammar(pcfg, *np.array(rows, np.int32).T, weight, weight, weight)


@pytest.mark.parametrize(
    ("part", "plain", "raw"),
    [
        (0, "(N <any>)", "(N <any>)"),
        (4, "(P de)", "(P^de de)"),
        (6, "(NP (MWN (N ) (@MWN )))", "(NP>MWN (N ) (@MWN ))"),
        (8, "(@MWN (P de) (N ))", "(@MWN (P^de de) (N ))"),
        (9, "(NP (MWN (N coup) (P de) (N )))", "(NP>MWN (N coup) (@MWN (P^de de) (N )))"),
    ],
)
def test_parts_as_trees(grammar, part, plain, raw):
    assert (str(grammar.tree(part)), str(grammar.tree(part, raw=True))) == (plain, raw)


def test_levels_and_totals(grammar):
    found = [level.tolist() for level in levels(grammar.left, grammar.right)]
    assert found == [list(range(8)), [8], [9], [10]]
    assert grammar.total(np.ones(11)).tolist() == [*[1] * 8, 2, 4, 5]


def test_a_pcfg_is_a_grammar_of_its_rules(grammar):
    rules = Grammar.of_rules(grammar.pcfg)
    assert len(rules.rule) == 8
    assert np.bincount(rules.root, rules.weight) == pytest.approx(1)


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        ("left", 9, "out of order"),
        ("left", 4, "does not fit"),
        ("rule", 8, "no rule"),
        ("weight", 1.5, "no probability"),
        ("weight", np.nan, "no probability"),
    ],
)
def test_parts_that_would_mislead_a_kernel_are_refused(grammar, column, value, problem):
    values = getattr(grammar, column).copy()
    values[9] = value
    with pytest.raises(DataError, match=problem):
        replace(grammar, **{column: values})
