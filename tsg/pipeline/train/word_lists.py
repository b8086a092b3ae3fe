"""Between stages 5 and 6: make sources of evidence of the user's word lists.

A list is read with the model's own tokens and lemmas, so this must wait until it has them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tsg.errors import SettingError
from tsg.formats.expression_list import ListedExpression
from tsg.formats.files import PathLike, source_name
from tsg.lang.tables import Tables
from tsg.mwe.candidates import USER
from tsg.mwe.finder import with_source
from tsg.mwe.lexicon.reader import PatternReader
from tsg.mwe.lexicon.word_lists import WordList
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.listed_bags import ListedBags
from tsg.mwe.sources.lists import Lists
from tsg.pipeline.model import Model
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.parse.listed import (
    has_patterns,
    labelled_texts,
    patterns_of,
    read_lexicon,
    tagged_entries,
)

WordLists = Mapping[str, Sequence[ListedExpression]]
"""The entries of each list, by its name."""


def read_word_lists(paths: Iterable[PathLike], encoding: str, tables: Tables) -> WordLists:
    """A list is named after its file, and explanations show that name."""
    lists: dict[str, Sequence[ListedExpression]] = {}
    for path in paths:
        name = Path(source_name(path)).name
        if name in (*lists, USER, "training", "dictionary"):
            raise SettingError(
                f"the name {name!r} is taken, so a list can't have it; rename {path}"
            )
        lists[name] = read_lexicon(path, encoding, tables)
    return lists


def with_word_lists(
    sources: Sequence[AnySource], model: Model, lists: WordLists
) -> Sequence[AnySource]:
    """The sources, with one that looks the lists up."""
    if not lists:
        return sources
    analyser, tokeniser = Analyser(model), model.tokeniser()
    texts = {name: labelled_texts(entries, analyser, tokeniser) for name, entries in lists.items()}
    if not has_patterns(model.tables):
        bags = ListedBags()
        for name, entries in texts.items():
            bags = bags.with_list(name, tagged_entries(entries, analyser, tokeniser))
        return with_source(sources, bags)
    reader = PatternReader(analyser.vocabulary, tokeniser)
    own = [
        WordList.compile(name, patterns_of(name, entries, reader), model.tables)
        for name, entries in texts.items()
    ]
    shipped = next((source.shipped for source in sources if isinstance(source, Lists)), ())
    return with_source(sources, Lists(shipped, tuple(own)))
