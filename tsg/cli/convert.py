import click

from tsg.cli import options
from tsg.formats.files import STANDARD_STREAM
from tsg.formats.treebank import read_treebank


@click.command()
@click.argument("treebanks", metavar="[TREEBANK]...", nargs=-1, type=options.INPUT_PATH)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["tree", "tokens"]),
    default="tree",
    show_default=True,
    help="One tree a line, or its words as `tsg parse --input tokens` takes them.",
)
@options.ids
@options.part
@options.encoding
@options.output
def command(
    treebanks: tuple[str, ...],
    output_format: str,
    ids: str | None,
    part: str | None,
    encoding: str,
    output: str,
) -> None:
    """Write treebanks as plain brackets, just as training reads them.

    A TREEBANK is a file or a folder: FTB XML, SPMRL, Sequoia, Stanford's form or Penn's.
    """
    with options.open_output(
        output, rewrites="treebanks" if output_format == "tree" else ""
    ) as stream:
        paths = treebanks or [STANDARD_STREAM]
        for tree in read_treebank(paths, encoding=encoding, ids=ids, part=part):
            print(tree if output_format == "tree" else " ".join(tree.words()), file=stream)
