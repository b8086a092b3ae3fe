"""Step 4 of parsing: from a sentence's analysis to its result, in the user's own characters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tsg.lang.language import Language, Member
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Tokens
from tsg.trees.sentence import Expression, ParsedSentence, Sentence, Status, unbroken_spans
from tsg.trees.tree import ROOT, Tree

_LINKING_LABELS = ("MWP", "MWC")


def pieces_of(sentence: Sentence, analyses: Iterator[Analysis]) -> Iterator[Analysis]:
    """Take from a stream of analyses those of the sentence that comes next in it."""
    end = 0
    while end < len(sentence.tokens):
        piece = next(analyses)
        end = piece.end
        yield piece


def result(sentence: Sentence, pieces: Iterable[Analysis], language: Language) -> ParsedSentence:
    tags: list[str] = []
    lemmas: list[str] = []
    heads: list[int] = []
    children: list[Tree] = []
    mwes: list[Expression] = []
    status: Status = "empty"
    for piece in pieces:
        status = "ok" if piece.start == 0 and piece.chart is not None else "partial"
        tags += piece.tags
        lemmas += piece.lemmas
        heads += _moved(piece.heads, piece.start) if piece.start else piece.heads
        children += piece.tree(sentence.tokens[piece.start : piece.end]).children
        mwes += [expression(sentence, piece, mwe, language) for mwe in piece.mwes]
    return ParsedSentence(
        source=sentence.source,
        id=sentence.id,
        start=sentence.start,
        text=sentence.text,
        tokens=sentence.tokens,
        offsets=sentence.offsets,
        before=sentence.before,
        given_tags=sentence.given_tags,
        conllu=sentence.conllu,
        tags=tuple(tags),
        lemmas=tuple(lemmas),
        heads=tuple(heads),
        tree=Tree(ROOT, tuple(children)),
        status=status,
        mwes=tuple(mwes),
    )


def _moved(heads: Iterable[int], start: int) -> list[int]:
    return [head if head < 0 else start + head for head in heads]


def expression(
    sentence: Sentence, piece: Analysis, candidate: Candidate, language: Language
) -> Expression:
    """A labelled candidate, whether it was chosen or not, as the user sees it."""
    assert candidate.labels is not None
    label, category = candidate.labels
    tokens = tuple([piece.start + token for token in candidate.tokens])
    offsets = [
        (sentence.offsets[start][0], sentence.offsets[end - 1][1])
        for start, end in unbroken_spans(tokens)
    ]
    return Expression(
        label=label,
        text=" ".join([sentence.text[start:end] for start, end in offsets]),
        lemma=candidate.citation or language.cite(_members(piece, candidate.tokens, label), label),
        tokens=tokens,
        offsets=tuple(offsets),
        probability=candidate.probability,
        category=category if category != label else None,
    )


def _members(piece: Analysis, tokens: Tokens, label: str) -> list[Member]:
    """The words to cite. A preposition or a conjunction is cited with the word that ends it."""
    with_next = (*tokens, tokens[-1] + 1)
    if label in _LINKING_LABELS and len(tokens) > 1 and piece.ends_in_final(with_next):
        tokens = tokens if piece.complement_after(tokens[-1] - 1) else with_next
    return [
        Member(
            piece.words[token].lower,
            piece.lemmas[token],
            piece.roles[token],
            " ".join(_agreements_with_free_determiner(piece, token, tokens)),
        )
        for token in tokens
    ]


def _agreements_with_free_determiner(piece: Analysis, noun: int, tokens: Tokens) -> Sequence[str]:
    """Empty unless a noun has such a determiner, which settles its gender if it may have either."""
    before = noun - 1
    while before > 0 and piece.roles[before] == "adjective":
        before -= 1
    if before < 0 or before in tokens or piece.roles[noun] != "noun":
        return ()
    determiner, possible = piece.words[before], piece.words[noun].agreements
    if piece.roles[before] != "determiner" and not determiner.preposition:
        return ()
    return [each for each in possible if each in determiner.agreements] or possible
