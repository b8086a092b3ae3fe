"""The surface of a CoNLL-U sentence: its tokens and its text, as a writer would have typed them."""

from collections.abc import Sequence

from tsg.formats.conllu_blocks import UNSET, Block, Token
from tsg.lang.contractions import Joiner
from tsg.trees.sentence import Offsets

NO_SPACE = "SpaceAfter=No"


def surface_tokens(block: Block, join: Joiner | None) -> list[Token]:
    """The tokens of a sentence, as if each contraction that `join` finds had a range row.

    A sentence that has range rows marks its own contractions, so it is taken at its word.
    """
    tokens = block.tokens()
    if join is None or len(tokens) < tokens[-1].end:
        return tokens
    for start, form in sorted(join(forms_of(block, tokens)).items(), reverse=True):
        last = dict(zip(block.columns, tokens[start + 1].row, strict=True))
        fields = {"FORM": form, "MISC": last.get("MISC", UNSET)}
        row = [fields.get(column, UNSET) for column in block.columns]
        tokens[start : start + 2] = [Token(row, start, start + 2)]
    return tokens


def forms_of(block: Block, tokens: Sequence[Token]) -> tuple[str, ...]:
    place = block.place("FORM")
    return tuple([token.row[place] for token in tokens])


def owners_of_words(tokens: Sequence[Token]) -> list[int]:
    """For each word, the index of the token that stands for it."""
    return [index for index, (_, start, end) in enumerate(tokens) for _ in range(start, end)]


def text_of(block: Block, tokens: Sequence[Token]) -> tuple[str, Offsets]:
    """A sentence's text, and where each token is in it.

    The `# text` comment serves only if it holds the tokens and nothing else but white space.
    """
    text = block.comment("text") or ""
    offsets = _aligned(forms_of(block, tokens), text)
    return (text, offsets) if offsets else _rebuilt(block, tokens)


def _aligned(forms: Sequence[str], text: str) -> Offsets | None:
    offsets, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(form)
        offsets.append((start, end))
    return None if text[end:].strip() else tuple(offsets)


def _rebuilt(block: Block, tokens: Sequence[Token]) -> tuple[str, Offsets]:
    """The text that the forms and SpaceAfter spell, and where the forms are in it."""
    misc = block.place("MISC") if "MISC" in block.columns else None
    texts, offsets, start = [], [], 0
    for form, token in zip(forms_of(block, tokens), tokens, strict=True):
        joined = misc is not None and NO_SPACE in token.row[misc].split("|")
        texts.append(form if joined else form + " ")
        offsets.append((start, start + len(form)))
        start += len(texts[-1])
    return "".join(texts)[: offsets[-1][1]], tuple(offsets)
