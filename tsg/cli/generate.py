"""`tsg generate`: random sentences and trees."""

from typing import Any

import click

from tsg.cli import destinations, options
from tsg.pipeline.generative.generating import generate
from tsg.trees.tree import token_line

_FORMATS = ("tokens", "tree")


@click.command()
@options.model
@click.option(
    "-n", "--count", type=click.IntRange(0, 10**9), default=10, show_default=True, help="How many."
)
@click.option("--root", metavar="LABEL", help="Start from this label, such as MWN.")
@options.seed("The same seed gives the same trees.")
@options.output_format(_FORMATS, "A line of words, or a tree.")
@options.output
def command(output_format: str | None, output: str, **settings: Any) -> None:
    """Draw random sentences, or phrases, from a model's grammar.

    The words are the grammar's own: lemmas for the preset best, and for the paper's presets,
    words and signatures such as <rare+plural>.
    """
    with destinations.open_output(output) as stream:
        output_format = output_format or destinations.format_for(output, _FORMATS)
        for tree in generate(**settings):
            print(tree if output_format == "tree" else token_line(tree.words()), file=stream)
