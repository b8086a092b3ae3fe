"""What a Python caller has in hand, read as the same thing in a file would be."""

from collections.abc import Iterable, Mapping
from os import PathLike as OsPathLike
from typing import Any, Protocol, runtime_checkable

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, TOO_DEEP
from tsg.formats.conventions import plain_tree
from tsg.formats.expression_list import ListedExpression
from tsg.formats.files import PathLike
from tsg.formats.unused import report_wordless
from tsg.trees.tree import ROOT, Tree, is_label, unescape


@runtime_checkable
class Cited(Protocol):
    """An expression that was found, or an entry of a corpus's lexicon."""

    @property
    def lemma(self) -> str: ...
    @property
    def label(self) -> str: ...


class NltkTree(Protocol):
    def label(self) -> Any: ...


GivenExpressions = Mapping[str, str] | Iterable[str | tuple[str, str] | Cited]
LexiconLike = PathLike | GivenExpressions
TreebankLike = PathLike | Iterable[PathLike] | Iterable[Tree] | Iterable[NltkTree]


def given_expressions(given: GivenExpressions, source: str) -> list[ListedExpression]:
    """A list's entries, numbered from 1 as the lines of a file are."""
    entries = []
    for number, item in enumerate(given.items() if isinstance(given, Mapping) else given, 1):
        match item:
            case str(text):
                label = None
            case (str(text), str() | None as label) | Cited(lemma=text, label=label):
                pass
            case _:
                problem = f"{item!r:.60} is neither an expression nor a pair of one and its label"
                raise DataError.at(source, number, problem)
        entries.append(ListedExpression(" ".join(text.split()), label or None, number))
    return entries


def paths_and_trees(treebank: TreebankLike) -> tuple[list[PathLike], list[Tree]]:
    """The files of a treebank, and its trees. Those of NLTK lose their functions and traces."""
    is_one = isinstance(treebank, str | OsPathLike | Tree) or hasattr(treebank, "label")
    items: Iterable[Any] = [treebank] if is_one else treebank  # type: ignore[assignment]
    paths, trees = [], []
    for number, item in enumerate(items, 1):
        if isinstance(item, str | OsPathLike):
            paths.append(item)
        elif isinstance(item, Tree):
            trees.append(item)
        else:
            try:
                trees.append(plain_tree(_from_nltk(item, depth=1)))
            except DataError as error:
                raise DataError(f"tree {number}: {error}") from None
    report_wordless([bool(tree.children) for tree in trees], "the treebank")
    return paths, [tree for tree in trees if tree.children]


def _from_nltk(node: Any, depth: int) -> Tree:
    if not (isinstance(node, list) and hasattr(node, "label")):
        raise DataError(f"{node!r:.40} is no tree; give each word a tag, as in (TAG word)")
    if depth > MAX_DEPTH:
        raise DataError(TOO_DEEP)
    label = str(node.label()) or ROOT
    if not is_label(label):
        raise DataError(f"{label[:40]!r} can't be a label; leave out its spaces and parentheses")
    match node:
        case [str(word)] if word:
            return Tree(label, (), unescape(word))
    return Tree(label, tuple([_from_nltk(child, depth + 1) for child in node]))
