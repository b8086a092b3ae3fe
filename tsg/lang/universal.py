"""Bracket labels for the categories of Universal Dependencies and PARSEME, in any language."""

import re

from tsg.trees.tree import MWE_PREFIX, is_mwe

UNLABELLED = "MWE"

_CATEGORIES = {
    "MWN": "NOUN PROPN NID NV",
    "MWV": "VERB AUX VID LVC IRV VPC IVPC IAV MVC LS",
    "MWA": "ADJ ADJID AV",
    "MWADV": "ADV ADVID",
    "MWP": "ADP ADPID",
    "MWC": "CCONJ SCONJ CONJID",
    "MWD": "DET DETID",
    "MWPRO": "PRON PRONID",
    "MWI": "INTJ INTJID",
}
_LABELS = {name: label for label, names in _CATEGORIES.items() for name in names.split()}
_RELATION_TAGS = {"case": "ADP", "mark": "SCONJ", "cc": "CCONJ", "advmod": "ADV", "det": "DET"}


def bracket_label(name: str | None) -> str:
    """The label for a part of speech, a PARSEME category, or any name that a user chose."""
    # What follows a hyphen in a label would be read back as a function.
    name = re.sub(r"\W", "", (name or "").partition(".")[0]).upper().strip("_")
    if not name:
        return UNLABELLED
    return name if is_mwe(name) else _LABELS.get(name, MWE_PREFIX + name)


def external_tag(upos: str, features: str, relation: str, first_relation: str) -> str:
    """The part of speech of a whole expression, from the fields of its head word.

    In UD the noun heads `by heart`, so the relation of the first word is needed too.
    """
    if given := re.search(r"(?:^|\|)ExtPos=(\w+)", features):
        return given[1]
    return _RELATION_TAGS.get(relation.split(":")[0], "ADV" if first_relation == "case" else upos)
