"""Keys: the plain forms under which words are looked up. Users never see them."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from tsg.lang.inclusive import first_form
from tsg.trees.tree import unescape

MAX_WORD_CHARACTERS = 2_000

APOSTROPHES = "’‘‚‛ʼʻʹ′´`＇"
HYPHENS = "‐‑‒−﹣－"
BULLETS = "•◦‣⁃▪▫■□●○◆►▶➢➤"
ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6});")

_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("«»‹›“”„‟″＂", '"')
    | dict.fromkeys(HYPHENS + BULLETS + "–—―", "-")
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
    | {sign: unicodedata.normalize("NFKC", sign) for sign in "…‼⁇⁈⁉ĳĲﬀﬁﬂﬃﬄﬅﬆſᵈᵉᵍʰⁱˡᵐⁿᵒʳˢᵗ"}
)
# French words as they are often typed, or as dialogue clips them, each with its usual spelling.
_RESPELLINGS = (
    {"y'": "y", "v'là": "voilà", "p't-être": "peut-être"}
    | {"not'": "notre", "vot'": "votre", "aut'": "autre", "pauv'": "pauvre", "quat'": "quatre"}
    | {f"p'tit{ending}": f"petit{ending}" for ending in ("", "e", "s", "es")}
    | {
        typed + pronoun: f"-t-{pronoun}"
        for typed in ("-t'", "t'", "t-")
        for pronoun in ("il", "ils", "elle", "elles", "on")
    }
)
_RESPELLINGS |= {typed.capitalize(): usual.capitalize() for typed, usual in _RESPELLINGS.items()}
_OLD_APOSTROPHE = re.compile(r"(?:(?<=^[Gg]rand)|(?<=^[Ee]ntr))'(?=[^\W\d]{3})")
_ALREADY_PLAIN = re.compile(
    r"(?:[cdjlmnsCDJLMNS]'|[qQ]u')?[A-ZÀ-ÅÇ-Ö]?[a-zà-åç-öù-ü0-9]*\.?|[A-Z0-9]*"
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


class MarkedTokens(tuple[str, ...]):
    """Tokens as they were written, where markup or a line break may hide their plain spelling.

    Only the context tells whether `porte-⏎clés` or `gé-⏎néral` keeps its hyphen, so the tokeniser
    leaves what it has read in `plain`, and `sentence_keys` takes it from there.
    """

    plain: tuple[str, ...]


def entity_character(entity: re.Match[str]) -> str:
    """The character that a match of `ENTITY` stands for, or the match itself if there is none."""
    character = html.unescape(entity[0])
    return character if len(character) == 1 else entity[0]


def is_invisible(character: str) -> bool:
    """Whether this is a soft hyphen, a joiner, a direction mark, a variation selector or such."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def normalise(word: str) -> str:
    """The key of a word: one spelling for all its typographic variants, with its case kept."""
    # Unicode normalisation is quadratic in a run of accents, and no real word is this long.
    if len(word) > MAX_WORD_CHARACTERS or _ALREADY_PLAIN.fullmatch(word):
        return word
    visible = ENTITY.sub(entity_character, word)
    if not visible.isascii():
        visible = "".join([letter for letter in visible if not is_invisible(letter)])
    visible = first_form(unescape(unicodedata.normalize("NFC", visible)))
    plain = unicodedata.normalize("NFD", visible).translate(_PLAIN)
    key = unicodedata.normalize("NFC", plain.upper() if word.isupper() else plain)
    key = unescape(" ".join(key.split()))
    # Until the 1930s, `grand-mère` and `entrouvert` were written with an apostrophe.
    key = _OLD_APOSTROPHE.sub("-" if key[:1] in "Gg" else "", key)
    return '"' if key == "''" else _RESPELLINGS.get(key, key) or word


key_of = WordCache(normalise).__getitem__
"""`normalise`, for words that recur."""


def sentence_keys(tokens: Sequence[str]) -> list[str]:
    """The keys of a sentence's tokens. A headline in capitals gets those of its plain form."""
    keys = list(map(key_of, tokens.plain if isinstance(tokens, MarkedTokens) else tokens))
    if "".join(keys).isupper():
        first = next((index for index, key in enumerate(keys) if key[:1].isalnum()), None)
        keys = [key.capitalize() if i == first else key.lower() for i, key in enumerate(keys)]
    return keys
