"""From a tree as a treebank writes it to the plain tree that the engine learns from.

The conventions here can be told from a single label or tree, so they hold in every bracket file.
Those that only a whole file reveals are in `historical` and `compounds`.
"""

import re
from functools import lru_cache
from sys import intern

from tsg._walks import relabelled
from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, TOO_DEEP, UNCLOSED
from tsg.lang.french.compounds import compound_label
from tsg.lang.keys import WordCache
from tsg.trees.tree import ROOT, Tree

# These labels name nothing but a root, so one inside a tree shows that a bracket is missing.
_ONLY_ROOTS = frozenset({ROOT, "TOP", "VROOT"})
_ROOTS = _ONLY_ROOTS | {"S1", "Root", "root", "Top", "top"}
_CATEGORY = re.compile(r"-[A-Z]+-|.(?:(?!##)[^-=])*+", re.DOTALL)

_TRACE_TAG = "-NONE-"
# Negra's `*T1*`, and those of Penn's traces that can be no word even without their tag.
_is_trace = re.compile(r"\*(?:T\d*|ICH|EXP|RNR|PPA|PRO|pro)\*(?:-\d+)?").fullmatch

_NUMBERED_WORD = re.compile(r"([0-9]{1,9})=.")
_DISCONTINUOUS = (
    "the words are numbered, as in (VB 0=word), and discontinuous trees aren't read; "
    "give continuous trees, with plain words in the order of the sentence"
)


@lru_cache(maxsize=4096)
def category(label: str) -> str:
    """A label without its functions, indices and features: `NP-SBJ-1` is an `NP`."""
    match = _CATEGORY.match(label)
    return intern(match[0]) if match else label


def below_root(tree: Tree) -> tuple[Tree, ...]:
    """The topmost nodes of a sentence, under any brackets that only serve as its root."""
    tops: tuple[Tree, ...] = (tree,)
    while len(tops) == 1 and tops[0].word is None and category(tops[0].label) in _ROOTS:
        tops = tops[0].children
    return tops


def plain_tree(tree: Tree) -> Tree:
    """The tree under ROOT, without functions or traces. Without words, it is a childless root."""
    words = tree.words()
    if not words:
        return Tree(ROOT)
    if "=" in words[0] and _are_numbered(words):
        raise DataError(_DISCONTINUOUS)
    try:
        tops = relabelled(below_root(tree), _phrase_label, _leaf_tag, _is_word, MAX_DEPTH - 1)
    except RecursionError:
        raise DataError(TOO_DEEP) from None
    return Tree(ROOT, tops)


def _are_numbered(words: list[str]) -> bool:
    """Whether each word starts with its place in the sentence, as disco-dop writes them.

    A word such as `1=2` among others is an ordinary word.
    """
    places = sorted(int(match[1]) for word in words if (match := _NUMBERED_WORD.match(word)))
    count = len(words)
    return count > 1 and places in (list(range(count)), list(range(1, count + 1)))


def _plain_label(written: str) -> str:
    label = category(written)
    if label in _ONLY_ROOTS:
        raise DataError(UNCLOSED)
    # SPMRL labels a compound by its tag and a plus.
    return compound_label(label) if label[-1] == "+" else label


def _plain_tag(written: str) -> str | None:
    """None for the tag of a trace."""
    tag = category(written)
    return None if tag == _TRACE_TAG or _is_trace(tag) else tag


_phrase_label, _leaf_tag = WordCache(_plain_label).__getitem__, WordCache(_plain_tag).__getitem__


@lru_cache(maxsize=4096)
def _is_word(written: str, word: str | None) -> bool:
    """Whether a leaf holds a word rather than a trace."""
    if word is None:
        lack = f"({written[:40]}) lacks a word or a tag; write (TAG word)"
        raise DataError(UNCLOSED if category(written) in _ONLY_ROOTS else lack)
    return not _is_trace(word)
