"""The held-out trees or sentences, from files or as a Python caller has them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tsg.errors import DataError, SettingError
from tsg.formats.files import PathLike, as_paths, format_suffix, read_lines, source_name
from tsg.formats.given import TreebankLike, paths_and_trees
from tsg.formats.text import read_token_lines, sentence_of_tokens
from tsg.formats.treebank import read_treebank
from tsg.trees.tree import Tree

_OPENS_A_TREE = re.compile(r"\s*(\(\s*\([A-Z]|\([A-Z]\S*(\s+\([A-Z]|\s*$)|<\?xml)")
"""Among tokens, a parenthesis stands by itself."""


class Item(NamedTuple):
    place: str
    tokens: Sequence[str]
    tree: Tree | None = None


class Items(NamedTuple):
    source: str
    items: list[Item]


def read_trees(data: TreebankLike, encoding: str, ids: PathLike | None, part: str | None) -> Items:
    paths, trees = paths_and_trees(data)
    for number, tree in enumerate(trees, 1):
        if len(tree.words()) < len(tree.leaves()):
            raise DataError(f"tree {number} has a leaf with no word; fragments can't be scored")
    if named := [path for path in paths if format_suffix(path) == ".tok"]:
        raise SettingError(f"{source_name(named[0])} holds tokens; add --input tokens")
    if paths:
        trees += read_treebank(paths, encoding=encoding, ids=ids, part=part)
    items = [Item(f"tree {number}", tree.words(), tree) for number, tree in enumerate(trees, 1)]
    return Items(_source(paths), items)


def read_sentences(data: Any, encoding: str) -> Items:
    """Those of files and of lists of tokens. A blank line or an empty list is no sentence."""
    paths, items = [], []
    given: list[Any] = as_paths(data)
    for number, each in enumerate(given, 1):
        if isinstance(each, str | os.PathLike):
            paths.append(each)
            items += _read_file(each, encoding)
        else:
            tokens = each.words() if isinstance(each, Tree) else each
            items.append(
                Item(f"sentence {number}", sentence_of_tokens(tokens, id=str(number)).tokens)
            )
    return Items(_source(paths), [item for item in items if item.tokens])


def _read_file(path: PathLike, encoding: str) -> list[Item]:
    name = source_name(path)
    sentences = list(read_token_lines(read_lines(path, encoding), name))
    if any(_OPENS_A_TREE.match(sentence.text) for sentence in sentences[:10]):
        raise SettingError(f"{name} holds trees; drop --input tokens, or use `tsg convert`")
    return [Item(f"{name}, line {sentence.id}", sentence.tokens) for sentence in sentences]


def _source(paths: Iterable[PathLike]) -> str:
    return ", ".join(map(source_name, paths)) or "the data"
