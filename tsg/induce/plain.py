"""The sampler in plain Python, to be read and not to be trained with.

It makes the same moves as cext/sampler.pyx, but it builds every fragment and recounts them all for
each block, so it suits toy treebanks only. docs/teaching.md defines the terms.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from random import Random
from typing import NamedTuple

from tsg.arrays import Doubles, Flags
from tsg.induce.corpus import Corpus
from tsg.trees.tree import Tree


class Part(NamedTuple):
    """What hangs from a node down to the frontier. A cut node's part is a fragment."""

    tree: Tree
    root: int
    """The symbol c at its top."""
    base: float
    """P0."""


class SiteType(NamedTuple):
    """The fragment M around a site when it is not cut, and the fragments U and L when it is."""

    merged: Part
    upper: Part
    lower: Part


class PlainSampler:
    """A treebank's cuts, and the type-based Gibbs sweep of Liang, Jordan and Klein (2010).

    >>> from tsg import toy
    >>> sampler = PlainSampler(toy.CORPUS, toy.CUTS, toy.HYPERPARAMETERS)
    >>> fragment, uses = sampler.fragments().most_common(2)[1]
    >>> print(fragment.tree, uses, round(fragment.base, 3))
    (VP (V took) (N place)) 3 0.06
    >>> sampler.sweep(Random(0))
    """

    def __init__(self, corpus: Corpus, cuts: Flags, hyperparameters: Doubles) -> None:
        """`cuts` is by node. `hyperparameters` holds α_c and s_c, each by symbol."""
        self.corpus = corpus
        self.concentration, self.stop = hyperparameters.tolist()
        self.symbol: list[int] = corpus.trees.symbol.tolist()
        self.parent: list[int] = corpus.trees.parent.tolist()
        self.cut: list[bool] = (cuts | (corpus.trees.parent < 0)).tolist()
        self.children: dict[int, list[int]] = defaultdict(list)
        self.classes: dict[int, list[int]] = defaultdict(list)
        for node, parent in enumerate(self.parent):
            if parent >= 0:
                self.children[parent].append(node)
                self.classes[corpus.site_class[node]].append(node)

    def sweep(self, random: Random) -> None:
        """Resample every site once."""
        for sites in self.classes.values():
            for round_ in self.rounds(sites):
                for block in self.blocks(round_):
                    (m,) = random.choices(range(len(block) + 1), self.weights(block))
                    chosen = random.sample(block, m)
                    for site in block:
                        self.cut[site] = site in chosen

    def rounds(self, sites: list[int]) -> list[list[int]]:
        """Deal the sites of a class into rounds. Round k has the k-th site of each region."""
        rounds: dict[int, list[int]] = defaultdict(list)
        dealt: Counter[int] = Counter()
        for site in sites:
            region = self.root_above(site, taken_as_uncut=sites)
            rounds[dealt[region]].append(site)
            dealt[region] += 1
        return list(rounds.values())

    def blocks(self, round_: list[int]) -> list[list[int]]:
        """Group the sites of a round by type."""
        by_type = defaultdict(list)
        for site in round_:
            by_type[self.type_of(site)].append(site)
        return list(by_type.values())

    def weights(self, block: list[int]) -> list[float]:
        """w(m), the total probability of the ways to cut m of the block's N sites, for each m."""
        merged, upper, lower = self.type_of(block[0])
        n = len(block)

        def own_fragments(m: int) -> list[Part]:
            return [merged] * (n - m) + [upper, lower] * m

        others = self.fragments() - Counter(own_fragments(sum(self.cut[site] for site in block)))
        return [math.comb(n, m) * self.probability(own_fragments(m), others) for m in range(n + 1)]

    def probability(self, fragments: Iterable[Part], given: Counter[Part]) -> float:
        """The probability of drawing these fragments in turn, after those that are given."""
        counts, probability = given.copy(), 1.0
        for e in fragments:
            alpha = self.concentration[e.root]
            n_c = sum(count for other, count in counts.items() if other.root == e.root)
            probability *= (counts[e] + alpha * e.base) / (n_c + alpha)
            counts[e] += 1
        return probability

    def fragments(self) -> Counter[Part]:
        """n_e, for each fragment e that the cuts make."""
        return Counter(self.part(node) for node, cut in enumerate(self.cut) if cut)

    def type_of(self, site: int) -> SiteType:
        root, was_cut = self.root_above(site), self.cut[site]
        self.cut[site] = False
        merged = self.part(root)
        self.cut[site] = True
        upper = self.part(root)
        self.cut[site] = was_cut
        return SiteType(merged, upper, self.part(site))

    def root_above(self, site: int, taken_as_uncut: Container[int] = ()) -> int:
        """The nearest cut node above a site."""
        node = self.parent[site]
        while not self.cut[node] or node in taken_as_uncut:
            node = self.parent[node]
        return node

    def part(self, node: int) -> Part:
        """A node's part, with P0 = its rules · s_c at the frontier · (1 − s_c) at inner nodes."""
        pcfg, rule = self.corpus.pcfg, self.corpus.rule[node]
        base, children = math.exp(self.corpus.log_rule[rule]), []
        for child in self.children[node]:
            stop = self.stop[self.symbol[child]]
            if self.cut[child]:
                base *= stop
                children.append(Tree(self.label(child)))
            else:
                below = self.part(child)
                base *= (1 - stop) * below.base
                children.append(below.tree)
        word = None if children else pcfg.terminals[pcfg.terminal[rule]]
        return Part(Tree(self.label(node), tuple(children), word), self.symbol[node], base)

    def label(self, node: int) -> str:
        return str(self.corpus.pcfg.symbols[self.symbol[node]])
