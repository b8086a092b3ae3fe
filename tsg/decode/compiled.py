"""A grammar laid out for the chart's kernels, whose docstrings describe each layout."""

import numpy as np

from tsg._coarse import Pruner
from tsg._forest import Forest
from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import Pcfg


def compile_pruner(coarse: Pcfg) -> Pruner:
    """The pruner. It has the coarse PCFG's rules, except the lexical ones."""
    size = len(coarse.symbols)
    rules = pruner_rules(coarse)
    parent, left, right, _ = coarse.rules[rules].T
    children = left * (size + 1) + np.where(right < 0, size, right)
    return Pruner(_row_starts(parent, size), children.astype(np.int32), coarse.probabilities[rules])


def compile_forest(grammar: Grammar, emission: Doubles) -> Forest:
    """The forest builder. `emission` is a factor on each lexical rule of the coarse PCFG.

    The forest's states are the parts, then an open state for each symbol, then the absent child.
    """
    pcfg, parts = grammar.pcfg, len(grammar.rule)
    _, coarse_rule = pcfg.coarse
    symbols, absent = pcfg.rules[:, :3], parts + len(pcfg.symbols)
    open_states = np.where(symbols < 0, absent, parts + symbols)
    # The lexical rules are the first parts, and no other part has a word of its own.
    terminals = pcfg.terminal[pcfg.terminal >= 0]
    leaves = np.argsort(terminals, kind="stable").astype(np.int32)
    return Forest(
        rule=grammar.rule,
        left=grammar.left,
        right=grammar.right,
        weight=grammar.weight,
        rules=np.column_stack([_pruner_rule_by_rule(pcfg), open_states]),
        absent=absent,
        first_leaf=_row_starts(terminals, len(pcfg.terminals)),
        leaves=np.column_stack([pcfg.projection[pcfg.parent[leaves]], leaves]),
        emission=emission[coarse_rule[leaves]],
    )


def pruner_rules(coarse: Pcfg) -> Ints:
    """The rules that are not lexical, by parent and then by children, with an absent child last."""
    parent, left, right, terminal = coarse.rules.T
    order: Ints = np.lexsort((right, right < 0, left, parent)).astype(np.int32)
    return order.compress(terminal[order] < 0)


def _pruner_rule_by_rule(pcfg: Pcfg) -> Ints:
    """For each rule that is not lexical, the number that the pruner gives its coarse rule."""
    coarse, coarse_rule = pcfg.coarse
    rules = pruner_rules(coarse)
    number = np.zeros(len(coarse.rules), np.int32)
    number[rules] = np.arange(len(rules))
    return number[coarse_rule]


def _row_starts(rows: Ints, count: int) -> Ints:
    """Where each row starts once the entries are sorted by row, and where the last ends."""
    starts = np.zeros(count + 1, np.int32)
    np.cumsum(np.bincount(rows, minlength=count), out=starts[1:])
    return starts
