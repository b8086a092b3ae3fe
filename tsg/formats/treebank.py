"""Treebanks in any supported form."""

import gc
import logging
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager

from tsg.errors import DataError, SettingError
from tsg.formats import historical
from tsg.formats.brackets import numbered_trees
from tsg.formats.compounds import LabelGuesser, has_joined_compounds, opened
from tsg.formats.conllu_trees import is_conllu, read_corpus
from tsg.formats.conventions import plain_tree
from tsg.formats.files import PathLike, as_paths, read_lines, source_name
from tsg.formats.folders import announced_data_files
from tsg.formats.ftb import PARTS, is_xml, read_ftb, split_by_ids
from tsg.formats.unused import Unused
from tsg.trees.tree import Tree

_CURE = "give a treebank in brackets or XML"

log = logging.getLogger(__name__)


def read_treebank(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
) -> list[Tree]:
    """The trees of files and folders, in brackets, FTB XML, CoNLL-U or cupt.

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


def read_bracket_file(path: PathLike, encoding: str = "utf-8") -> list[Tree]:
    """The plain trees of one file, in which old Sequoia's compounds are still single leaves."""
    source = source_name(path)
    written = list(numbered_trees(read_lines(path, encoding), source))
    is_historical = historical.is_historical(tree for _, tree in written)
    trees = []
    for line, tree in written:
        try:
            if not is_historical:
                trees.append(plain_tree(tree))
            elif not historical.is_note(tree):
                trees.append(plain_tree(historical.without_annotations(tree)))
        except DataError as error:
            raise DataError.at(source, line, str(error)) from None
    return historical.with_plain_words(trees) if is_historical else trees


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
        if is_conllu(path):
            trees += [sentence.tree for sentence in read_corpus([path], (), encoding).sentences]
            continue
        files = announced_data_files(path)
        by_file = [_read_file(file, encoding) for file in files]
        found = [tree for file_trees in by_file for tree in file_trees]
        if not found:
            raise DataError(f"{source_name(path)}: no trees; {_CURE}")
        if empty := [file for file, held in zip(files, by_file, strict=True) if not held]:
            message = "%s: %d of %d files hold no trees, such as %s"
            log.warning(message, source_name(path), len(empty), len(files), source_name(empty[0]))
        if any(map(is_xml, files)):
            lacks_labels = True
        elif has_joined_compounds(found):
            found, lacks_labels = [opened(tree, whole) for tree in found], True
        trees += found
    return list(map(LabelGuesser(trees).completed, trees)) if lacks_labels else trees


def _read_file(file: PathLike, encoding: str) -> list[Tree]:
    if is_xml(file):
        return [tree for _, tree in read_ftb(file)]
    return read_bracket_file(file, encoding)


def _read_part(paths: Iterable[PathLike], ids: PathLike, part: str) -> list[Tree]:
    sentences = []
    for file in (file for path in paths for file in announced_data_files(path)):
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
        raise DataError(f"{source}: no trees with words; {_CURE}")
    report_wordless([bool(tree.children) for tree in trees], source)
    return kept


def report_wordless(has_words: Sequence[bool], source: str) -> None:
    """Say how many trees have no words, and stop if most have none."""
    unused = Unused(source, "trees", "only a system's output should hold failed parses")
    for number, is_usable in enumerate(has_words, 1):
        if not is_usable:
            unused.add("with no words", f"tree {number}")
    unused.report(len(has_words))
