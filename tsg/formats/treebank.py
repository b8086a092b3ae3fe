"""Treebanks in any supported form."""

import gc
import logging
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from sys import intern

from tsg.errors import DataError, SettingError
from tsg.formats.brackets import MAX_DEPTH, TOO_DEEP, UNCLOSED, numbered_trees
from tsg.formats.compounds import LabelGuesser, has_joined_compounds, opened
from tsg.formats.files import PathLike, as_paths, read_lines, source_name
from tsg.formats.folders import data_files
from tsg.formats.ftb import PARTS, is_xml, read_ftb, split_by_ids
from tsg.lang.french.compounds import compound_label
from tsg.trees.tree import ROOT, Tree

_ROOT_LABELS = frozenset({ROOT, "TOP", "VROOT"})
_TRACE = "-NONE-"
_CATEGORY = re.compile(r"-[A-Z]+-|.(?:(?!##)[^-=])*+", re.DOTALL)

log = logging.getLogger(__name__)


def read_treebank(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
) -> list[Tree]:
    """The trees of files and folders, in brackets or FTB XML.

    Each root is ROOT, and any other node is a phrase with children or a tag with one word.
    Functions, indices, features and traces are dropped, and compounds become MW brackets.
    With `ids`, the list that defines the FTB's split, only `part` is returned: train by default.
    """
    if part not in (None, *PARTS):
        raise SettingError(f"the part is one of {', '.join(PARTS)}, not {part!r}")
    if part and ids is None:
        raise SettingError("a part is cut from a list of sentence ids; give one with --ids")
    paths = as_paths(paths)
    with collector_paused():
        trees = _read(paths, encoding) if ids is None else _read_part(paths, ids, part or "train")
    return _with_words(trees, ", ".join(map(source_name, paths)))


def read_trees(
    path: PathLike, *, encoding: str = "utf-8", keep_empty: bool = False, whole: Container[str] = ()
) -> Iterator[Tree]:
    """As `read_treebank`. `keep_empty` keeps a failed parse such as `(())` as a childless root.

    The words in `whole` are known to be tokens, and are never taken for old Sequoia's compounds.
    """
    with collector_paused():
        trees = _read([path], encoding, whole)
    return iter(trees if keep_empty else _with_words(trees, source_name(path)))


def read_bracket_file(path: PathLike, encoding: str = "utf-8") -> Iterator[Tree]:
    """The cleaned trees of one file, with every leaf as it stands."""
    source = source_name(path)
    for line, tree in numbered_trees(read_lines(path, encoding), source):
        try:
            yield _rooted(tree)
        except DataError as error:
            raise DataError.at(source, line, str(error)) from None


@contextmanager
def collector_paused() -> Iterator[None]:
    """Trees hold no cycles, and searching them for some takes two thirds of the reading time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _read(paths: Iterable[PathLike], encoding: str, whole: Container[str] = ()) -> list[Tree]:
    trees: list[Tree] = []
    lacks_labels = False
    for path in paths:
        found: list[Tree] = []
        files = data_files(path)
        for file in files:
            if is_xml(file):
                found += [tree for _, tree in read_ftb(file)]
            else:
                found += read_bracket_file(file, encoding)
        if not found:
            raise DataError(f"{source_name(path)}: no trees; give a treebank in brackets or XML")
        if any(map(is_xml, files)):
            lacks_labels = True
        elif has_joined_compounds(found):
            found, lacks_labels = [opened(tree, whole) for tree in found], True
        trees += found
    return list(map(LabelGuesser(trees).completed, trees)) if lacks_labels else trees


def _read_part(paths: Iterable[PathLike], ids: PathLike, part: str) -> list[Tree]:
    sentences = []
    for file in (file for path in paths for file in data_files(path)):
        if not is_xml(file):
            raise SettingError(f"{source_name(file)} is no FTB XML, so --ids can't split it")
        sentences += read_ftb(file)
    if not sentences:
        return []
    parts = split_by_ids(sentences, ids)
    if not parts[part]:
        raise DataError(f"{source_name(ids)}: no sentence falls in {part}; give the whole list")
    return list(map(LabelGuesser(parts["train"]).completed, parts[part]))


def _with_words(trees: list[Tree], source: str) -> list[Tree]:
    kept = [tree for tree in trees if tree.children]
    if not kept:
        raise DataError(f"{source}: no trees with words; give a treebank in brackets or XML")
    if len(kept) < len(trees):
        log.warning("%s: trees left out for having no words: %d", source, len(trees) - len(kept))
    return kept


@lru_cache(maxsize=4096)
def _category(label: str) -> str:
    """A label without its functions, indices and features."""
    match = _CATEGORY.match(label)
    return intern(match[0]) if match else label


def _rooted(tree: Tree) -> Tree:
    if all(node.word is None for node in tree.nodes()):
        return Tree(ROOT)
    tops: tuple[Tree, ...] = (tree,)
    while len(tops) == 1 and tops[0].children and _category(tops[0].label) in _ROOT_LABELS:
        tops = tops[0].children
    return Tree(ROOT, _cleaned(tops, 2))


def _cleaned(nodes: tuple[Tree, ...], depth: int) -> tuple[Tree, ...]:
    if depth > MAX_DEPTH:
        raise DataError(TOO_DEEP)
    kept = []
    for node in nodes:
        label = _category(node.label)
        if node.word is not None:
            if label != _TRACE:
                kept.append(node if label == node.label else Tree(label, (), node.word))
        elif label in _ROOT_LABELS:
            raise DataError(UNCLOSED)
        elif not node.children:
            raise DataError(f"({node.label[:40]}) lacks a word or a tag; write (TAG word)")
        elif children := _cleaned(node.children, depth + 1):
            # SPMRL labels a compound by its tag and a plus.
            kept.append(Tree(compound_label(label) if label[-1] == "+" else label, children))
    return tuple(kept)
