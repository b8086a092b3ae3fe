"""Cutting running text into sentences."""

import re
from collections.abc import Iterable, Iterator

from tsg.lang.keys import WordCache, key_of
from tsg.lang.tokenise import (
    CHUNK,
    CLOSERS,
    Tokeniser,
    compile_rule,
    last_before_closers,
    with_final_stop,
)

MAX_SENTENCE_TOKENS = 2_000

_STOPS = ".!?"
_CONTINUATIONS = frozenset(",;:.!?…)]}»›”")
_NUMBER = re.compile(r"\d[\d.]*|[IVX]{2,}")
_INITIALS = re.compile(r"(?:[^\W\d]\.-?)+")


class SentenceSplitter:
    """Finds the sentences of running text as it comes, holding one at a time."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self._title = compile_rule(rf"(?:{tokeniser.rules.titles})\.")
        self._starter = compile_rule(tokeniser.rules.starters)

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str, tuple[str, ...]]]:
        """The offset, text and tokens of each sentence in `lines` joined by line feeds."""
        analyses = WordCache(self._analyse)
        tokens: list[str] = []
        earlier: list[str] = []  # The open sentence's text on earlier lines.
        start = line_start = 0
        may_end = False
        for line in lines:
            begin = 0  # Where the open sentence starts on this line.
            blank = True
            for match in CHUNK.finditer(line):
                chunk, stops = analyses[match[0]]
                if not chunk:
                    continue
                if (may_end and self._ends(tokens, chunk)) or len(tokens) >= MAX_SENTENCE_TOKENS:
                    yield _sentence(start, [*earlier, line[begin : match.start()]], tokens)
                    tokens, earlier = [], []
                if not tokens:
                    begin = match.start()
                    start = line_start + begin
                tokens += chunk
                may_end = stops or (may_end and CLOSERS.issuperset(map(key_of, chunk)))
                blank = False
            if not blank:
                earlier.append(line[begin:])
            elif tokens:
                yield _sentence(start, earlier, tokens)
                tokens, earlier, may_end = [], [], False
            line_start += len(line) + 1
        if tokens:
            yield _sentence(start, earlier, tokens)

    def _analyse(self, chunk: str) -> tuple[tuple[str, ...], bool]:
        """A chunk's tokens, and whether they end in a stop, closers apart."""
        tokens = self._tokeniser.chunks[chunk]
        last = key_of(tokens[last_before_closers(tokens)]) if tokens else " "
        return tokens, last[-1] in _STOPS

    def _ends(self, tokens: list[str], following: tuple[str, ...]) -> bool:
        """Whether a sentence that has just had a stop ends before the chunk that follows."""
        if following[0][0] in _CONTINUATIONS or (following == ('"',) and tokens.count('"') % 2):
            return False
        index = last_before_closers(tokens)
        stop = key_of(tokens[index])
        word = next((key for key in map(key_of, following) if key[0].isalnum()), "")
        if not stop[0].isalnum():
            before = tokens[index - 1]
            # Nothing ends at "[...]", or at the number of a heading.
            if index == 0 or before in ("(", "[") or (index == 1 and _NUMBER.fullmatch(before)):
                return False
            # Before a small letter, a word that is short or unknown is more likely an abbreviation.
            plain_stop = stop == "." and len(key_of(before)) > 3 and self._tokeniser.knows(before)
            return plain_stop or not word[:1].islower()
        if not word[:1].isupper() or _NUMBER.fullmatch(word) or self._title.fullmatch(stop):
            return False
        if stop.isupper() and _INITIALS.fullmatch(stop):
            return bool(self._starter.fullmatch(word))
        return True


def _sentence(start: int, lines: list[str], tokens: list[str]) -> tuple[int, str, tuple[str, ...]]:
    text = "\n".join(lines)
    return start, text[: text.rindex(tokens[-1]) + len(tokens[-1])], with_final_stop(tokens)
