"""Reading the sentences to score, and pairing a system's with the gold ones."""

import os
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from sys import intern

from tsg.errors import DataError
from tsg.formats.conllu_blocks import MWE_COLUMN, Block, read_blocks
from tsg.formats.conventions import below_root
from tsg.formats.files import STANDARD_STREAM, PathLike, read_lines, source_name
from tsg.formats.folders import announced_data_files, data_files
from tsg.formats.ftb import is_xml
from tsg.formats.treebank import read_trees
from tsg.metrics.brackets import Bracketing
from tsg.metrics.mwes import Wording
from tsg.trees.sentence import Mention
from tsg.trees.tree import ROOT, Tree, escape, unescape

Source = PathLike | Iterable[Tree]

_FAILED = Bracketing([], [], [], [])
_CUPT_START = re.compile(r"#\s*global\.columns|1[-0-9]*\t")


@dataclass(slots=True, frozen=True)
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


def read_marked(source: Source, encoding: str) -> list[Marked]:
    assert isinstance(source, str | os.PathLike)
    return [
        _marked(block)
        for file in announced_data_files(source)
        for block in read_blocks(read_lines(file, encoding), source_name(file))
    ]


def _marked(block: Block) -> Marked:
    if MWE_COLUMN not in block.columns:
        problem = f"no {MWE_COLUMN} column; score cupt, as `tsg parse --format cupt` writes it"
        raise DataError.at(block.source, block.line, problem)
    words = list(map(intern, block.column("FORM")))
    lemmas = list(map(intern, block.column_or("LEMMA", "FORM")))
    return Marked(words, lemmas, block.mentions(), block.is_annotated, block.source, block.line)


def read_bracketings(source: Source, encoding: str, whole: Container[str] = ()) -> list[Bracketing]:
    if isinstance(source, str | os.PathLike):
        source = read_trees(source, encoding=encoding, keep_empty=True, whole=whole)
    return [Bracketing.of(Tree(ROOT, below_root(tree))) for tree in source]


def predicted_bracketings(
    gold: list[Bracketing], gold_source: Source, source: Source, encoding: str
) -> list[Bracketing]:
    """A system's tree for each gold tree that has words.

    Empty lines are failed parses when that makes the counts agree, and mere spacing otherwise.
    """
    joined = {word for tree in gold for word in tree.words if "_" in word}
    predicted = read_bracketings(source, encoding, joined)
    if len(predicted) != len(gold):
        lines = _line_by_line(predicted, source, encoding)
        with_words = [tree for tree in gold if tree.words]
        for expected in (gold, _line_by_line(gold, gold_source, encoding), with_words):
            # An empty line past the end is no sentence.
            if len(lines) >= len(expected) and all(t is _FAILED for t in lines[len(expected) :]):
                gold, predicted = expected, lines[: len(expected)]
                break
    check_words(gold, predicted, name_of(gold_source, "gold"), name_of(source, "predicted"))
    return [tree for tree, expected in zip(predicted, gold, strict=True) if expected.words]


def check_words(
    gold: Sequence[Bracketing | Marked],
    predicted: Sequence[Bracketing | Marked],
    gold_name: str,
    name: str,
) -> None:
    """Stop at the first sentence that differs. A failed parse matches any."""
    counts = ""
    if len(gold) != len(predicted):
        counts = f" ({len(gold):,} gold sentences, {len(predicted):,} predicted)"
    for number, (expected, found) in enumerate(zip_longest(gold, predicted), 1):
        if expected is None:
            problem = f"{_opening(found.words)} is not in {gold_name}"
        elif found is None:
            problem = f"{_opening(expected.words)} of {gold_name} is missing"
        elif not (problem := _difference(expected.words, found.words, gold_name)):
            continue
        place = f"{found.source}, line {found.line}" if isinstance(found, Marked) else name
        cure = "" if isinstance(expected, Marked) else ", with (ROOT ) for a failed parse"
        raise DataError(
            f"{place}, sentence {number}: {problem}{counts}; "
            f"give the gold sentences in the same order and tokens{cure}"
        )


def _difference(gold: Sequence[str], predicted: Sequence[str], gold_name: str) -> str:
    if predicted and predicted != gold:
        for number, pair in enumerate(zip_longest(gold, predicted, fillvalue=""), 1):
            if unescape(escape(pair[0])) != unescape(escape(pair[1])):
                expected, found = (repr(word[:40]) if word else "nothing" for word in pair)
                return f"word {number} is {found}, not {expected} as in {gold_name}"
    return ""


def _opening(words: Sequence[str]) -> str:
    return repr(" ".join(words)[:40])


def _is_rereadable(path: PathLike) -> bool:
    return path != STANDARD_STREAM and Path(path).is_file()


def _line_by_line(trees: list[Bracketing], source: Source, encoding: str) -> list[Bracketing]:
    """The trees with a failed parse for each empty line, if the file has one tree a line."""
    if not isinstance(source, str | os.PathLike) or not _is_rereadable(source) or is_xml(source):
        return trees
    filled = [bool(line.strip()) for line in read_lines(source, encoding)]
    if sum(filled) != len(trees):
        return trees
    remaining = iter(trees)
    return [next(remaining) if has_tree else _FAILED for has_tree in filled]
