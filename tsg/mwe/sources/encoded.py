"""Evidence from a network that reads a pretrained encoder's vectors, and marks the words of MWEs.

A candidate implies some marks: its first word starts an MWE, its last word ends one, and each word
is joined to the next, directly or across a gap. Its facts are how likely the network finds those.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import Self

import numpy as np

from tsg._network import logistic
from tsg.arrays import Floats, Ints
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Origin, Tokens
from tsg.mwe.examples import Example
from tsg.mwe.facts import Says
from tsg.mwe.sources.source import Lesson, Source
from tsg.scorers import network
from tsg.scorers.network import Design, Network
from tsg.words.context import vectors_of
from tsg.words.vocabulary import Word, word_attributes

_DESIGN = Design(token_width=128, layers=1, state_width=64, epochs=10, batch=16, rate=0.003)
_WORTH_PROPOSING = -2.0
"""The log odds that every mark of a new candidate must have."""
_SURE = 8.0
"""Log odds count up to this, either way."""
_LONGEST, _WIDEST_GAP = 8, 8


class Mark(IntEnum):
    """What a word may do in an MWE. A word of nested MWEs can do several."""

    STARTS = 0
    ENDS = 1
    JOINS_THE_NEXT = 2
    OPENS_A_GAP = 3
    CLOSES_A_GAP = 4
    BELONGS = 5


class EncodedWords(Source, tag="encoder"):
    """It proposes last, so that it can state its facts about all the candidates at once."""

    network: Network | None = None

    def __post_init__(self) -> None:
        if self.network:
            self.network.check(len(Mark), self.network.vector_width)

    def learn(self, lesson: Lesson) -> Self:
        examples = [example for example in lesson.examples if example.is_from_treebank]
        true_marks = list(map(_true_marks, examples))

        def slope(scores: Floats, sentence: int) -> Floats:
            logistic(scores)
            return scores - true_marks[sentence]

        sentences = [_read(example.analysis.words) for example in examples]
        learned = Network.fit(sentences, len(Mark), slope, _DESIGN, lesson.seed, spans=_each_token)
        return type(self)(learned)

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        if self.network is None or analysis.words[0].vector is None:
            return
        bounds = np.array([0, len(analysis.words)], np.int32)
        edges = self.network.edges(_read(analysis.words), bounds)
        odds = self.network.score(edges, *_each_token(len(edges))).clip(-_SURE, _SURE)
        for first in np.flatnonzero(odds[:, Mark.STARTS] > _WORTH_PROPOSING).tolist():
            for tokens in _completions((first,), odds):
                candidates.propose(tokens, Origin.MARKED)
        for candidate in candidates:
            _describe(candidate, odds)


def _read(words: Sequence[Word]) -> network.Tokens:
    """Without tags, which would be right in training and not always afterwards."""
    return network.Tokens(word_attributes(words), vectors_of(words))


def _each_token(length: int) -> Ints:
    """The spans of one token."""
    return np.tile(np.arange(length, dtype=np.int32), (2, 1))


def _marks(tokens: Tokens) -> Iterator[tuple[int, Mark]]:
    """The marks that make some tokens one MWE."""
    yield from ((tokens[0], Mark.STARTS), (tokens[-1], Mark.ENDS))
    for token, following in pairwise(tokens):
        if following == token + 1:
            yield token, Mark.JOINS_THE_NEXT
        else:
            yield from ((token, Mark.OPENS_A_GAP), (following, Mark.CLOSES_A_GAP))


def _true_marks(example: Example) -> Floats:
    marks = np.zeros((len(example.analysis.words), len(Mark)), np.float32)
    for tokens in example.mentions:
        marks[list(tokens), Mark.BELONGS] = 1
        for place in _marks(tokens):
            marks[place] = 1
    return marks


def _completions(tokens: Tokens, odds: Floats) -> Iterator[Tokens]:
    """The candidates that begin with some tokens, and whose further marks are likely enough."""
    last = tokens[-1]
    is_likely = odds[last] > _WORTH_PROPOSING
    if is_likely[Mark.ENDS] and (len(tokens) > 1 or not is_likely[Mark.JOINS_THE_NEXT]):
        yield tokens
    if len(tokens) == _LONGEST or last + 1 == len(odds):
        return
    if is_likely[Mark.JOINS_THE_NEXT]:
        yield from _completions((*tokens, last + 1), odds)
    closing = odds[last + 2 : last + 2 + _WIDEST_GAP, Mark.CLOSES_A_GAP]
    if is_likely[Mark.OPENS_A_GAP] and closing.max(initial=-_SURE) > _WORTH_PROPOSING:
        yield from _completions((*tokens, last + 2 + int(closing.argmax())), odds)


def _describe(candidate: Candidate, odds: Floats) -> None:
    """Log odds are scaled to run from −1 to 1."""
    tokens, measures = candidate.tokens, candidate.measures
    implied = [float(odds[place]) for place in _marks(tokens)]
    is_known = candidate.kind.origin is Origin.KNOWN
    measures[Says.WEAKEST_MARK, is_known] = min(implied) / _SURE
    measures[Says.MEAN_MARK, is_known] = sum(implied) / len(implied) / _SURE
    measures[Says.WORDS_BELONG, is_known] = float(odds[list(tokens), Mark.BELONGS].mean()) / _SURE
    measures[Says.MARKED, is_known] = float(1 / (1 + np.exp(-min(implied))))
    before = odds[tokens[0] - 1, Mark.JOINS_THE_NEXT] if tokens[0] else -_SURE
    outward = max(before, odds[tokens[-1], Mark.JOINS_THE_NEXT])
    measures[Says.JOINED_TO_A_NEIGHBOUR,] = float(1 / (1 + np.exp(-outward)))
