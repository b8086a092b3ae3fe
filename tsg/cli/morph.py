"""`tsg morph`. Each command imports what it needs, so that help works without the extras."""

import json
import logging
from collections.abc import Callable
from typing import Any

import click

from tsg.cli import destinations, options
from tsg.cli.options import NAMED_FILE
from tsg.extras import import_extra
from tsg.formats.files import STANDARD_STREAM
from tsg.pipeline.model.overrides import parse_assignments
from tsg.pipeline.parse.parser import InputKind

_PARALLEL_OPTIONS = (
    click.option("--source", type=options.INPUT_FILE, required=True, help="Tagged CoNLL-U."),
    click.option("--target", type=options.INPUT_FILE, required=True, help="Its translation."),
    click.option(
        "--links",
        type=options.INPUT_FILE,
        help="A sentence a line, as 0-0 1-2, target first.  [default: eflomal makes them]",
    ),
    click.option(
        "--sure-links", type=options.INPUT_FILE, help="The links that both directions share."
    ),
    click.option(
        "--source-tags",
        type=click.Choice(["auto", "prague", "features"]),
        default="auto",
        show_default=True,
        help="Read Prague tags from XPOS, or UD features from FEATS.",
    ),
    click.option(
        "--extra-text",
        type=(options.INPUT_FILE, options.INPUT_FILE),
        metavar="TARGET SOURCE",
        help="More parallel text for eflomal: raw, a sentence a line.",
    ),
    options.encoding,
    options.output,
)


def _parallel_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_PARALLEL_OPTIONS):
        function = option(function)
    return function


def _percentage(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


@click.group()
def command() -> None:
    """Give English words the morphology that Czech would mark."""


@command.command()
@_parallel_options
def project(output: str, **arguments: Any) -> None:
    """Carry tags from a source to its translation."""
    from tsg.morph.projection import project

    with destinations.open_output(output, "conllu", "cupt") as stream:
        stream.writelines(str(projection.block) for projection in project(**arguments))


@command.command()
@_parallel_options
def validate(output: str, **arguments: Any) -> None:
    """Show how often projected values agree with Penn tags."""
    from tsg.morph.projection import project
    from tsg.morph.scores import agreement, mean_percentage

    with destinations.open_output(output, "text") as stream:
        shares = agreement(project(**arguments))
        print("Tag   Value  Agreement      Words", file=stream)
        for (penn, value), share in shares.items():
            figures = f"{_percentage(share.percentage):>9}{share.words:11,}"
            print(f"{penn:6}{value:7}{figures}", file=stream)
        print(f"Mean{mean_percentage(shares.values()):18.1f}", file=stream)


@command.command()
@click.argument(
    "projected", metavar="PROJECTED...", nargs=-1, required=True, type=options.INPUT_FILE
)
@click.option("-o", "--output", type=options.OUTPUT_FILE, required=True, help="The file to write.")
@click.option("--preset", type=click.Choice(["best", "paper"]), default="best", show_default=True)
@click.option("--classifier", type=click.Choice(["network", "maxent"]), help="[default: network]")
@click.option(
    "--raw-text",
    is_flag=True,
    default=None,
    help="Ignore the file's tags and dependencies, so that the tagger can read raw text.",
)
@click.option("--embeddings", type=NAMED_FILE, help="Start from word vectors in GloVe's format.")
@click.option("--encoder", metavar="NAME", help="A Hugging Face encoder, by name or folder.")
@click.option("--parser", type=NAMED_FILE, help="A tsg model.  [default: the shipped English one]")
@click.option("--features", metavar="GROUP,...", help="Groups of features.  [default: all]")
@click.option("--seed", type=int, help="[default: 0]")
@options.assignments("--set hidden=1000")
@options.encoding
def train(output: str, assignments: tuple[str, ...], **given: Any) -> None:
    """Learn a tagger from projected CoNLL-U."""
    destinations.check(output)
    destinations.format_for(output, ["model"])
    import_extra("torch", "morph")
    from tsg.morph.settings import Settings
    from tsg.morph.tagger import train

    if (features := given.pop("features")) is not None:
        assignments += (f"features={features}",)
    named = {name: value for name, value in given.items() if value is not None}
    train(output=output, **parse_assignments(assignments, Settings) | named)
    logging.getLogger("tsg").info("Wrote %s.", output)


@command.command()
@click.argument("file", default=STANDARD_STREAM, type=options.INPUT_FILE)
@click.option("-m", "--model", type=NAMED_FILE, required=True, help="A file from tsg morph train.")
@options.input_option(
    ["conllu", "text", "lines", "tokens"],
    "conllu",
    "CoNLL-U, running text, a raw sentence a line, or spaced tokens a line.",
)
@options.encoding
@options.output
def tag(file: str, model: str, input: InputKind, encoding: str, output: str) -> None:
    """Write CoNLL-U with a UniMorph tag for each word."""
    with destinations.open_output(output, "conllu", "cupt") as stream:
        import_extra("torch", "morph")
        from tsg.morph.tagger import Tagger

        blocks = Tagger.read(model).tag_file(file, input=input, encoding=encoding)
        stream.writelines(map(str, blocks))


@command.command("eval")
@click.argument("gold", type=options.INPUT_FILE)
@click.argument("predicted", type=options.INPUT_FILE, required=False)
@click.option("-m", "--model", type=NAMED_FILE, help="Tag GOLD with this, in place of PREDICTED.")
@options.as_json
@options.encoding
@options.output
def evaluate(
    gold: str, predicted: str | None, model: str | None, as_json: bool, encoding: str, output: str
) -> None:
    """Score tags against projected ones, beside three baselines."""
    from tsg.morph.scores import MEASURES, score_files

    with destinations.open_output(output) as stream:
        as_json = as_json or destinations.asks_for_json(output)
        if predicted and not model:
            words, accuracy = score_files(gold, predicted, encoding=encoding)
        elif model and not predicted:
            import_extra("torch", "morph")
            from tsg.morph.tagger import Tagger

            words, accuracy = Tagger.read(model).evaluate(gold, encoding=encoding)
        else:
            raise click.UsageError("give either PREDICTED or --model")
        if as_json:
            print(json.dumps({"words": words, **accuracy}), file=stream)
            return
        print(f"{words:,} words".ljust(18), *[f"{name:>11}" for name in accuracy], file=stream)
        for measure in MEASURES:
            cells = [f"{_percentage(row[measure]):>11}" for row in accuracy.values()]
            print(f"{measure:18}", *cells, file=stream)
