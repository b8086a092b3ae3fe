"""Where a command's results go, and in which format."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TextIO

import click

from tsg.cli import options
from tsg.errors import SettingError
from tsg.formats.files import PathLike, as_paths, check_one_stream, format_suffix
from tsg.formats.outputs import check_outputs
from tsg.formats.writing import replacing_text

_SUFFIXES = {
    "cdec": ".scfg",
    "conllu": ".conllu",
    "csv": ".csv",
    "cupt": ".cupt .conllup",
    "html": ".html .htm",
    "json": ".json",
    "jsonl": ".jsonl .ndjson",
    "model": ".tsg",
    "pdf": ".pdf",
    "tokens": ".tok",
    "tree": ".mrg .ptb .psd",
    "tsv": ".tsv",
    "xlsx": ".xlsx",
    "xml": ".xml",
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def named_format(path: str) -> str | None:
    """The format that a file's name promises. A name such as `out` or `out.txt` promises none."""
    return _FORMATS.get(format_suffix(path))


def format_for(path: str, formats: Sequence[str]) -> str:
    """The one of a command's `formats` that an output's name asks for, or else the first."""
    named = named_format(path) or formats[0]
    if named not in formats:
        parameters = click.get_current_context().command.params
        has_option = any("--format" in parameter.opts for parameter in parameters)
        raise SettingError(
            f"{path}: the name says {named}, but the output is {' or '.join(formats)}; "
            f"choose another name{', or give --format' if has_option else ''}"
        )
    return named


def asks_for_json(path: str) -> bool:
    """Whether scores go out as one JSON object. That is one line, so it is JSON Lines too."""
    return format_for(path, ("text", "json", "jsonl")) != "text"


def check(*outputs: PathLike | None, rewritten: str = "") -> None:
    """Apply the rule for outputs to all that the running command reads.

    The files of the parameter called `rewritten` are exempt.
    """
    inputs = list(_inputs(rewritten))
    check_one_stream(*inputs)
    check_outputs(outputs, inputs)


@contextmanager
def open_output(path: str, *formats: str, rewritten: str = "") -> Iterator[TextIO]:
    """Check and open a command's only output. If `formats` are given, its name must fit one."""
    with open_outputs(path, None, *formats, rewritten=rewritten) as (stream, _):
        yield stream


@contextmanager
def open_outputs(
    main: str, extra: str | None, *formats: str, rewritten: str = ""
) -> Iterator[tuple[TextIO, TextIO | None]]:
    """As `open_output`, with an optional second output.

    If the reader of one of the two leaves, the other is still written.
    """
    check(main, extra, rewritten=rewritten)
    if formats:
        format_for(main, formats)
    with ExitStack() as stack:
        streams = [
            stack.enter_context(replacing_text(path, outlast_reader=extra is not None))
            for path in (main, extra)
            if path is not None
        ]
        yield streams[0], None if extra is None else streams[1]
        # A full disk must show before either file is replaced.
        for stream in streams:
            stream.flush()


def _inputs(excepted: str) -> Iterator[PathLike]:
    """What the running command reads. An input is any parameter that must name an existing path."""
    context = click.get_current_context()
    for parameter in context.command.params:
        kinds = getattr(parameter.type, "types", [parameter.type])
        if parameter.name == excepted or not all(getattr(kind, "exists", False) for kind in kinds):
            continue
        if given := context.params[parameter.name or ""]:
            yield from as_paths(given)
        elif parameter.type is options.MODEL_OR_SHIPPED:
            from tsg.pipeline.model import shipped_model  # This loads NumPy.

            yield shipped_model("french")
