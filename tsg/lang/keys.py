"""Keys: the plain forms under which words are looked up. Users never see them."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from tsg.trees.tree import unescape

MAX_WORD_CHARACTERS = 2_000

APOSTROPHES = "’‘‚‛ʼʻʹ′´`＇"
HYPHENS = "‐‑‒−﹣－"

_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("«»‹›“”„‟″＂", '"')
    | dict.fromkeys(HYPHENS + "–—―", "-")
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
    | {joined: unicodedata.normalize("NFKC", joined) for joined in "…ĳĲﬀﬁﬂﬃﬄﬅﬆ"}
)

Value = TypeVar("Value")


class WordCache(dict[str, Value]):
    """The results of a function of words, in bounded memory. A hit runs no Python code."""

    MAX_ENTRIES = 100_000
    MAX_CHARACTERS = 40

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Value:
        value = self._compute(word)
        if len(word) <= self.MAX_CHARACTERS:
            if len(self) >= self.MAX_ENTRIES:
                self.clear()
            self[word] = value
        return value


def is_invisible(character: str) -> bool:
    """Whether this is a soft hyphen, a joiner, a direction mark, a variation selector or such."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def normalise(word: str) -> str:
    """The key of a word: one spelling for all its typographic variants, with its case kept."""
    # Unicode normalisation is quadratic in a run of accents, and no real word is this long.
    if len(word) > MAX_WORD_CHARACTERS or (word.isascii() and word.isalnum()):
        return word
    letters = unicodedata.normalize("NFD", word)
    plain = "".join([letter for letter in letters if not is_invisible(letter)]).translate(_PLAIN)
    key = unicodedata.normalize("NFC", plain.upper() if word.isupper() else plain)
    key = unescape(" ".join(key.split()))
    return '"' if key == "''" else key or word


key_of = WordCache(normalise).__getitem__
"""`normalise`, for words that recur."""


def sentence_keys(tokens: Sequence[str]) -> list[str]:
    """The keys of a sentence's tokens. A headline in capitals gets those of its plain form."""
    keys = list(map(key_of, tokens))
    if "".join(keys).isupper():
        first = next((index for index, key in enumerate(keys) if key[:1].isalnum()), None)
        keys = [key.capitalize() if i == first else key.lower() for i, key in enumerate(keys)]
    return keys
