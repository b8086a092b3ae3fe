"""Parsing straight to an output format, so that workers do the writing too."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tsg.errors import SettingError
from tsg.formats.cupt import as_headed_cupt, merge_cupt
from tsg.formats.records import as_jsonl, as_text, as_tree
from tsg.pipeline.parse.batches import map_sentences
from tsg.pipeline.parse.parser import Parser
from tsg.trees.sentence import ParsedSentence, Sentence


class Format(NamedTuple):
    """How sentences are written. Its functions go to the workers, so they must pickle."""

    record: Callable[[ParsedSentence], str]
    header: Callable[[str], str] | None = None
    """What comes before the sentences of a source, from its name."""
    opening: str = ""
    closing: str = ""
    merge: Callable[[Iterable[str]], Iterator[str]] = iter
    """What makes one file of the records, if they can't just follow one another."""


FORMATS = {
    "text": Format(as_text),
    "tree": Format(as_tree),
    "jsonl": Format(as_jsonl),
    "cupt": Format(as_headed_cupt, merge=merge_cupt),
}


def render(
    parser: Parser,
    sentences: Iterable[Sentence],
    output_format: str | Format,
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[str]:
    """The text of an output file, a sentence at a time."""
    layout = FORMATS.get(output_format) if isinstance(output_format, str) else output_format
    if layout is None:
        raise SettingError(f"the format is one of {', '.join(FORMATS)}, not {output_format!r}")
    write = partial(_write, layout.record)
    records = map_sentences(parser, write, sentences, jobs, scheduler)
    yield from layout.merge(_framed(layout, records))


def _framed(layout: Format, records: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The records, with the opening, each source's header, and the closing."""
    opening, current = layout.opening, None
    for source, record in records:
        header = layout.header(source) if layout.header and source != current else ""
        yield opening + header + record
        opening, current = "", source
    if ending := opening + layout.closing:
        yield ending


def _write(
    record: Callable[[ParsedSentence], str],
    parser: Parser,
    sentences: list[Sentence],
) -> list[tuple[str, str]]:
    return [(each.source, record(each)) for each in parser.parse_batch(sentences)]
