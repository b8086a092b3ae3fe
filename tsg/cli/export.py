from collections.abc import Iterator
from typing import get_args

import click

from tsg.cli import destinations, options
from tsg.formats.files import read_lines, source_name
from tsg.pipeline.export.exporter import Exporter
from tsg.pipeline.export.writers import CDEC_WEIGHTS, WRITERS
from tsg.pipeline.parse.parser import InputKind


@click.command()
@options.model
@click.option(
    "--format", "grammar_format", type=click.Choice(list(WRITERS)), help="Write the grammar."
)
@click.option("--weights", type=options.OUTPUT_FILE, help="With --format cdec, its weights file.")
@click.option(
    "--terminals", type=options.INPUT_FILE, help="Write these sentences as the grammar's terminals."
)
@click.option(
    "--restore", type=options.INPUT_FILE, help="Write a decoder's output as treebank trees."
)
@click.option("--tokens", type=options.INPUT_FILE, help="With --restore, the original sentences.")
@options.input_option(get_args(InputKind), "tokens", "The form of the sentences, as in tsg parse.")
@options.encoding
@options.output
def command(
    model: str | None,
    grammar_format: str | None,
    weights: str | None,
    terminals: str | None,
    restore: str | None,
    tokens: str | None,
    input: InputKind,
    encoding: str,
    output: str,
) -> None:
    """Export a grammar to cdec, disco-dop or NLTK, and convert their input and output."""
    if not (grammar_format or terminals or restore) and destinations.named_format(output) == "cdec":
        grammar_format = "cdec"
    if sum(map(bool, (grammar_format, terminals, restore))) != 1:
        raise click.UsageError("give exactly one of --format, --terminals and --restore")
    if bool(restore) != bool(tokens):
        raise click.UsageError("--restore and --tokens go together")
    if weights and grammar_format != "cdec":
        raise click.UsageError("--weights goes with --format cdec")

    def sentences(path: str) -> Iterator[tuple[str, ...]]:
        read = exporter.parser.read_files(path, input=input, encoding=encoding)
        return (sentence.tokens for sentence in read)

    formats = ["tokens"] if terminals else ["tree"] if restore else []
    with destinations.open_outputs(output, weights, *formats) as (stream, weights_stream):
        exporter = Exporter(model)
        if grammar_format:
            stream.writelines(exporter.grammar(grammar_format))
        elif terminals:
            mapped = map(exporter.terminals, filter(None, sentences(terminals)))
            stream.writelines(f"{' '.join(line)}\n" for line in mapped)
        elif restore and tokens:
            parses, source = read_lines(restore), source_name(restore)
            trees = exporter.restore_all(parses, sentences(tokens), source)
            stream.writelines(f"{tree}\n" for tree in trees)
        if weights_stream:
            weights_stream.write(CDEC_WEIGHTS)
