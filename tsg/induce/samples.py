"""Fragment counts summed over samples, and the grammar that they give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tsg.arrays import Doubles, Flags, Hashes, Ints
from tsg.grammar.fragments import OPEN, Grammar, levels
from tsg.induce.corpus import Corpus

_NO_PART = np.uint64(0)
"""In place of a child's hash: the child is on the frontier, or the rule has none."""


@dataclass(frozen=True)
class SampleCounts:
    """The parts that some samples hold, and how often each one was a whole fragment.

    A *part* is what hangs from a node down to the frontier. Parts are in the order of their hashes.
    The grammar gives each fragment the weight of Green, de Marneffe, Bauer and Manning (2011),

        θ(e) = (n_e + α_c P0(e)) / (n_c + α_c)

    in which the counts and the hyperparameters are means over the samples.

    >>> from tsg import toy
    >>> cuts, hashes = toy.CORPUS.sampler(toy.CUTS).state()
    >>> sample = SampleCounts.of_sample(toy.CORPUS, cuts, hashes, toy.HYPERPARAMETERS)
    >>> twice = SampleCounts.merge([sample, sample])
    >>> int(twice.uses.sum())  # each sample has 13 cut nodes
    26
    >>> float(twice.grammar(toy.CORPUS).count.sum())
    13.0
    """

    samples: int
    hashes: Hashes
    """Shape (parts,), in rising order."""
    children: Hashes
    """Shape (parts, 2): the hashes of the parts of the left and right child, or `_NO_PART`."""
    rule: Ints
    """Shape (parts,): the rule at the top of the part."""
    uses: Ints
    """Shape (parts,): n_e, summed over the samples. It is 0 for a part that is never whole."""
    samples_using: Ints
    """Shape (parts,): how many of the samples use the part as a fragment."""
    hyperparameters: Doubles
    """Shape (2, symbols): α_c and s_c, summed over the samples."""

    @classmethod
    def of_sample(
        cls, corpus: Corpus, cuts: Flags, hashes: Hashes, hyperparameters: Doubles
    ) -> SampleCounts:
        """The counts of one sample, given each node's cut and the hash of its part."""
        distinct, example, part = np.unique(hashes, return_index=True, return_inverse=True)
        # A child that does not exist is node -1, so the entry added at the end answers for it.
        as_child = np.append(np.where(cuts, _NO_PART, hashes), _NO_PART)
        children = np.column_stack([as_child[child[example]] for child in corpus.trees.children()])
        uses = np.bincount(part[cuts], minlength=len(distinct)).astype(np.int32)
        rule = corpus.rule[example]
        return cls(1, distinct, children, rule, uses, np.minimum(uses, 1), hyperparameters)

    @classmethod
    def merge(cls, counts: Sequence[SampleCounts]) -> SampleCounts:
        """The sum of several counts over one corpus."""
        hashes = np.concatenate([each.hashes for each in counts])
        order = np.argsort(hashes)
        # In that order, equal parts stand in a run, and the first of each run speaks for it.
        runs = np.flatnonzero(np.diff(hashes[order], prepend=_NO_PART))
        first = order[runs]

        def summed(columns: list[Ints]) -> Ints:
            return np.add.reduceat(np.concatenate(columns)[order], runs, dtype=np.int32)

        return cls(
            sum(each.samples for each in counts),
            hashes[first],
            np.concatenate([each.children for each in counts])[first],
            np.concatenate([each.rule for each in counts])[first],
            summed([each.uses for each in counts]),
            summed([each.samples_using for each in counts]),
            np.sum([each.hyperparameters for each in counts], axis=0),
        )

    def grammar(self, corpus: Corpus) -> Grammar:
        """The grammar of the fragments that some sample used, and of every one-level rule."""
        grammar = self._unweighted(corpus)
        concentration, stop = means = self.hyperparameters / self.samples
        root, n_e = grammar.root, grammar.count
        n_c = np.bincount(root, n_e)
        base = np.exp(_log_base(grammar, corpus.log_rule, stop))
        theta = (n_e + concentration[root] * base) / (n_c + concentration)[root]
        is_rule = np.arange(len(root)) < len(corpus.log_rule)
        weight = np.where(is_rule | (n_e > 0), theta, 0).astype(np.float32)
        return replace(grammar, weight=weight, hyperparameters=means)

    def _unweighted(self, corpus: Corpus) -> Grammar:
        """The parts in a grammar's order, with their mean counts and with no weights yet."""
        left, right = (
            np.where(child == _NO_PART, OPEN, np.searchsorted(self.hashes, child)).astype(np.int32)
            for child in self.children.T
        )
        rules = len(corpus.log_rule)
        number, size = _number_parts(self.rule, left, right, rules)
        own = number[:-1]
        # The first parts are the one-level rules, even those that no sample holds.
        part_rule, part_left, part_right = np.full((3, size), OPEN, np.int32)
        part_rule[:rules] = np.arange(rules)
        part_rule[own], part_left[own], part_right[own] = self.rule, number[left], number[right]
        weight, count, share = np.zeros((3, size), np.float32)
        count[own], share[own] = self.uses / self.samples, self.samples_using / self.samples
        return Grammar(corpus.pcfg, part_rule, part_left, part_right, weight, count, share)


def _number_parts(rule: Ints, left: Ints, right: Ints, rules: int) -> tuple[Ints, int]:
    """Each part's index in the grammar, and the grammar's size. A last entry maps `OPEN` to itself.

    A one-level part has its rule's index. The others follow by height, and then by their rule and
    their children, so the order does not depend on the hashes.
    """
    number, size = np.append(rule, np.int32(OPEN)), rules
    _, *higher_levels = levels(left, right)
    for level in higher_levels:
        order = np.lexsort((number[right[level]], number[left[level]], rule[level]))
        number[level[order]] = np.arange(size, size + len(level))
        size += len(level)
    return number, size


def _log_base(grammar: Grammar, log_rule: Doubles, stop: Doubles) -> Doubles:
    """log P0 of each part: its rules, s_c for each frontier node and 1 − s_c for each inner node.

    Each rule is first given s_c for all of its children, as if they were on the frontier. Then
    each node that is expanded, other than the root, trades its s_c for 1 − s_c.
    """
    child_symbols = grammar.pcfg.rules[:, 1:3]
    log_stops = np.where(child_symbols >= 0, np.log(stop)[child_symbols], 0).sum(axis=1)
    log_trade = np.log((1 - stop) / stop)[grammar.root]
    log_base: Doubles = grammar.total((log_rule + log_stops)[grammar.rule] + log_trade) - log_trade
    return log_base
