"""Trees in bracket notation."""

import re
from collections.abc import Iterable, Iterator
from sys import intern

from tsg.errors import DataError
from tsg.trees.tree import ROOT, Tree, unescape

# Copying a tree takes ten of Python's 1,000 stack frames for each level.
MAX_DEPTH = 80
TOO_DEEP = f"this tree is over {MAX_DEPTH} levels deep; close its brackets, or leave it out"
UNCLOSED = "this tree lacks a ')'; add it, and write a parenthesis in a word as -LRB- or -RRB-"

# ASCII white space alone separates: a leaf may hold a no-break space.
# Nearly half of all nodes are `(TAG word)`, which is matched at once.
_TOKEN = re.compile(r"\(\s*+([^\s()]*+)(?:\s++([^\s()]++)\s*+\))?|(\))|([^\s()]++)", re.ASCII)
_COMMENT_MARKS = ("#", "%", ";", "*x*")

_OpenNode = tuple[str, list[Tree], list[str]]


def numbered_trees(lines: Iterable[str], source: str) -> Iterator[tuple[int, Tree]]:
    """As `parse_brackets`, with the number of the line on which each tree starts."""
    stack: list[_OpenNode] = []
    start = 0
    for number, line in enumerate(lines, 1):
        if not stack and line.startswith(_COMMENT_MARKS):
            continue
        if len(stack) == 1 and number == start + 1 and _starts_next_tree(line, stack[0]):
            raise DataError.at(source, start, UNCLOSED)
        for label, leaf, close, word in map(re.Match.groups, _TOKEN.finditer(line)):
            if label is not None:
                if not stack:
                    start = number
                elif len(stack) == MAX_DEPTH:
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
                label, children, words = stack.pop()
                if words and (children or len(words) > 1 or not label):
                    problem = f"{words[-1][:40]!r} needs a tag of its own, as in (TAG word)"
                    raise DataError.at(source, number, problem)
                node = Tree(label or ROOT, tuple(children), unescape(words[0]) if words else None)
            if stack:
                stack[-1][1].append(node)
            else:
                yield start, node
    if stack:
        raise DataError.at(source, start, UNCLOSED)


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


def parse_tree(text: str) -> Tree:
    """The one tree or fragment written in `text`."""
    trees = list(parse_brackets(text.split("\n")))
    if len(trees) != 1:
        raise DataError(f"expected one tree in brackets, and found {len(trees)}")
    return trees[0]
