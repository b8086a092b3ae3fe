"""Small treebanks, and their encoding for the sampler."""

import numpy as np

from tsg.formats.brackets import parse_brackets
from tsg.grammar.pcfg import Pcfg
from tsg.induce.corpus import Corpus
from tsg.trees.transforms import Transform

TOYS = {
    "repeated fragments": "(ROOT (A a) (B b))" * 3 + "(ROOT (A c) (B b))",
    "a recursive chain": "(ROOT (X (A a) (X (A a) (X (A a) (X (A a))))))",
    "a chain to the left": "(ROOT (X (X (X (X (A a)) (A a)) (A a)) (A a)))",
    "twin children": "(ROOT (X (A a)) (X (A a)))" * 2,
    "equal upper and lower fragments": "(ROOT (X (A a) (X (A a) (X (A a)))))" * 2,
}
MIXED = "".join(TOYS.values())
ALPHA = {"ROOT": 0.7, "X": 1.5, "A": 0.4, "B": 2.0}
STOP = {"ROOT": 0.5, "X": 0.4, "A": 0.7, "B": 0.3}


def encode(text, *, word_penalty=False):
    trees = list(parse_brackets([text]))
    binary = Transform(collapse_chains=False).apply(trees)
    pcfg, rule = Pcfg.estimate(binary, [word for tree in trees for word in tree.words()])
    return Corpus.encode(binary, pcfg, rule, word_penalty=word_penalty)


def by_symbol(corpus, values):
    return np.array([values[str(symbol)] for symbol in corpus.pcfg.symbols], float)


def by_label(corpus, values):
    return dict(zip(map(str, corpus.pcfg.symbols), values, strict=True))


def start(corpus, alpha=ALPHA, stop=STOP, cuts=None):
    """A sampler, by default with every site cut."""
    sampler = corpus.sampler(np.array(cuts or [True] * len(corpus.rule)))
    sampler.set_hyperparameters(by_symbol(corpus, alpha), by_symbol(corpus, stop))
    return sampler
