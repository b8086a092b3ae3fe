"""Sentences from plain text. The readers stream, and take lines without their line feeds."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise, tee

from tsg._offsets import locate
from tsg.errors import DataError, SettingError
from tsg.lang.sentences import SentenceSplitter
from tsg.lang.tokenise import Tokeniser
from tsg.trees.sentence import Offsets, Sentence
from tsg.trees.tree import SEPARATORS

_GIVEN_TOKEN = re.compile(f"[^{SEPARATORS}]+")
# A word's row, with its head in the seventh column, or one of the usual comments above it.
_CONLLU_LINE = re.compile(
    r"\d+(?:-\d+)?(?:\t[^\t]*){5}\t(?:\d+|_)(?:\t[^\t]*){3}"
    r"|# ?(?:global\.columns|(?:source_)?sent_id|text|new(?:doc|par)(?: id)?) ?(?:=|$)"
)

log = logging.getLogger(__name__)


def read_running_text(
    lines: Iterable[str], source: str, tokeniser: Tokeniser
) -> Iterator[Sentence]:
    """The sentences of running text. A blank line ends one, and a line break does not."""
    lines, copy = tee(_checked(lines, source))
    found, characters = SentenceSplitter(tokeniser).split(lines), _Characters(copy)
    for number, (start, text, tokens, offsets) in enumerate(found, 1):
        sentence = Sentence(
            source=source, id=str(number), start=start, text=text, tokens=tokens, offsets=offsets
        )
        sentence.before = characters.read_to(start)
        characters.read_to(start + len(text))
        yield sentence


class _Characters:
    """Lines joined by line feeds, to be read a stretch at a time."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines, self._line = lines, ""
        self._start = self._done = 0  # The offsets of `_line`, and of the first unread character.

    def read_to(self, end: int) -> str:
        stretches = [self._line[self._done - self._start : end - self._start]]
        while self._start + len(self._line) < end:
            self._start += len(self._line)
            self._line = next(self._lines) + "\n"
            stretches.append(self._line[: end - self._start])
        self._done = end
        return "".join(stretches)


def read_sentence_lines(
    lines: Iterable[str], source: str, tokeniser: Tokeniser
) -> Iterator[Sentence]:
    """One sentence for each line of raw text, empty lines included."""
    return _read_each_line(lines, source, tokeniser.tokens_and_offsets)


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


def _given_tokens(line: str) -> tuple[tuple[str, ...], Offsets]:
    tokens = tuple(_GIVEN_TOKEN.findall(line))
    return tokens, locate(line, tokens)


def _read_each_line(
    lines: Iterable[str], source: str, tokenise: Callable[[str], tuple[tuple[str, ...], Offsets]]
) -> Iterator[Sentence]:
    start = 0
    for number, line in enumerate(_checked(lines, source), 1):
        tokens, offsets = tokenise(line)
        yield Sentence(
            source=source, id=str(number), start=start, text=line, tokens=tokens, offsets=offsets
        )
        start += len(line) + 1


def _checked(lines: Iterable[str], source: str) -> Iterator[str]:
    """The lines, with a warning at the end if they were all taken for one."""
    lines = _refusing_conllu(lines, source)
    if (first := next(lines, None)) is None:
        return
    yield first
    if (second := next(lines, None)) is not None:
        yield second
        yield from lines
    elif "\r" in first.strip():
        log.warning("%s: lines end in CR alone, and were read as one; save with LF or CRLF", source)


def _refusing_conllu(lines: Iterable[str], source: str) -> Iterator[str]:
    """The lines, unless they open like CoNLL-U. Each is judged alone, so a pipe never waits."""
    lines = iter(lines)
    for line in lines:
        content = line.removeprefix("\ufeff").strip()
        if _CONLLU_LINE.match(content):
            raise SettingError(f"{source} has a word a line, in columns; add --input conllu")
        yield line
        if content and not content.startswith("#"):
            break
    yield from lines
