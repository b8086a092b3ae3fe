import click

from tsg.cli import destinations, options
from tsg.formats.treebank import stream_treebank
from tsg.trees.tree import token_line

_FORMATS = ("tree", "tokens")


@click.command()
@options.treebanks
@options.output_format(
    _FORMATS, "One tree a line, or its words as `tsg parse --input tokens` takes them."
)
@options.ids
@options.part
@options.encoding
@options.output
def command(
    treebanks: tuple[str, ...],
    output_format: str | None,
    ids: str | None,
    part: str | None,
    encoding: str,
    output: str,
) -> None:
    """Write treebanks as plain brackets, just as training reads them.

    A TREEBANK is a file or a folder: FTB XML, or the brackets of SPMRL, Sequoia, Stanford, Negra,
    the Penn Treebank or the Penn historical corpora. With none, standard input is read.
    """
    with destinations.open_output(output) as stream:
        output_format = output_format or destinations.format_for(output, _FORMATS)
        for tree in stream_treebank(treebanks, encoding=encoding, ids=ids, part=part):
            print(tree if output_format == "tree" else token_line(tree.words()), file=stream)
