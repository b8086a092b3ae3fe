"""English, in the labels of the Penn Treebank."""

from collections.abc import Set

from tsg.lang.english.label_names import LABEL_NAMES
from tsg.lang.english.tokens import RULES
from tsg.lang.language import Language
from tsg.lang.neutral import NEUTRAL
from tsg.lang.tables import Tables, by_tag, split_values

TABLES = Tables(
    heads=split_values(
        {
            "S SINV SQ SBAR SBARQ": "VP S SQ",
            "VP": "VP VBN VBG VB VBD VBZ VBP",
            "NP NML": "NN NNS NNP NNPS PRP NP",
            "PP": "NP S",
            "ADJP": "JJ JJR JJS VBN",
        }
    ),
    roles=by_tag(
        {
            "finite verb": "VBD VBP VBZ MD",
            "other verb": "VB VBG VBN",
            "coordinator": "CC",
            "subordinator": "WDT WP WP$ WRB",
            "preposition": "IN TO RP",
            "noun": "NN NNS",
            "name": "NNP NNPS",
            "adjective": "JJ JJR JJS",
            "adverb": "RB RBR RBS",
            "determiner": "DT PRP$",
            "pronoun": "PRP EX",
            "punctuation": ", : . `` '' -LRB- -RRB-",
        }
    ),
)

ENGLISH = Language(
    name="english",
    title="English",
    code="en",
    label_names=LABEL_NAMES,
    tables=TABLES,
    token_rules=RULES,
    splits=NEUTRAL.splits,
)


def has_english_tags(tags: Set[str]) -> bool:
    """Other languages' treebanks borrow some of the Penn tags, but not those of its verb forms."""
    return "DT" in tags and not tags.isdisjoint({"VBD", "VBP", "VBZ"})
