"""FreeDict's French headwords (CC BY-SA 3.0), which are common enough to have been translated."""

from collections.abc import Iterator
from pathlib import Path

from tsg.lang.french.lists.rows import read_rows
from tsg.lang.french.lists.spelling import is_pronominal, tidy, verbal_form
from tsg.lang.headwords import Category, Headword, Trait

_CATEGORIES: dict[str, Category] = {
    "n": "noun",
    "masc": "noun",
    "pn": "name",
    "adj": "adjective",
    "adv": "adverb",
    "prep": "preposition",
    "conj": "conjunction",
    "num": "determiner",
    "pron": "pronoun",
    "v": "verb",
    "vi": "verb",
    "vt": "verb",
    "int": "sentence",
}


def read_freedict(path: Path) -> Iterator[Headword]:
    """The headwords of a file whose lines are a headword, a tab and a label such as `n, fem`."""
    for headword, label, *_ in read_rows(path, fields=2):
        category = _CATEGORIES.get(label.partition(",")[0], "unknown")
        text = verbal_form(tidy(headword)) if category == "verb" else tidy(headword)
        pronominal = category == "verb" and is_pronominal(text)
        yield Headword(text, category, Trait.PRONOMINAL if pronominal else Trait.NONE)
