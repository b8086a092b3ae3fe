"""The MWEs of a corpus, gathered under their citation forms."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from tsg.errors import SettingError
from tsg.explore.browse.known import looked_up
from tsg.explore.inventory.uses import Use, read_uses
from tsg.formats.files import PathLike
from tsg.formats.given import LexiconLike
from tsg.mwe.candidates import Knower
from tsg.mwe.counts import Measures
from tsg.mwe.sources.training import KnownExpressions
from tsg.pipeline.model import ModelLike, as_model
from tsg.pipeline.parse.batches import map_sentences
from tsg.pipeline.parse.parser import InputKind, Parser, load
from tsg.trees.display import NOTEBOOK_ITEMS, Table, in_notebook
from tsg.trees.drawing import printable
from tsg.trees.sentence import ParsedSentence, Sentence


@dataclass(frozen=True)
class LexiconEntry:
    lemma: str
    label: str
    """The most frequent."""
    count: int
    probability: float
    """The mean over its uses."""
    known: tuple[Knower, ...] | None
    """Empty for a new expression, and None if the model keeps no list to tell by."""
    association: Measures | None
    """None for a single word."""
    variants: dict[str, int]
    """Counts of its spellings, most frequent first. An ellipsis stands for a gap."""
    example: str
    """Its likeliest use, in square brackets and with some context."""
    source: str

    def __repr__(self) -> str:
        return f"<LexiconEntry {self.label} {printable(self.lemma)} ×{self.count:,}>"


class Inventory(list[LexiconEntry]):
    """A list of entries that shows itself as a table."""

    def __str__(self) -> str:
        return str(_table(self))

    def _repr_html_(self) -> str:
        return in_notebook([_table(self[:NOTEBOOK_ITEMS])._repr_html_()], len(self))


def known_by(entry: LexiconEntry) -> str:
    return "" if entry.known is None else "+".join(entry.known) or "new"


def _table(entries: Iterable[LexiconEntry]) -> Table:
    rows = [
        [e.lemma, e.label, f"{e.count:,}", f"{e.probability:.2f}", known_by(e), e.example]
        for e in entries
    ]
    return Table(["lemma", "label", "count", "probability", "known", "example"], rows, (0, 1, 4, 5))


@dataclass(slots=True)
class _Gathered:
    best: Use
    probability: float = 0.0
    known: set[Knower] = field(default_factory=set)
    labels: Counter[str] = field(default_factory=Counter)
    variants: Counter[str] = field(default_factory=Counter)

    def add(self, use: Use) -> None:
        if use.mwe.probability > self.best.mwe.probability:
            self.best = use
        self.probability += use.mwe.probability
        self.known.update(use.knowers)
        self.labels[use.mwe.label] += 1
        self.variants[use.variant] += 1


def build_lexicon(
    paths: PathLike | Iterable[PathLike] | Iterable[ParsedSentence],
    model: ModelLike = None,
    *,
    input: InputKind = "text",
    threshold: float | None = None,
    lexicon: LexiconLike | None = None,
    encoding: str = "utf-8",
    list_encoding: str = "utf-8",
    new: bool = False,
    min_count: int = 1,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Inventory:
    """The MWEs in some files, or in sentences that the model has parsed, most frequent first.

    Memory grows with the vocabulary alone.
    With `new`, only those that are not in the training data, the dictionary or the `lexicon`.
    `encoding` is that of the files, and `list_encoding` that of the `lexicon`.
    """
    model = as_model(model)
    can_tell = bool(model.finder and model.finder.source(KnownExpressions))
    if new and not can_tell:
        raise SettingError(
            "this model keeps no list of expressions, so it can't tell which are new; "
            "train one with the preset best, on a treebank that has MWEs"
        )
    parser = load(model, threshold=threshold, lexicon=lexicon, encoding=list_encoding)
    sentences = _sentences(parser, paths, input, encoding)
    read = partial(read_uses, threshold=threshold or 0)
    words: Counter[str] = Counter()
    gathered: dict[str, _Gathered] = {}
    for lemmas, uses in map_sentences(parser, read, sentences, jobs, scheduler):
        words.update(lemmas)
        for use in uses:
            if use.mwe.lemma not in gathered:
                gathered[use.mwe.lemma] = _Gathered(use)
            gathered[use.mwe.lemma].add(use)
    # An expression's uses may all have been too loose to match.
    for found, entry in zip(gathered.values(), looked_up(parser, list(gathered)), strict=True):
        if entry:
            found.known.update(entry.knowers)
    tokens = words.total()
    entries = [
        _entry(found, words, tokens, can_tell=can_tell)
        for found in gathered.values()
        if found.labels.total() >= min_count and not (new and found.known)
    ]
    entries.sort(key=lambda entry: (-entry.count, -entry.probability, entry.lemma))
    return Inventory(entries)


def _sentences(
    parser: Parser,
    given: PathLike | Iterable[PathLike] | Iterable[ParsedSentence],
    input: InputKind,
    encoding: str,
) -> Iterator[Sentence]:
    for item in [given] if isinstance(given, str | os.PathLike | Sentence) else given:
        if isinstance(item, Sentence):
            yield item
        else:
            yield from parser.read_files(item, input=input, encoding=encoding)


def _entry(found: _Gathered, words: Counter[str], tokens: int, *, can_tell: bool) -> LexiconEntry:
    best, count = found.best, found.labels.total()
    # Other uses may have had other lemmas, but no word is rarer than its expression.
    alone = [max(words[lemma], count) for lemma in best.lemmas]
    return LexiconEntry(
        lemma=best.mwe.lemma,
        label=found.labels.most_common(1)[0][0],
        count=count,
        probability=found.probability / count,
        known=tuple(sorted(found.known)) if can_tell else None,
        association=Measures.of(count, alone, tokens) if len(alone) > 1 else None,
        variants=dict(found.variants.most_common()),
        example=best.example,
        source=best.source,
    )
