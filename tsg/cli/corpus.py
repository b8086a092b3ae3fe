import logging

import click

from tsg.pipeline.corpora.sequoia import build_sequoia_mwe


@click.command()
@click.argument("name", type=click.Choice(["sequoia-mwe"]))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False),
    help="The folder to write the parts in.",
)
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, file_okay=False),
    help="Build offline from the source files in this folder, with no checksums.",
)
def command(name: str, output: str, source: str | None) -> None:
    """Download and build an open corpus of trees with MWE brackets."""
    for part, count in build_sequoia_mwe(output, source=source).items():
        logging.getLogger("tsg").info("%s", f"{name} {part}: {count:,} sentences")
