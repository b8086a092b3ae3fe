"""Tree patterns: bracket notation with wildcards, searched for in trees written as text."""

from collections.abc import Callable

import regex

from tsg.errors import DataError, SettingError
from tsg.formats.brackets import parse_tree
from tsg.lang.keys import normalise
from tsg.trees.drawing import REST
from tsg.trees.tree import Tree, escape

_RUN = "..."
_BARE_RUN = regex.compile(r"(?<=\) *)(?:\.\.\.|…)(?=[ ()])|(?<= )(?:\.\.\.|…)(?= *\()")
_REST_MARK = regex.compile(r"^(?:\.\.\.|…)(?=.)")
# In the text of a tree, a space or a parenthesis is never part of a label or a word.
_INSIDE = r"(?:[^()]++|(?&node))*+"
_DEFINITIONS = rf"(?(DEFINE)(?<node>\({_INSIDE}\)))"


def label_expression(label: str) -> str:
    """A regular expression for a label, as it is typed or as it is shown."""
    return _wildcards(_REST_MARK.sub(REST, label))


def _wildcards(text: str) -> str:
    first, *others = map(regex.escape, text.split("*"))
    # Each literal but the last is taken at its first place, so that nothing backtracks.
    middle = "".join(f"(?>[^ ()]*?{literal})" for literal in others[:-1])
    return f"{first}{middle}[^ ()]*{others[-1]}" if others else first


def compile_pattern(pattern: str) -> Callable[[str], object]:
    """A test of whether the pattern is anywhere in a tree's bracket notation.

    `(NP)` is any NP, open or not, `*` any characters, and `...` any run of sisters.
    """
    try:
        tree = parse_tree(_BARE_RUN.sub(f"({_RUN})", pattern))
    except DataError:
        raise SettingError(
            f"the pattern {pattern!r} is not one tree with each label in brackets; "
            "write it like (MWN (NC) (P de) ...)"
        ) from None
    return regex.compile(_expression(tree) + _DEFINITIONS).search


def _expression(node: Tree) -> str:
    label = label_expression(node.label)
    if node.word in (_RUN, "…"):
        return rf"\({label}(?: \.\.\.|(?: (?&node))+)\)"
    if node.word is not None:
        return rf"\({label} (?!\))(?i:{_wildcards(escape(normalise(node.word)))})\)"
    if not node.children:
        return rf"\({label} {_INSIDE}\)"
    stretches = [""]
    for child in node.children:
        if child.label == _RUN:
            stretches.append("")
        else:
            stretches[-1] += f" {_expression(child)}"
    first, *others = stretches
    middle = "".join(f"(?>(?: (?&node))*?{stretch})" for stretch in others[:-1])
    children = f"{first}{middle}(?: (?&node))*{others[-1]}" if others else first
    return rf"\({label}{children}\)"
