"""Parsing straight to an output format, so that workers do the writing too."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from tsg.errors import SettingError
from tsg.formats.conllu import CUPT_HEADER, as_cupt, cupt_header
from tsg.formats.records import as_jsonl, as_text, as_tree
from tsg.pipeline.batches import map_sentences
from tsg.pipeline.parser import Parser
from tsg.trees.sentence import ParsedSentence, Sentence

_WRITERS: dict[str, Callable[[ParsedSentence], str]] = {
    "text": as_text,
    "tree": as_tree,
    "jsonl": as_jsonl,
    "cupt": as_cupt,
}
FORMATS = tuple(_WRITERS)


def render(
    parser: Parser,
    sentences: Iterable[Sentence],
    output_format: str,
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[str]:
    """The text of an output file, a sentence at a time."""
    if output_format not in _WRITERS:
        raise SettingError(f"the format is one of {', '.join(FORMATS)}, not {output_format!r}")
    write, current = partial(_write, output_format), ""
    for header, record in map_sentences(parser, write, sentences, jobs, scheduler):
        yield record if header == current else header + record
        current = header
    if output_format == "cupt" and not current:
        yield CUPT_HEADER


def _write(output_format: str, parser: Parser, sentence: Sentence) -> tuple[str, str]:
    """The header that must be in force, and the record."""
    header = cupt_header(sentence) if output_format == "cupt" else ""
    return header, _WRITERS[output_format](parser.parse_sentence(sentence))
