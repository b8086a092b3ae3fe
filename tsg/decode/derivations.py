"""Derivations from a sentence's forest, best first."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import Grammar

# Linked lists, so that the partial derivations of the search share their tails.
_List = tuple[int, "_List"] | None


class Derivation(NamedTuple):
    log_probability: float
    spans: list[tuple[int, int, int]]
    """The nodes as (start, end, coarse symbol), from left to right and children first."""
    fragments: list[tuple[int, int, int]]
    """The fragments as (start, end, part), in the order of a leftmost derivation."""


@dataclass(frozen=True)
class Hypergraph:
    """A forest. Node 0 stands for an absent child, and the last node is the root."""

    grammar: Grammar
    log_scale: float
    nodes: Ints
    """Rows (state, start, end). A state is a part or, after all parts, an open symbol."""
    edges: Ints
    """Rows (head, left, right)."""
    weights: Doubles
    best: Doubles
    """By node, the weight of its best derivation, which ends in its `best_edge`."""
    best_edge: Ints

    def derivations(self) -> Iterator[Derivation]:
        """All derivations, best first.

        Each one is a prefix of an earlier one's edges, another edge, and then best edges alone.
        """
        root = len(self.nodes) - 1
        serial = count()
        queue: list[tuple[float, int, int, _List, _List]]
        queue = [(-math.log(self.best[root]), next(serial), self.best_edge[root], None, None)]
        incoming = None
        while queue:
            cost, _, edge, taken, pending = heapq.heappop(queue)
            choices = []
            while True:
                taken = (edge, taken)
                for child in self.edges[edge, :0:-1].tolist():
                    pending = (child, pending) if child else pending
                choices.append((edge, taken[1], pending))
                if pending is None:
                    break
                node, pending = pending
                edge = self.best_edge[node]
            yield self._derivation(self.log_scale - cost, taken)
            first = incoming is None
            incoming = incoming or self._incoming()
            for edge, before, after in choices[0 if first else 1 :]:
                head, left, right = self.edges[edge].tolist()
                for _ in range(bool(left) + bool(right)):
                    assert after is not None
                    after = after[1]
                for other in incoming[head]:
                    _, left, right = self.edges[other]
                    ratio = (
                        self.weights[other] * self.best[left] * self.best[right] / self.best[head]
                    )
                    if other != edge and ratio > 0:
                        entry = (cost - math.log(ratio), next(serial), other, before, after)
                        heapq.heappush(queue, entry)

    def _incoming(self) -> list[Ints]:
        heads = self.edges[:, 0]
        order = np.argsort(heads, kind="stable").astype(np.int32)
        return np.split(order, np.cumsum(np.bincount(heads))[:-1])

    def _derivation(self, log_probability: float, taken: _List) -> Derivation:
        grammar, spans, fragments = self.grammar, [], []
        while taken is not None:
            edge, taken = taken
            head, child, _ = self.edges[edge]
            state, start, end = self.nodes[head].tolist()
            if state < len(grammar.rule):
                symbol = grammar.pcfg.projection[grammar.pcfg.parent[grammar.rule[state]]]
                spans.append((start, end, int(symbol)))
            else:
                fragments.append((start, end, int(self.nodes[child, 0])))
        spans.sort(key=lambda span: (span[1], -span[0], span[2]))
        return Derivation(log_probability, spans, fragments[::-1])
