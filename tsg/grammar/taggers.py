"""Training the two linear models that guide the chart: one over tags, and one over spans."""

from collections.abc import Sequence

import numpy as np

from tsg.arrays import Floats, Hashes
from tsg.grammar import features
from tsg.grammar.linear import Example, LinearModel, softmax
from tsg.grammar.pcfg import Pcfg
from tsg.grammar.words import ATTRIBUTES
from tsg.trees.transforms import BinaryTrees


def fit_tagger(
    sentences: Sequence[Hashes], tags: Sequence[Sequence[str]], tag_set: Sequence[str], seed: int
) -> LinearModel:
    """A softmax over `tag_set` for each token."""
    column = {tag: index for index, tag in enumerate(tag_set)}
    examples = [
        Example(sentence, (np.arange(len(gold)), np.array([column[tag] for tag in gold])))
        for sentence, gold in zip(sentences, tags, strict=True)
    ]
    return LinearModel.fit(
        ATTRIBUTES,
        features.TAGGER,
        examples,
        len(tag_set),
        link=softmax,
        least_count=2,
        epochs=5,
        rate=0.15,
        damping=0.1,
        seed=[seed],
    )


def fit_span_model(
    sentences: Sequence[Hashes], trees: BinaryTrees, pcfg: Pcfg, seed: int
) -> LinearModel:
    """For each span, the log odds that it has each coarse symbol after the tags."""
    column = pcfg.projection[trees.symbol] - len(pcfg.tags)
    cell = trees.end * (trees.end + 1) // 2 - 1 - trees.start
    examples = []
    for sentence, nodes in zip(sentences, trees.by_tree(), strict=True):
        phrases = np.flatnonzero(column[nodes] >= 0) + nodes.start
        examples.append(Example(sentence, (cell[phrases].astype(int), column[phrases].astype(int))))
    return LinearModel.fit(
        ATTRIBUTES,
        features.SPANS,
        examples,
        column.max() + 1,
        link=_sigmoid,
        least_count=3,
        epochs=4,
        rate=0.17,
        damping=0.1,
        seed=[seed],
    )


def _sigmoid(scores: Floats) -> Floats:
    np.tanh(scores / 2, out=scores)
    scores += 1
    scores /= 2
    return scores
