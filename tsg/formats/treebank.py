"""Treebanks in any supported form."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from sys import intern

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, TOO_DEEP, UNCLOSED, numbered_trees
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.formats.folders import data_files
from tsg.trees.tree import ROOT, Tree

_ROOT_LABELS = frozenset({ROOT, "TOP", "VROOT"})
_TRACE = "-NONE-"
_CATEGORY = re.compile(r"-[A-Z]+-|.(?:(?!##)[^-=])*", re.DOTALL)


def read_treebank(paths: Iterable[PathLike], *, encoding: str = "utf-8") -> list[Tree]:
    """The trees of files and folders, each under ROOT, without functions or empty nodes."""
    return [tree for path in paths for tree in read_trees(path, encoding=encoding)]


def read_trees(
    path: PathLike, *, encoding: str = "utf-8", keep_empty: bool = False
) -> Iterator[Tree]:
    trees = [tree for file in data_files(path) for tree in read_bracket_file(file, encoding)]
    trees = [tree for tree in trees if tree.children or keep_empty]
    if not trees:
        raise DataError(f"{source_name(path)}: no trees found")
    return iter(trees)


def read_bracket_file(path: PathLike, encoding: str) -> Iterator[Tree]:
    source = source_name(path)
    for line, tree in numbered_trees(read_lines(path, encoding), source):
        try:
            yield _rooted(tree)
        except DataError as error:
            raise DataError.at(source, line, str(error)) from None


@lru_cache(maxsize=4096)
def category(label: str) -> str:
    """A label without its functions, indices and features."""
    match = _CATEGORY.match(label)
    return intern(match[0]) if match else label


def _rooted(tree: Tree) -> Tree:
    if all(node.word is None for node in tree.nodes()):
        return Tree(ROOT)
    tops: tuple[Tree, ...] = (tree,)
    while len(tops) == 1 and tops[0].children and category(tops[0].label) in _ROOT_LABELS:
        tops = tops[0].children
    return Tree(ROOT, _cleaned(tops, 2))


def _cleaned(nodes: tuple[Tree, ...], depth: int) -> tuple[Tree, ...]:
    if depth > MAX_DEPTH:
        raise DataError(TOO_DEEP)
    kept = []
    for node in nodes:
        label = category(node.label)
        if node.word is not None:
            if label != _TRACE:
                kept.append(node if label == node.label else Tree(label, (), node.word))
        elif label in _ROOT_LABELS:
            raise DataError(UNCLOSED)
        elif not node.children:
            raise DataError(f"({node.label[:40]}) lacks a word or a tag; write (TAG word)")
        elif children := _cleaned(node.children, depth + 1):
            kept.append(Tree(label, children))
    return tuple(kept)
