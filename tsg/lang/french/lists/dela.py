"""DELA's compounds (LGPL-LR). DELA does not mark pronominal verbs.

A noun is an everyday one if it has DELA's code z1, a rarer one with z2, and else a specialised one.
Any other entry is a predicate if it comes from a table of what follows `être` or `avoir`.
"""

from collections.abc import Iterator

from tsg.lang.french.dela import read_dela
from tsg.lang.french.lists.spelling import spell
from tsg.lang.headwords import Category, Headword, Trait
from tsg.lang.language import Entry

_CATEGORIES: dict[str, Category] = {
    "N": "noun",
    "GN": "noun",
    "A": "adjective",
    "ADV": "adverb",
    "PREP": "preposition",
    "CONJS": "conjunction",
    "DET": "determiner",
    "NDET": "determiner",
    "PRO": "pronoun",
    "PRON": "pronoun",
    "VINF": "verb",
}
"""The categories left out are inflected verbs, and pieces of longer expressions."""
_IN_FULL = {"qu'": "que", "d'": "de", "du": "de", "des": "de", "au": "à", "aux": "à"}
_PREDICATE_TABLES = ("EP", "EAP", "E1", "A1", "ANP")
_EPITHETS = Trait.EVERYDAY_EPITHET, Trait.RARER_EPITHET, Trait.SPECIALISED_EPITHET
_COMPOUNDS = Trait.EVERYDAY_COMPOUND, Trait.RARER_COMPOUND, Trait.SPECIALISED_COMPOUND


def read_dela_headwords() -> Iterator[Headword]:
    """One headword for each compound lemma and category, with the trait of its first entry."""
    seen = set()
    for entry in read_dela(compounds=True):
        category = _CATEGORIES.get(entry.category)
        if category is None:
            continue
        text = _full_lemma(entry)
        if category == "noun" and ("NPropre" in entry.codes or text[0].isupper()):
            category = "name"
        if (text, category) not in seen and any(joint in text for joint in " '-"):
            seen.add((text, category))
            yield Headword(text, category, _trait(entry))


def _full_lemma(entry: Entry) -> str:
    """Some lemmas lack their final `que` or preposition, and some have it with an article."""
    if entry.category not in ("CONJS", "PREP"):
        return spell(entry.lemma)
    text = entry.form if entry.form.startswith(f"{entry.lemma} ") else entry.lemma
    start, space, last = text.rpartition(" ")
    return spell(start + space + _IN_FULL.get(last, last))


def _trait(entry: Entry) -> Trait:
    codes = entry.codes
    if entry.category != "N":
        is_predicate = any(code.startswith(_PREDICATE_TABLES) for code in codes)
        return Trait.PREDICATE if is_predicate else Trait.NONE
    everyday, rarer, specialised = _EPITHETS if {"NA", "NAA"} & {*codes} else _COMPOUNDS
    return everyday if "z1" in codes else rarer if "z2" in codes else specialised
