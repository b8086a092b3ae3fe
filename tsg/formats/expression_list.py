"""A plain list of expressions, typed or saved from a spreadsheet."""

import csv
import re
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.files import PathLike, read_lines, source_name

_TEXT_COLUMNS = ("lemma", "expression")
_LABEL_COLUMN = "label"
_DELIMITERS = "\t;,"
_MAX_TITLE_LINES = 20
_LABEL_OR_NOTHING = re.compile(r"([A-Z][A-Z+]*(\.\w+)?)?")
_BRACKET_LABEL = re.compile(r"MW[A-Z]+")


class ListedExpression(NamedTuple):
    text: str
    label: str | None
    line: int


class _Layout(NamedTuple):
    delimiter: str
    header_line: int = 0
    text: int = 0
    label: int | None = 1


def read_expression_list(path: PathLike, *, encoding: str = "utf-8") -> list[ListedExpression]:
    """The expressions of a file, with single spaces between their words.

    A line holds an expression, and perhaps a tab and a label. Or a header names the columns
    `lemma` (or `expression`) and `label` among others. A line that starts with `#` is a comment.
    """
    source = source_name(path)
    lines = [
        "" if line.lstrip(' "').startswith(("#", "sep=")) else line
        for whole in read_lines(path, encoding)
        for line in whole.split("\r")  # Excel's "Macintosh" CSV ends its lines so.
    ]
    layout = _header(lines) or _Layout(_delimiter(lines))
    expressions = []
    for number, cells in _rows(lines, layout):
        if not any(cells):
            continue
        text, label = _cell(cells, layout.text), _cell(cells, layout.label)
        if problem := _problem(text, label, cells, layout):
            raise DataError.at(source, number, problem)
        words = text.split()
        if not label and len(words) > 1 and _BRACKET_LABEL.fullmatch(words[-1]):
            label = words.pop()  # Editors turn a tab into spaces.
        expressions.append(ListedExpression(" ".join(words), label or None, number))
    if not expressions:
        raise DataError(f"{source}: no expressions; write one on each line")
    return expressions


def _problem(text: str, label: str, cells: list[str], layout: _Layout) -> str | None:
    if not text:
        return "this row has no expression; add it, or remove the row"
    if "\n" in text:
        return 'this expression runs over several lines; close its quotation mark (")'
    if not layout.header_line and any(cells[2:]):
        return "over two columns; add a header that names the 'expression' and the 'label'"
    if len(label.split()) > 1:
        return f"the label {label[:40]!r} is not one word; put the expression first, then its label"
    return None


def _header(lines: list[str]) -> _Layout | None:
    """The layout that a header gives. Below a title, it must name both columns to be one."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(" \t;,")]
    for rank, (number, line) in enumerate(filled[:_MAX_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            names = [name.strip().strip('"').lower() for name in line.split(delimiter)]
            texts = [names.index(name) for name in _TEXT_COLUMNS if name in names]
            label = names.index(_LABEL_COLUMN) if _LABEL_COLUMN in names else None
            if texts and (rank == 0 or label is not None):
                return _Layout(delimiter, number, texts[0], label)
    return None


def _delimiter(lines: list[str]) -> str:
    """A comma or a semicolon may belong to an expression, unless every line has one at its end."""
    filled = [line for line in lines if line.strip()]
    for delimiter in _DELIMITERS[1:]:
        if all(
            delimiter in line and _LABEL_OR_NOTHING.fullmatch(line.split(delimiter)[-1].strip(' "'))
            for line in filled
        ):
            return delimiter
    return "\t"


def _rows(lines: list[str], layout: _Layout) -> list[tuple[int, list[str]]]:
    """The rows below the header, each with its first line."""
    body, first = lines[layout.header_line :], layout.header_line + 1
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in body),
        delimiter=layout.delimiter,
        skipinitialspace=True,
        strict=True,
    )
    rows, number = [], first
    try:
        for cells in reader:
            rows.append((number, cells))
            number = first + reader.line_num
    except csv.Error:
        # No spreadsheet wrote this, so its quotation marks are text.
        rows = [(number, line.split(layout.delimiter)) for number, line in enumerate(body, first)]
    return [(number, [cell.strip() for cell in cells]) for number, cells in rows]


def _cell(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""
