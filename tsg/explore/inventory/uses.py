"""What an inventory keeps of each use of an expression."""

from collections.abc import Iterator
from typing import NamedTuple

from tsg.mwe.candidates import Knower
from tsg.pipeline.parse.parser import Analysed, Parser
from tsg.trees.sentence import Expression, Sentence

CONTEXT_CHARACTERS = 60


class Use(NamedTuple):
    mwe: Expression
    lemmas: tuple[str, ...]
    knowers: tuple[Knower, ...]
    variant: str
    example: str
    source: str


def read_uses(parser: Parser, sentences: list[Sentence]) -> list[tuple[list[str], list[Use]]]:
    """For each sentence, all of its lemmas, and its MWEs."""
    contractions, found = parser.model.tables.contractions, []
    for analysed in parser.analyse(sentences):
        lemmas = [
            contractions.get(lemma, lemma)
            for piece in analysed.pieces
            for lemma in piece.plain_lemmas
        ]
        found.append((lemmas, list(_uses(analysed, lemmas))))
    return found


def _uses(analysed: Analysed, lemmas: list[str]) -> Iterator[Use]:
    sentence, pieces = analysed
    candidates = [candidate for piece in pieces for candidate in piece.mwes]
    for mwe, candidate in zip(sentence.mwes, candidates, strict=True):
        written = variant(sentence, mwe)
        if mwe.tokens[0] == 0 and pieces[0].roles[0] != "name" and not written[1:2].isupper():
            written = written[0].lower() + written[1:]
        yield Use(
            mwe,
            tuple([lemmas[token] for token in mwe.tokens]),
            candidate.knowers,
            written,
            _example(sentence.text, mwe),
            f"{sentence.source}:{sentence.id}",
        )


def variant(sentence: Sentence, mwe: Expression) -> str:
    """An expression as it was written, with an ellipsis for each gap."""
    return " ".join(" … ".join([sentence.text[start:end] for start, end in mwe.offsets]).split())


def _example(text: str, mwe: Expression) -> str:
    first, last = mwe.offsets[0][0], mwe.offsets[-1][1]
    start, end = max(first - CONTEXT_CHARACTERS, 0), last + CONTEXT_CHARACTERS
    marked, done = "", start
    for left, right in mwe.offsets:
        marked += f"{text[done:left]}[{text[left:right]}]"
        done = right
    words = (marked + text[done:end]).split()
    # The outermost words may have been cut short.
    if start > 0 and "[" not in words[0]:
        words[0] = "…"
    if end < len(text) and "]" not in words[-1]:
        words[-1] = "…"
    return " ".join(words)
