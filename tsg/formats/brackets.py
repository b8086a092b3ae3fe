"""The reader of bracket notation, for treebanks, patterns and other decoders' parses."""

import sys
from collections.abc import Iterable, Iterator

from tsg._notation import TreeBuilder
from tsg.errors import DataError
from tsg.trees.tree import Tree

# Copying a tree takes ten of Python's 1,000 stack frames for each level.
MAX_DEPTH = 80
TOO_DEEP = f"this tree is over {MAX_DEPTH} levels deep; close its brackets, or leave it out"
UNCLOSED = "this tree lacks a ')'; add it, and write a parenthesis in a word as -LRB- or -RRB-"

_COMMENT_MARKS = ("#", "%", ";", "*x*", "//")
# CorpusSearch, the tool of the Penn historical corpora, writes comments of several lines.
_COMMENT_ENDS = {"/*": "*/", "/~*": "*~/"}


def numbered_trees(
    lines: Iterable[str], source: str, *, any_depth: bool = False
) -> Iterator[tuple[int, Tree]]:
    """As `parse_brackets`, with the number of the line on which each tree starts."""
    builder = TreeBuilder(source, sys.maxsize if any_depth else MAX_DEPTH)
    numbered_lines = enumerate(lines, 1)
    for number, line in numbered_lines:
        if not builder.open and _passes_comment(number, line, numbered_lines, source):
            continue
        if len(builder.open) == 1 and number == builder.start + 1 and _starts_tree(line, builder):
            break
        try:
            finished = builder.read(line, number)
        except RecursionError:
            raise DataError.at(source, builder.start, TOO_DEEP) from None
        yield from finished
    if builder.open:
        raise DataError.at(source, builder.start, UNCLOSED)


def _passes_comment(number: int, line: str, rest: Iterator[tuple[int, str]], source: str) -> bool:
    """Whether a line starts a comment. Any further lines of the comment are taken from `rest`."""
    line = line.lstrip()
    if line.startswith("("):
        return False
    for opening, end in _COMMENT_ENDS.items():
        if line.startswith(opening):
            last = line if end in line else next((text for _, text in rest if end in text), "")
            if not last.rstrip().endswith(end):
                raise DataError.at(source, number, f"end this comment with {end} at a line's end")
            return True
    return line.startswith(_COMMENT_MARKS)


def _starts_tree(line: str, builder: TreeBuilder) -> bool:
    """In a file of one tree a line, a later stray ')' would otherwise hide the missing one."""
    label, children, _ = builder.open[0]
    return bool(children) and line.startswith(f"({label} ")


def parse_brackets(lines: Iterable[str], source: str = "<text>") -> Iterator[Tree]:
    """The trees or fragments written in `lines`, with their labels as they stand.

    A bracket with no label is called ROOT. Comment lines between trees are skipped.
    """
    return (tree for _, tree in numbered_trees(lines, source))


def parse_tree(text: str, *, any_depth: bool = False) -> Tree:
    """The one tree or fragment written in `text`.

    With `any_depth`, it may be deeper than `MAX_DEPTH`, and must then be walked without recursion.
    """
    trees = [tree for _, tree in numbered_trees(text.split("\n"), "<text>", any_depth=any_depth)]
    if len(trees) != 1:
        raise DataError(f"expected one tree in brackets, and found {len(trees)}")
    return trees[0]
