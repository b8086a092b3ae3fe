"""The Wiktionnaire's multiword headwords (CC BY-SA 4.0).

The list has no parts of speech. They are inferred from a headword's own words and from the first
word of its definition, called its opening here.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from tsg.errors import DataError
from tsg.lang.french.lists.rows import read_rows
from tsg.lang.french.lists.spelling import CLITICS, is_pronominal, tidy, verbal_form
from tsg.lang.french.lists.words import categories, split_words
from tsg.lang.headwords import Category, Headword, Trait


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TRAIT_OPENINGS = {
    Trait.VARIANT: _words(
        "variante autre orthographe graphie pluriel féminin masculin abréviation ellipse"
    ),
    Trait.SYNONYM: _words("synonyme"),
    Trait.SPECIES: _words(
        """espèce sous-espèce genre sous-genre famille race variété cépage plante arbre arbuste
        arbrisseau champignon oiseau passereau perroquet perruche poisson insecte papillon
        mollusque nom"""
    ),
    Trait.TECHNICAL: _words(
        """acide composé isotope sel minéral protéine enzyme molécule substance pigment muscle os
        nerf artère veine ligament cellule maladie trouble syndrome dispositif système appareil
        procédé processus technique méthode unité fonction théorie branche langue dialecte"""
    ),
}
_NAME_OPENINGS = _words(
    """commune paroisse village hameau ville bourg canton municipalité district quartier lieu-dit
    région province pays territoire état département île archipel mer océan golfe baie détroit lac
    fleuve rivière ruisseau canal cap montagne massif chaîne sommet péninsule constellation surnom
    personnage"""
)
_SENTENCE_OPENINGS = _words(
    "formule exclamation interjection juron proverbe phrase exprime salutation il on je c'"
)
_ADJECTIVE_OPENINGS = _words("qui qualifie dont relatif")
_SUBJECTS = _words("je j' tu il ils elle on nous vous ça cela c' qui quand que qu'")
_PREPOSITIONS = _words(
    "à au aux de d' du en dans par pour sur sous sans avec comme entre jusqu' dès hors chez"
)
_ARTICLES = _words("le la les l' un une son sa ses")
_FINITE = _words("V VS VIMP")
_BEFORE_VERB = re.compile(rf"(?:ne (?:pas |plus |jamais |rien |point )*|n')?{CLITICS}(?:rien )?")


def read_wiktionnaire(path: Path) -> Iterator[Headword]:
    """The headwords of a file whose fields are a headword, its number of senses and its opening.

    The header is skipped, as are patterns with a gap, such as `à … près`.
    """
    for headword, senses, definition, *_ in read_rows(path, fields=3):
        text = tidy(headword)
        if senses == "senses" or "…" in text:
            continue
        if not senses.isdecimal() or not split_words(text):
            raise DataError(f"{path}: {headword!r}, {senses!r} is not a headword and its senses")
        opening = next(iter(split_words(tidy(definition).lower().strip("(.:;"))), "")
        category = _category(text, opening)
        if category == "verb":
            text = verbal_form(text)
        yield Headword(text, category, _trait(text, category, int(senses), opening))


def _trait(text: str, category: Category, senses: int, opening: str) -> Trait:
    if category == "verb" and is_pronominal(text):
        return Trait.PRONOMINAL
    if senses > 1:
        return Trait.SEVERAL_SENSES
    fitting = (trait for trait, openings in _TRAIT_OPENINGS.items() if opening in openings)
    return next(fitting, Trait.ONE_SENSE)


def _category(text: str, opening: str) -> Category:
    words = split_words(text)
    if _is_name(words, opening):
        return "name"
    if _is_verb(text, opening):
        return "verb"
    if _is_sentence(words, opening):
        return "sentence"
    first = categories(words[0])
    is_phrase = words[0].lower() in _PREPOSITIONS
    if words[-1] == "que":
        return "conjunction"
    if words[-1] in _PREPOSITIONS and words[-1] != "sous":  # A final `sous` is the coin.
        if words[0] in ("un", "une"):
            return "determiner"
        return "adjective" if "A" in first and not is_phrase else "preposition"
    if is_phrase or (first and not first & {"N", "A", "DET"}) or "comme" in words:
        is_adjective = _defines_adjective(opening) or first & {"A", "VPP"}
        return "adjective" if is_adjective else "adverb"
    if _defines_adjective(opening) and (opening in _ADJECTIVE_OPENINGS or "A" in first):
        return "adjective"
    is_echo = words[0] == words[-1]  # `face à face`
    if _defines_adverb(opening) and (is_echo or "N" not in first or first & {"ADV", "DET"}):
        return "adverb"
    return "noun" if first & {"N", "A"} or "N" in categories(opening) else "unknown"


def _is_name(words: list[str], opening: str) -> bool:
    """A name starts with a capital, or has one later and is defined as a place or a person."""
    capitals = [word != word.lower() for word in words]
    if any(capitals) and _NAME_OPENINGS & {opening, words[0].removesuffix("s")}:
        return words[0] not in _PREPOSITIONS and not _is_verb(" ".join(words), opening)
    return capitals[0] and (sum(capitals) > 1 or not _is_sentence(words, opening))


def _is_verb(text: str, opening: str) -> bool:
    """Whether the text starts with an infinitive. `pouvoir d'achat` and its like need care."""
    rest = _BEFORE_VERB.sub("", text, count=1)
    verb, following, *_ = [*split_words(rest), "", ""]
    found = categories(verb)
    defines_verb = opening in ("se", "s'", "ne", "n'") or "VINF" in categories(opening)
    if text.startswith(("se ", "s'", "ne ", "n'")) and "VINF" in found:
        return True
    if "VINF" in found:
        is_plain = rest == text and (following in _ARTICLES or verb in ("avoir", "être", "faire"))
        return "N" not in found or defines_verb or is_plain
    if not found and verb.endswith(("er", "ir", "re")):
        return defines_verb or text.startswith("se ")
    return defines_verb and "ADV" in found and "VINF" in categories(following)


def _is_sentence(words: list[str], opening: str) -> bool:
    """Whether the words have a subject, a main verb or the definition of a formula."""
    first = words[0].lower()
    if words[-1] == "que" and first not in _SUBJECTS:
        return False
    if first in _SUBJECTS or (first in ("ne", "n'") and "importe" not in words):
        return True
    if opening in _SENTENCE_OPENINGS and (first in _ARTICLES or categories(first) - {"N"}):
        return True
    for word in words:
        if word in ("qui", "que", "qu'", "où", "dont", "comme", "si"):
            break
        found = categories(word) if word.islower() else set()
        if word in ("est", "a", "fait") and first in _ARTICLES:
            return True
        if found and found <= _FINITE and (first in _ARTICLES or "N" not in categories(opening)):
            return True
    return False


def _defines_adjective(opening: str) -> bool:
    found = categories(opening)
    return opening in _ADJECTIVE_OPENINGS or bool(found & {"A", "VPP"} and found <= {"A", "VPP"})


def _defines_adverb(opening: str) -> bool:
    found = categories(opening)
    return opening in (*_PREPOSITIONS, "très", "bien", "tout") or found & {"ADV", "N"} == {"ADV"}
