"""Scores as tables, for a person to read."""

from collections.abc import Mapping

from tsg.metrics.scores import CONFIDENCE, Difference, FScore, Interval, Score
from tsg.trees.display import Table

_INTERVAL = f"{CONFIDENCE}% interval"
_HEADINGS = [_INTERVAL, "Precision", "Recall", "Gold", "Predicted"]


def score_table(title: str, figure: str, scores: Mapping[str, Score]) -> Table:
    rows = [_row(name or "(none)", score) for name, score in scores.items()]
    return Table([title, figure, *_HEADINGS], rows)


def difference_table(tests: Mapping[str, tuple[Score, Difference]]) -> Table:
    rows = [
        [
            name,
            _number(first.value),
            _number(test.second),
            f"{test.difference:+.2f}",
            _span(test.interval),
            "-" if test.p_value is None else f"{test.p_value:.2g}",
        ]
        for name, (first, test) in tests.items()
    ]
    return Table(["Paired test", "First", "Second", "Difference", _INTERVAL, "p"], rows)


def _row(title: str, score: Score) -> list[str]:
    row = [title, _number(score.value), _span(score.interval)]
    if not isinstance(score, FScore):
        return [*row, "", "", "", ""]
    counts = f"{score.gold:,}", f"{score.predicted:,}"
    return [*row, _number(score.precision), _number(score.recall), *counts]


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def _span(interval: Interval | None) -> str:
    return "-" if interval is None else f"{interval[0]:.1f} to {interval[1]:.1f}"
