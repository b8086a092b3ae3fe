"""Inclusive writing, which gives a word two forms at once: `élu·e·s`, `acteur(rice)`."""

import re
from collections.abc import Callable

_RAISED_DOTS = "·‧•⋅∙・⸱"
# A full stop, a hyphen or a slash has other uses, so after one the ending must suit the stem.
_FEMININE_ENDINGS = {
    "[éiudtsnrl]": "e",
    "n": "ne|i?enne",
    "l": "le",
    "el": "elle",
    "[tu]": "te",
    "[sx]": "se",
    "ux": "euse|ce|ale|elle",
    "al": "ale",
    "au": "e?lle|le",
    "ur": "t?rice|drice|ice|e?use|se|esse",
    "er": "i?ère|re",
    "f": "i?ve|fe",
    "c": "que|c?he",
}
_SUITED = "|".join(
    rf"(?: (?<={stem}) | (?<={stem}s) ) [./‐‑-] (?:{endings})"
    for stem, endings in _FEMININE_ENDINGS.items()
)
_ANY = "|".join(_FEMININE_ENDINGS.values())
_SECOND_FORM = re.compile(
    rf"""
    (?= [{_RAISED_DOTS}./‐‑(\[E-] )
    (?<= [^\W\d_][a-zà-ÿ] )
    (?: (?: {_SUITED} | [{_RAISED_DOTS}] (?: {_ANY} | c?elle | la | a | eux | il ) )
        (?: [{_RAISED_DOTS}./‐‑-]? [sx] )?
      | [(\[] -? (?: (?:{_ANY}) [{_RAISED_DOTS}.-]? s? | [sx] ) [)\]] (?: s | \(s\) )?
      | (?<=[a-zé]{{3}}) Es )
    (?! [\w'’] )
    """,
    re.VERBOSE,
)


def first_form(word: str) -> str:
    """A word without its second form: `élu·e·s` gives `élus`, and `mis·es` gives `mis`."""
    return _replace_second_forms(word, _shared_plural)


def with_forms_fused(text: str) -> str:
    """A text of the same length, with letters in place of second forms, so that none is cut off."""
    return _replace_second_forms(text, lambda ending: "e" * len(ending[0]))


def _replace_second_forms(text: str, replacement: Callable[[re.Match[str]], str]) -> str:
    # Case matters in `élu-e` against `vitamin-E`, but says nothing in a text that is all capitals.
    if text.isupper() and len(lower := text.lower()) == len(text):
        replaced, count = _SECOND_FORM.subn(replacement, lower)
        return replaced.upper() if count else text
    return _SECOND_FORM.sub(replacement, text)


def _shared_plural(ending: re.Match[str]) -> str:
    """The plural mark that the first form takes from the second."""
    if ending[0] in ("(s)", "(x)"):  # This is no second form, and treebanks have it in their words.
        return ending[0]
    stem = ending.string[ending.start() - 2 : ending.start()]
    if ending[0][-1] not in "sx" or stem[-1] in "sx":
        return ""
    return "x" if stem == "au" else "s"
