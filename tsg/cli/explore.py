import sys

import click

from tsg.cli import destinations, options
from tsg.errors import SettingError
from tsg.explore.pages.explorer import explorer_page
from tsg.formats.files import STANDARD_STREAM


@click.command()
@options.model
@click.option(
    "--treebank",
    multiple=True,
    type=options.INPUT_PATH,
    help="Put these trees in the page, to show slot fillers and examples.",
)
@options.encoding
@options.output
def command(model: str | None, treebank: tuple[str, ...], encoding: str, output: str) -> None:
    """Write a page for searching a whole grammar in the browser, offline."""
    if output == STANDARD_STREAM and sys.stdout and sys.stdout.isatty():
        raise SettingError("the page is for a browser; name its file, as in -o grammar.html")
    with destinations.open_output(output, "html") as stream:
        stream.write(explorer_page(model, treebank=treebank, encoding=encoding))
