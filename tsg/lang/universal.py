"""The names of Universal Dependencies (UD) and PARSEME, and the labels and tags that match them."""

import re

from tsg.lang.tables import by_tag
from tsg.trees.tree import MWE_PREFIX, is_mwe

UNLABELLED = "MWE"
SUBTYPE = ":"
"""Stands between a tag or a relation and its subtype."""

_VERBAL_LABEL = "MWV"
# The bracket label of each UD part of speech, and of each PARSEME category up to its first dot.
_LABELS = by_tag(
    {
        "MWN": "NOUN PROPN NID NV",
        "MWV": "VERB AUX VID LVC IRV VPC IVPC IAV MVC LS ID IREFLV OTH",
        "MWA": "ADJ ADJID AV",
        "MWADV": "ADV ADVID",
        "MWP": "ADP ADPID",
        "MWC": "CCONJ SCONJ CONJID",
        "MWD": "DET DETID",
        "MWPRO": "PRON PRONID",
        "MWI": "INTJ INTJID",
    }
)
# The category of PARSEME's edition 2.0 for a bracket label, or for a name of an earlier edition.
_RENAMED = by_tag(
    {
        "NID": "MWN MWET",
        "VID": "MWV ID OTH",
        "AdjID": "MWA",
        "AdvID": "MWADV",
        "AdpID": "MWP",
        "ConjID": "MWC",
        "DetID": "MWD",
        "PronID": "MWPRO MWCL",
        "IntjID": "MWI",
        "IRV": "IREFLV",
        "LVC.full": "LVC",
        "IVPC.full": "VPC VPC.FULL",
        "IVPC.semi": "VPC.SEMI",
    }
)
_VERBAL = ("VID", "IRV", "LVC.full", "LVC.cause", "IVPC.full", "IVPC.semi", "IAV", "MVC")
# A noun or an adjective that comes from a verbal MWE has its category after `NV.` or `AV.`.
_DERIVED = [f"{kind}.{category}" for kind in ("NV", "AV") for category in _VERBAL]
_CATEGORIES = _RENAMED | {
    category.upper(): category for category in (*_RENAMED.values(), *_VERBAL, *_DERIVED, "LS.ICV")
}
# The tags of the French Treebank and Sequoia come first, and then those of the Penn Treebank.
_UNIVERSAL_TAGS = by_tag(
    {
        "NOUN": "N NC NN NNS",
        "PROPN": "NPP NNP NNPS",
        "VERB": "V VS VIMP VINF VPP VPR VB VBD VBG VBN VBP VBZ",
        "AUX": "MD",
        "ADJ": "A ADJ ADJWH JJ JJR JJS",
        "ADV": "ADV ADVWH RB RBR RBS WRB",
        "ADP": "P P+D P+PRO IN RP",
        "CCONJ": "CC",
        "SCONJ": "CS",
        "DET": "D DET DETWH DT PDT WDT",
        "PRON": "CL CLS CLO CLR PRO PROREL PROWH PRP PRP$ WP WP$ EX",
        "INTJ": "I UH",
        "NUM": "CD",
        "PART": "POS TO",
        "PUNCT": "PONCT PUNC , : . `` '' -LRB- -RRB- HYPH",
    }
)
_UNIVERSAL_TAGS |= {tag: tag for tag in (*_UNIVERSAL_TAGS.values(), "SYM")} | {"CONJ": "CCONJ"}
_RELATION_TAGS = {"case": "ADP", "mark": "SCONJ", "cc": "CCONJ", "advmod": "ADV", "det": "DET"}


def bracket_label(name: str | None) -> str:
    """The label for a part of speech, a PARSEME category, or any name that a user chose."""
    # What follows a hyphen in a label would be read back as a function.
    name = re.sub(r"\W", "", (name or "").partition(".")[0]).upper().strip("_")
    if not name:
        return UNLABELLED
    return name if is_mwe(name) else _LABELS.get(name, MWE_PREFIX + name)


def parseme_category(name: str) -> str | None:
    """The category of edition 2.0 for a category of any edition, a label or a part of speech.

    A name that a user made up has none.
    """
    return _CATEGORIES.get(name.upper()) or _CATEGORIES.get(bracket_label(name))


def is_verbal(name: str) -> bool:
    """Whether a label or a category is that of a verbal MWE."""
    return bracket_label(name) == _VERBAL_LABEL


def universal_tag(tag: str) -> str:
    """The UD part of speech that is nearest to a treebank's tag, or `X` for an unknown tag."""
    return _UNIVERSAL_TAGS.get(tag.partition(SUBTYPE)[0] or tag, "X")


def tags_like(word: str, upos: str, features: str, relation: str) -> tuple[str, ...]:
    """The tags of the known treebanks that are nearest to a part of speech of UD."""
    wanted = ("VERB", "AUX") if upos == "AUX" else (upos,)
    return tuple([tag for tag, nearest in _UNIVERSAL_TAGS.items() if nearest in wanted])


def external_tag(upos: str, features: str, relation: str, first_relation: str) -> str:
    """The part of speech of a whole expression, from the fields of its head word.

    In UD the noun heads `by heart`, so the relation of the first word is needed too.
    """
    if given := re.search(r"(?:^|\|)ExtPos=(\w+)", features):
        return given[1]
    return _RELATION_TAGS.get(relation.split(":")[0], "ADV" if first_relation == "case" else upos)
