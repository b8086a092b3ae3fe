"""Carrying tags from a source language to its translation, along word links."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Literal

from tsg.errors import DataError, SettingError
from tsg.formats.conllu_blocks import UNSET, Block, read_conllu
from tsg.formats.files import PathLike, check_one_stream, read_lines, source_name
from tsg.formats.unused import Unused
from tsg.lang.czech.positional import is_positional, positional_values
from tsg.lang.english.tokens import RULES
from tsg.lang.tokenise import Tokeniser
from tsg.morph.align import MAX_WORDS, Links, Words, align, parse_links
from tsg.morph.tags import Tag, read_column, sentence_name, tag_of_features, with_tags

SourceTags = Literal["auto", "prague", "features"]

_SAMPLE_SENTENCES = 100


@dataclass(frozen=True, slots=True)
class Projection:
    """A sentence and its translation."""

    source: Block
    target: Block
    origins: list[int | None]
    """The source word that each target word takes its tag from."""
    tags: list[Tag | None]

    @property
    def block(self) -> Block:
        """The target, with the tags in MISC."""
        return with_tags(self.target, self.tags)


def project(
    source: PathLike,
    target: PathLike,
    links: PathLike | None = None,
    sure_links: PathLike | None = None,
    *,
    source_tags: SourceTags = "auto",
    extra_text: tuple[PathLike, PathLike] | None = None,
    encoding: str = "utf-8",
) -> Iterator[Projection]:
    """Project the tags of two parallel CoNLL-U files, sentence by sentence.

    `sure_links` are those of `links` that both directions of alignment share. Without links,
    eflomal makes both, helped by any `extra_text`: raw target and source files, a sentence a line.
    """
    if links is None and sure_links is not None:
        raise SettingError("sure links only choose among other links; give --links too")
    if links is not None and extra_text is not None:
        raise SettingError("extra text only serves the aligner; drop it, or drop --links")
    check_one_stream(source, target, links, sure_links, *(extra_text or ()))
    pairs = parallel_blocks(target, source, encoding)
    sample = list(islice(pairs, _SAMPLE_SENTENCES))
    if not sample:
        raise DataError(f"{source_name(target)}: no sentences to project onto")
    column, read = _tag_reader([block for _, block in sample], source_tags)
    pairs = chain(sample, pairs)
    if links is None:
        linked = _aligned(list(pairs), extra_text, encoding)
    else:
        linked = _listed(pairs, links, sure_links, encoding)
    unused, total = Unused(source_name(target), "sentences", "align each with its translation"), 0
    for target_block, source_block, every, sure in linked:
        total += 1
        if not every:
            unused.add("with no links", f"line {target_block.line}")
        given = read_column(source_block, column, read)
        origins = choose_links(len(target_block.words), every, sure)
        tags = [None if origin is None else given[origin] for origin in origins]
        yield Projection(source_block, target_block, origins, tags)
    unused.report(total)


def choose_links(length: int, links: Links, sure: Links) -> list[int | None]:
    """For each target word, its leftmost sure link, or else its leftmost link."""
    chosen = dict([*sorted(links, reverse=True), *sorted(sure, reverse=True)])
    return [chosen.get(word) for word in range(length)]


def parallel_blocks(
    first: PathLike, second: PathLike, encoding: str
) -> Iterator[tuple[Block, Block]]:
    """The sentences of two files that must have as many."""
    pairs = zip_longest(read_conllu(first, encoding), read_conllu(second, encoding))
    for count, (one, other) in enumerate(pairs):
        if one is None or other is None:
            block, shorter = (other, first) if one is None else (one, second)
            problem = (
                f"{sentence_name(block)} has no partner, as {source_name(shorter)} ends after "
                f"{count:,} sentences; give files with the same sentences in the same order"
            )
            raise DataError.at(block.source, block.line, problem)
        yield one, other


def _tag_reader(sample: Sequence[Block], kind: SourceTags) -> tuple[str, Callable[[str], Tag]]:
    if kind not in ("auto", "prague", "features"):
        raise SettingError(f"source tags are auto, prague or features, not {kind!r}")
    tags = [tag for block in sample for tag in block.column("XPOS")]
    if kind == "prague" or (kind == "auto" and 2 * sum(map(is_positional, tags)) >= len(tags)):
        return "XPOS", positional_values
    if all(field == UNSET for block in sample for field in block.column("FEATS")):
        problem = "no Prague tags in XPOS and no features in FEATS; tag the source first"
        raise DataError(f"{sample[0].source}: {problem}")
    return "FEATS", tag_of_features


def _listed(
    pairs: Iterable[tuple[Block, Block]],
    links: PathLike,
    sure_links: PathLike | None,
    encoding: str,
) -> Iterator[tuple[Block, Block, Links, Links]]:
    paths = [links] if sure_links is None else [links, sure_links]
    files = [(source_name(path), read_lines(path, encoding)) for path in paths]
    number = 0
    for number, (target, source) in enumerate(pairs, 1):
        found: list[Links] = []
        for name, lines in files:
            line = next(lines, None)
            try:
                found.append(_checked(line, len(target.words), len(source.words)))
                if stray := found[-1] - found[0]:
                    link = "{}-{}".format(*min(stray))
                    raise ValueError(f"sure link {link} is not in {files[0][0]}; swap the files?")
            except ValueError as error:
                raise DataError.at(name, number, f"{sentence_name(target)}: {error}") from None
        yield target, source, found[0], found[-1]
    for name, lines in files:
        for extra, line in enumerate(lines, number + 1):
            if line.strip():
                problem = f"links after the last one, {sentence_name(target)}; give each one line"
                raise DataError.at(name, extra, problem)


def _checked(line: str | None, targets: int, sources: int) -> Links:
    if line is None:
        raise ValueError("the links end here; give each sentence a line, empty if it has none")
    links = parse_links(line)
    for target, source in sorted(links):
        if target >= targets or source >= sources:
            raise ValueError(
                f"link {target}-{source} is out of range, as the target has {targets} words and "
                f"the source {sources}; count from 0, and put the target first"
            )
    return links


def _aligned(
    pairs: Sequence[tuple[Block, Block]],
    extra_text: tuple[PathLike, PathLike] | None,
    encoding: str,
) -> Iterator[tuple[Block, Block, Links, Links]]:
    for block in chain.from_iterable(pairs):
        if len(block.words) > MAX_WORDS:
            problem = f"{sentence_name(block)} has over {MAX_WORDS:,} words; split it to align it"
            raise DataError.at(block.source, block.line, problem)
    words: list[tuple[Words, Words]] = [(a.column("FORM"), b.column("FORM")) for a, b in pairs]
    if extra_text:
        tokens = Tokeniser(RULES, frozenset()).tokens
        targets, sources = (list(map(tokens, read_lines(path, encoding))) for path in extra_text)
        if len(targets) != len(sources):
            raise DataError(
                f"{source_name(extra_text[0])} has {len(targets):,} lines and "
                f"{source_name(extra_text[1])} {len(sources):,}; give a sentence a line in both"
            )
        extra = list(zip(targets, sources, strict=True))
        _report_unalignable(source_name(extra_text[0]), extra)
        words += extra
    for (target, source), (links, sure) in zip(pairs, align(words), strict=False):
        yield target, source, links, sure


def _report_unalignable(source: str, pairs: Sequence[tuple[Words, Words]]) -> None:
    unused = Unused(source, "lines", "give a sentence a line, and its translation on the same line")
    for line, pair in enumerate(pairs, 1):
        if max(map(len, pair)) > MAX_WORDS:
            unused.add(f"with over {MAX_WORDS:,} words", f"line {line}")
        elif any(pair) and not all(pair):
            unused.add("with one side empty", f"line {line}")
    unused.report(len(pairs))
