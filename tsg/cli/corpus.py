import logging
from pathlib import Path

import click

from tsg.formats.outputs import check_outputs
from tsg.pipeline.corpora.sequoia import SOURCES, build_sequoia_mwe

_SUFFIXES = (".mrg", ".tok", ".txt", ".cupt")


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
    # Of the folder, only the source files are read, so the parts may be written beside them.
    sources = [Path(source, file.name) for file in SOURCES.values()] if source else []
    parts = [path for part in ("train", "dev", "test") for path in Path(output).glob(f"{part}.*")]
    check_outputs([path for path in parts if path.suffix in _SUFFIXES], sources)
    for part, count in build_sequoia_mwe(output, source=source).items():
        logging.getLogger("tsg").info("%s", f"{name} {part}: {count:,} sentences")
