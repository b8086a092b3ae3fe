"""Sentences from CoNLL-U and cupt. This module also offers the functions that write cupt."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tsg.errors import SettingError
from tsg.formats.conllu_blocks import (
    COLUMNS,
    CUPT_COLUMNS,
    UNSET,
    Block,
    Token,
    declaration,
    read_blocks,
    read_conllu,
)
from tsg.formats.conllu_columns import given_words, has_broken_heads
from tsg.formats.conllu_surface import forms_of, owners_of_words, surface_tokens, text_of
from tsg.formats.cupt import RENAMED, as_cupt, as_cupt_file, cupt_header
from tsg.formats.files import PathLike
from tsg.lang.contractions import Joiner
from tsg.lang.ud import Profile
from tsg.trees.sentence import Given, Mention, Sentence

__all__ = [
    "TAG_COLUMNS",
    "Annotated",
    "Block",
    "as_cupt",
    "as_cupt_file",
    "cupt_header",
    "read_annotated",
    "read_blocks",
    "read_conllu_sentences",
]

TAG_COLUMNS = ("XPOS", "UPOS")

log = logging.getLogger(__name__)


@dataclass(slots=True, frozen=True)
class Annotated:
    """A sentence of a corpus, over surface tokens."""

    line: int
    tokens: tuple[str, ...]
    tags: tuple[str, ...]
    """XPOS, else UPOS, else empty. Those of a range's words are joined by `+`."""
    lemmas: tuple[str, ...]
    """LEMMA, else the form. Those of a range's words are joined by a space."""
    mentions: list[Mention]
    is_annotated: bool
    """False if the MWE column is missing or has a `_`: then `mentions` may lack some."""


def read_annotated(
    path: PathLike, *, encoding: str = "utf-8", join: Joiner | None = None
) -> Iterator[Annotated]:
    """The sentences of a cupt or CoNLL-U file. An MWE holds each token that has a word of it.

    `join` finds the contractions that have no range row, as `Parser.find_contractions` does.
    """
    for block in read_conllu(path, encoding):
        tokens = surface_tokens(block, join)
        tags = block.column_or("XPOS", "UPOS")
        lemmas = block.column_or("LEMMA", "FORM")
        owner = owners_of_words(tokens)
        yield Annotated(
            line=block.line,
            tokens=forms_of(block, tokens),
            tags=tuple(["" if UNSET in tags[a:b] else "+".join(tags[a:b]) for _, a, b in tokens]),
            lemmas=tuple([" ".join(lemmas[start:end]) for _, start, end in tokens]),
            mentions=[
                Mention(label, tuple(dict.fromkeys([owner[word] for word in words])))
                for label, words in block.mentions()
            ],
            is_annotated=block.is_annotated,
        )


def read_conllu_sentences(
    lines: Iterable[str],
    source: str,
    *,
    tag_column: str | None = None,
    join: Joiner | None = None,
    profile: Profile | None = None,
) -> Iterator[Sentence]:
    """Sentences to parse, over surface tokens. `start` counts as if each text were one line.

    With `tag_column`, its values are the given tags; that of a range or of `_` is empty, or free.
    `join` finds the contractions that have no range row. For a model with a `profile`, the tokens
    are the words under the ranges, and are given the columns that the profile has.
    """
    if tag_column not in (None, *TAG_COLUMNS):
        raise SettingError(f"tags come from {' or '.join(TAG_COLUMNS)}, not {tag_column!r}")
    start = 0
    for number, block in enumerate(read_blocks(lines, source), 1):
        tokens = surface_tokens(block, join)
        text, offsets = text_of(block, tokens)
        tags = given = None
        if profile:
            offsets = tuple([offsets[owner] for owner in owners_of_words(tokens)])
            tokens = [Token(row, word, word + 1) for word, row in enumerate(block.words)]
            given = _given(block, profile)
        if tag_column:
            place = block.place(tag_column)
            tags = tuple(
                [row[place] if b - a == 1 and row[place] != UNSET else "" for row, a, b in tokens]
            )
        # The block must be readable alone, and only a file's first one names the columns.
        header = "" if block.columns in (COLUMNS, CUPT_COLUMNS) else declaration(block.columns)
        yield Sentence(
            source=source,
            id=_identifier(block) or str(number),
            start=start,
            text=text,
            tokens=forms_of(block, tokens),
            offsets=offsets,
            given_tags=tags,
            given=given,
            conllu=f"{header}\n{block.undeclared()}".lstrip("\n"),
        )
        start += len(text) + 1


def _given(block: Block, profile: Profile) -> tuple[Given, ...]:
    words = given_words(block, profile)
    if profile.has_heads and not words[0].relation and has_broken_heads(block):
        message = "%s, line %d: the heads make no tree, so the parser's own are used."
        log.warning(message, block.source, block.line)
    return tuple(words)


def _identifier(block: Block) -> str:
    """`sent_id`, or the last of the three parts of PARSEME's `source_sent_id`."""
    own = block.comment("sent_id") or block.comment(f"{RENAMED}sent_id")
    return own or (block.comment("source_sent_id") or "").rpartition(" ")[2]
