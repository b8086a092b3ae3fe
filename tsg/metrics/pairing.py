"""Pairing a system's sentences with the gold ones, as both are read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

from tsg.errors import DataError
from tsg.metrics.brackets import Bracketing
from tsg.metrics.scored_files import Bracketings, Marked
from tsg.metrics.tally import Tally
from tsg.trees.tree import escape, unescape

Scored = TypeVar("Scored", Bracketing, Marked)
TreePairs = Iterable[tuple[Bracketing, Bracketing]]


class _UnequalCountsError(DataError):
    pass


def paired(
    gold: Iterable[Scored], predicted: Iterable[Scored], gold_name: str, name: str
) -> Iterator[tuple[Scored, Scored]]:
    """The pairs, up to the first whose words differ. A failed parse matches any sentence."""
    pairs = zip_longest(gold, predicted)
    for number, (expected, found) in enumerate(pairs, 1):
        if expected is None:
            problem = f"{_opening(found.words)} is not in {gold_name}"
        elif found is None:
            problem = f"{_opening(expected.words)} of {gold_name} is missing"
        elif not (problem := _difference(expected.words, found.words, gold_name)):
            yield expected, found
            continue
        golds, predictions = number - (expected is None), number - (found is None)
        for later_gold, later_found in pairs:
            golds += later_gold is not None
            predictions += later_found is not None
        if golds != predictions:
            problem += f" ({golds:,} gold sentences, {predictions:,} predicted)"
        place = f"{found.source}, line {found.line}" if isinstance(found, Marked) else name
        cure = "" if isinstance(expected, Marked) else ", with (ROOT ) for a failed parse"
        raise (DataError if golds == predictions else _UnequalCountsError)(
            f"{place}, sentence {number}: {problem}; "
            f"give the gold sentences in the same order and tokens{cure}"
        )


def tally_tree_pairs(
    gold: Bracketings, system: Bracketings, tally: Callable[[TreePairs], Tally]
) -> Tally:
    """Apply `tally` to the pairs of trees.

    Empty lines are mere spacing, unless the two sides then differ in their number of trees. In that
    case the tally starts again with empty lines as failed parses, if this makes the numbers agree.
    """
    try:
        return tally(paired(gold, system, gold.name, system.name))
    except _UnequalCountsError:
        gold_lines, lines = gold.filled_lines(), system.filled_lines()
        readings: list[tuple[Iterable[Bracketing], int]] = [
            (gold, len(gold.lengths)),
            (gold.by_line(gold_lines), len(gold_lines)),
            ((tree for tree in gold if tree.words), sum(map(bool, gold.lengths))),
        ]
        for expected, count in readings:
            # An empty line past the end is no sentence.
            if len(lines) >= count and not any(lines[count:]):
                found = islice(system.by_line(lines), count)
                return tally(paired(expected, found, gold.name, system.name))
        raise


def _difference(gold: Sequence[str], predicted: Sequence[str], gold_name: str) -> str:
    if predicted and predicted != gold:
        for number, pair in enumerate(zip_longest(gold, predicted, fillvalue=""), 1):
            if unescape(escape(pair[0])) != unescape(escape(pair[1])):
                expected, found = (repr(word[:40]) if word else "nothing" for word in pair)
                return f"word {number} is {found}, not {expected} as in {gold_name}"
    return ""


def _opening(words: Sequence[str]) -> str:
    return repr(" ".join(words)[:40])
