"""Treebanks in any supported form."""

import logging
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import chain

from tsg.errors import DataError, SettingError
from tsg.formats.bracket_file import BracketFile
from tsg.formats.collector import collector_paused
from tsg.formats.compounds import LabelGuesser, has_joined_compounds, may_be_opened, opened
from tsg.formats.conllu_trees import is_conllu, read_corpus
from tsg.formats.files import PathLike, as_paths, source_name
from tsg.formats.folders import announced_data_files
from tsg.formats.ftb import PARTS, is_xml, read_ftb, split_by_ids
from tsg.formats.unused import report_wordless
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
    with collector_paused():
        return list(stream_treebank(paths, encoding=encoding, ids=ids, part=part))


def stream_treebank(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
) -> Iterator[Tree]:
    """As `read_treebank`, one tree at a time. An error may follow some trees."""
    if part not in (None, *PARTS):
        raise SettingError(f"the part is one of {', '.join(PARTS)}, not {part!r}")
    if part and ids is None:
        raise SettingError("a part is cut from a list of sentence ids; give one with --ids")
    paths = as_paths(paths)
    trees = Treebank(paths, encoding) if ids is None else _read_part(paths, ids, part or "train")
    return _with_words(trees, ", ".join(map(source_name, paths)))


class Treebank:
    """The trees of files and folders, read anew for each pass. XML and CoNLL-U are held.

    A failed parse such as `(())` is a childless root. The words in `whole` are known to be tokens,
    and are never taken for old Sequoia's compounds.
    """

    def __init__(
        self, paths: Iterable[PathLike], encoding: str = "utf-8", whole: Container[str] = ()
    ) -> None:
        self._corpora = [_Corpus(path, encoding) for path in paths]
        self.files = [file for corpus in self._corpora for file in corpus.files]
        self._whole = whole

    def __iter__(self) -> Iterator[Tree]:
        for tree, may_lack_labels in self._incomplete_trees():
            yield self._guesser.completed(tree) if may_lack_labels else tree

    @cached_property
    def _guesser(self) -> LabelGuesser:
        return LabelGuesser(tree for tree, _ in self._incomplete_trees())

    def _incomplete_trees(self) -> Iterator[tuple[Tree, bool]]:
        for corpus in self._corpora:
            for tree in corpus:
                if not corpus.has_xml and may_be_opened(tree) and corpus.joins_compounds:
                    yield opened(tree, self._whole), True
                else:
                    yield tree, corpus.has_xml


class _Corpus:
    """A file or a folder."""

    def __init__(self, path: PathLike, encoding: str) -> None:
        self.files: list[Iterable[Tree]]
        if is_conllu(path):
            self.files = [[found.tree for found in read_corpus([path], (), encoding).sentences]]
            self.has_xml = self.joins_compounds = False
            return
        name, paths = source_name(path), announced_data_files(path)
        self.has_xml = any(map(is_xml, paths))
        self.files = [_read_xml(p) if is_xml(p) else BracketFile(p, encoding) for p in paths]
        files = zip(paths, self.files, strict=True)
        empty = [source_name(path) for path, trees in files if next(iter(trees), None) is None]
        if len(empty) == len(paths):
            raise DataError(f"{name}: no trees; {_CURE}")
        if empty:
            message = "%s: %d of %d files hold no trees, such as %s"
            log.warning(message, name, len(empty), len(paths), empty[0])

    def __iter__(self) -> Iterator[Tree]:
        return chain.from_iterable(self.files)

    @cached_property
    def joins_compounds(self) -> bool:
        return has_joined_compounds(self)


@collector_paused()
def _read_xml(file: PathLike) -> list[Tree]:
    return [tree for _, tree in read_ftb(file)]


@collector_paused()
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


def _with_words(trees: Iterable[Tree], source: str) -> Iterator[Tree]:
    lengths = []
    for tree in trees:
        lengths.append(len(tree.children))
        if tree.children:
            yield tree
    if not any(lengths):
        raise DataError(f"{source}: no trees with words; {_CURE}")
    report_wordless(lengths, source)
