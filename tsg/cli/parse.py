import click

from tsg.cli import destinations, options
from tsg.formats.rewriting import only_gains_a_column
from tsg.formats.writing import is_replaced
from tsg.pipeline.parse.kbest import MAX_KBEST
from tsg.pipeline.parse.output import FORMATS, Format, render
from tsg.pipeline.parse.parser import InputKind, load

_FORMATS = (*FORMATS, "html")


@click.command()
@options.files
@options.model
@options.input_kind
@options.output_format(_FORMATS)
@click.option(
    "--tags",
    type=click.Choice(["XPOS", "UPOS"], case_sensitive=False),
    help="Keep the tags in this column of CoNLL-U.  [default: as the model was trained]",
)
@click.option(
    "--words-only",
    is_flag=True,
    help="Ignore the lemmas, tags and heads of CoNLL-U, though the model was trained with them.",
)
@click.option("--verbal", is_flag=True, help="Report only the verbal MWEs.")
@click.option(
    "--kbest",
    metavar="N",
    type=click.IntRange(1, MAX_KBEST),
    help="Add the N best trees and their scores to each record of jsonl.",
)
@options.threshold
@options.lexicon
@options.encoding
@options.list_encoding
@options.output
@options.jobs
@options.scheduler
def command(
    files: tuple[str, ...],
    model: str | None,
    input: InputKind,
    output_format: str | None,
    tags: str | None,
    words_only: bool,
    verbal: bool,
    kbest: int | None,
    threshold: float | None,
    lexicon: str | None,
    encoding: str,
    list_encoding: str,
    output: str,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Parse text, and find its multiword expressions."""
    writes_cupt = (output_format or destinations.named_format(output)) == "cupt"
    in_place = writes_cupt and input == "conllu" and only_gains_a_column(files, output, encoding)
    with destinations.open_output(output, rewritten="files" if in_place else "") as stream:
        output_format = output_format or destinations.format_for(output, _FORMATS)
        if verbal and output_format == "tree":
            raise click.UsageError("a tree keeps all its brackets; give --verbal another --format")
        if kbest and output_format != "jsonl":
            raise click.UsageError("only jsonl has room for the best trees; add --format jsonl")
        parser = load(
            model,
            threshold=threshold,
            lexicon=lexicon,
            encoding=list_encoding,
            verbal=verbal,
            kbest=kbest or 0,
        )
        sentences = parser.read_files(
            files,
            input=input,
            tag_column=tags,
            words_only=words_only,
            encoding=encoding,
        )
        layout: str | Format = output_format
        if output_format == "html":
            from tsg.explore.pages.highlight import highlighted_page  # others start sooner without

            layout = highlighted_page(parser.model.language)
        has_a_reader = not is_replaced(output)  # A file is hidden until it is complete.
        for text in render(parser, sentences, layout, jobs=jobs, scheduler=scheduler):
            stream.write(text)
            if has_a_reader:
                stream.flush()
