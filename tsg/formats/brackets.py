"""Trees in bracket notation."""

import re
from collections.abc import Iterable, Iterator

from tsg.errors import DataError
from tsg.trees.tree import ROOT, Tree, unescape

MAX_DEPTH = 200

# ASCII white space alone separates: a leaf may hold a no-break space.
_TOKEN = re.compile(r"\(\s*([^\s()]*)|(\))|([^\s()]+)", re.ASCII)


def parse_brackets(lines: Iterable[str], source: str = "<text>") -> Iterator[Tree]:
    """The trees written in `lines`, with their labels as they stand."""
    stack: list[tuple[str, list[Tree], list[str]]] = []
    first_line = 0
    for number, line in enumerate(lines, 1):
        for label, close, word in _TOKEN.findall(line):
            if not stack and (close or word):
                raise DataError.at(source, number, f"{close or word!r} is outside any tree")
            if word:
                stack[-1][2].append(word)
            elif close:
                label, children, words = stack.pop()
                node = Tree(label or ROOT, tuple(children), unescape(words[0]) if words else None)
                if stack:
                    stack[-1][1].append(node)
                else:
                    yield node
            else:
                first_line = first_line if stack else number
                stack.append((label, [], []))
    if stack:
        raise DataError.at(source, first_line, "this tree lacks a ')'")


def parse_tree(text: str) -> Tree:
    """The one tree or fragment written in `text`."""
    (tree,) = parse_brackets(text.split("\n"))
    return tree
