"""French, as its treebanks have it."""

from collections.abc import Set

from tsg.lang.contractions import Contractions
from tsg.lang.french.citation import cite
from tsg.lang.french.compounds import SENTENCE, tree_mentions
from tsg.lang.french.dela import read_dela
from tsg.lang.french.label_names import LABEL_NAMES
from tsg.lang.french.respelling import respell
from tsg.lang.french.splits import SPLITS
from tsg.lang.french.tables import TABLES
from tsg.lang.french.tokens import RULES
from tsg.lang.french.universal_tags import allowed_tags
from tsg.lang.language import Language


def has_french_labels(phrase_labels: Set[str]) -> bool:
    return SENTENCE in phrase_labels or "VN" in phrase_labels


FRENCH = Language(
    name="french",
    title="French",
    code="fr",
    label_names=LABEL_NAMES,
    spaced_marks=";:!?%»",
    respell=respell,
    tables=TABLES,
    token_rules=RULES,
    splits=SPLITS,
    mentions=tree_mentions,
    cite=cite,
    dictionary=read_dela,
    word_lists=("freedict", "wiktionnaire", "dela", "lexique-grammaire", "terms", "phrases"),
    vectors="french",
    allowed_tags=allowed_tags,
    contracted_words=Contractions(
        {
            "au": ("à", "le"),
            "aux": ("à", "les"),
            "du": ("de", "le"),
            "des": ("de", "les"),
            "auquel": ("à", "lequel"),
            "auxquels": ("à", "lesquels"),
            "auxquelles": ("à", "lesquelles"),
            "duquel": ("de", "lequel"),
            "desquels": ("de", "lesquels"),
            "desquelles": ("de", "lesquelles"),
        },
        # In "de le faire" and "de le lui dire", "le" is a pronoun, which does not contract.
        pronouns=frozenset({"le", "les"}),
        after_pronoun=frozenset({"VINF", "CLO"}),
    ),
)
