"""CoNLL-U and CoNLL-U Plus as blocks of rows, which can be written back as they were read."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from tsg._rows import add_words
from tsg.errors import DataError
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.trees.sentence import Mention

MWE_COLUMN = "PARSEME:MWE"
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
CUPT_COLUMNS = (*COLUMNS, MWE_COLUMN)
UNSET = "_"
NO_MWE = "*"

Row = list[str]

_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")
# Sequoia's own releases write `3/1` for a part of a token.
_MWE_CODE = re.compile(r"([0-9]+)(?:/[0-9]+)?(?::(.*))?")

log = logging.getLogger(__name__)


class Token(NamedTuple):
    """A surface token: its own row, and the half-open span of the words that it stands for."""

    row: Row
    start: int
    end: int


@dataclass(slots=True, frozen=True)
class Block:
    """One sentence. A row holds a field for each of `columns`; words are indexed from 0."""

    source: str
    line: int
    columns: tuple[str, ...]
    comments: list[str]
    """Whole lines, with their `#`."""
    rows: list[Row]
    """Words, ranges and empty nodes, in the order of the file."""

    def __str__(self) -> str:
        """The block as a file holds it, with the blank line that ends it."""
        return "\n".join([*self.comments, *map("\t".join, self.rows), "\n"])

    @property
    def words(self) -> list[Row]:
        place = self.place("ID")
        if self.rows and self.rows[-1][place] == str(len(self.rows)):  # Every row is a word.
            return self.rows.copy()
        return [row for row in self.rows if row[place].isdigit()]

    def place(self, column: str) -> int:
        """Where a column stands in each row."""
        if column not in self.columns:
            problem = f"no {column} column; '# global.columns' must name it"
            raise DataError.at(self.source, self.line, problem)
        return self.columns.index(column)

    def column(self, name: str) -> list[str]:
        """The value of each word; `_` throughout if the file lacks this column."""
        if name not in self.columns:
            return [UNSET] * len(self.words)
        return list(map(itemgetter(self.columns.index(name)), self.words))

    def column_or(self, name: str, fallback: str) -> list[str]:
        """As `column`, with another column's value in place of each `_`."""
        pairs = zip(self.column(name), self.column(fallback), strict=True)
        return [other if value == UNSET else value for value, other in pairs]

    def comment(self, key: str) -> str | None:
        """The value of the last `# key = value` comment."""
        for comment in reversed(self.comments):
            name, equals, value = comment[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    def tokens(self) -> list[Token]:
        """The tokens as the text has them: a range hides its words."""
        place = self.place("ID")
        tokens, end = [], 0
        for row in self.rows:
            if "." not in row[place]:
                last = int(row[place].rpartition("-")[2])
                if last > end:
                    tokens.append(Token(row, end, last))
                    end = last
        return tokens

    def mentions(self) -> list[Mention]:
        """The MWEs, over words. A mark on a range stands for all of its words."""
        if MWE_COLUMN not in self.columns:
            return []
        place, id_place = self.place(MWE_COLUMN), self.place("ID")
        marked = [row for row in self.rows if row[place] != NO_MWE]
        labels: dict[str, str] = {}
        members: dict[str, set[int]] = {}
        for row in marked:
            if row[place] == UNSET or "." in row[id_place]:
                continue
            first, _, last = row[id_place].partition("-")
            for code in row[place].split(";"):
                if not (match := _MWE_CODE.fullmatch(code.strip())):
                    problem = f"{row[place]!r} is no {MWE_COLUMN} value; write *, _, 1:VID or 1"
                    line = self.line + len(self.comments) + self.rows.index(row)
                    raise DataError.at(self.source, line, problem)
                labels[match[1]] = labels.get(match[1]) or match[2] or ""
                words = range(int(first) - 1, int(last or first))
                members.setdefault(match[1], set()).update(words)
        return [Mention(labels[key], tuple(sorted(words))) for key, words in members.items()]

    @property
    def is_annotated(self) -> bool:
        """Whether the MWE column is there, and is `_` for no word."""
        return UNSET not in self.column(MWE_COLUMN)

    def with_column(self, name: str, values: Sequence[str], others: str | None = None) -> Block:
        """A copy with one value of this column for each word. A new column goes last.

        Ranges and empty nodes keep their values, unless `others` is given.
        """
        if name in self.columns:
            block = replace(self, rows=[row.copy() for row in self.rows])
        else:
            columns = (*self.columns, name)
            comments = [
                declaration(columns) if _DECLARATION.match(comment) else comment
                for comment in self.comments
            ]
            rows = [[*row, UNSET] for row in self.rows]
            block = replace(self, columns=columns, comments=comments, rows=rows)
        place = block.place(name)
        for row in block.rows:
            row[place] = others or row[place]
        for row, value in zip(block.words, values, strict=True):
            row[place] = value
        return block

    def undeclared(self) -> Block:
        """A copy without a `# global.columns` comment."""
        return replace(self, comments=[c for c in self.comments if not _DECLARATION.match(c)])


def declaration(columns: Sequence[str]) -> str:
    """The comment that names a file's columns."""
    return f"# global.columns = {' '.join(columns)}"


def read_conllu(path: PathLike, encoding: str = "utf-8") -> Iterator[Block]:
    """The sentences of a file, one at a time."""
    return read_blocks(read_lines(path, encoding), source_name(path))


def read_blocks(lines: Iterable[str], source: str) -> Iterator[Block]:
    """The sentences in `lines`, one at a time.

    Undeclared columns are CoNLL-U's ten or cupt's eleven, as the first row has it. Comments
    followed by a blank line go with the next sentence.
    """
    columns: tuple[str, ...] = ()
    comments: list[str] = []
    rows: list[Row] = []
    number = first_row = id_place = words = covered = 0

    def block() -> Block:
        if covered > words or not words:
            problem = f"this sentence stops before word {words + 1}; restore its missing rows"
            raise DataError.at(source, first_row + len(rows) - 1, problem)
        return Block(source, first_row - len(comments), columns, comments, rows)

    rest = iter(lines)
    raw = next(rest, None)
    while raw is not None:
        number += 1
        line = raw.strip(" \t\r\n")
        if not line:
            if rows:
                yield block()
                comments, rows, words, covered = [], [], 0, 0
        elif line[0] == "#":
            if rows:
                problem = "a comment among the rows; a blank line must end each sentence"
                raise DataError.at(source, number, problem)
            if "\r1" in line:  # The whole file would pass for one comment.
                raise DataError.at(source, number, "lines end in CR alone; save with LF or CRLF")
            comments.append(raw.lstrip(" \t").rstrip("\r\n"))
            if match := _DECLARATION.match(line):
                columns = tuple(match[1].split())
                if "ID" not in columns or "FORM" not in columns:
                    raise DataError.at(source, number, "global.columns must name ID and FORM")
                id_place = columns.index("ID")
        else:
            row = line.split("\t")
            columns = columns or (CUPT_COLUMNS if len(row) == len(CUPT_COLUMNS) else COLUMNS)
            if len(row) != len(columns) or "\t\t" in line:
                raise DataError.at(source, number, _field_problem(row, columns))
            if row[id_place] == str(words + 1):
                words += 1
            elif (end := _covered_after(row[id_place], words, covered)) is not None:
                covered = end
            else:
                problem = (
                    f"ID {row[id_place]!r} where word {words + 1} is due; number the words "
                    "from 1, and end each sentence with a blank line"
                )
                raise DataError.at(source, number, problem)
            first_row = first_row if rows else number
            rows.append(row)
        added, raw = add_words(rows, rest, id_place, words) if rows else (0, next(rest, None))
        number, words = number + added, words + added
    if rows:
        yield block()
    elif not all(map(_DECLARATION.match, comments)):
        log.warning("%s: the comments at the end belong to no sentence, and are left out", source)


def _covered_after(identifier: str, words: int, covered: int) -> int | None:
    """The last word under a range once this row is read, or None if its ID is out of place."""
    if not (match := _RANGE_OR_EMPTY_NODE.fullmatch(identifier)):
        return None
    first, last = int(match[1]), int(match[3])
    if match[2] == ".":
        return covered if first == words else None
    return last if covered < first == words + 1 < last else None


def _field_problem(row: Row, columns: tuple[str, ...]) -> str:
    if len(row) == len(columns):
        return f"{columns[row.index('')]} is empty; write _ for no value"
    return (
        f"{len(columns)} fields are due, not {len(row)}; separate them by tabs, "
        "and name any other columns in '# global.columns'"
    )
