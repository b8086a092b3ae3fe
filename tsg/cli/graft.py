import logging

import click

from tsg.cli import destinations, options
from tsg.formats.treebank import stream_treebank
from tsg.pipeline.graft.grafting import UNMATCHED_CHOICES, graft_layer, graft_list
from tsg.trees.tree import Tree


@click.command()
@options.treebanks
@click.option(
    "--layer",
    "layers",
    multiple=True,
    type=options.INPUT_PATH,
    help="A cupt or CoNLL-U file or folder with the same sentences. May be repeated.",
)
@click.option(
    "--list",
    "expression_list",
    type=options.INPUT_FILE,
    help="A list of expressions, one a line, each perhaps with a tab and a label.",
)
@click.option(
    "--relations",
    metavar="NAME,...",
    default="",
    help="The layer's relations that join an MWE.  [default: its MWE column, else fixed]",
)
@click.option(
    "--unmatched",
    type=click.Choice(UNMATCHED_CHOICES),
    default="error",
    show_default=True,
    help="What to do with a tree that the layer lacks.",
)
@click.option(
    "--report",
    type=options.OUTPUT_FILE,
    help="List in this file each expression that got no bracket, and why.",
)
@options.encoding
@options.list_encoding
@options.output
def command(
    treebanks: tuple[str, ...],
    layers: tuple[str, ...],
    expression_list: str | None,
    relations: str,
    unmatched: str,
    report: str | None,
    encoding: str,
    list_encoding: str,
    output: str,
) -> None:
    """Lay MWEs over a treebank as flat brackets, from a layer or from a list."""
    if bool(layers) == bool(expression_list):
        raise click.UsageError("give either --layer or --list")
    if relations and not layers:
        raise click.UsageError("--relations needs --layer")
    with destinations.open_outputs(output, report, "tree") as (stream, details):
        trees = stream_treebank(treebanks, encoding=encoding)

        def write(tree: Tree) -> None:
            stream.write(f"{tree}\n")

        if expression_list:
            result = graft_list(trees, expression_list, encoding=list_encoding, write=write)
        else:
            result = graft_layer(
                trees,
                layers,
                relations=relations,
                unmatched=unmatched,
                encoding=encoding,
                write=write,
            )
        if details:
            stream.flush()  # The two may share a stream, and then the trees come first.
            details.writelines(f"{skipped}\n" for skipped in result.skipped)
    logging.getLogger("tsg").info("%s", result.summary())
