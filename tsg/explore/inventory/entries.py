"""The MWEs of a corpus, gathered under their citation forms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tsg.errors import SettingError
from tsg.explore.inventory.uses import Use, read_uses
from tsg.formats.files import PathLike
from tsg.mwe.candidates import Knower
from tsg.mwe.counts import Measures
from tsg.mwe.sources.training import KnownExpressions
from tsg.pipeline.model import ModelLike, as_model
from tsg.pipeline.parse.batches import map_sentences
from tsg.pipeline.parse.parser import InputKind, Parser, load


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
    paths: PathLike | Iterable[PathLike],
    model: ModelLike = None,
    *,
    input: InputKind = "text",
    threshold: float | None = None,
    lexicon: PathLike | None = None,
    encoding: str = "utf-8",
    list_encoding: str = "utf-8",
    new: bool = False,
    min_count: int = 1,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[LexiconEntry]:
    """The MWEs in some files, most frequent first. Memory grows with the vocabulary alone.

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
    sentences = parser.read_files(paths, input=input, encoding=encoding)
    words: Counter[str] = Counter()
    gathered: dict[str, _Gathered] = {}
    for lemmas, uses in map_sentences(parser, read_uses, sentences, jobs, scheduler):
        words.update(lemmas)
        for use in uses:
            if use.mwe.lemma not in gathered:
                gathered[use.mwe.lemma] = _Gathered(use)
            gathered[use.mwe.lemma].add(use)
    for lemma, found in gathered.items():
        found.known.update(_knowers(parser, lemma))
    tokens = words.total()
    entries = [
        _entry(found, words, tokens, can_tell=can_tell)
        for found in gathered.values()
        if found.labels.total() >= min_count and not (new and found.known)
    ]
    return sorted(entries, key=lambda entry: (-entry.count, -entry.probability, entry.lemma))


def _knowers(parser: Parser, lemma: str) -> tuple[Knower, ...]:
    """Who knows a citation form, whose uses may all have been too loose to match."""
    words, finder = parser.analyser.words(parser.tokeniser.tokens(lemma)), parser.model.finder
    if finder is None or not words:
        return ()
    analysis = parser.analyser.tag(words)
    whole = [match for match in finder.candidates(analysis) if len(match.tokens) == len(words)]
    return whole[0].knowers if whole else ()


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
