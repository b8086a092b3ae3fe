"""Writing parsed sentences as cupt, the format of PARSEME's edition 2.0."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from urllib.parse import quote

from tsg.errors import DataError
from tsg.formats.conllu_blocks import (
    CUPT_COLUMNS,
    MWE_COLUMN,
    NO_MWE,
    UNSET,
    Block,
    declaration,
    read_blocks,
)
from tsg.formats.conllu_surface import NO_SPACE, forms_of, text_of
from tsg.lang.universal import parseme_category, universal_tag
from tsg.trees.sentence import Expression, Mention, ParsedSentence, Sentence

CUPT_HEADER = declaration(CUPT_COLUMNS) + "\n"
RENAMED = "original_"
"""What is put before the key of an id that PARSEME's validator would reject."""

# No field may hold a run of spaces, or what some reader takes for the end of a field or a line.
_BAD_SPACE = re.compile(r"\s{2,}|[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_NOT_SPACE = re.compile(r"\S")
# The surrogates stand for the bytes of a file name that is not in UTF-8.
_BAD_IN_NAME = re.compile(r"[\s\udc80-\udcff]")
_SOURCE_COMMENT = re.compile(r"# source_sent_id\s*=\s*\S+\s+\S+\s+\S+")
_BEFORE_ID = re.compile(r"^#\s*(?=(?:source_)?sent_id)")


def as_cupt_file(sentences: Iterable[ParsedSentence]) -> Iterator[str]:
    """A whole cupt file, a little at a time."""
    return merge_cupt(map(as_headed_cupt, sentences))


def as_headed_cupt(sentence: ParsedSentence) -> str:
    """A cupt file that holds one sentence."""
    return cupt_header(sentence) + as_cupt(sentence)


def merge_cupt(files: Iterable[str]) -> Iterator[str]:
    """Files of one sentence each, as one file. Only a file's first line may name its columns."""
    first_header = None
    for file in files:
        header, _, sentence = file.partition("\n")
        if first_header is None:
            first_header = header
            yield file
        elif header == first_header:
            yield sentence
        else:
            yield _rearranged(file, first_header.partition("=")[2].split())
    if first_header is None:
        yield CUPT_HEADER


def cupt_header(sentence: Sentence) -> str:
    """The line that names the columns of `as_cupt`: `CUPT_HEADER`, unless the input had others."""
    header = (sentence.conllu or "").partition("\n")[0]
    if not header.startswith(declaration(())):
        return CUPT_HEADER
    return f"{header}\n" if MWE_COLUMN in header.split() else f"{header} {MWE_COLUMN}\n"


def as_cupt(sentence: ParsedSentence) -> str:
    """A sentence's block with its blank line. An empty sentence, which cupt can't hold, is ''."""
    if not sentence.tokens:
        return ""
    return _fresh_rows(sentence) if sentence.conllu is None else _own_rows(sentence)


def mwe_codes(mwes: Iterable[Mention], length: int) -> list[str]:
    """The MWE field of each of a sentence's words."""
    codes = [NO_MWE] * length
    for number, mwe in enumerate(sorted(mwes, key=lambda mwe: mwe.tokens), 1):
        code = f"{number}:{mwe.label}"
        for word in mwe.tokens:
            codes[word] = code if codes[word] == NO_MWE else f"{codes[word]};{code}"
            code = str(number)
    return codes


def _fresh_rows(sentence: ParsedSentence) -> str:
    """The block of a sentence that came from text or from tokens."""
    forms = list(map(_field, sentence.tokens))
    # The text of cupt holds only the forms and white space, so any markup between them goes.
    gaps = [sentence.text[end:start] for (_, end), (start, _) in pairwise(sentence.offsets)]
    gaps = [*[_NOT_SPACE.sub("", gap) for gap in gaps], " "]
    written, spacing = forms.copy(), [UNSET if gap else NO_SPACE for gap in gaps]
    range_rows = {}
    for words in _multiword_tokens(sentence):
        form = _field(sentence.text[slice(*sentence.offsets[words[0]])])
        row = [f"{words.start + 1}-{words.stop}", form, *[UNSET] * 7, spacing[words[-1]], NO_MWE]
        range_rows[words.start + 1] = "\t".join(row)
        for word in words:
            written[word], spacing[word] = form if word == words.start else "", UNSET
    text = _field("".join([form + gap for form, gap in zip(written, gaps, strict=True)]))
    mentions = [Mention(_category(mwe, sentence), mwe.tokens) for mwe in sentence.mwes]
    codes = mwe_codes(mentions, len(forms))
    lines = [_source_comment(sentence), f"# text = {text}"]
    heads = _heads(sentence)
    fields = zip(forms, sentence.lemmas, sentence.tags, heads, spacing, codes, strict=True)
    for number, (form, lemma, tag, head, misc, code) in enumerate(fields, 1):
        if number in range_rows:
            lines.append(range_rows[number])
        lines.append(
            f"{number}\t{form}\t{_field(lemma)}\t{universal_tag(tag)}\t{_field(tag)}\t_\t"
            f"{head}\t{'dep' if head else 'root'}\t_\t{misc}\t{code}"
        )
    return "\n".join([*lines, "\n"])


def _multiword_tokens(sentence: Sentence) -> Iterator[range]:
    """Each run of words that come from one token of the text, and so have the same offsets."""
    for _, run in groupby(range(len(sentence.offsets)), sentence.offsets.__getitem__):
        first, *others = run
        if others:
            yield range(first, others[-1] + 1)


def _heads(sentence: ParsedSentence) -> list[int]:
    """The HEAD of each word. Only one may be the root, so any others are attached to the first."""
    heads = sentence.heads or (-1,) * len(sentence.tokens)
    root = heads.index(-1)
    numbers = [(root if head < 0 else head) + 1 for head in heads]
    numbers[root] = 0
    return numbers


def _own_rows(sentence: ParsedSentence) -> str:
    """The block that a sentence came from, with its new MWEs and the comments that cupt needs."""
    (block,) = read_blocks((sentence.conllu or "").split("\n"), sentence.source)
    block, words = block.undeclared(), _words_of_tokens(sentence, block)
    comments = list(map(_allowed_comment, block.comments))
    if not any(map(_SOURCE_COMMENT.fullmatch, comments)):
        comments.append(_source_comment(sentence))
    if block.comment("text") is None:
        comments.append(f"# text = {text_of(block, block.tokens())[0]}")
    mentions = [
        Mention(_category(mwe, sentence), _words_of(mwe, sentence, words)) for mwe in sentence.mwes
    ]
    codes = mwe_codes(mentions, words[-1].stop)
    return str(replace(block, comments=comments).with_column(MWE_COLUMN, codes, others=NO_MWE))


def _allowed_comment(comment: str) -> str:
    """A comment as cupt can hold it. Its only id is a `source_sent_id` of three words."""
    if _SOURCE_COMMENT.fullmatch(comment):
        return comment
    return _BEFORE_ID.sub(rf"\g<0>{RENAMED}", comment)


def _words_of_tokens(sentence: Sentence, block: Block) -> list[range]:
    """The words of the block under each token of the sentence."""
    tokens = block.tokens()
    if list(sentence.tokens) == block.column("FORM"):
        return [range(word, word + 1) for word in range(len(sentence.tokens))]
    remaining = zip(forms_of(block, tokens), tokens, strict=True)
    words = []
    for parsed in sentence.tokens:
        form, (_, start, end) = next(remaining)
        if form != parsed:  # The reader joined this word and the next into a contraction.
            end = next(remaining)[1].end
        words.append(range(start, end))
    return words


def _words_of(mwe: Expression, sentence: ParsedSentence, words: Sequence[range]) -> tuple[int, ...]:
    """The words of an expression.

    In a final contraction only the preposition is the expression's own, since the article goes
    with the noun that follows. In any other place the article is as fixed as the rest.
    """
    *others, last = mwe.tokens
    ends_at_preposition = others and universal_tag(sentence.tags[last]) in ("ADP", "DET")
    ending = words[last][:1] if ends_at_preposition else words[last]
    return (*[word for token in others for word in words[token]], *ending)


def _category(mwe: Expression, sentence: ParsedSentence) -> str:
    """An expression's category. If its label suggests none, its first word does."""
    if sentence.has_own_categories:
        return mwe.category or mwe.label
    names = mwe.category or mwe.label, mwe.label, universal_tag(sentence.tags[mwe.tokens[0]])
    return next(filter(None, map(parseme_category, names)), "NID")


def _rearranged(file: str, columns: Sequence[str]) -> str:
    """The sentence of a file, in other columns. Those that it lacks are left unset."""
    (block,) = read_blocks(file.split("\n"), "cupt")
    if lost := [column for column in block.columns if column not in columns]:
        raise DataError(
            f"sentence {block.comment('source_sent_id')}: the output has the columns of the "
            f"first input, which lacks {' '.join(lost)}; name this file first, or parse it alone"
        )
    named = [dict(zip(block.columns, row, strict=True)) for row in block.rows]
    rows = [[fields.get(column, UNSET) for column in columns] for fields in named]
    return str(replace(block.undeclared(), columns=tuple(columns), rows=rows))


def _source_comment(sentence: Sentence) -> str:
    """The comment that names a sentence by three words: a corpus's address, a file and an id."""
    return f"# source_sent_id = . {_unspaced(sentence.source)} {_unspaced(sentence.id)}"


def _unspaced(name: str) -> str:
    name = _BAD_IN_NAME.sub(lambda bad: quote(bad[0], errors="surrogateescape"), name)
    return _field(name) if name else "."


def _field(text: str) -> str:
    """Text that stays within one field of one line, in the composed form that CoNLL-U requires."""
    return unicodedata.normalize("NFC", _BAD_SPACE.sub(" ", text).strip()) or UNSET
