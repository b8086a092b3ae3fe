"""`tsg eval`: score a system against gold data."""

import json
from typing import Any

import click

from tsg.cli import destinations, options
from tsg.metrics.evaluate import MAX_RESAMPLES, RESAMPLES, evaluate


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
@options.seed("Seed of the bootstrap.")
@options.as_json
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
            print(result, file=stream)
