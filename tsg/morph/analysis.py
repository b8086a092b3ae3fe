"""All that the tagger knows of a sentence: its words, its two parses and any encoder's vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tsg.arrays import Floats
from tsg.formats.conllu_blocks import UNSET, Block
from tsg.lang.english.morphology import FUNCTIONS, SUBJECT
from tsg.lang.keys import sentence_keys
from tsg.lang.language import Language
from tsg.morph.tags import read_column
from tsg.parallel.batches import in_batches
from tsg.pipeline.parse.parser import Parser
from tsg.trees.heads import dependencies
from tsg.trees.tree import Tree
from tsg.words.encoder import Encoder

_BATCH_WORDS = 4_000


class Arcs(NamedTuple):
    heads: list[int]
    """The word that each depends on, or -1."""
    relations: list[str]


@dataclass(frozen=True, slots=True)
class ParsedBlock:
    """Lists by word."""

    block: Block
    words: list[str]
    """Keys, in lower case."""
    tags: list[str]
    ancestors: list[tuple[str, ...]]
    """The labels of the phrases above each word, going up."""
    derived: Arcs
    """What head rules find in the tree."""
    given: Arcs | None
    """The input's dependencies, if they are used."""
    vectors: Floats | None = None


def analyse(
    blocks: Iterable[Block], parser: Parser, *, raw_text: bool, encoder: Encoder | None = None
) -> Iterator[list[ParsedBlock]]:
    """Sentences in batches. For `raw_text`, nothing but their words is read."""
    for batch in in_batches(blocks, lambda block: len(block.rows), _BATCH_WORDS):
        analyses = [_analyse(block, parser, raw_text) for block in batch]
        if encoder is not None:
            vectors = encoder.encode([sentence_keys(block.column("FORM")) for block in batch])
            analyses = [replace(a, vectors=v) for a, v in zip(analyses, vectors, strict=True)]
        yield analyses


def _analyse(block: Block, parser: Parser, raw_text: bool) -> ParsedBlock:
    forms, known = block.column("FORM"), parser.model.grammar.pcfg.tags
    given = None if raw_text else _read_arcs(block)
    kept = None if raw_text else [tag if tag in known else "" for tag in block.column("XPOS")]
    tree = parser.parse_tokens(forms, kept).tree
    ancestors: list[tuple[str, ...]] = [()] * len(forms)
    for phrase, start, end in tree.spans():
        ancestors[start:end] = [(*above, phrase.label) for above in ancestors[start:end]]
    words = [key.lower() for key in sentence_keys(forms)]
    derived = _derive_arcs(tree, parser.model.language)
    return ParsedBlock(block, words, tree.tags(), ancestors, derived, given)


def _read_arcs(block: Block) -> Arcs:
    heads = {str(word + 1): word for word in range(-1, len(block.words))}

    def given(field: str) -> str:
        if field == UNSET:
            raise ValueError("no HEAD or DEPREL; parse the file first, or train with --raw-text")
        return field

    def head(field: str) -> int:
        if given(field) not in heads:
            raise ValueError(f"HEAD {field!r} is no word; write 0 to {len(heads) - 1}")
        return heads[field]

    return Arcs(read_column(block, "HEAD", head), read_column(block, "DEPREL", given))


def _derive_arcs(tree: Tree, language: Language) -> Arcs:
    """A relation is a universal one where labels tell it, and else a phrase under its parent."""
    spans = tree.spans()
    brackets = [(start, end, phrase.label) for phrase, start, end in spans]
    heads, labels = dependencies(language.tables.heads, tree.tags(), brackets)
    relations = ["root"] * len(heads)
    for start, end, parent in reversed(brackets):
        for word in range(start, end):
            if start <= heads[word] < end:
                pair = (parent, labels[word])
                default = "nsubj" if pair == SUBJECT else "/".join(pair)
                relations[word] = FUNCTIONS.get(labels[word], default)
    return Arcs(heads, relations)
