"""Options that several commands share."""

from collections.abc import Callable

import click

from tsg.formats.files import STANDARD_STREAM, check_encoding

INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
INPUT_PATH = click.Path(exists=True, allow_dash=True)
MODEL_OR_SHIPPED = click.Path(exists=True, dir_okay=False)
"""The type of a parameter that stands for the shipped French model when it is not given."""
OUTPUT_FILE = click.Path(dir_okay=False, readable=False, allow_dash=True)


def _known_encoding(ctx: click.Context, parameter: click.Parameter, name: str) -> str:
    check_encoding(name)
    return name


def encoding_option(*names: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        *names, default="utf-8", show_default=True, callback=_known_encoding, help=help
    )


encoding = encoding_option("--encoding", help="Encoding of the input files, but for any list.")
list_encoding = encoding_option("--list-encoding", help="Encoding of the list of expressions.")
output = click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    default=STANDARD_STREAM,
    help="Write to this file, which is replaced only on success. A name in .gz is compressed.",
)
model = click.option(
    "-m",
    "--model",
    type=MODEL_OR_SHIPPED,
    help="A model file.  [default: the shipped French model]",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    help="Workers; results do not depend on their number.  [default: the cores available]",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
)
input_kind = click.option(
    "--input",
    "input_kind",
    type=click.Choice(["text", "lines", "tokens", "conllu"]),
    default="text",
    show_default=True,
    help="Running text, a raw sentence a line, spaced tokens a line, or CoNLL-U and cupt.",
)
threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Report the MWEs above this probability: raise it for precision, lower it for recall.",
)
lexicon = click.option(
    "--lexicon",
    type=click.Path(exists=True, dir_okay=False),
    help="More expressions to look for, one a line, each with an optional tab and label.",
)
ids = click.option(
    "--ids",
    type=INPUT_FILE,
    help="Split FTB XML by this list of sentence ids: 1,235 test, 1,235 dev, then train.",
)
part = click.option(
    "--part",
    type=click.Choice(["train", "dev", "test"]),
    help="The part of that split to read.  [default: train]",
)
treebanks = click.argument(
    "treebanks", metavar="TREEBANK...", nargs=-1, required=True, type=INPUT_PATH
)
