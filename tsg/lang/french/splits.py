"""The manual splits of Green, de Marneffe, Bauer and Manning (2011).

Conditions test the FTB's basic categories, to which finer tags are mapped first.
"""

from collections.abc import Callable

from tsg.lang.french.compounds import BASIC_TAGS
from tsg.lang.keys import key_of
from tsg.trees.transforms import Ancestry, Split
from tsg.trees.tree import Tree

_BASIC = BASIC_TAGS | {"PONCT": "PUNC"}
_CLAUSES = ("SENT", "Sint", "Srel", "Ssub")
_PUNCTUATION = {".": "stop", "?": "question", ",": "comma", ":": "colon", ";": "colon"}


def _category(node: Tree) -> str:
    return _BASIC.get(node.label, node.label)


def _word(at: Ancestry) -> str:
    return key_of(at.node.word or "").lower()


def _shape(at: Ancestry) -> str:
    return " ".join(map(_category, at.node.children))


def _mark(category: str, mark: str, condition: Callable[[Ancestry], bool]) -> Split:
    return lambda at: mark if _category(at.node) == category and condition(at) else None


def _tag_parent(at: Ancestry) -> str | None:
    return None if at.node.children or _category(at.node) == "PUNC" else at.parent


def _has_verb(at: Ancestry) -> str | None:
    below = (node for child in at.node.children for node in child.nodes())
    return "hasVN" if any(node.label == "VN" for node in below) else None


def _conjunct(at: Ancestry) -> str | None:
    children = at.node.children
    return _category(children[1]) if at.node.label == "COORD" and len(children) > 1 else None


def _punctuation(at: Ancestry) -> str | None:
    return _PUNCTUATION.get(_word(at)) if _category(at.node) == "PUNC" else None


SPLITS: dict[str, Split] = {
    "tagPA": _tag_parent,
    "markInf": _mark("V", "infinitive", lambda at: (at.parent, at.grandparent) == ("VN", "VPinf")),
    "markPart": _mark(
        "V", "participle", lambda at: (at.parent, at.grandparent) == ("VN", "VPpart")
    ),
    "markVN": _has_verb,
    "markCoord": _conjunct,
    "markDe": _mark("P", "de", lambda at: _word(at) in ("de", "des", "du", "d'")),
    "markP": _mark("P", "nominal", lambda at: (at.parent, at.grandparent) == ("PP", "NP")),
    "splitPUNC": _punctuation,
    "MWADV1": _mark("MWADV", "clausal", lambda at: at.parent in _CLAUSES),
    "MWADV2": _mark("MWADV", "PN", lambda at: _shape(at) in ("P N", "P D N")),
    "MWN1": _mark("MWN", "NA", lambda at: _shape(at) == "N A"),
    "MWN2": _mark("MWN", "NPN", lambda at: _shape(at) == "N P N"),
}
