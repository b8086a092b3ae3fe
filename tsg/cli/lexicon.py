from typing import Any

import click

from tsg.cli import destinations, options
from tsg.explore.inventory.entries import build_lexicon
from tsg.explore.inventory.table import write_lexicon


@click.command()
@options.files
@options.model
@options.input_kind
@click.option(
    "--new", is_flag=True, help="Leave out what training, the dictionary or --lexicon knew."
)
@click.option(
    "--min-count", type=click.IntRange(min=1), default=1, help="Leave out what is found less often."
)
@options.threshold
@options.lexicon
@options.encoding
@options.list_encoding
@options.output
@options.jobs
@options.scheduler
def command(files: tuple[str, ...], output: str, **rest: Any) -> None:
    """List the multiword expressions of a corpus by lemma.

    The table is tab-separated: a spreadsheet opens it, and --lexicon reads it back.
    """
    with destinations.open_output(output, "tsv") as stream:
        write_lexicon(build_lexicon(files, **rest), stream)
