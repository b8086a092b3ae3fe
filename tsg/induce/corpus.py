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
    """All that stays fixed while the cuts are sampled: the trees, their rules and their classes.

    The rules give the base distribution of Green, de Marneffe, Bauer and Manning (2011):

        P0(e) = Π_rules pMLE(rule) · Π_words p(word) · Π_frontier s_c · Π_inner (1 − s_c)

    `log_rule` holds the first two factors. The stop probabilities s_c belong to a `Chain`.

    >>> from tsg import toy
    >>> corpus = Corpus.encode(toy.BINARY, toy.PCFG, toy.RULE, word_penalty=False)
    >>> len(corpus.rule), len(corpus.sites)  # every node but the three roots is a site
    (22, 19)
    >>> np.bincount(corpus.site_class[corpus.sites]).tolist()  # the size of each class
    [1, 3, 3, 1, 3, 3, 1, 1, 3]
    """

    pcfg: Pcfg
    log_rule: Doubles
    """Shape (rules,): the log of pMLE(rule), times p(word) if words are penalised."""
    trees: BinaryTrees
    rule: Ints
    """Shape (nodes,): the rule that expands each node."""
    site_class: Ints
    """Shape (nodes,): a number for (parent's rule, side, own rule), or -1 at a root."""
    sites: Ints
    """Shape (sites,): every node but the roots, by class, and in pre-order within a class."""

    @classmethod
    def encode(cls, trees: BinaryTrees, pcfg: Pcfg, rule: Ints, *, word_penalty: bool) -> Corpus:
        """The corpus of some trees, given what `Pcfg.estimate` made of them."""
        sites = np.flatnonzero(trees.parent >= 0).astype(np.int32)
        site_class = np.full_like(rule, -1)
        site_class[sites] = _classes(sites, trees.parent[sites], rule)
        by_class = sites[np.argsort(site_class[sites], kind="stable")]
        log_rule = pcfg.log_factors(word_penalty=word_penalty)
        return cls(pcfg, log_rule, trees, rule, site_class, by_class)

    def sampler(self, cuts: Flags) -> Sampler:
        """The kernel, with these cuts by node. Set its hyperparameters before the first sweep."""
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


def _classes(sites: Ints, parents: Ints, rule: Ints) -> Ints:
    """Each site's class: the rank of its triple (parent's rule, side, own rule)."""
    is_right = parents != sites - 1  # a left child comes right after its parent
    rules = rule.max() + 1
    triples = np.ravel_multi_index((rule[parents], is_right, rule[sites]), (rules, 2, rules))
    return np.unique(triples, return_inverse=True)[1].astype(np.int32)
