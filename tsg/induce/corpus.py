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
        is_right = trees.parent != np.arange(len(rule)) - 1  # a left child follows its parent
        log_rule = pcfg.log_factors(word_penalty=word_penalty)
        return cls(
            pcfg, log_rule, trees, rule, *classify(trees.parent, is_right.astype(np.int32), rule)
        )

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


def classify(parent: Ints, position: Ints, rule: Ints) -> tuple[Ints, Ints]:
    """A corpus's `site_class` and `sites`, given each node's position among its siblings.

    A site's class is the rank of its triple (parent's rule, position, own rule).
    """
    sites = np.flatnonzero(parent >= 0).astype(np.int32)
    rules, positions = rule.max() + 1, position.max() + 1
    triples = rule[parent[sites]], position[sites], rule[sites]
    codes = np.ravel_multi_index(triples, (rules, positions, rules))
    site_class = np.full_like(rule, -1)
    site_class[sites] = np.unique(codes, return_inverse=True)[1]
    return site_class, sites[np.argsort(site_class[sites], kind="stable")]
