"""How a dictionary prints an expression: elision, contraction, negation and free complements."""

import re
from itertools import pairwise

from tsg.lang.french.citation import CONTRACTED, ELIDING, LIGATURE, PRESENT, elides
from tsg.lang.french.lists.words import categories, split_words

CLITICS = r"(?:(?:se|en|y|le|la|les|lui) |[sl]')*"
"""A pattern for the pronouns that can stand before an infinitive."""

_FREE = r"(?:quelqu'un|quelque chose)"
_PREPOSITION = r"(?:à|de|en|sur|sous|dans|par|pour|avec|contre|chez|vers|entre|que)"
_FREE_OBJECT = re.compile(rf"^((?:ne (?:pas |plus |jamais )?|n')?{CLITICS}[\w-]+) {_FREE}(?= )")
_FREE_AT_END = re.compile(rf" {_FREE}(?: {_PREPOSITION}(?: {_FREE})?)*$")
_LATE_NEGATION = re.compile(
    rf"^(?:ne |n')({CLITICS}[\w-]+) (pas|plus|jamais|point|guère|(?<!avoir )(?<!être )rien)(?= |$)"
)
_ARTICLE = re.compile(r"(?<![\w-])((?:à|de) les?) ([\w-]+)")
_AFTER_CE = ("est", "était", "en", "être")


def tidy(text: str) -> str:
    """A text with ASCII apostrophes, single spaces and no final `!` or `?`."""
    return " ".join(text.replace("’", "'").rstrip("!? ").split())


def is_pronominal(text: str) -> bool:
    """Whether a verbal expression is just `se` and a verb, as `se souvenir` and `s'en aller`."""
    return bool(re.fullmatch(r"(?:se |s'(?:en |y )?)[\w-]+", text))


def spell(text: str) -> str:
    """`avoir l'œil au guet` for `avoir le oeil à le guet`."""
    words = tidy(text).split()
    for index, (word, following) in enumerate(pairwise(tuple(words))):
        if word == "ce" and following not in _AFTER_CE:
            words[index] = "cet" if elides("le", following) and following != "à" else word
        elif word == "sa" and elides("la", following):
            words[index] = "son"
        elif word == "ce" or (word == "si" and following in ("il", "ils")):
            words[index] = f"{word[0]}'"
        elif word in ELIDING and elides(word, following):
            words[index] = f"{word[:-1]}'"
    joined = re.sub(r"(?<=\w['-]) | (?=,)", "", " ".join(words))
    return LIGATURE.sub("œ", _ARTICLE.sub(_contract, joined))


def verbal_form(text: str) -> str:
    """An infinitive phrase with its negation in front, and only its inner free complements."""
    text = _LATE_NEGATION.sub(r"ne \2 \1", text)
    return without_final_complements(_FREE_OBJECT.sub(r"\1", text))


def without_final_complements(text: str) -> str:
    """`faire un prix sur` for `faire un prix sur quelque chose à quelqu'un`."""
    return _FREE_AT_END.sub("", text)


def in_present(phrase: str) -> str:
    """A phrase with its first verb in the third person singular, where that form is plain."""
    verb, space, rest = phrase.partition(" ")
    is_regular = verb.endswith("er") and "V" in categories(verb[:-1])
    return PRESENT.get(verb, verb[:-1] if is_regular else verb) + space + rest


def is_multiword(text: str) -> bool:
    return len(split_words(text)) > 1


def _contract(match: re.Match[str]) -> str:
    """Before an infinitive, `le` and `les` are pronouns, which do not contract."""
    pair, following = match.groups()
    found = categories(following)
    if "VINF" in found and ("N" not in found or following in ("dire", "faire")):
        return match[0]
    return f"{CONTRACTED[pair]} {following}"
