"""The expressions of a cupt or CoNLL-U layer, placed by characters rather than by tokens."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from sys import intern
from typing import NamedTuple

from tsg.formats.conllu_blocks import Block, read_conllu
from tsg.formats.conllu_columns import marked_mentions, mention_label
from tsg.formats.conllu_surface import forms_of, owners_of_words, surface_tokens
from tsg.formats.files import PathLike
from tsg.formats.folders import data_files
from tsg.lang.french.profile import FRENCH
from tsg.lang.keys import WordCache, normalise
from tsg.trees.sentence import Offsets, unbroken_spans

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


def bounds_of(spellings: Iterable[str]) -> list[int]:
    """Where each spelling starts once all are joined, and where the last one ends."""
    return list(accumulate(map(len, spellings), initial=0))


def ranges(spellings: Iterable[str]) -> Offsets:
    """Where each spelling is, once all are joined."""
    return tuple(pairwise(bounds_of(spellings)))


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
    places: tuple[tuple[int, ...], ...]
    """For each edition of its sentence, where its unbroken pieces start and end, by turns."""


class LayerSentence(NamedTuple):
    editions: tuple[str, ...]
    """The joined spelling of the words (`de le`), and that of the text (`du`) if it differs.

    An unannotated sentence has no editions, so it matches no tree.
    """
    annotations: tuple[Annotation, ...]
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
        for block in read_conllu(file, encoding):
            forms = block.column("FORM")
            mentions = marked_mentions(block, relations)
            if mentions is None:
                yield LayerSentence((), (), block.source, block.line)
                continue
            editions = _editions(block, forms)
            annotations = []
            for mention in mentions:
                text = intern(" ".join([forms[word] for word in mention.tokens]))
                places = tuple([edition.places(mention.tokens) for edition in editions])
                origin = Origin(block.source, block.line, text)
                annotations.append(Annotation(origin, mention_label(mention, block), places))
            joined = tuple(["".join(edition.spellings) for edition in editions])
            yield LayerSentence(joined, tuple(annotations), block.source, block.line)


@dataclass
class _Edition:
    spellings: list[str]
    """Of its tokens."""
    holders: Sequence[int]
    """The token that holds each word."""

    @cached_property
    def _bounds(self) -> list[int]:
        return bounds_of(self.spellings)

    def places(self, words: Iterable[int]) -> tuple[int, ...]:
        """Where each unbroken piece of some words starts and ends, by turns."""
        pieces = unbroken_spans(sorted({self.holders[word] for word in words}))
        return tuple([self._bounds[token] for piece in pieces for token in piece])


def _editions(block: Block, forms: Sequence[str]) -> list[_Edition]:
    words = _Edition(list(map(spelling, forms)), range(len(forms)))
    join = FRENCH.contracted_words.find
    if len(block.rows) == len(forms) and not join(forms):
        return [words]
    tokens = surface_tokens(block, join)
    surface = _Edition(list(map(spelling, forms_of(block, tokens))), owners_of_words(tokens))
    return [words] if "".join(surface.spellings) == "".join(words.spellings) else [words, surface]
