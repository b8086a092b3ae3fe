"""What DELA knows about single words, which the lists themselves do not say."""

import re
from functools import cache

from tsg.lang.french.dela import read_dela

_WORD = re.compile(r"(?:aujourd|quelqu)'\w+|[^\s',]+'?")
_MOSTLY_FEMININE = re.compile(
    """aide | barbe | claque | critique | faune | fin | forte | garde | gauche | greffe | interview
    | manche | man(?:oe|œ)uvre | mémoire | mode | mort | (?:oe|œ)uvre | ombre | ordonnance | palme
    | paille | part | passe | période | physique | pique | plume | poche | politique
    | rencontre | trompette""",
    re.VERBOSE,
)
"""DELA gives these words both genders. Others with both are taken as masculine."""


def split_words(text: str) -> list[str]:
    """The words of a text. An elided word keeps its apostrophe."""
    return _WORD.findall(text)


def categories(word: str) -> set[str]:
    """DELA's categories for a word, such as N, A and VINF. An unknown word has none."""
    return {category for category, _ in _readings(word)}


def agreement(phrase: str) -> str | None:
    """The gender and number of a noun phrase without its determiner: `ms`, `fs` or `p`.

    Each leading noun or adjective narrows the choice, so `grand tour` is masculine.
    """
    possible = {"ms", "fs", "mp", "fp"}
    known = False
    for word in split_words(phrase):
        if not known and "DET" in categories(word):  # A number, as in `quatre volontés`.
            continue
        readings = _readings(word) or _readings(word.partition("-")[0])
        nouns = {features for category, features in readings if category == "N"}
        adjectives = {features for category, features in readings if category == "A"}
        if _MOSTLY_FEMININE.fullmatch(word) and not known:
            nouns = {"fs"}
        narrowed = possible & (nouns or adjectives)
        if not narrowed or (known and "PREP" in categories(word)):
            break
        possible, known = narrowed, True
    if not known:
        return None
    return next((singular for singular in ("ms", "fs") if singular in possible), "p")


def _readings(word: str) -> tuple[tuple[str, str], ...]:
    return _dictionary().get(word.lower().replace("œ", "oe"), ())


@cache
def _dictionary() -> dict[str, tuple[tuple[str, str], ...]]:
    readings: dict[str, tuple[tuple[str, str], ...]] = {}
    for entry in read_dela(compounds=False):
        readings[entry.form] = (*readings.get(entry.form, ()), (entry.category, entry.agreement))
    return readings
