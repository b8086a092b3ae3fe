"""The finite transform of Cohn and Blunsom (2010), which sums over the fragments never seen.

The Dirichlet process gives a weight to each of infinitely many fragments:

    θ(e) = n_e / (n_c + α_c)  +  α_c / (n_c + α_c) · P0(e)

The first term is 0 for all but the fragments in use. The second grows a fragment one rule at a
time, so one-level rules can do its work. Each symbol c gets a *twin* c′, which stands for an inner
node of a fragment that P0 is growing. With each child either stopping, or going on as a twin:

    c′ → children    weighs    pMLE(rule) · p(word) · Π_stopping s · Π_twins (1 − s)
    c  → children    weighs    the same, times α_c / (n_c + α_c)

The result is an ordinary `Grammar`, so the chart sums over it and `generate` draws from it.
"""

from __future__ import annotations

from itertools import product

import numpy as np

from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import OPEN, Grammar
from tsg.grammar.pcfg import Pcfg, merge_rules
from tsg.trees.symbols import Symbol

_TWIN_MARK = "′"


def finite_transform(grammar: Grammar, hyperparameters: Doubles, *, word_penalty: bool) -> Grammar:
    """A grammar in which each tree has the probability that the whole of θ gives it.

    `hyperparameters` holds α_c and s_c, each by symbol. Of `grammar`, only the counts are read.

    >>> from tsg import toy
    >>> def total_for_root(grammar):
    ...     return round(float(grammar.weight[grammar.root == grammar.root.max()].sum()), 3)
    >>> total_for_root(toy.GRAMMAR)  # the rest belongs to fragments that it lacks
    0.875
    >>> total_for_root(finite_transform(toy.GRAMMAR, toy.HYPERPARAMETERS, word_penalty=False))
    1.0
    """
    pcfg, (concentration, stop) = grammar.pcfg, hyperparameters
    total = np.bincount(grammar.root, grammar.count) + concentration  # n_c + α_c

    rows, origin, choices = _twinned_rules(pcfg, stop)
    is_twin = rows[:, 0] % 2 == 1
    from_base = np.where(is_twin, 1, (concentration / total)[pcfg.parent[origin]])
    base_weight = from_base * np.exp(pcfg.log_factors(word_penalty=word_penalty))[origin] * choices
    rules, counts, new_rule = merge_rules(rows, pcfg.counts[origin] * choices)

    # The old parts keep their order. The one-level ones are among the rules, and the rest follow.
    old_rules, larger = len(pcfg.rules), len(grammar.rule) - len(pcfg.rules)
    moved = np.concatenate([new_rule[:old_rules], len(rules) + np.arange(larger), [OPEN]])
    own, size = moved[:-1], len(rules) + larger
    rule = np.arange(size, dtype=np.int32)
    left, right = np.full((2, size), OPEN, np.int32)
    rule[own] = moved[grammar.rule]
    left[own], right[own] = moved[grammar.left], moved[grammar.right]
    weight, count, share = np.zeros((3, size), np.float32)
    count[own], share[own] = grammar.count, grammar.share
    weight[own] = grammar.count / total[grammar.root]
    weight[new_rule] += base_weight
    twinned = Pcfg(_twinned_symbols(pcfg.symbols), pcfg.terminals, rules, counts)
    # Rounding can take the weight of a symbol's only fragment just past 1.
    return Grammar(twinned, rule, left, right, np.minimum(weight, 1), count, share)


def _twinned_symbols(symbols: tuple[Symbol, ...]) -> tuple[Symbol, ...]:
    """Symbol c is now number 2c, and its twin is 2c + 1. The root is never inner, so has none."""
    pairs = [(symbol, symbol._replace(marks=(*symbol.marks, _TWIN_MARK))) for symbol in symbols]
    return tuple([symbol for pair in pairs for symbol in pair][:-1])


def _twinned_rules(pcfg: Pcfg, stop: Doubles) -> tuple[Ints, Ints, Doubles]:
    """Each way to put twins into a rule: its row, the rule, and its factors of s and 1 − s.

    The rules without any twin come first.
    """
    symbols, root = pcfg.rules[:, :3], len(pcfg.symbols) - 1
    is_present = symbols >= 0
    may_be_twin = is_present & (symbols != root)
    rows, origins, choices = [], [], []
    for twins in map(np.array, product([False, True], repeat=3)):  # parent, left and right
        origin = np.flatnonzero((may_be_twin | ~twins).all(axis=1)).astype(np.int32)
        renumbered = np.where(is_present, 2 * symbols + twins, -1)
        factors = np.where(twins, 1 - stop[symbols], stop[symbols])
        rows.append(np.column_stack([renumbered, pcfg.terminal])[origin])
        origins.append(origin)
        choices.append(factors[:, 1:].prod(axis=1, where=is_present[:, 1:])[origin])
    return np.concatenate(rows), np.concatenate(origins), np.concatenate(choices)
