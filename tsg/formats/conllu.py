"""Sentences from CoNLL-U and cupt, and expressions back into cupt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import quote

from tsg.errors import SettingError
from tsg.formats.conllu_blocks import (
    COLUMNS,
    CUPT_COLUMNS,
    MWE_COLUMN,
    NO_MWE,
    UNSET,
    Block,
    Token,
    declaration,
    read_blocks,
)
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.trees.sentence import Expression, Mention, Offsets, ParsedSentence, Sentence

__all__ = [
    "CUPT_HEADER",
    "TAG_COLUMNS",
    "Annotated",
    "Block",
    "as_cupt",
    "as_cupt_file",
    "cupt_header",
    "mwe_codes",
    "read_annotated",
    "read_blocks",
    "read_conllu_sentences",
]

CUPT_HEADER = declaration(CUPT_COLUMNS) + "\n"
TAG_COLUMNS = ("XPOS", "UPOS")

_NO_SPACE = "SpaceAfter=No"
# What some reader or other takes for the end of a field or of a line.
_SEPARATOR = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]")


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


def read_annotated(path: PathLike, *, encoding: str = "utf-8") -> Iterator[Annotated]:
    """The sentences of a cupt or CoNLL-U file. An MWE holds each token that has a word of it."""
    for block in read_blocks(read_lines(path, encoding), source_name(path)):
        tokens = block.tokens()
        tags = block.column_or("XPOS", "UPOS")
        lemmas = block.column_or("LEMMA", "FORM")
        owner = [index for index, (_, start, end) in enumerate(tokens) for _ in range(start, end)]
        yield Annotated(
            line=block.line,
            tokens=_forms(block, tokens),
            tags=tuple(["" if UNSET in tags[a:b] else "+".join(tags[a:b]) for _, a, b in tokens]),
            lemmas=tuple([" ".join(lemmas[start:end]) for _, start, end in tokens]),
            mentions=[
                Mention(label, tuple(dict.fromkeys([owner[word] for word in words])))
                for label, words in block.mentions()
            ],
            is_annotated=block.is_annotated,
        )


def read_conllu_sentences(
    lines: Iterable[str], source: str, *, tag_column: str | None = None
) -> Iterator[Sentence]:
    """Sentences to parse, over surface tokens. `start` counts as if each text were one line.

    With `tag_column`, its values are the given tags; that of a range or of `_` is empty, or free.
    """
    if tag_column not in (None, *TAG_COLUMNS):
        raise SettingError(f"tags come from {' or '.join(TAG_COLUMNS)}, not {tag_column!r}")
    start = 0
    for number, block in enumerate(read_blocks(lines, source), 1):
        tokens = block.tokens()
        forms = _forms(block, tokens)
        text = block.comment("text") or ""
        offsets = _aligned(forms, text)
        if offsets is None:
            text, offsets = _rebuilt(block, tokens)
        tags = None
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
            tokens=forms,
            offsets=offsets,
            given_tags=tags,
            conllu=f"{header}\n{block.undeclared()}".lstrip("\n"),
        )
        start += len(text) + 1


def cupt_header(sentence: Sentence) -> str:
    """The line that names the columns of `as_cupt`: `CUPT_HEADER`, unless the input had others."""
    if not (sentence.conllu or "").startswith(declaration(())):
        return CUPT_HEADER
    return declaration(_marked(sentence, ()).columns) + "\n"


def as_cupt(sentence: ParsedSentence) -> str:
    """A sentence's block with its blank line. An empty sentence, which cupt can't hold, is ''."""
    if sentence.conllu is not None:
        return str(_marked(sentence, sentence.mwes).undeclared())
    if not sentence.tokens:
        return ""
    count = len(sentence.tokens)
    codes = mwe_codes(_mentions(sentence.mwes), list(pairwise(range(count + 1))))
    lines = [
        f"# source_sent_id = . {_unspaced(sentence.source)} {_unspaced(sentence.id)}",
        f"# text = {_field(sentence.text)}",
    ]
    fields = zip(sentence.tokens, sentence.lemmas, sentence.tags, codes, strict=True)
    for number, (form, lemma, tag, code) in enumerate(fields, 1):
        joined = number < count and sentence.offsets[number - 1][1] == sentence.offsets[number][0]
        lines.append(
            f"{number}\t{_field(form)}\t{_field(lemma)}\t_\t{_field(tag)}\t_\t_\t_\t_\t"
            f"{_NO_SPACE if joined else UNSET}\t{code}"
        )
    return "\n".join([*lines, "\n"])


def as_cupt_file(sentences: Iterable[ParsedSentence]) -> Iterator[str]:
    """A whole cupt file, piece by piece. The columns are named again if they change."""
    header = None
    for sentence in sentences:
        if header != (header := cupt_header(sentence)):
            yield header
        yield as_cupt(sentence)
    if header is None:
        yield CUPT_HEADER


def _forms(block: Block, tokens: list[Token]) -> tuple[str, ...]:
    place = block.place("FORM")
    return tuple([token.row[place] for token in tokens])


def _identifier(block: Block) -> str:
    """`sent_id`, or the last of the three parts of PARSEME's `source_sent_id`."""
    return block.comment("sent_id") or (block.comment("source_sent_id") or "").rpartition(" ")[2]


def _aligned(forms: Sequence[str], text: str) -> Offsets | None:
    """Where the forms are in `text`, if it holds nothing else but white space."""
    offsets, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(form)
        offsets.append((start, end))
    return None if text[end:].strip() else tuple(offsets)


def _rebuilt(block: Block, tokens: list[Token]) -> tuple[str, Offsets]:
    """The text that the forms and SpaceAfter spell, and where the forms are in it."""
    misc = block.place("MISC") if "MISC" in block.columns else None
    pieces, offsets, start = [], [], 0
    for form, token in zip(_forms(block, tokens), tokens, strict=True):
        joined = misc is not None and _NO_SPACE in token.row[misc].split("|")
        pieces.append(form if joined else form + " ")
        offsets.append((start, start + len(form)))
        start += len(pieces[-1])
    return "".join(pieces)[: offsets[-1][1]], tuple(offsets)


def _marked(sentence: Sentence, mwes: Iterable[Expression]) -> Block:
    """The block that a sentence came from, with these MWEs in place of any that it had."""
    (block,) = read_blocks((sentence.conllu or "").split("\n"), sentence.source)
    codes = mwe_codes(_mentions(mwes), [(start, end) for _, start, end in block.tokens()])
    return block.with_column(MWE_COLUMN, codes, others=NO_MWE)


def _mentions(mwes: Iterable[Expression]) -> list[Mention]:
    return [Mention(mwe.category or mwe.label, mwe.tokens) for mwe in mwes]


def mwe_codes(mwes: Iterable[Mention], word_spans: list[tuple[int, int]]) -> list[str]:
    """The MWE field of each word, given the words under each token."""
    codes = [NO_MWE] * word_spans[-1][1]
    for number, mwe in enumerate(sorted(mwes, key=lambda mwe: mwe.tokens), 1):
        code = f"{number}:{mwe.label}"
        for token in mwe.tokens:
            for word in range(*word_spans[token]):
                codes[word] = code if codes[word] == NO_MWE else f"{codes[word]};{code}"
                code = str(number)
    return codes


def _field(text: str) -> str:
    """Text that stays within one field of one line."""
    return (text if text.isprintable() else _SEPARATOR.sub(" ", text)).strip(" ") or UNSET


def _unspaced(name: str) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), name) or "."
