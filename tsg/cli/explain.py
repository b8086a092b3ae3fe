import shutil

import click

from tsg.cli import destinations, options
from tsg.explore.explain.explanation import explain
from tsg.explore.explain.narration import narrate
from tsg.pipeline.parse.kbest import MAX_KBEST
from tsg.pipeline.parse.parser import InputKind, load


@click.command()
@click.argument("words", metavar="SENTENCE", nargs=-1, required=True)
@options.model
@options.input_option(
    ["text", "lines", "tokens"], "text", "Running text, a single raw sentence, or spaced tokens."
)
@click.option(
    "--kbest",
    metavar="N",
    type=click.IntRange(0, MAX_KBEST),
    default=0,
    help="List N other parses too.",
)
@options.threshold
@options.lexicon
@options.encoding_option("--encoding", "--list-encoding", help="Encoding of the --lexicon.")
@options.output
def command(
    words: tuple[str, ...],
    model: str | None,
    input: InputKind,
    kbest: int,
    threshold: float | None,
    lexicon: str | None,
    encoding: str,
    output: str,
) -> None:
    """Show a sentence's tree, its fragments, and the evidence about each expression."""
    text, width = " ".join(words), shutil.get_terminal_size((100, 0)).columns
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise click.BadParameter("it is not UTF-8; set your terminal so", param_hint="SENTENCE")
    with destinations.open_output(output, "text") as stream:
        parser = load(model, threshold=threshold, lexicon=lexicon, encoding=encoding)
        explanations = explain(parser, text, input=input, kbest=kbest)
        if not explanations:
            raise click.BadParameter("it has no words", param_hint="SENTENCE")
        stream.write("\n".join([narrate(explanation, width) for explanation in explanations]))
