"""The rows of the text tables in which the lists are published."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from tsg.errors import DataError


def read_rows(path: Path, *, spreadsheet: bool = False, fields: int = 1) -> Iterator[list[str]]:
    """The rows that are not blank, each of which must have at least so many fields.

    Fields are separated by tabs or, in a spreadsheet, quoted and separated by semicolons.
    """
    with path.open(encoding="utf-8-sig", newline="") as lines:
        quoting: Final = csv.QUOTE_MINIMAL if spreadsheet else csv.QUOTE_NONE
        rows = csv.reader(lines, delimiter=";" if spreadsheet else "\t", quoting=quoting)
        try:
            for row in rows:
                cells = [cell.strip() for cell in row]
                if not any(cells):
                    continue
                if len(cells) < fields:
                    problem = f"{fields} fields are needed; use the list as it was published"
                    raise DataError.at(path, rows.line_num, problem)
                yield cells
        except (UnicodeError, csv.Error) as error:
            raise DataError(f"{path}: not a table in UTF-8 ({error})") from None
