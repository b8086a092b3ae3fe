"""A user's own list of expressions, made ready for a model to look for."""

import os
import re
from collections.abc import Iterable, Iterator

from tsg.errors import DataError
from tsg.formats.expression_list import ListedExpression, read_expression_list
from tsg.formats.files import source_name
from tsg.formats.given import LexiconLike, given_expressions
from tsg.formats.unused import Unused
from tsg.lang.contractions import with_contractions
from tsg.lang.french.list_notation import PLACEHOLDERS
from tsg.lang.keys import is_invisible
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.parse.pieces import MAX_TOKENS

# Entries are matched word for word, so no text has the notation that dictionaries put in them.
_NOTATION = {
    "with a placeholder": re.compile(rf"\b(?:{'|'.join(PLACEHOLDERS)})\b|\.\.\.|[…*~]"),
    "with a part in brackets": re.compile(r"(?:^|\s)[(\[{<]"),
    "with alternatives or columns": re.compile(r"[|;]|\w{3}\s?/\s?\w{3}"),
    f"with over {MAX_TOKENS} words": re.compile(rf"^(?:\S+ ){{{MAX_TOKENS}}}"),
}


def read_lexicon(lexicon: LexiconLike, encoding: str) -> list[ListedExpression]:
    """The entries of a list. Those that can't match are reported, and stop the run if most are so.

    They are kept nonetheless, since a text may hold the very same marks.
    """
    if isinstance(lexicon, str | os.PathLike):
        source, entries = source_name(lexicon), read_expression_list(lexicon, encoding=encoding)
    else:
        source, entries = "<lexicon>", given_expressions(lexicon, "<lexicon>")
    unused = Unused(source, "entries", "write each expression out as a text would have it")
    for text, _, line in entries:
        if all(character in " _" or is_invisible(character) for character in text):
            raise DataError.at(source, line, f"{text!r} has no words; remove it")
        if reason := next((name for name, mark in _NOTATION.items() if mark.search(text)), None):
            unused.add(reason, f"line {line}, {text[:40]!r}")
    unused.report(len(entries))
    return entries


def listed_analyses(
    entries: Iterable[ListedExpression], analyser: Analyser, tokeniser: Tokeniser
) -> Iterator[tuple[Analysis, Labels | None]]:
    """Each entry as a tagged sentence of its own, with any labels that the user gave it."""
    contractions = analyser.model.language.contracted_words
    for text, label, _ in entries:
        words = tokeniser.tokens(text.replace("_", " "))
        # A list that was drawn from a UD corpus has its contractions split.
        joined = with_contractions(words, contractions.find(words, analyser.likeliest_tags))
        if joined:
            analysis = analyser.tag(analyser.words(list(joined.values())))
            yield analysis, Labels.named(label) if label else None
