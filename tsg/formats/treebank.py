"""Treebanks in any supported form."""

from collections.abc import Iterable

from tsg.formats.brackets import parse_brackets
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.trees.tree import Tree


def read_treebank(paths: Iterable[PathLike], *, encoding: str = "utf-8") -> list[Tree]:
    """The trees of files and folders, each under ROOT, without functions or empty nodes."""
    return [
        tree
        for path in paths
        for tree in parse_brackets(read_lines(path, encoding), source_name(path))
    ]
