"""The defaults for a treebank in a language that tsg knows nothing about."""

from tsg.lang.language import Language
from tsg.lang.punctuation import is_punctuation_tag
from tsg.lang.tables import Tables
from tsg.lang.tokenise import Rules
from tsg.trees.transforms import Ancestry


def _tag_parent(at: Ancestry) -> str | None:
    return None if at.node.children or is_punctuation_tag(at.node.label) else at.parent


NEUTRAL = Language(
    name="neutral",
    title="language-neutral",
    tables=Tables(),
    token_rules=Rules(),
    splits={"tagPA": _tag_parent},
)
