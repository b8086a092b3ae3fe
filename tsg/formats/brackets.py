"""The reader of bracket notation, for treebanks, patterns and other decoders' parses."""

import re
from collections.abc import Iterable, Iterator
from sys import intern

from tsg.errors import DataError
from tsg.trees.tree import LINK_MARK, MWE_PREFIX, ROOT, Tree, unescape

# Copying a tree takes ten of Python's 1,000 stack frames for each level.
MAX_DEPTH = 80
TOO_DEEP = f"this tree is over {MAX_DEPTH} levels deep; close its brackets, or leave it out"
UNCLOSED = "this tree lacks a ')'; add it, and write a parenthesis in a word as -LRB- or -RRB-"

# ASCII white space alone separates: a leaf may hold a no-break space.
# Nearly half of all nodes are `(TAG word)`, which is matched at once.
_TOKEN = re.compile(r"\(\s*+([^\s()]*+)(?:\s++([^\s()]++)\s*+\))?|(\))|([^\s()]++)", re.ASCII)
_LINKED_LABEL = re.compile(rf"({MWE_PREFIX}.*){LINK_MARK}([1-9][0-9]{{0,8}})")
_COMMENT_MARKS = ("#", "%", ";", "*x*", "//")
# CorpusSearch, the tool of the Penn historical corpora, writes comments of several lines.
_COMMENT_ENDS = {"/*": "*/", "/~*": "*~/"}

_OpenNode = tuple[str, list[Tree], list[str]]


def numbered_trees(
    lines: Iterable[str], source: str, *, any_depth: bool = False
) -> Iterator[tuple[int, Tree]]:
    """As `parse_brackets`, with the number of the line on which each tree starts."""
    stack: list[_OpenNode] = []
    start = 0
    numbered_lines = enumerate(lines, 1)
    for number, line in numbered_lines:
        if not stack and _passes_comment(number, line, numbered_lines, source):
            continue
        if len(stack) == 1 and number == start + 1 and _starts_next_tree(line, stack[0]):
            raise DataError.at(source, start, UNCLOSED)
        for label, leaf, close, word in map(re.Match.groups, _TOKEN.finditer(line)):
            if label is not None:
                if not stack:
                    start = number
                elif len(stack) == MAX_DEPTH and not any_depth:
                    raise DataError.at(source, start, TOO_DEEP)
                if leaf is None:
                    stack.append((intern(label), [], []))
                    continue
                node = Tree(intern(label), (), intern(unescape(leaf)))
            elif word and word.isspace():
                continue
            elif not stack:
                raise DataError.at(source, number, _outside(close or word))
            elif word:
                stack[-1][2].append(word)
                continue
            else:
                node = _closed(stack.pop(), source, number)
            if stack:
                stack[-1][1].append(node)
            else:
                yield start, node
    if stack:
        raise DataError.at(source, start, UNCLOSED)


def _passes_comment(number: int, line: str, rest: Iterator[tuple[int, str]], source: str) -> bool:
    """Whether a line starts a comment. Any further lines of the comment are taken from `rest`."""
    line = line.lstrip()
    for opening, end in _COMMENT_ENDS.items():
        if line.startswith(opening):
            last = line if end in line else next((text for _, text in rest if end in text), "")
            if not last.rstrip().endswith(end):
                raise DataError.at(source, number, f"end this comment with {end} at a line's end")
            return True
    return line.startswith(_COMMENT_MARKS)


def _closed(node: _OpenNode, source: str, line: int) -> Tree:
    label, children, words = node
    if words and (children or len(words) > 1 or not label):
        problem = f"{words[-1][:40]!r} needs a tag of its own, as in (TAG word)"
        raise DataError.at(source, line, problem)
    if children and LINK_MARK in label and (linked := _LINKED_LABEL.fullmatch(label)):
        return Tree(linked[1], tuple(children), link=int(linked[2]))
    return Tree(label or ROOT, tuple(children), unescape(words[0]) if words else None)


def _starts_next_tree(line: str, root: _OpenNode) -> bool:
    """In a file of one tree a line, a later stray ')' would otherwise hide the missing one."""
    label, children, _ = root
    return bool(children) and line.startswith(f"({label} ")


def _outside(token: str) -> str:
    if token == ")":
        return "a ')' closes nothing; remove it, or restore the '(' that it belongs to"
    return (
        f"{token[:40]!r} is outside any tree; a treebank holds trees such as (NP (N word)),"
        " or is XML in a file named *.xml"
    )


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
