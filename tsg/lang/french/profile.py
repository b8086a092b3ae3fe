"""French, in the tag sets of the FTB and of Sequoia."""

import re
from collections.abc import Set

from tsg.lang.contractions import Contractions
from tsg.lang.french.citation import cite
from tsg.lang.french.compounds import SENTENCE, tree_mentions
from tsg.lang.french.dela import read_dela
from tsg.lang.french.splits import SPLITS
from tsg.lang.french.tokens import RULES
from tsg.lang.language import Language, by_tag, split_values

# The first match wins, so the adverb's -ment comes before the adjective's -ent.
_ENDINGS = {
    "adverb": r"ment",
    "verb": r"(?:ai[st]|aient|ez|(?<!i)ons|ont|[èi]rent|ra|(?<!i)er|(?<!o)ir|[^aeiouè]re)",
    "participle": r"ée?s?",
    "noun": r"(?:ion|ité|isme|iste|age|ance|ence|eur|ure|ie|esse|ette|ade|oir|ier|ière)s?",
    "adjective": r"(?:ique|able|ible|aire|if|ive|al|ale|aux|el|elle|eux|euse|ien|ienne|[ae]nte?)s?",
}
_ENDING = {name: re.compile(rf"..{pattern}$") for name, pattern in _ENDINGS.items()}


def _ending(word: str) -> str:
    tail = word[-10:]
    name = next((name for name, pattern in _ENDING.items() if pattern.search(tail)), "")
    return f"{name} plural".strip() if word.endswith(("s", "ux")) else name


def has_french_labels(phrase_labels: Set[str]) -> bool:
    return SENTENCE in phrase_labels or "VN" in phrase_labels


FRENCH = Language(
    name="french",
    title="French",
    token_rules=RULES,
    splits=SPLITS,
    ending=_ending,
    roles=by_tag(
        {
            "finite verb": "V VS VIMP",
            "other verb": "VINF VPP VPR",
            "coordinator": "CC C",
            "subordinator": "CS PROREL",
            "preposition": "P P+D P+PRO",
            "noun": "N NC",
            "name": "NPP ET",
            "adjective": "A ADJ ADJWH",
            "adverb": "ADV ADVWH",
            "determiner": "D DET DETWH",
            "clitic": "CL CLS CLO CLR",
            "pronoun": "PRO PROWH",
            "punctuation": "PONCT PUNC",
        }
    ),
    heads=split_values(
        {
            "SENT Sint Srel Ssub VPinf VPpart": "VN VPP VPR VINF MWV Sint NP",
            "VN": "MWV VPP VINF VPR V VS VIMP",
            "NP": "NC N MWN NPP PRO PROREL NP",
            "PP": "NP VPinf",
            "AP": "ADJ A VPP MWA",
            "COORD": "VN NP PP AP Sint VPinf",
            "MWV": "VPP VINF VPR V VS VIMP",
        }
    ),
    mentions=tree_mentions,
    cite=cite,
    dictionary=read_dela,
    dictionary_categories=by_tag(
        {
            "N": "N NC",
            "A": "A ADJ ADJWH",
            "DET": "D DET DETWH",
            "PRO": "PRO PROREL PROWH",
            **{tag: tag for tag in ("V", "VINF", "VPP", "VPR", "VIMP", "VS", "CLR")},
        }
    ),
    current_code="z1",
    plural_code="p",
    full_forms=by_tag(
        {
            "le": "le la les l' -le -la -les",
            "de": "de d'",
            "du": "du des",
            "au": "au aux",
            "que": "qu'",
            "se": "se s' me m' te t'",
            "ce": "c' -ce",
            "ne": "n'",
            "je": "j' -je",
            "il": "-il -t-il",
            "on": "-on -t-on",
            "nous": "-nous",
            "vous": "-vous",
            "en": "-en",
            "y": "-y",
            "jusque": "jusqu'",
            "lorsque": "lorsqu'",
            "puisque": "puisqu'",
            "quoique": "quoiqu'",
        }
    ),
    further_lemmas={"nous": {"CLR": "se"}, "vous": {"CLR": "se"}},
    contractions={"du": "de", "au": "à"},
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
