"""Sentences from plain text. The readers stream, and take lines without their line feeds."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

from tsg.errors import DataError
from tsg.lang.sentences import SentenceSplitter
from tsg.lang.tokenise import Tokeniser, locate
from tsg.trees.sentence import Sentence
from tsg.trees.tree import SEPARATORS

_GIVEN_TOKEN = re.compile(f"[^{SEPARATORS}]+")


def read_running_text(
    lines: Iterable[str], source: str, tokeniser: Tokeniser
) -> Iterator[Sentence]:
    """The sentences of running text. A blank line ends one, and a line break does not."""
    for number, (start, text, tokens) in enumerate(SentenceSplitter(tokeniser).split(lines), 1):
        yield _sentence(source, str(number), start, text, tokens)


def read_sentence_lines(
    lines: Iterable[str], source: str, tokeniser: Tokeniser
) -> Iterator[Sentence]:
    """One sentence for each line of raw text, empty lines included."""
    return _read_each_line(lines, source, tokeniser.tokens)


def read_token_lines(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    """One sentence for each line of tokens. A no-break or thin space is part of its token."""
    return _read_each_line(lines, source, _given_tokens)


def sentence_of_tokens(tokens: Iterable[str], source: str = "<tokens>", id: str = "1") -> Sentence:
    """The sentence of exactly these tokens. Its text has a space between each two."""
    if isinstance(tokens, str):
        raise DataError(f"{source}, sentence {id}: give a list of tokens, not one string")
    tokens = tuple(tokens)
    if "" in tokens:
        raise DataError(f"{source}, sentence {id}: token {tokens.index('') + 1} is empty; drop it")
    starts = accumulate([len(token) + 1 for token in tokens], initial=0)
    offsets = tuple([(start, after - 1) for start, after in pairwise(starts)])
    return Sentence(
        source=source, id=id, start=0, text=" ".join(tokens), tokens=tokens, offsets=offsets
    )


def _given_tokens(line: str) -> tuple[str, ...]:
    return tuple(_GIVEN_TOKEN.findall(line))


def _read_each_line(
    lines: Iterable[str], source: str, tokenise: Callable[[str], tuple[str, ...]]
) -> Iterator[Sentence]:
    start = 0
    for number, line in enumerate(lines, 1):
        yield _sentence(source, str(number), start, line, tokenise(line))
        start += len(line) + 1


def _sentence(source: str, id: str, start: int, text: str, tokens: tuple[str, ...]) -> Sentence:
    offsets = locate(text, tokens)
    return Sentence(source=source, id=id, start=start, text=text, tokens=tokens, offsets=offsets)
