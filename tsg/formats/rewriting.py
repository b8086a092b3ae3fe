"""The one exception to the rule for outputs: CoNLL-U may gain an MWE column in place."""

from collections.abc import Sequence
from pathlib import Path

from tsg.formats.conllu_blocks import MWE_COLUMN, read_conllu
from tsg.formats.files import STANDARD_STREAM, PathLike, read_lines
from tsg.formats.writing import is_replaced


def only_gains_a_column(inputs: Sequence[PathLike], output: PathLike, encoding: str) -> bool:
    """Whether the output is the only input, and cupt would keep all that this file holds.

    The file must have the same columns throughout, and no MWE column among them. It must not end
    in a comment, since that belongs to no sentence and would be dropped.
    """
    if len(inputs) != 1 or inputs[0] == STANDARD_STREAM or not is_replaced(output):
        return False
    (path,) = inputs
    if not (Path(output).is_file() and Path(output).samefile(path)):
        return False
    kept = 0
    columns = None
    for block in read_conllu(path, encoding):
        columns = columns or block.columns
        if block.columns != columns or MWE_COLUMN in columns:
            return False
        kept += len(block.comments) + len(block.rows)
    return kept == sum(1 for line in read_lines(path, encoding) if line.strip())
