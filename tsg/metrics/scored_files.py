"""Reading the sentences to score."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tsg._walks import relabelled
from tsg.errors import DataError
from tsg.formats.bracket_file import BracketFile
from tsg.formats.brackets import MAX_DEPTH
from tsg.formats.conllu_blocks import MWE_COLUMN, Block, read_blocks
from tsg.formats.conventions import below_root
from tsg.formats.files import STANDARD_STREAM, PathLike, read_lines, source_name
from tsg.formats.folders import announced_data_files, data_files
from tsg.formats.ftb import is_xml
from tsg.formats.rereading import Lines
from tsg.formats.treebank import Treebank
from tsg.metrics.brackets import Bracketing
from tsg.metrics.mwes import Wording
from tsg.trees.sentence import Mention
from tsg.trees.tree import ROOT, Tree

Source = PathLike | Iterable[Tree]

_FAILED = Bracketing([], [], [], [])
_CUPT_START = re.compile(r"#\s*global\.columns|1[-0-9]*\t")


@dataclass(slots=True)
class Marked(Wording):
    """A cupt sentence. As in PARSEME, its words are those under ranges, not the ranges."""

    mentions: list[Mention]
    is_annotated: bool
    source: str
    line: int


def name_of(source: Source, role: str) -> str:
    return source_name(source) if isinstance(source, str | os.PathLike) else f"the {role} trees"


def is_cupt(source: Source, encoding: str) -> bool | None:
    """Whether a source holds cupt rather than trees. None for a pipe, which is read only once."""
    if not isinstance(source, str | os.PathLike) or is_xml(source):
        return False
    if source != STANDARD_STREAM and Path(source).is_dir():
        kinds = (is_cupt(file, encoding) for file in data_files(source))
        return next((kind for kind in kinds if kind is not None), None)
    if not _is_rereadable(source):
        return None
    for line in map(str.strip, read_lines(source, encoding)):
        if _CUPT_START.match(line):
            return True
        if line.startswith("("):
            return False
    return None


def _is_rereadable(path: PathLike) -> bool:
    return path != STANDARD_STREAM and Path(path).is_file()


class MarkedSentences:
    """The sentences of a cupt file or folder, read anew for each pass."""

    def __init__(self, source: Source, role: str, encoding: str, *, lemmas: bool = False) -> None:
        """Few measures need `lemmas`, so the words stand for them unless they are asked for."""
        assert isinstance(source, str | os.PathLike)
        self._has_lemmas = lemmas
        self.name = name_of(source, role)
        self._files = [Lines(file, encoding) for file in announced_data_files(source)]

    def __iter__(self) -> Iterator[Marked]:
        for lines in self._files:
            yield from map(self._marked, read_blocks(lines, lines.name))

    def _marked(self, block: Block) -> Marked:
        if MWE_COLUMN not in block.columns:
            problem = f"no {MWE_COLUMN} column; score cupt, as `tsg parse --format cupt` writes it"
            raise DataError.at(block.source, block.line, problem)
        words = block.column("FORM")
        lemmas = block.column_or("LEMMA", "FORM") if self._has_lemmas else words
        return Marked(words, lemmas, block.mentions(), block.is_annotated, block.source, block.line)


class Bracketings:
    """The trees of a treebank, read anew for each pass, or trees in memory."""

    def __init__(
        self, source: Source, role: str, encoding: str, whole: Container[str] = ()
    ) -> None:
        self.name = name_of(source, role)
        self._trees: Treebank | list[Tree]
        if isinstance(source, str | os.PathLike):
            self._trees = Treebank([source], encoding, whole)
        else:
            self._trees = list(map(_under_root, source))
        self.lengths: list[int] = []
        """The number of words in each tree of the latest pass."""
        self.underscored: set[str] = set()
        """The words read so far that have a `_`, and yet are no compounds."""

    def __iter__(self) -> Iterator[Bracketing]:
        self.lengths = []
        for tree in map(Bracketing.of, self._trees):
            self.lengths.append(len(tree.words))
            if "_" in "".join(tree.words):
                self.underscored.update(word for word in tree.words if "_" in word)
            yield tree

    def filled_lines(self) -> list[bool]:
        """After a pass: whether each line has a tree, if there is one file with one tree a line."""
        match self._trees.files if isinstance(self._trees, Treebank) else None:
            case [BracketFile(lines=lines)]:
                filled = [bool(line.strip()) for line in lines]
                if sum(filled) == len(self.lengths):
                    return filled
        return [True] * len(self.lengths)

    def by_line(self, filled: Iterable[bool]) -> Iterator[Bracketing]:
        """The trees, with a failed parse for each line that is not filled."""
        trees = iter(self)
        return (next(trees) if has_tree else _FAILED for has_tree in filled)


def _under_root(tree: Tree) -> Tree:
    """A tree as it stands, but for its root and any leaves without a word."""
    tops = relabelled(below_root(tree), str, str, lambda _, word: word, 10 * MAX_DEPTH)
    return Tree(ROOT, tops)
