"""The defaults for any treebank that is not French. They know the Penn tags, and need none."""

from tsg.lang.english.tokens import RULES
from tsg.lang.language import Language, by_tag, split_values
from tsg.lang.punctuation import is_punctuation_tag
from tsg.trees.transforms import Context


def _tag_parent(at: Context) -> str | None:
    return None if at.node.children or is_punctuation_tag(at.node.label) else at.parent


NEUTRAL = Language(
    name="neutral",
    title="language-neutral",
    token_rules=RULES,
    splits={"tagPA": _tag_parent},
    ending=lambda word: word[-2:] if len(word) > 3 and word[-2:].isalpha() else "",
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
