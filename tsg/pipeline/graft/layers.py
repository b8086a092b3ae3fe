"""The expressions of a cupt or CoNLL-U layer, placed by characters rather than by tokens."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tsg.formats.conllu_blocks import Block, read_blocks
from tsg.formats.conllu_columns import marked_mentions, mention_label
from tsg.formats.conllu_surface import surface_tokens
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.formats.folders import data_files
from tsg.lang.french.profile import FRENCH
from tsg.lang.keys import WordCache, normalise
from tsg.trees.sentence import Offsets

# Treebanks escape brackets, and some turn them all into parentheses.
_BRACKETS = {"-LSB-": "(", "-RSB-": ")", "-LCB-": "(", "-RCB-": ")"}
_ALIKE = str.maketrans("[]{}", "()()", "_ ")


def _spelling(word: str) -> str:
    key = normalise(word)
    for escape, bracket in _BRACKETS.items():
        key = key.replace(escape, bracket)
    return key.translate(_ALIKE) or "_"


spelling = WordCache(_spelling).__getitem__
"""The characters of a word on which two editions of a corpus agree. Never empty."""


def ranges(spellings: Iterable[str]) -> Offsets:
    """Where each spelling is, once all are joined."""
    return tuple(pairwise(accumulate(map(len, spellings), initial=0)))


class Origin(NamedTuple):
    """Where an expression was read, for reports."""

    source: str
    line: int
    text: str


class Annotation(NamedTuple):
    """An expression of a layer."""

    origin: Origin
    label: str | None
    """None for a named entity."""
    words: tuple[int, ...]


class LayerSentence(NamedTuple):
    editions: dict[str, Offsets]
    """Each word's range in the joined spelling: of the words (`de le`), and of the text (`du`).

    An unannotated sentence has no editions, so it matches no tree.
    """
    annotations: list[Annotation]
    source: str
    line: int


def read_layer(
    paths: Iterable[PathLike], relations: Collection[str], encoding: str
) -> Iterator[LayerSentence]:
    """The sentences of files and folders.

    Expressions are the words that `relations` join. With none, they come from the PARSEME:MWE
    column, or from `fixed` in a file without it.
    """
    for file in (file for path in paths for file in data_files(path)):
        for block in read_blocks(read_lines(file, encoding), source_name(file)):
            forms = block.column("FORM")
            mentions = marked_mentions(block, relations)
            if mentions is None:
                yield LayerSentence({}, [], block.source, block.line)
                continue
            annotations = []
            for mention in mentions:
                text = " ".join([forms[word] for word in mention.tokens])
                origin = Origin(block.source, block.line, text)
                label = mention_label(mention, block)
                annotations.append(Annotation(origin, label, mention.tokens))
            yield LayerSentence(_editions(block, forms), annotations, block.source, block.line)


def _editions(block: Block, forms: Sequence[str]) -> dict[str, Offsets]:
    editions = {}
    tokens = surface_tokens(block, FRENCH.contracted_words.find)
    if len(tokens) < len(forms):
        place = block.place("FORM")
        surface = [spelling(token.row[place]) for token in tokens]
        editions["".join(surface)] = tuple(
            characters
            for token, characters in zip(tokens, ranges(surface), strict=True)
            for _ in range(token.start, token.end)
        )
    words = list(map(spelling, forms))
    return editions | {"".join(words): ranges(words)}
