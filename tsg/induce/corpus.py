"""A treebank as the sampler sees it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tsg._sampler import Sampler
from tsg.arrays import Doubles, Flags, Ints
from tsg.grammar.pcfg import Pcfg
from tsg.trees.transforms import BinaryTrees


@dataclass(frozen=True)
class Corpus:
    pcfg: Pcfg
    log_rule: Doubles
    """By rule: its factor in P0, which is pMLE times any penalty on its word."""
    trees: BinaryTrees
    rule: Ints
    """By node."""
    site_class: Ints
    """By node: the class (parent's rule, side, own rule), or -1 at a root."""
    sites: Ints
    """The nodes but the roots, by class and then in order."""

    @classmethod
    def encode(cls, trees: BinaryTrees, pcfg: Pcfg, rule: Ints, *, word_penalty: bool) -> Corpus:
        log_rule = np.log(pcfg.probabilities)
        if word_penalty:
            lexical = pcfg.terminal >= 0
            words = pcfg.terminal[lexical]
            unigrams = np.bincount(words, pcfg.counts[lexical])
            log_rule[lexical] += np.log(unigrams[words] / unigrams.sum())
        nodes = np.flatnonzero(trees.parent >= 0).astype(np.int32)
        parents = trees.parent[nodes]
        codes = (rule[parents].astype(np.int64) * 2 + (parents != nodes - 1)) * len(log_rule)
        site_class = np.full_like(rule, -1)
        site_class[nodes] = np.unique(codes + rule[nodes], return_inverse=True)[1]
        sites = nodes[np.argsort(site_class[nodes], kind="stable")]
        return cls(pcfg, log_rule, trees, rule, site_class, sites)

    def sampler(self, cuts: Flags) -> Sampler:
        return Sampler(
            self.trees.parent,
            self.trees.symbol,
            self.rule,
            self.log_rule[self.rule],
            self.site_class,
            self.sites,
            cuts.view(np.uint8),
            len(self.pcfg.symbols),
        )
