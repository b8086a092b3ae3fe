"""Fragment counts summed over samples, and the grammar that they give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tsg.arrays import Doubles, Flags, Hashes, Ints
from tsg.grammar.fragments import OPEN, Grammar, levels
from tsg.induce.corpus import Corpus


@dataclass(frozen=True)
class Tally:
    """The parts seen in some samples, in the order of their keys."""

    samples: int
    keys: Hashes
    """Rows (own key, left child's, right child's), with 0 for an open child."""
    rule: Ints
    uses: Ints
    """Rows (times used as a fragment, samples that so used it)."""
    hyperparameters: Doubles
    """Rows by symbol of summed concentrations and summed stop probabilities."""

    @classmethod
    def of_sample(
        cls, corpus: Corpus, cuts: Flags, keys: Hashes, hyperparameters: Doubles
    ) -> Tally:
        distinct, node, part = np.unique(keys, return_index=True, return_inverse=True)
        as_child = np.append(np.where(cuts, 0, keys), np.uint64(0))
        children = [as_child[child[node]] for child in corpus.trees.children()]
        counts = np.bincount(part[cuts], minlength=len(node))
        uses = np.column_stack([counts, counts > 0]).astype(np.int32)
        return cls(
            1, np.column_stack([distinct, *children]), corpus.rule[node], uses, hyperparameters
        )

    @classmethod
    def merge(cls, tallies: Sequence[Tally]) -> Tally:
        if len(tallies) == 1:
            return tallies[0]
        keys = np.vstack([tally.keys for tally in tallies])
        order = np.argsort(keys[:, 0])
        starts = np.flatnonzero(np.diff(keys[order, 0], prepend=np.uint64(0)))
        uses = np.vstack([tally.uses for tally in tallies])[order]
        return cls(
            sum(tally.samples for tally in tallies),
            keys[order[starts]],
            np.concatenate([tally.rule for tally in tallies])[order[starts]],
            np.add.reduceat(uses, starts, dtype=np.int32),
            np.sum([tally.hyperparameters for tally in tallies], axis=0),
        )

    def grammar(self, corpus: Corpus) -> Grammar:
        """θ(e) = (n_e + α_c P0(e)) / (n_c + α_c), for the fragments used and every rule."""
        grammar = self._unweighted(corpus)
        concentration, stop = self.hyperparameters / self.samples
        # P0 has `stop` for each child of each rule, and trades it for 1 - stop at an inner node.
        children = np.append(np.log(stop), 0)[corpus.pcfg.rules[:, 1:3]].sum(axis=1)
        root = grammar.root
        inner = np.log((1 - stop) / stop)[root]
        base = np.exp(grammar.total((corpus.log_rule + children)[grammar.rule] + inner) - inner)
        total = np.bincount(root, grammar.count) + concentration
        weight = (grammar.count + concentration[root] * base) / total[root]
        weight[len(children) :] *= grammar.count[len(children) :] > 0
        return replace(grammar, weight=weight.astype(np.float32))

    def _unweighted(self, corpus: Corpus) -> Grammar:
        keys = self.keys[:, 0]
        left, right = (
            np.where(child == 0, OPEN, np.searchsorted(keys, child)).astype(np.int32)
            for child in self.keys[:, 1:].T
        )
        rules = len(corpus.log_rule)
        part = np.append(self.rule, np.int32(OPEN))
        size = rules
        for level in list(levels(left, right))[1:]:
            order = np.lexsort((part[right[level]], part[left[level]], self.rule[level]))
            part[level[order]] = np.arange(size, size + len(level))
            size += len(level)
        columns = np.full((3, size), OPEN, np.int32)
        columns[0, :rules] = np.arange(rules)
        columns[:, part[:-1]] = self.rule, part[left], part[right]
        means = np.zeros((3, size), np.float32)
        means[1:, part[:-1]] = self.uses.T / self.samples
        return Grammar(corpus.pcfg, *columns, *means)
