"""`tsg score`: the likelihood of held-out trees or sentences."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from tsg.cli import destinations, options
from tsg.pipeline.generative.scoring import PRUNING, HeldOutScore, score


@click.command()
@options.treebanks
@options.model
@options.input_option(
    ["trees", "tokens"], "trees", "A treebank, or a sentence of spaced tokens on each line."
)
@click.option(
    "--pruning",
    default=PRUNING,
    show_default=True,
    help="Leave less likely steps out of a sentence's sum. Less is closer, and slower.",
)
@options.as_json
@options.ids
@options.part
@options.encoding
@options.output
@options.jobs
def command(treebanks: tuple[str, ...], as_json: bool, output: str, **settings: Any) -> None:
    """Measure how well a model predicts held-out trees or sentences.

    The probabilities are summed over all derivations, including fragments that were never seen.
    """
    with destinations.open_output(output) as stream:
        as_json = as_json or destinations.asks_for_json(output)
        result = score(treebanks, **settings)
        lines = [json.dumps(asdict(result))] if as_json else _report(result)
        print(*lines, sep="\n", file=stream)


def _report(result: HeldOutScore) -> Iterator[str]:
    items = "trees" if result.input == "trees" else "sentences"
    rows = {
        f"{items.capitalize()} scored": f"{result.scored:,}",
        f"{items.capitalize()} skipped": f"{result.skipped:,}",
        "Words": f"{result.words:,}",
        "Rare words": f"{result.rare_words:,}",
        "Log-likelihood": f"{result.log_likelihood:,.2f}",
        "Perplexity": f"{result.perplexity:,.2f}",
    }
    yield from (f"{name:18}{value:>14}" for name, value in rows.items())
    yield f"\nThe distribution is over {items} of {result.vocabulary:,} terminals."
    if result.terminals == "lemmas":
        yield "They are lemmas, and one that stands for all unknown words. This scores the grammar"
        yield "alone: the tagger and the span model, which guide it in parsing, are not generative."
    else:
        yield "They are words, and signatures, each of which stands for a class of rare words."
    if not result.normalised:
        yield "The word penalty makes it sum to less than 1, which raises the perplexity."
