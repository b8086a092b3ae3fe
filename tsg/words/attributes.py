"""A token's attributes: the numbers that the tagger's and the span scorer's features read.

Most attributes are the hash of a text, such as the word's last three letters. A token has one row
of them, which is the sum of a row for its word and a row for its tag. Stored weights depend on
every value here, so a change needs a new version of the model format.
"""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from struct import Struct

from tsg._matching import hash_text
from tsg.lang.keys import WordCache
from tsg.words.dictionary import Reading

WORD_ATTRIBUTES = (
    *("word", "stem", "shape", "prefix1", "prefix3", "suffix1", "suffix2", "suffix3", "suffix4"),
    *("classes", "usual", "agreement", "readings", "paired"),
)
"""`classes` to `readings` come from the dictionary; `paired` has a bit for quotes and brackets."""
TAG_ATTRIBUTES = ("tag", "role", "head", "landmark")
"""`head` is the tag and, if the word is common, the word. `landmark` is a bit for each of the
punctuation marks and roles that tell most about a span that holds them."""
ATTRIBUTES: tuple[str, ...] = WORD_ATTRIBUTES + TAG_ATTRIBUTES

_PACK = Struct(f"{len(ATTRIBUTES)}Q").pack
_PAIRED = {'"': 1, "``": 1, "(": 2, ")": 2, "[": 2, "]": 2, "-": 4}
_LANDMARK_WORDS = {",": 1, ":": 2, ";": 2}
_LANDMARK_ROLES = {
    "finite verb": 4,
    "other verb": 8,
    "coordinator": 16,
    "subordinator": 32,
    "preposition": 64,
}
_CLASSES = {"Lu": "X", "Ll": "x", "Lo": "x", "Nd": "d"}
_SHAPES = WordCache(lambda character: _CLASSES.get(unicodedata.category(character), character))


def reading_attributes(readings: Sequence[Reading], current_code: str) -> tuple[str, ...]:
    """The texts of the attributes from `classes` to `readings`."""
    return (
        _as_set([reading.category for reading in readings]),
        _as_set([reading.category for reading in readings if current_code in reading.codes]),
        _as_set([reading.agreement for reading in readings]),
        _as_set([reading.category + reading.agreement for reading in readings]),
    )


def word_row(key: str, from_readings: Sequence[str], *, is_common: bool) -> bytes:
    lower = key.lower()
    prefixes = lower[:1], lower[:3]
    suffixes = lower[-1:], lower[-2:], lower[-3:], lower[-4:]
    texts = lower, lower[:5], _shape(key), *prefixes, *suffixes, *from_readings
    tag, role, head = 0, 0, hash_text(lower) if is_common else 0
    paired, landmark = _PAIRED.get(key, 0), _LANDMARK_WORDS.get(key, 0)
    return _PACK(*map(hash_text, texts), paired, tag, role, head, landmark)


def tag_row(tag: str, role: str) -> bytes:
    unused = [0] * len(WORD_ATTRIBUTES)
    head, landmark = hash_text(f"{tag} "), _LANDMARK_ROLES.get(role, 0)
    return _PACK(*unused, hash_text(tag), hash_text(role), head, landmark)


def _as_set(names: list[str]) -> str:
    return " ".join(sorted(set(names)))


def _shape(key: str) -> str:
    """`Xx-d` for `Paris-12`."""
    if key.isalpha() and key.islower():
        return "x"
    return "".join([letter for letter, _ in groupby(map(_SHAPES.__getitem__, key[:40]))])
