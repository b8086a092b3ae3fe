"""The training trees with their sampled cuts, as JSON Lines. docs/training.md has the format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tsg.formats.records import json_line
from tsg.induce.chain import Chain
from tsg.pipeline.train.encoding import Encoded
from tsg.trees.tree import escape


class _Node(NamedTuple):
    symbol: str
    start: int
    end: int
    parent: int
    cut: bool
    posterior: float


def derivation_lines(encoded: Encoded, chains: Sequence[Chain]) -> Iterator[str]:
    """The cuts are the first chain's last sample, and their posteriors come from all the chains."""
    trees, sentences = encoded.corpus.trees, encoded.data.sentences
    names = np.array([str(symbol) for symbol in trees.symbols], object)
    posteriors = np.mean([chain.cut_shares() for chain in chains], axis=0).round(4)
    for number, (sentence, own) in enumerate(zip(sentences, trees.by_tree(), strict=True), 1):
        parent = np.maximum(trees.parent[own] - own.start, -1)
        columns = names[trees.symbol[own]], trees.start[own], trees.end[own], parent
        rows = [column.tolist() for column in (*columns, chains[0].cuts[own], posteriors[own])]
        nodes = list(map(_Node, *rows))
        yield json_line(
            {
                "id": str(number),
                "tree": str(sentence.tree),
                "fragments": _fragments(nodes, sentence.tree.words()),
                "nodes": [node._asdict() for node in nodes],
            }
        )


def _fragments(nodes: Sequence[_Node], words: Sequence[str]) -> list[str]:
    """A tree's fragments in brackets, in the order of a leftmost derivation."""
    fragments = []
    below: list[list[str]] = [[] for _ in nodes]  # by node: its children, last first
    for index, node in reversed(list(enumerate(nodes))):
        text = f"({node.symbol} {' '.join(reversed(below[index])) or escape(words[node.start])})"
        if node.cut:
            fragments.append(text)
        below[node.parent].append(f"({node.symbol} )" if node.cut else text)
    return fragments[::-1]
