"""Cutting text into tokens, by a language's rules and a treebank's habits.

Text is first cut at white space into chunks. A chunk's tokens depend on nothing around it (but for
a sentence's last full stop), so each distinct chunk is analysed once.
"""

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, count, pairwise

from tsg._offsets import locate
from tsg.lang.inclusive import with_forms_fused
from tsg.lang.keys import (
    APOSTROPHES,
    HYPHENS,
    MAX_WORD_CHARACTERS,
    MarkedTokens,
    WordCache,
    is_invisible,
    key_of,
    normalise,
)
from tsg.lang.markup import HIDDEN, view_of
from tsg.trees.sentence import Offsets

CHUNK = re.compile(rf"\S{{1,{MAX_WORD_CHARACTERS}}}")
EMOJI = re.compile(
    r"[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]+|[:;]-?[()DP](?!\w)|\^\^"
)
_CLOSERS = frozenset(")]}\"'")
_MAX_CLOSERS = 16

_ASCII_MARKS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-"))
_SIMPLE_LETTERS = re.compile(r"[!-¬®-˿’]*")
_RANGE_DASH = re.compile(r"(?<=\d)–(?=\d)")
_INITIALS = r"(?:[^\W\d]\.-?)+[^\W\d]\.|(?-i:[A-ZÀ-Þ])\."
_MISSING_SPACE = r"(?<=\.)(?=(?-i:[A-ZÀ-ÞŒ][a-zà-ÿœ']|(?<=[a-zà-ÿ]{2}\.)[AÀ]$))"
_ADDRESS = r"""
    (?: (?:https?|ftp):// | www\. | (?:[\w-]{1,63}\.){1,4} (?:com|org|net|edu|gov|fr|eu|be|ch|ca)/ )
    (?: [^<>"«»“”()\[\]…]* (?: [\w/=\#] | \(\w*\) ) ){1,4}
"""
_SYMBOL = r"""
    \.{2,} | -[LR]RB- | -{2,} | '' | \+/- | °[CF]\b | [@\#][^\W\d]\w*
    | (?<![\w).%-]) -\d+ (?:[.,]\d+)* (?![\w-])
"""
# A word's segments are counted, because it is looked up again each time that one is cut off.
_WORD = r"""
    \w+
    (?: (?: [-'./&@·] | \.-(?=\w{1,2}[.-]) | (?<=\d)[,:](?=\d) | \+(?=[\w.]{1,64}@) ) \w+ ){0,16}
    (?: \.(?!\.) | '(?!') | -(?!-) )?
"""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A language's conventions, as verbose regular expressions that ignore case.

    They see text in NFC, with ASCII apostrophes and hyphens and no invisible characters.
    """

    symbols: str = "(?!)"
    """Tokens that the common patterns would cut."""
    whole: str = "(?!)"
    """Words that the rules below must not cut."""
    homographs: str = "(?!)"
    """Those of the whole words that may also be a verb, a hyphen and a clitic."""
    elisions: str = "(?!)"
    """Cut from the start of a word."""
    prefixes: str = "(?!)"
    """Cut from the start of a word, if the treebank has them as words."""
    clitics: str = "(?!)"
    """Cut from the end of a word."""
    suffixes: str = "(?!)"
    """Cut from the end of a word, if the treebank has them as words."""
    separators: str = "(?!)"
    """Tokens of their own inside a word."""
    titles: str = "(?!)"
    """Abbreviations, without their full stop, that never end a sentence."""
    abbreviations: str = "(?!)"
    """Abbreviations, without their full stop, that may end one."""
    starters: str = "(?!)"
    """Words that, when capitalised, start a sentence even after an abbreviation."""
    particles: str = "(?!)"
    """Those of the starters that may begin a surname, and so follow an initial."""
    conjunctions: str = "(?!)"
    """Words before which a hyphen hangs, as in "pre- and post-war"."""
    hyphenated: str = "(?!)"
    """Found in an unknown word whose hyphen at a line's end, written `=`, is its own."""
    compound_starts: str = "(?!)"
    """Words that keep their hyphen at a line's end, if a known word follows."""


def compile_rule(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


class Tokeniser:
    """Cuts text as a treebank does. `known` holds the lower-cased keys of the treebank's words."""

    def __init__(self, rules: Rules, known: Container[str] = frozenset()) -> None:
        self.rules = rules
        self._known = known
        self._token = compile_rule(
            rf"{_ADDRESS} | {rules.symbols} | {_SYMBOL} | ({_WORD})"
            rf"| (?: (?<!\w) | (?![:;]) ) (?:{EMOJI.pattern}) | ."
        )
        self._whole = compile_rule(
            rf"{rules.whole} | {rules.elisions} | {_INITIALS}"
            rf"| (?:{rules.titles} | {rules.abbreviations})\."
        )
        homograph = compile_rule(rules.homographs)
        self._is_homograph = WordCache(lambda token: bool(homograph.fullmatch(key_of(token))))
        self._elision = compile_rule(rules.elisions)
        self._prefix = compile_rule(rules.prefixes)
        self._clitic = compile_rule(f"(?<=.)(?:{rules.clitics})$")
        self._suffix = compile_rule(f"(?<=.)(?:{rules.suffixes})$")
        self._separator = compile_rule(f"(?<=.)(?:{rules.separators} | {_MISSING_SPACE})")
        self.chunks = WordCache(self._cut_chunk)
        """The tokens of each chunk."""

    def __reduce__(self) -> tuple[type["Tokeniser"], tuple[Rules, Container[str]]]:
        return type(self), (self.rules, self._known)

    def tokens(self, sentence: str) -> tuple[str, ...]:
        """The tokens of one sentence, in its own characters."""
        is_plain = view_of(sentence) == sentence
        return self._cut(sentence) if is_plain else self.tokens_and_offsets(sentence)[0]

    def tokens_and_offsets(self, sentence: str) -> tuple[tuple[str, ...], Offsets]:
        """The tokens of one sentence, and where each lies in it."""
        view = view_of(sentence)
        tokens = self._cut(view)
        offsets = locate(view, tokens)
        return tokens if view == sentence else as_written(sentence, tokens, offsets), offsets

    def homographs_in(self, tokens: Sequence[str]) -> list[int]:
        """The indices of the tokens that were left whole, though they may be two."""
        plain = tokens.plain if isinstance(tokens, MarkedTokens) else tokens
        return list(compress(count(), map(self._is_homograph.__getitem__, plain)))

    def knows(self, word: str) -> bool:
        """Whether the treebank has this word, in any case."""
        return normalise(word).lower() in self._known

    def _cut(self, view: str) -> tuple[str, ...]:
        chunks = map(self.chunks.__getitem__, view.split())
        return with_final_stop(list(chain.from_iterable(chunks)))

    def _cut_chunk(self, chunk: str) -> tuple[str, ...]:
        if len(chunk) > MAX_WORD_CHARACTERS:
            return tuple(chain.from_iterable(map(self._cut_chunk, CHUNK.findall(chunk))))
        # Some apostrophes count as letters, and they all come after the Latin ones.
        if chunk.isalpha() and max(chunk) < "ʰ" and not self._clitic.search(chunk):
            return (chunk,)
        word, mark = chunk[:-1], chunk[-1]
        if word.isalpha() and (mark in ",!?…" or (mark == "." and not self._stays_whole(chunk))):
            return (*self.chunks[word], mark)
        letters = _letters(chunk)
        plain = chunk if len(letters) == len(chunk) else "".join(map(_plain_letter, letters))
        plain = with_forms_fused(plain.translate(_ASCII_MARKS))
        lengths = [
            len(token)
            for match in self._token.finditer(_RANGE_DASH.sub("-", plain))
            for token in (self._cut_word(match[1]) if match[1] else [match[0]])
        ]
        cuts = pairwise(accumulate(lengths, initial=0))
        return tuple(["".join(letters[start:end]).strip(HIDDEN) for start, end in cuts])

    def _stays_whole(self, word: str) -> bool:
        return self.knows(word) or bool(self._whole.fullmatch(word))

    def _cut_word(self, word: str) -> list[str]:
        if len(word) == 1 or self._stays_whole(word):
            return [word]
        cuts = pairwise([0, *self._first_cut(word), len(word)])
        split = [word[start:end] for start, end in cuts if start < end]
        return split if len(split) == 1 else list(chain.from_iterable(map(self._cut_word, split)))

    def _first_cut(self, word: str) -> tuple[int, ...]:
        """Where the first rule that applies cuts a word."""
        is_whole_before_stop = word[-1] == "." and self._whole.fullmatch(word[:-1])
        if not is_whole_before_stop and (match := self._elision.match(word)):
            return (match.end(),)
        if word[-1] in ".'-":
            return (len(word) - 1,)
        if "@" in word:
            return ()
        if match := self._clitic.search(word):
            return (match.start(),)
        if (match := self._prefix.match(word)) and self.knows(match[0]):
            return (match.end(),)
        if (match := self._suffix.search(word)) and self.knows(match[0]):
            return (match.start(),)
        return match.span() if (match := self._separator.search(word)) else ()


def _letters(chunk: str) -> list[str]:
    """The visible characters of a chunk, each with the accents and invisible ones around it."""
    if _SIMPLE_LETTERS.fullmatch(chunk):
        return list(chunk)
    starts = [
        index
        for index, character in enumerate(chunk)
        if not is_invisible(character) and (index == 0 or unicodedata.category(character)[0] != "M")
    ]
    if not starts:
        return [] if all(map(is_invisible, chunk)) else [chunk]
    return [chunk[start:end] for start, end in pairwise([0, *starts[1:], len(chunk)])]


def _plain_letter(letter: str) -> str:
    if len(letter) == 1:
        return letter
    visible = "".join([character for character in letter if not is_invisible(character)])
    return unicodedata.normalize("NFC", visible)[0]


def _may_follow_a_stop(token: str) -> bool:
    key = key_of(token)
    return key in _CLOSERS or bool(EMOJI.fullmatch(key))


_is_closer = WordCache(_may_follow_a_stop).__getitem__
"""Whether a token is a quote, a closing bracket or an emoji, which may follow the last stop."""


def last_before_closers(tokens: Sequence[str]) -> int:
    """The index of the last token that is no closer, else of the first."""
    index = len(tokens) - 1
    while index > 0 and _is_closer(tokens[index]) and len(tokens) - index <= _MAX_CLOSERS:
        index -= 1
    return index


def with_final_stop(tokens: list[str]) -> tuple[str, ...]:
    """A sentence's tokens, where an abbreviation at the end gives up its full stop."""
    if tokens and tokens[-1] not in (".", "!", "?"):
        index = last_before_closers(tokens)
        word, stop, invisible = tokens[index].rpartition(".")
        if word and (key := key_of(tokens[index]))[0].isalnum() and key[-1] == ".":
            return (*tokens[:index], word.rstrip(HIDDEN), stop + invisible, *tokens[index + 1 :])
    return tuple(tokens)


def as_written(text: str, plain: tuple[str, ...], offsets: Offsets) -> tuple[str, ...]:
    """The tokens that were found in the view of a text, in the text's own characters."""
    tokens = MarkedTokens([text[start:end] for start, end in offsets])
    tokens.plain = plain
    return plain if tokens == plain else tokens
