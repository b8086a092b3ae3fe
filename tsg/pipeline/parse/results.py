"""Step 4 of parsing: from a sentence's analysis to its result, in the user's own characters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from tsg._mwe import Parse
from tsg.lang.language import Language, Member
from tsg.mwe.analysis import Analysis, tree_of
from tsg.mwe.candidates import Candidate, Tokens
from tsg.trees.sentence import Expression, ParsedSentence, Sentence, Status, unbroken_spans
from tsg.trees.tree import ROOT, Tree, escape

_LINKING_LABELS = ("MWP", "MWC")


def pieces_of(sentence: Sentence, analyses: Iterator[Analysis]) -> list[Analysis]:
    """Take from a stream of analyses those of the sentence that comes next in it."""
    pieces, end = [], 0
    while end < len(sentence.tokens):
        pieces.append(next(analyses))
        end = pieces[-1].end
    return pieces


def result(sentence: Sentence, pieces: Sequence[Analysis], language: Language) -> ParsedSentence:
    is_whole = len(pieces) == 1 and pieces[0].chart is not None
    status: Status = "ok" if is_whole else "partial" if pieces else "empty"
    mwes = [expression(sentence, piece, mwe, language) for piece in pieces for mwe in piece.mwes]
    syntax = _Parses(sentence.tokens, [(piece.start, piece.parse) for piece in pieces])
    return ParsedSentence.deferred(sentence, syntax, status, tuple(mwes))


class _Parses(Struct):
    """A sentence's `Syntax`, from the parses of its pieces."""

    tokens: tuple[str, ...]
    pieces: list[tuple[int, Parse]]
    """Each with its start."""

    def tags(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable([parse.tags() for _, parse in self.pieces]))

    def lemmas(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable([parse.lemmas() for _, parse in self.pieces]))

    def heads(self) -> tuple[int, ...]:
        moved = [
            head if head < 0 else start + head
            for start, parse in self.pieces
            for head in parse.heads()
        ]
        return tuple(moved)

    def tree(self) -> Tree:
        trees = [tree_of(parse, self._tokens(start, parse)) for start, parse in self.pieces]
        return Tree(ROOT, tuple([child for tree in trees for child in tree.children]))

    def notation(self) -> str:
        parts = [parse.notation(self._tokens(start, parse), escape) for start, parse in self.pieces]
        return f"({ROOT}{''.join(parts) or ' '})"

    def _tokens(self, start: int, parse: Parse) -> tuple[str, ...]:
        return self.tokens[start : start + parse.length]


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
