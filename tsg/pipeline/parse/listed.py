"""A user's own list of expressions, made ready for a model to look for."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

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
_MERE_WORDS = re.compile(rf"[^\W_][\w '’-]{{0,{MAX_TOKENS}}}").fullmatch
"""Nearly all entries are so, and need no search for notation."""


class Labelled(NamedTuple):
    """An entry as a text would have it, with any labels."""

    text: str
    labels: Labels | None
    line: int


def lexicon_name(lexicon: LexiconLike) -> str:
    """What messages call a list."""
    return source_name(lexicon) if isinstance(lexicon, str | os.PathLike) else "<lexicon>"


def read_lexicon(lexicon: LexiconLike, encoding: str, tables: Tables) -> list[ListedExpression]:
    """The entries of a list. Those that can't match are reported, and stop the run if most are so.

    They are kept nonetheless, since a text may hold the very same marks.
    """
    source = lexicon_name(lexicon)
    if isinstance(lexicon, str | os.PathLike):
        entries = read_expression_list(lexicon, encoding=encoding)
    else:
        entries = given_expressions(lexicon, source)
    unused = Unused(source, "entries", _CURE)
    notation = _NOTATION if has_patterns(tables) else _SOMEONE | _NOTATION
    for text, _, line in entries:
        if has_patterns(tables) and _MERE_WORDS(text):
            continue
        if all(character in " _" or is_invisible(character) for character in text):
            raise DataError.at(source, line, f"{text!r} has no words; remove it")
        for reason, mark in notation.items():
            if mark.search(text):
                unused.add(reason, f"line {line}, {text[:40]!r}")
                break
    unused.report(len(entries))
    return entries


def with_entries(
    entries: Iterable[ListedExpression], source: str, analyser: Analyser, tokeniser: Tokeniser
) -> Finder:
    """The model's finder, made to look for some further expressions from a `source`.

    They go to the best matcher that the model has. Patterns need a language's slot words. Bags of
    words need the weights of a corpus of dependencies, which tell a true match from chance. Any
    other model, such as one of release 0.1.0, takes them as if training had attested them.
    """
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
        compiled = WordList.compile(USER, patterns_of(source, labelled, reader), reader.tables)
        labels = {text: labels for text, labels, _ in labelled if labels}
        return finder.with_source(
            (finder.source(UserList) or UserList()).with_list(compiled, labels)
        )
    tagged = tagged_entries(labelled, analyser, tokeniser)
    if analyser.model.profile:
        bags = finder.source(ListedBags) or ListedBags()
        return finder.with_source(bags.with_list(USER, tagged))
    return finder.with_source(known.with_listed(tagged, analyser.model.tables))


def patterns_of(
    source: str, labelled: Sequence[Labelled], reader: PatternReader
) -> Iterator[tuple[Headword, Pattern]]:
    """The patterns of a list's entries. Those that have none are reported at the end."""
    unused = Unused(source, "entries", _CURE)
    for text, labels, line in labelled:
        headword = headword_of(text, labels)
        if pattern := reader.read(text, headword.category):
            yield headword, pattern
        else:
            reason = "that are a bare verb, or have a placeholder but no verb"
            unused.add(reason, f"line {line}, {text[:40]!r}")
    unused.report(len(labelled))


def labelled_texts(
    entries: Iterable[ListedExpression], analyser: Analyser, tokeniser: Tokeniser
) -> list[Labelled]:
    """Each entry with any labels. A model of cupt keeps the category as the user wrote it."""

    @cache
    def labels_named(name: str) -> Labels:
        is_kept = analyser.model.profile and name.replace(".", "").isalnum()
        return Labels.named(name)._replace(category=name) if is_kept else Labels.named(name)

    contractions = analyser.model.language.contracted_words
    second_words = {second for _, second in contractions.words.values()}
    labelled = []
    for text, name, line in entries:
        text = " ".join(text.replace("_", " ").split())
        # An entry that was drawn from a UD corpus has its contractions split.
        may_be_split = not (text.isprintable() and second_words.isdisjoint(text.lower().split()))
        if may_be_split and contractions.find(text.split()):
            words = tokeniser.tokens(text)
            joined = with_contractions(words, contractions.find(words, analyser.likeliest_tags))
            text = " ".join(joined.values()).replace("' ", "'")
        labelled.append(Labelled(text, labels_named(name) if name else None, line))
    return labelled


def tagged_entries(
    labelled: Iterable[Labelled], analyser: Analyser, tokeniser: Tokeniser
) -> Iterator[tuple[Analysis, Labels | None]]:
    """Each entry as a tagged sentence of its own."""
    profile = analyser.model.profile
    for text, labels, _ in labelled:
        if tokens := tokeniser.tokens(text):
            words = (
                [word for each in tokens for word in profile.words_of(each)] if profile else tokens
            )
            yield analyser.tag(analyser.words(words)), labels


def has_patterns(tables: Tables) -> bool:
    """Whether a model knows which words are slots. If not, entries are matched lemma by lemma."""
    return bool(tables.slot_words.determiners)
