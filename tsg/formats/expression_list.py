"""A plain list of expressions, typed or saved from a spreadsheet."""

import csv
import logging
import re
from itertools import zip_longest
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.lang.french import list_notation as french
from tsg.lang.keys import normalise
from tsg.lang.universal import parseme_category

_SURE_TEXT_COLUMNS = ("lemma", "expression")
_TEXT_COLUMNS = (*_SURE_TEXT_COLUMNS, "lemmas", "expressions", "mwe", *french.TEXT_COLUMNS)
_LABEL_COLUMNS = ("label", "category", "pos", *french.LABEL_COLUMNS)
_DELIMITERS = "\t;,"
_MAX_TITLE_LINES = 20
_NUMBER = re.compile(r"[-+]?\d[\d\s.,]*([eE][-+]?\d+|%)?")
_CAPITALS_OR_NOTHING = re.compile(r"([A-Z][A-Z+]*(\.\w+)?)?")
_BRACKET_LABEL = re.compile(r"MW[A-Z]+")
_LAST_WORD = re.compile(r"(.*[^ ;,])[ ;,]+(\w+)")

_log = logging.getLogger(__name__)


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
    `encoding` is the list's own, which need not be that of any text.
    """
    source, lines = source_name(path), _lines(path, encoding)
    layout = _header(lines) or _Layout(_delimiter(lines))
    rows = [(number, row) for number, row in _rows(lines, layout) if any(row)]
    if layout.label is None:
        layout = layout._replace(label=_column_of_labels([row for _, row in rows]))
    expressions = []
    for number, row in rows:
        cells = row if layout.header_line else _without_counts(row)
        text, label = _cell(cells, layout.text), _cell(cells, layout.label)
        if problem := _problem(text, label, cells, layout):
            raise DataError.at(source, number, problem)
        text = " ".join(text.split())
        if not label or _NUMBER.fullmatch(label):
            text, label = _detach_label(text)
        expressions.append(ListedExpression(text, label or None, number))
    if not expressions:
        raise DataError(f"{source}: no expressions; write one on each line")
    if not layout.header_line and _starts_with_a_header(expressions):
        _log.warning(
            "%s, line %d: this is read as an expression. If it is a header, call its columns "
            "'expression' and 'label'.",
            source,
            expressions[0].line,
        )
    return expressions


def _lines(path: PathLike, encoding: str) -> list[str]:
    """The lines of a list, with its comments left blank."""
    try:
        return [
            "" if line.lstrip(' "').startswith(("#", "sep=")) else line
            for whole in read_lines(path, encoding)
            for line in whole.split("\r")  # Excel's "Macintosh" CSV ends its lines so.
        ]
    except DataError as error:
        raise DataError(str(error).replace(" --encoding", " --list-encoding")) from None


def _is_label(cell: str) -> bool:
    """Whether a cell is surely a label: a bracket's, a part of speech or a PARSEME category."""
    return bool(_BRACKET_LABEL.fullmatch(cell) or (" " not in cell and parseme_category(cell)))


def _without_counts(cells: list[str]) -> list[str]:
    """A row without its numbers. A number is the expression only if nothing else could be."""
    rest = [cell for cell in cells[1:] if not _NUMBER.fullmatch(cell)]
    if _NUMBER.fullmatch(cells[0]) and any(rest) and not _is_label(rest[0]):
        return rest
    return [cells[0], *rest]


def _detach_label(text: str) -> tuple[str, str]:
    """An expression, and any bracket label that follows it after the wrong separator.

    Editors turn a tab into spaces, and rows get pasted in from other lists.
    """
    match = "MW" in text.upper() and _LAST_WORD.fullmatch(text)
    if match and _BRACKET_LABEL.fullmatch(match[2].upper()) and _is_label(match[2]):
        return match[1], match[2]
    return text, ""


def _starts_with_a_header(expressions: list[ListedExpression]) -> bool:
    """Whether the first row alone has an unknown label, as a header in another language would."""
    unknown = [each for each in expressions if each.label and not _is_label(each.label)]
    return len(expressions) > 1 and unknown == expressions[:1]


def _problem(text: str, label: str, cells: list[str], layout: _Layout) -> str | None:
    if not text:
        return "this row has no expression; add it, or remove the row"
    if "\n" in text:
        return 'this expression runs over several lines; close its quotation mark (")'
    if not layout.header_line and any(cells[2:]):
        return "over two columns; add a header that names the 'expression' and the 'label'"
    if not layout.header_line and layout.delimiter == "," and not _may_follow_a_comma(label):
        return f'{label[:40]!r} is no label; put an expression with a comma in quotation marks (")'
    if re.search(r"[\s;,]", label) and not _NUMBER.fullmatch(label):
        return f"the label {label[:40]!r} is not one word; put the expression first, then its label"
    return None


def _may_follow_a_comma(cell: str) -> bool:
    return bool(_is_label(cell) or _CAPITALS_OR_NOTHING.fullmatch(cell) or _NUMBER.fullmatch(cell))


def _header(lines: list[str]) -> _Layout | None:
    """The layout that a header gives. Below a title, it must name both columns to be one."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(" \t;,")]
    for rank, (number, line) in enumerate(filled[:_MAX_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            names = [normalise(name).strip().strip('"').lower() for name in line.split(delimiter)]
            text, label = _column(names, _TEXT_COLUMNS), _column(names, _LABEL_COLUMNS)
            if text is None:
                continue
            # After the first column, a word such as `MWE` is more likely to be a label.
            is_sure = rank == 0 and (text == 0 or names[text] in _SURE_TEXT_COLUMNS)
            if is_sure or label is not None:
                return _Layout(delimiter, number, text, label)
    return None


def _column(names: list[str], wanted: tuple[str, ...]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _column_of_labels(rows: list[list[str]]) -> int | None:
    """The first column that holds nothing but labels, whatever its header calls it."""
    for place, cells in enumerate(zip_longest(*rows, fillvalue="")):
        if any(cells) and all(map(_is_label, filter(None, cells))):
            return place
    return None


def _delimiter(lines: list[str]) -> str:
    """The separator of a list with no header. A comma or a semicolon may be an expression's own.

    It separates columns if it comes before a sure label on any line, or before a possible one on
    all. A semicolon with no space after it is no punctuation either.
    """
    filled = [line.strip(" ") for line in lines if line.strip()]
    if any("\t" in line.strip() for line in filled):
        return "\t"
    if any(re.search(r";(\S|$)", line) for line in filled):
        return ";"
    for delimiter in ";,":
        rows = [[cell.strip(' "') for cell in line.split(delimiter)[1:]] for line in filled]
        if any(_is_label(cell) for row in rows for cell in row):
            return delimiter
        if all(row and _may_follow_a_comma(row[-1]) for row in rows):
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
