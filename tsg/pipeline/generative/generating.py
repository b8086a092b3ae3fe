"""Random trees from a model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tsg.errors import SettingError
from tsg.grammar.generation import Generator
from tsg.pipeline.generative.distribution import whole_grammar
from tsg.pipeline.model import ModelLike, as_model
from tsg.trees.tree import Tree
from tsg.words.signatures import readable


def generate(
    model: ModelLike = None, count: int = 10, *, root: str | None = None, seed: int = 0
) -> Iterator[Tree]:
    """`count` random trees: whole sentences, or else phrases with the label `root`.

    Their words are the grammar's terminals, so they may be lemmas, or signatures such as
    `<rare+plural>`. With the same seed, a larger count gives the same trees first.
    """
    if count < 0 or seed < 0:
        raise SettingError(f"the count and the seed are at least 0, not {min(count, seed)}")
    grammar = whole_grammar(as_model(model))
    pcfg = grammar.pcfg
    named = replace(pcfg, terminals=tuple(map(readable, pcfg.terminals)))
    generator = Generator(replace(grammar, pcfg=named), seed)
    return islice(generator.trees(pcfg.symbols[-1].labels[0] if root is None else root), count)
