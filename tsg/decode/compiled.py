"""A grammar laid out for the chart's kernels, whose docstrings describe each layout."""

import numpy as np

from tsg._coarse import Pruner
from tsg._forest import Forest
from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import OPEN, Grammar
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
    pcfg = grammar.pcfg
    _, coarse_rule = pcfg.coarse
    # The lexical rules are the first parts, and no other part has a word of its own.
    terminals = pcfg.terminal[pcfg.terminal >= 0]
    leaves = np.argsort(terminals, kind="stable").astype(np.int32)
    first_link, links = _links(grammar, first_part=len(leaves))
    return Forest(
        root=len(grammar.rule) + grammar.root,
        weight=grammar.weight,
        first_link=first_link,
        links=links,
        first_leaf=_row_starts(terminals, len(pcfg.terminals)),
        leaves=np.column_stack([pcfg.projection[pcfg.parent[leaves]], leaves]),
        emission=emission[coarse_rule[leaves]],
    )


def _links(grammar: Grammar, first_part: int) -> tuple[Ints, Ints]:
    """The index by which the forest finds a part from its children: `first_link` and `links`."""
    pcfg, parts = grammar.pcfg, len(grammar.rule)
    rule, absent = grammar.rule[first_part:], parts + len(pcfg.symbols)

    def child_states(child: Ints, symbol_by_rule: Ints) -> Ints:
        open_state = np.where(symbol_by_rule < 0, absent, parts + symbol_by_rule)
        return np.where(child == OPEN, open_state[rule], child)

    left = child_states(grammar.left[first_part:], pcfg.rules[:, 1])
    right = child_states(grammar.right[first_part:], pcfg.rules[:, 2])

    # A part is listed under the child that has fewer parents, which keeps the lists short.
    parents = np.bincount(left, minlength=absent + 1) + np.bincount(right, minlength=absent + 1)
    on_right = (right != absent) & (parents[right] < parents[left])
    row = np.where(on_right, 2 * right + 1, 2 * left)
    sibling = np.where(on_right, left, right)

    step_rule = _pruner_rule_by_rule(pcfg)[rule]
    order = np.argsort(row.astype(np.int64) * len(pcfg.rules) + step_rule, kind="stable")
    part = (first_part + order).astype(np.int32)
    links = np.column_stack([step_rule[order], sibling[order], part])
    return _row_starts(row, 2 * (absent + 1)), links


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
