"""`tsg eval`: score a system against gold data."""

import json
from collections.abc import Iterator
from typing import Any

import click

from tsg.cli import destinations, options
from tsg.metrics.evaluate import MAX_RESAMPLES, RESAMPLES, evaluate
from tsg.metrics.evaluation import TITLES, Evaluation
from tsg.metrics.scores import CONFIDENCE, FScore, Interval, Score

_INTERVAL = f"{CONFIDENCE}% interval"
_HEADINGS = [_INTERVAL, "Precision", "Recall", "Gold", "Predicted"]


@click.command()
@click.argument("gold", type=options.INPUT_PATH)
@click.argument("predicted", type=options.INPUT_PATH)
@click.option(
    "--train",
    type=options.INPUT_PATH,
    multiple=True,
    help="Training data, to score seen and unseen MWEs apart. May be repeated.",
)
@click.option(
    "--against", type=options.INPUT_PATH, help="A second system's output, for a paired test."
)
@click.option(
    "--max-length",
    type=click.IntRange(min=1),
    help="Leave out sentences of more words than this, punctuation included.",
)
@click.option(
    "--punctuation/--no-punctuation",
    default=True,
    show_default=True,
    help="Keep punctuation in the trees, or delete it as Green et al. do.",
)
@click.option(
    "--resamples",
    type=click.IntRange(0, MAX_RESAMPLES),
    default=RESAMPLES,
    show_default=True,
    help="Bootstrap resamples, for the intervals and the paired test.",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="Seed of the bootstrap.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@options.encoding
@options.output
def command(gold: str, predicted: str, as_json: bool, output: str, **settings: Any) -> None:
    """Score PREDICTED against GOLD: both trees, or both cupt."""
    with destinations.open_output(output) as stream:
        as_json = as_json or destinations.asks_for_json(output)
        result = evaluate(gold, predicted, **settings)
        if as_json:
            print(json.dumps(result.as_dict(), ensure_ascii=False), file=stream)
        else:
            print(*_report(result), sep="\n\n", file=stream)


def _report(result: Evaluation) -> Iterator[str]:
    yield f"Sentences: {result.sentences:,}    Without a parse: {result.no_parse:,}"
    rows = [_row(TITLES[name], score) for name, score in result.scores.items()]
    yield _table(["Measure", "Score", *_HEADINGS], rows)
    for title, labels in (("Label", result.labels), ("Label, token-based", result.label_tokens)):
        if labels:
            rows = [_row(label or "(none)", score) for label, score in labels.items()]
            yield _table([title, "F1", *_HEADINGS], rows)
    if result.against:
        rows = [
            [
                TITLES[name],
                _number(result[name].value),
                _number(test.second),
                f"{test.difference:+.2f}",
                _span(test.interval),
                "-" if test.p_value is None else f"{test.p_value:.2g}",
            ]
            for name, test in result.against.items()
        ]
        yield _table(["Paired test", "First", "Second", "Difference", _INTERVAL, "p"], rows)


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


def _table(headings: list[str], rows: list[list[str]]) -> str:
    table = [headings, *rows]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return "\n".join(
        "  ".join([title.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for title, *cells in table
    )
