"""A grammar laid out for the chart's kernels."""

import numpy as np

from tsg._coarse import Pruner
from tsg._forest import Forest
from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import OPEN, Grammar
from tsg.grammar.pcfg import Pcfg


def compile_pruner(coarse: Pcfg) -> Pruner:
    """The pruner, whose rules are the coarse PCFG's after its lexical ones."""
    size = len(coarse.symbols)
    rules = _pruner_order(coarse)
    parent, left, right, _ = coarse.rules[rules].T
    children = left * (size + 1) + np.where(right < 0, size, right)
    return Pruner(_row_starts(parent, size), children.astype(np.int32), coarse.probabilities[rules])


def compile_forest(grammar: Grammar, emission: Doubles) -> Forest:
    """The forest builder. `emission` is a factor on each lexical rule of the coarse PCFG."""
    pcfg, parts = grammar.pcfg, len(grammar.rule)
    coarse, coarse_rule = pcfg.coarse
    absent = parts + len(pcfg.symbols)
    pruner_rule = np.zeros(len(coarse.rules), np.int32)
    order = _pruner_order(coarse)
    pruner_rule[order] = np.arange(len(order))

    # Lexical rules are the first, and no other part has one.
    lexical = np.count_nonzero(pcfg.terminal >= 0)
    leaves = np.argsort(pcfg.terminal[:lexical], kind="stable").astype(np.int32)
    rule = grammar.rule[lexical:]
    open_state = np.append(np.arange(parts, absent, dtype=np.int32), np.int32(absent))
    left, right = (
        np.where(child[lexical:] == OPEN, open_state[pcfg.rules[:, column]][rule], child[lexical:])
        for column, child in enumerate((grammar.left, grammar.right), 1)
    )
    parents = np.bincount(left, minlength=absent + 1) + np.bincount(right, minlength=absent + 1)
    on_right = (right != absent) & (parents[right] < parents[left])
    anchor = np.where(on_right, 2 * right + 1, 2 * left)
    rule = pruner_rule[coarse_rule][rule]
    links = np.argsort(anchor.astype(np.int64) * len(order) + rule, kind="stable")
    return Forest(
        parts + grammar.root,
        grammar.weight,
        _row_starts(anchor, 2 * (absent + 1)),
        np.column_stack(
            [
                rule[links],
                np.where(on_right, left, right)[links],
                (links + lexical).astype(np.int32),
            ]
        ),
        _row_starts(pcfg.terminal[:lexical], len(pcfg.terminals)),
        np.column_stack([pcfg.projection[pcfg.parent[leaves]], leaves]),
        emission[coarse_rule[leaves]],
    )


def _pruner_order(coarse: Pcfg) -> Ints:
    parent, left, right, terminal = coarse.rules.T
    order: Ints = np.lexsort((right, right < 0, left, parent)).astype(np.int32)
    return order.compress(terminal[order] < 0)


def _row_starts(rows: Ints, count: int) -> Ints:
    """Where each row starts once the entries are sorted by row, and where the last ends."""
    starts = np.zeros(count + 1, np.int32)
    np.cumsum(np.bincount(rows, minlength=count), out=starts[1:])
    return starts
