"""The phrase-structure tree."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from tsg import _walks
from tsg.trees.colours import colour_of
from tsg.trees.drawing import as_svg

if TYPE_CHECKING:
    import nltk

ROOT = "ROOT"
MWE_PREFIX = "MW"
LINK_MARK = "-LINK"
"""Stands between a label and its link in brackets, where other tools take it for a function."""
LINKED_LABEL = re.compile(rf"({MWE_PREFIX}.*){LINK_MARK}([1-9][0-9]{{0,8}})")


def is_mwe(label: str) -> bool:
    """Whether a phrase with this label is a multiword expression."""
    return label.startswith(MWE_PREFIX)


is_label = re.compile(r"[^\s()]+", re.ASCII).fullmatch
"""Whether bracket notation can write this as a label."""

SEPARATORS = " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029"
"""The white space that ends a leaf or a line. No-break and thin spaces may stand in a word."""

_UNBROKEN = dict.fromkeys(map(ord, SEPARATORS), "\N{NO-BREAK SPACE}")
_ESCAPES = _UNBROKEN | str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_ESCAPED = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "*LRB*": "(",
    "*RRB*": ")",
    r"\/": "/",
    r"\*": "*",
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPED)))


@lru_cache(1000)  # Most of the words that are not all letters are a few marks.
def escape(word: str) -> str:
    """A word as bracket notation writes it: one leaf, on one line."""
    return word if word.isalpha() else word.translate(_ESCAPES)


def token_line(words: Iterable[str]) -> str:
    """Words with spaces between them. As in brackets, a space in a word becomes a no-break one."""
    return " ".join([word.translate(_UNBROKEN) for word in words])


def unescape(leaf: str) -> str:
    """The word that a leaf stands for, without the escapes of the Penn Treebank or of Negra."""
    return leaf if leaf.isalpha() else _ESCAPE.sub(lambda match: _ESCAPED[match[0]], leaf)


@dataclass(init=False, repr=False, unsafe_hash=True)
class Tree(_walks.Node):
    """A phrase over its children, or a tag over its word. Trees are never changed in place.

    In a fragment, a node with neither children nor a word belongs to the frontier.
    """

    __slots__ = ()  # The fields lie in `Node`, which also sets them.

    label: str
    children: tuple[Tree, ...]
    word: str | None
    link: int
    """A number that the brackets of one MWE share, where other words separate them; otherwise 0."""

    def __str__(self) -> str:
        """The tree in bracket notation, on one line."""
        return _walks.written(self, escape, LINK_MARK)

    def __repr__(self) -> str:
        return f"<Tree {self}>"

    def _repr_html_(self) -> str:
        """The drawing that a notebook shows. As HTML, it takes the colour of the theme's text."""
        image = as_svg(self, lambda label: colour_of(label) if is_mwe(label) else "")
        return f'<div style="overflow-x: auto">{image}</div>'

    def to_nltk(self) -> nltk.Tree:
        """The same tree for NLTK. A frontier node has no children."""
        import nltk

        words = [] if self.word is None else [self.word]
        return nltk.Tree(self.label, words or [child.to_nltk() for child in self.children])

    def nodes(self) -> Iterator[Tree]:
        """This node and all below it, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def leaves(self) -> list[Tree]:
        """The childless nodes, from left to right."""
        return _walks.leaves(self)

    def words(self) -> list[str]:
        return _walks.words(self)

    def tags(self) -> list[str]:
        return _walks.tags(self)

    def spans(self, prefix: str = "") -> list[tuple[Tree, int, int]]:
        """Each phrase with its half-open span of leaves, children first and this node last.

        Only those whose labels start with `prefix` are given.
        """
        return _walks.spans(self, prefix)
