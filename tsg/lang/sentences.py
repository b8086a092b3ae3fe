"""Cutting running text into sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from tsg._offsets import locate
from tsg.lang.keys import MAX_WORD_CHARACTERS, WordCache, key_of
from tsg.lang.line_ends import LineMender
from tsg.lang.lists import LABEL, ListFinder
from tsg.lang.markup import BOUNDARY, HIDDEN
from tsg.lang.tokenise import (
    CHUNK,
    EMOJI,
    Tokeniser,
    as_written,
    compile_rule,
    last_before_closers,
    with_final_stop,
)
from tsg.trees.sentence import Offsets

MAX_SENTENCE_TOKENS = 2_000

Found = tuple[int, str, tuple[str, ...], Offsets]
"""A sentence's offset in its source, its text, its tokens, and their offsets in its text."""

_STOPS = ".!?।॥؟۔։።。！？"
"""After the Latin ones come those of the Indic, Arabic, Armenian, Ethiopic and Chinese scripts."""
_TRAILING = frozenset(f"{_STOPS}…)]}}»›”’")
_CONTINUING = frozenset(",;:") | _TRAILING
_LABEL = re.compile(rf"\W*(?:{LABEL}|\d[\d.]*)\.")
_REFERENCE = re.compile(r"[IVX]{2,}|[A-Z]\.|[A-Z]\.?\d.*|[B-HJ-XZ]")
_INITIALS = re.compile(r"(?:[^\W\d]\.-?)+")
_LONGEST_SHORT_WORD = 3
_CLOSING_MARKUP = re.compile(rf"{HIDDEN}*(?: +{HIDDEN}+(?!\S))*")


class SentenceSplitter:
    """Finds the sentences of running text as it comes, holding one at a time."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self._title = compile_rule(rf"(?:{tokeniser.rules.titles})\.")
        self._starter = compile_rule(tokeniser.rules.starters)
        self._particle = compile_rule(tokeniser.rules.particles)

    def split(self, lines: Iterable[str]) -> Iterator[Found]:
        """Each sentence in `lines` joined by line feeds."""
        segments = WordCache(self._segments)
        unread, lists = _Unread(), ListFinder(self._starter)
        tokens: list[str] = []
        cut = 0  # After a stop, the number of tokens that the sentence has if it ends there.
        for text, view in LineMender(self._tokeniser).mend(lines):
            unread.add(text, view)
            ended = lists.breaks_before(view, tokens[-1] if tokens else "")
            blank = True
            for block in view.split(BOUNDARY):
                if ended and tokens:
                    yield unread.take(tokens)
                    tokens, cut = [], 0
                ended = True
                is_short = len(block) <= MAX_WORD_CHARACTERS  # Then no chunk needs cutting.
                chunks = block.split() if is_short else CHUNK.findall(block)
                for segment, may_end in chain.from_iterable(map(segments.__getitem__, chunks)):
                    if len(tokens) >= MAX_SENTENCE_TOKENS:
                        yield unread.take(tokens)
                        tokens, cut = [], 0
                    if cut:
                        cut, ends = self._after_stop(tokens, cut, segment)
                        if ends:
                            yield unread.take(tokens[:cut])
                            tokens, cut = tokens[cut:], 0
                    tokens += segment
                    if may_end and not cut:
                        cut = len(tokens)
                    blank = False
            if blank:
                if tokens:
                    yield unread.take(tokens)
                    tokens, cut = [], 0
                unread.skip()
        if tokens:
            yield unread.take(tokens)

    def _segments(self, chunk: str) -> tuple[tuple[tuple[str, ...], bool], ...]:
        """A chunk's tokens, and whether a sentence may end after them.

        A chunk has several segments only where the space after a stop is missing, as in `bon.Nous`.
        """
        tokens = self._tokeniser.chunks[chunk]
        if len(tokens) <= 1:
            return ((tokens, _may_end(tokens)),) if tokens else ()
        starts = [
            index
            for index in range(1, len(tokens))
            if (tokens[index][0].isupper() or tokens[index] in ("«", "“", "—", "–"))
            and _may_end(tokens[max(index - 3, 0) : index])
        ]
        segments = [tokens[start:end] for start, end in pairwise([0, *starts, len(tokens)])]
        return tuple([(segment, _may_end(segment)) for segment in segments])

    def _after_stop(
        self, tokens: list[str], cut: int, segment: tuple[str, ...]
    ) -> tuple[int, bool]:
        """Where the sentence may end in view of one more segment (0 for nowhere), and if it does.

        The first word after the stop decides. Until it comes, closers join the sentence, and dashes
        and opening quotes wait.
        """
        word = _first_word(segment)
        if not word and cut == len(tokens) and _trails(segment, tokens):
            return cut + len(segment), False
        if segment[0][0] in _CONTINUING:
            return 0, False
        if not word:
            return cut, False
        in_brackets = "(" in (*tokens[cut:], segment[0])
        return (cut, True) if self._ends(tokens[:cut], word, in_brackets) else (0, False)

    def _ends(self, tokens: list[str], word: str, in_brackets: bool) -> bool:
        """Whether tokens that may end a sentence do so, before this word."""
        index = last_before_closers(tokens)
        stop, before = key_of(tokens[index]), key_of(tokens[index - 1]) if index else ""
        if stop[-1] not in _STOPS:  # A semicolon or an emoji.
            return word[0].isupper() and bool(self._starter.fullmatch(word))
        if index <= 2 and _LABEL.fullmatch("".join(map(key_of, tokens))):
            return False
        if stop[0].isalnum():
            is_title = self._title.fullmatch(stop) or self._title.fullmatch(before + stop)
            return not (is_title or in_brackets) and self._ends_at_abbreviation(stop, word)
        # Nothing ends at "[...]", or before its first word.
        if before in ("(", "[") or not _first_word(tokens):
            return False
        if stop != "." or (word[0].isalpha() and not word[0].islower()):
            return not word[0].islower()
        return not self._may_be_abbreviation(before, word)

    def _ends_at_abbreviation(self, abbreviation: str, word: str) -> bool:
        if not word[0].isupper():
            return False
        if abbreviation[0].islower():
            return not _REFERENCE.fullmatch(word)
        # Initials and the likes of "Inc." belong to names, which go on in capitals.
        if _INITIALS.fullmatch(abbreviation) and self._particle.fullmatch(word):
            return False
        return bool(self._starter.fullmatch(word))

    def _may_be_abbreviation(self, before: str, word: str) -> bool:
        """Whether an unlisted word may own its full stop, before a digit or a small letter."""
        if not before.isalpha():
            return False
        is_short = len(before) <= _LONGEST_SHORT_WORD
        if self._tokeniser.knows(before):
            return is_short and word[0].islower() and not self._starter.fullmatch(word)
        # Words are mostly cut short after a consonant, and seldom after a plural ending.
        if not is_short and before[-1] in "aeiouyéèsxz":
            return False
        return len(before) <= 2 * _LONGEST_SHORT_WORD or not (
            word[0].isdigit() or self._starter.fullmatch(word)
        )


def _first_word(tokens: Iterable[str]) -> str:
    """The key of the first token that is no punctuation, or nothing."""
    for key in map(key_of, tokens):
        if key[0].isalnum():
            return key
    return ""


def _may_end(tokens: Sequence[str]) -> bool:
    """Whether tokens end in a semicolon, in an emoji, or in a stop and any closers."""
    if tokens[-1].isalpha():
        return False
    last, stop = key_of(tokens[-1]), key_of(tokens[last_before_closers(tokens)])
    return stop[-1] in _STOPS or last == ";" or bool(EMOJI.fullmatch(last))


def _trails(segment: tuple[str, ...], tokens: list[str]) -> bool:
    """Whether a segment with no word belongs to the stop before it."""
    if segment[0][0] == '"':  # A straight quote closes if one is open.
        return sum(token[0] == '"' for token in tokens) % 2 == 1 and segment[-1][0] not in ",;:"
    return all(token[0] in _TRAILING or EMOJI.fullmatch(key_of(token)) for token in segment)


class _Unread:
    """The text that no sentence has taken yet, beside its view."""

    def __init__(self) -> None:
        self._text = self._view = ""
        self._offset = 0  # Where `_text` starts in the source.
        self._taken = 0  # How much of `_text` is done with.

    def add(self, text: str, view: str) -> None:
        self._text = self._text[self._taken :] + text
        self._view = self._view[self._taken :] + view
        self._offset += self._taken
        self._taken = 0

    def skip(self) -> None:
        self._taken = len(self._text)

    def take(self, found: list[str]) -> Found:
        """The sentence of the next tokens, with the markup that touches its ends."""
        view, tokens = self._view, with_final_stop(found)
        gap = view[self._taken : view.find(tokens[0], self._taken)]
        start = self._taken + len(gap.rstrip(HIDDEN))
        offsets = locate(view, tokens, start)
        closing = _CLOSING_MARKUP.match(view, start + offsets[-1][1])
        assert closing
        self._taken = closing.end()
        text = self._text[start : self._taken]
        if not view.startswith(text, start):
            tokens = as_written(text, tokens, offsets)
        return self._offset + start, text, tokens, offsets
