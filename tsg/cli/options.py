"""Options that several commands share."""

from collections.abc import Callable, Sequence

import click

from tsg.formats.files import STANDARD_STREAM, check_encoding

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

NAMED_FILE = click.Path(exists=True, dir_okay=False)
"""An input that can't be standard input."""
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
INPUT_PATH = click.Path(exists=True, allow_dash=True)
MODEL_OR_SHIPPED = click.Path(exists=True, dir_okay=False)
"""The type of a parameter that stands for the shipped French model when it is not given."""
OUTPUT_FILE = click.Path(dir_okay=False, readable=False, allow_dash=True)


def _known_encoding(ctx: click.Context, parameter: click.Parameter, name: str) -> str:
    check_encoding(name)
    return name


def encoding_option(*names: str, help: str) -> Decorator:
    return click.option(
        *names, default="utf-8", show_default=True, callback=_known_encoding, help=help
    )


def _or_standard_input(
    ctx: click.Context, parameter: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    return paths or (STANDARD_STREAM,)


def output_format(formats: Sequence[str], help: str = "") -> Decorator:
    """`destinations.format_for` gives the default."""
    default = f"[default: as the name of -o says, else {formats[0]}]"
    return click.option(
        "--format", "output_format", type=click.Choice(formats), help=f"{help}  {default}".strip()
    )


def input_option(kinds: Sequence[str], default: str, help: str) -> Decorator:
    return click.option(
        "--input", type=click.Choice(kinds), default=default, show_default=True, help=help
    )


def seed(help: str) -> Decorator:
    return click.option(
        "--seed", type=click.IntRange(min=0), default=0, show_default=True, help=help
    )


def assignments(example: str) -> Decorator:
    help = f"Override any setting, as in {example}."
    return click.option("--set", "assignments", metavar="NAME=VALUE", multiple=True, help=help)


files = click.argument(
    "files", metavar="[FILE]...", nargs=-1, type=INPUT_FILE, callback=_or_standard_input
)
treebanks = click.argument(
    "treebanks", metavar="[TREEBANK]...", nargs=-1, type=INPUT_PATH, callback=_or_standard_input
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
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
input_kind = input_option(
    ["text", "lines", "tokens", "conllu"],
    "text",
    "Running text, a raw sentence a line, spaced tokens a line, or CoNLL-U and cupt.",
)
threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Report the MWEs above this probability: raise it for precision, lower it for recall.",
)
lexicon = click.option(
    "--lexicon",
    type=NAMED_FILE,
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
