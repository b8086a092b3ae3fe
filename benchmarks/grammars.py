"""Build the shipped models: French from all its corpora, and English from GUM."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from corpora import corpus
from english import english_model, gum_trees
from everyday import french_corpora

import tsg
from tsg import Model, Tree
from tsg.grammar.fragments import OPEN, Grammar
from tsg.lang.keys import sentence_keys
from tsg.pipeline.model import shipped_model

SHORTEST_SENTENCE = 3


def without_sentences(model: Model, trees: Sequence[Tree]) -> Model:
    """The model less the few fragments that hold a whole sentence of its treebank."""
    vocabulary, grammar = tsg.load(model).analyser.vocabulary, model.grammar
    sentences = {
        tuple(vocabulary.lemmas(vocabulary.words(sentence_keys(tree.words())), tree.tags()))
        for tree in trees
    }
    words = grammar.total((grammar.pcfg.terminal[grammar.rule] >= 0).astype(float))
    whole = np.zeros(len(words))
    for part in np.flatnonzero(words >= SHORTEST_SENTENCE):
        whole[part] = tuple(grammar.tree(part).words()) in sentences
    kept = grammar.total(whole) == 0
    number = np.append(np.cumsum(kept) - 1, OPEN).astype(np.int32)
    children = number[grammar.left[kept]], number[grammar.right[kept]]
    measures = grammar.weight[kept], grammar.count[kept], grammar.share[kept]
    return replace(model, grammar=Grammar(grammar.pcfg, grammar.rule[kept], *children, *measures))


def french() -> Model:
    with TemporaryDirectory() as folder:
        paths = french_corpora(Path(folder), "train", "dev")
        trees = tsg.read_treebank([path for path in paths if path.suffix == ".mrg"])
        return without_sentences(tsg.train(paths, jobs=None), trees)


def english() -> Model:
    return without_sentences(english_model(corpus(".")), gum_trees(corpus("."), "train"))


if __name__ == "__main__":
    for build in (french, english):
        if build.__name__ in (sys.argv[1:] or [build.__name__]):
            build().save(shipped_model(build.__name__))
