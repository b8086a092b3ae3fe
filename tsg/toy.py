"""Three toy trees, on which docs/teaching.md and the examples in the docstrings run."""

import numpy as np

from tsg.decode.decoder import Decoder
from tsg.formats.brackets import parse_brackets
from tsg.grammar.pcfg import Pcfg
from tsg.induce.corpus import Corpus
from tsg.induce.samples import SampleCounts
from tsg.scorers.word_model import Lattice
from tsg.trees.transforms import Transform

# A star marks each node that is cut.
_MARKED = """
(*ROOT (*S (*N talks) (*VP (V took) (N place))))
(*ROOT (*S (*N they) (*VP (V took) (N place))))
(*ROOT (*S (*N they) (VP (V say) (S (*N they) (*VP (V took) (N place))))))
"""

TREES = list(parse_brackets([_MARKED.replace("*", "")]))
CUTS = np.array([node.startswith("*") for node in _MARKED.split("(")[1:]])
"""For each node in pre-order, whether it is cut."""

BINARY = Transform().apply(TREES)
PCFG, RULE = Pcfg.estimate(BINARY, [word for tree in TREES for word in tree.words()])
CORPUS = Corpus.encode(BINARY, PCFG, RULE, word_penalty=False)

HYPERPARAMETERS = np.outer([1.0, 0.5], np.ones(len(PCFG.symbols)))
"""Every symbol has the concentration 1 and the stop probability 1/2."""

SAMPLE = SampleCounts.of_sample(CORPUS, *CORPUS.sampler(CUTS).state(), HYPERPARAMETERS)
GRAMMAR = SAMPLE.grammar(CORPUS)
DECODER = Decoder(GRAMMAR, emission=np.ones(len(PCFG.rules)))


def lattice(sentence: str) -> Lattice:
    """A sentence of the trees' words, each of which matches itself alone, under any tag."""
    terminals = [(PCFG.terminals.index(word), -1) for word in sentence.split()]
    return Lattice(np.array(terminals, np.int32), np.ones((len(terminals), len(PCFG.tags))), 0.0)
