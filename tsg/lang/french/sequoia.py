"""Labels for the expressions of Sequoia's PARSEME-FR layer."""

from collections.abc import Sequence
from typing import NamedTuple

from tsg.lang.french.compounds import BASIC_TAGS, compound_label

REDUNDANT_PHRASES = frozenset({("PP", "MWADV"), ("AdP", "MWADV")})
"""A phrase and its only child, where the FTB would have the child alone."""

_PREPOSITIONS = ("P", "P+D")
_LABELLED_TAGS = frozenset({"NC", "NPP", "ADJ", "DET", "CS", "CC", "PRO", "CLS", "I", "P", "P+D"})


class Code(NamedTuple):
    """What the layer says of an expression, as `POS|KIND|CRITERION`."""

    tag: str | None
    is_expression: bool
    """False for a named entity."""
    verbal_category: str | None

    @classmethod
    def parse(cls, text: str) -> "Code":
        tag, _, rest = text.partition("|")
        kind = rest.partition("|")[0]
        category = kind.removeprefix("MWE-") if kind.startswith("MWE-") else None
        return cls(None if tag == "_" else tag, kind.startswith("MWE"), category)

    def given_label(self) -> str | None:
        """The bracket label, if the code alone decides it."""
        return "MWV" if self.verbal_category else self.tag and _tag_label(self.tag)


def surface_head(heads: str, relations: str) -> int:
    """Of a word's `|`-separated heads, the index of the first that is not deep; -1 for none."""
    for head, relation in zip(heads.split("|"), relations.split("|"), strict=False):
        if head.isdecimal() and not relation.startswith("D:"):
            return int(head) - 1
    return -1


def expression_label(
    code: Code, tokens: Sequence[int], tags: Sequence[str], heads: Sequence[int]
) -> str:
    """The bracket label of the expression over `tokens`, given its sentence's tags and heads."""
    if label := code.given_label():
        return label
    tag = tags[next((token for token in tokens if heads[token] not in tokens), tokens[0])]
    if tag not in _PREPOSITIONS:
        return _tag_label(tag)
    # PARSEME-FR leaves out a final preposition or conjunction, so look one word further too.
    last, following = tokens[-1], tokens[-1] + 1
    if tags[last] in (*_PREPOSITIONS, "CS"):
        return compound_label(tags[last])
    governed = following < len(tags) and heads[following] in tokens
    if governed and tags[following] in (*_PREPOSITIONS, "P+PRO", "CS"):
        return compound_label(tags[following])
    return "MWADV"


def _tag_label(tag: str) -> str:
    if tag in _LABELLED_TAGS or BASIC_TAGS.get(tag, tag) == "V":
        return compound_label(tag)
    return "MWN" if tag == "ET" else "MWADV"
