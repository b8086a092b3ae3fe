"""The notation in the cells of the Lexique-Grammaire, and how to turn it into French.

`<E>` is nothing, and `(a+b)` is a choice. Symbols start with a capital: `Nhum` is any person,
`Poss0` a possessive that agrees with the subject, `Loc` any preposition of place.
"""

import re

from tsg.lang.french.lists.words import agreement, categories, split_words

_CHOICE = re.compile(r"\(([^()]*)\)")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:où|comment|quand|combien) \?$", ""),
        (r"\b([dl]) (?=[aeiouéh])", r"\1'"),
        (r"<E>|\bE\b|\$|[!?]", ""),
        (r"\bN\d?hum\b", "quelqu'un"),
        (r"\bN\d?(?:-hum)?(?![\w-])", "quelque chose"),
        (r"\bLui-0(?!c)", "soi"),
        (r"\b(?:Poss|POSS)-?\d?c?(?![\w-])", "Poss"),
        (r"\bD[eé]t\b|\bDind\b", "Un"),
        # A clause or a place at the end is a free complement.
        (r"\bQu P\w*\s*$", "que"),
        (r"\b(?:P|Psubj|V W|V-?\d?-inf(?: W)?|Loc(?: quelque chose)?)\s*$", ""),
    )
]
_SWALLOWED = re.compile(r"(?<=\bde) (?:des|du|de(?: l[ea])?)\b|\b(l[ea]) (?=\1 )")
"""`de` swallows a partitive article, and some rows give their article twice."""
_DETERMINERS = {
    "Un": {"ms": "un", "fs": "une", "p": "des"},
    "Le": {"ms": "le", "fs": "la", "p": "les"},
    "Du": {"ms": "de le", "fs": "de la", "p": "des"},
    "Poss": {"ms": "son", "fs": "sa", "p": "ses"},
    "Tout": {"ms": "tout", "fs": "toute", "p": "tous les"},
}
"""Symbols for the determiners that must agree with their noun."""


def choices(pattern: str) -> list[str]:
    """Every text that a pattern allows. A choice that may be empty is an option, and is omitted."""
    match = _CHOICE.search(pattern)
    if match is None:
        return [pattern]
    options = [option.strip() for option in match[1].split("+")]
    if {"E", "<E>"} & {*options}:
        options = [""]
    before, after = pattern[: match.start()], pattern[match.end() :]
    return [text for option in options for text in choices(f"{before} {option} {after}")]


def in_french(pattern: str) -> str | None:
    """A pattern's words, before elision, or None if it has a symbol that no word can stand for."""
    for symbol, replacement in _REWRITES:
        pattern = symbol.sub(replacement, " ".join(pattern.split()))
    words = pattern.split()
    for index, word in enumerate(words):
        if word in _DETERMINERS:
            features = agreement(" ".join(words[index + 1 :]))
            if features is None:
                return None
            words[index] = _DETERMINERS[word][features]
    text = _SWALLOWED.sub("", " ".join(words))
    return text if all(map(_is_word, split_words(text))) and not _has_gap(text) else None


def _has_gap(text: str) -> bool:
    """Whether an article lacks its noun, or a relative clause has a verb yet to be conjugated."""
    return bool(re.search(r" (?:le|la|les)(?: que\b| quelqu|$)", text)) or any(
        "VINF" in categories(word) for word in re.findall(r"\bqui (\w+)", text)
    )


def _is_word(word: str) -> bool:
    """`Dieu` is a word with a capital, but `Dnum` and `Adj` are symbols."""
    if not re.fullmatch(r"[\w'-]+", word):
        return False
    return word == word.lower() or (word.istitle() and len(word) > 3 and bool(categories(word)))
