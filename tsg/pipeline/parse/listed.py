"""A user's own list of expressions, made ready for a model to look for."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from tsg.errors import DataError, SettingError
from tsg.formats.expression_list import ListedExpression, read_expression_list
from tsg.formats.files import source_name
from tsg.formats.given import LexiconLike, given_expressions
from tsg.formats.unused import Unused
from tsg.lang.contractions import with_contractions
from tsg.lang.french.list_notation import PLACEHOLDERS
from tsg.lang.headwords import Headword
from tsg.lang.keys import is_invisible
from tsg.lang.tables import Tables
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import USER, Labels
from tsg.mwe.finder import Finder
from tsg.mwe.lexicon.patterns import Pattern
from tsg.mwe.lexicon.reader import PatternReader
from tsg.mwe.lexicon.word_lists import WordList
from tsg.mwe.sources.listed import UserList, headword_of
from tsg.mwe.sources.listed_bags import ListedBags
from tsg.mwe.sources.training import KnownExpressions
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.parse.pieces import MAX_TOKENS

_CURE = "write each expression out as a text would have it"
# No text has the notation that dictionaries put in their entries.
_SOMEONE = {"with a placeholder": re.compile(rf"\b(?:{'|'.join(PLACEHOLDERS)})\b")}
_NOTATION = {
    "with dots or a sign for a missing word": re.compile(r"\.\.\.|[…*~]"),
    "with a part in brackets": re.compile(r"(?:^|\s)[(\[{<]"),
    "with alternatives or columns": re.compile(r"[|;]|\w{3}\s?/\s?\w{3}"),
    f"with over {MAX_TOKENS} words": re.compile(rf"^(?:\S+ ){{{MAX_TOKENS}}}"),
}


def read_lexicon(lexicon: LexiconLike, encoding: str, tables: Tables) -> list[ListedExpression]:
    """The entries of a list. Those that can't match are reported, and stop the run if most are so.

    They are kept nonetheless, since a text may hold the very same marks.
    """
    if isinstance(lexicon, str | os.PathLike):
        source, entries = source_name(lexicon), read_expression_list(lexicon, encoding=encoding)
    else:
        source, entries = "<lexicon>", given_expressions(lexicon, "<lexicon>")
    unused = Unused(source, "entries", _CURE)
    notation = _NOTATION if has_patterns(tables) else _SOMEONE | _NOTATION
    for text, _, line in entries:
        if all(character in " _" or is_invisible(character) for character in text):
            raise DataError.at(source, line, f"{text!r} has no words; remove it")
        for reason, mark in notation.items():
            if mark.search(text):
                unused.add(reason, f"line {line}, {text[:40]!r}")
                break
    unused.report(len(entries))
    return entries


def with_entries(
    entries: Iterable[ListedExpression], analyser: Analyser, tokeniser: Tokeniser
) -> Finder:
    """The model's finder, made to look for some further expressions."""
    finder = analyser.model.finder
    known = finder.source(KnownExpressions) if finder else None
    if finder is None or known is None:
        raise SettingError(
            "this model does not look expressions up, so it takes no lexicon; "
            "train one with the preset best, on a treebank that has MWEs"
        )
    labelled = labelled_texts(entries, analyser, tokeniser)
    if has_patterns(analyser.model.tables):
        reader = PatternReader(analyser.vocabulary, tokeniser)
        compiled = WordList.compile(
            USER, patterns_of("the lexicon", labelled, reader), reader.tables
        )
        labels = {text: labels for text, labels in labelled if labels}
        return finder.with_source(
            (finder.source(UserList) or UserList()).with_list(compiled, labels)
        )
    tagged = tagged_entries(labelled, analyser, tokeniser)
    if analyser.model.profile:
        bags = finder.source(ListedBags) or ListedBags()
        return finder.with_source(bags.with_list(USER, tagged))
    return finder.with_source(known.with_listed(tagged, analyser.model.tables))


def patterns_of(
    name: str, labelled: Sequence[tuple[str, Labels | None]], reader: PatternReader
) -> dict[Headword, Pattern]:
    """The patterns of a list's entries. Those that have none are reported."""
    headwords = [headword_of(text, labels) for text, labels in labelled]
    patterns, unused = reader.patterns(headwords), Unused(name, "entries", _CURE)
    for headword in headwords:
        if headword not in patterns:
            reason = "that are a bare verb, or have a placeholder but no verb"
            unused.add(reason, repr(headword.text[:40]))
    unused.report(len(headwords))
    return patterns


def labelled_texts(
    entries: Iterable[ListedExpression], analyser: Analyser, tokeniser: Tokeniser
) -> list[tuple[str, Labels | None]]:
    """Each entry with any labels. A model of cupt keeps the category as the user wrote it."""
    labelled = []
    for text, name, _ in entries:
        labels = Labels.named(name) if name else None
        if name and labels and analyser.model.profile and name.replace(".", "").isalnum():
            labels = labels._replace(category=name)
        labelled.append((_spelled(text, analyser, tokeniser), labels))
    return labelled


def tagged_entries(
    labelled: Iterable[tuple[str, Labels | None]], analyser: Analyser, tokeniser: Tokeniser
) -> Iterator[tuple[Analysis, Labels | None]]:
    """Each entry as a tagged sentence of its own."""
    profile = analyser.model.profile
    for text, labels in labelled:
        if tokens := tokeniser.tokens(text):
            words = (
                [word for each in tokens for word in profile.words_of(each)] if profile else tokens
            )
            yield analyser.tag(analyser.words(words)), labels


def has_patterns(tables: Tables) -> bool:
    """Whether a model knows which words are slots. If not, entries are matched lemma by lemma."""
    return bool(tables.slot_words.determiners)


def _spelled(text: str, analyser: Analyser, tokeniser: Tokeniser) -> str:
    """An entry as a text has it. One that was drawn from a UD corpus has split contractions."""
    text = " ".join(text.replace("_", " ").split())
    contractions = analyser.model.language.contracted_words
    if not contractions.find(text.split()):
        return text
    words = tokeniser.tokens(text)
    joined = with_contractions(words, contractions.find(words, analyser.likeliest_tags))
    return " ".join(joined.values()).replace("' ", "'")
