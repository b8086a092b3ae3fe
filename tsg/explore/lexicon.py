"""The MWEs of a corpus, gathered under their citation forms."""

from __future__ import annotations

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TextIO

from tsg.errors import SettingError
from tsg.formats.files import PathLike
from tsg.lang.keys import sentence_keys
from tsg.mwe.association import Measures
from tsg.mwe.candidates import Candidates
from tsg.mwe.compounds import Compounds
from tsg.mwe.known import KnownExpressions
from tsg.mwe.view import Tokens, View
from tsg.pipeline.batches import map_sentences
from tsg.pipeline.model import ModelLike, as_model
from tsg.pipeline.parser import InputKind, Parser, load
from tsg.trees.drawing import printable
from tsg.trees.sentence import Expression, Sentence

Knower = Literal["training", "dictionary", "list"]

COLUMNS = (
    *("lemma", "label", "count", "probability", "known"),
    *("pmi", "dice", "t_score", "variants", "example", "source"),
)
MAX_VARIANTS = 10
CONTEXT_CHARACTERS = 60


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


class _Use(NamedTuple):
    mwe: Expression
    lemmas: tuple[str, ...]
    known: set[Knower]
    variant: str
    example: str
    source: str


@dataclass(slots=True)
class _Tally:
    best: _Use
    probability: float = 0.0
    known: set[Knower] = field(default_factory=set)
    labels: Counter[str] = field(default_factory=Counter)
    variants: Counter[str] = field(default_factory=Counter)

    def add(self, use: _Use) -> None:
        if use.mwe.probability > self.best.mwe.probability:
            self.best = use
        self.probability += use.mwe.probability
        self.known |= use.known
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
    evidence = model.finder.evidence if model.finder else None
    trained = evidence.known if evidence and "training" in evidence.names else None
    if new and trained is None:
        raise SettingError(
            "this model keeps no list of expressions, so it can't tell which are new; "
            "train one with the preset best, on a treebank that has MWEs"
        )
    parser = load(model, threshold=threshold, lexicon=lexicon, encoding=list_encoding)
    sentences = parser.read_files(paths, input=input, encoding=encoding)
    reader = _Reader(parser, trained, evidence.compounds if evidence else None)
    words: Counter[str] = Counter()
    tallies: dict[str, _Tally] = {}
    for lemmas, uses in map_sentences(reader, _Reader.read, sentences, jobs, scheduler):
        words.update(lemmas)
        for use in uses:
            if use.mwe.lemma not in tallies:
                tallies[use.mwe.lemma] = _Tally(use)
            tallies[use.mwe.lemma].add(use)
    for lemma, tally in tallies.items():
        tally.known |= reader.look_up(lemma)
    tokens = words.total()
    entries = [
        _entry(tally, words, tokens, can_tell=trained is not None)
        for tally in tallies.values()
        if tally.labels.total() >= min_count and not (new and tally.known)
    ]
    return sorted(entries, key=lambda entry: (-entry.count, -entry.probability, entry.lemma))


class _Reader(NamedTuple):
    """What a worker needs. Unlike the parser's own, `trained` lacks the user's list."""

    parser: Parser
    trained: KnownExpressions | None
    compounds: Compounds | None

    def read(self, sentence: Sentence) -> tuple[list[str], list[_Use]]:
        """A sentence's lemmas, and its MWEs."""
        contractions = self.parser.model.language.contractions
        everything, uses = [], []
        for piece in self.parser.analyse(sentence):
            lemmas = [contractions.get(lemma, lemma) for lemma in piece.view.lemmas]
            everything += lemmas
            known = self._known(piece.view) if piece.mwes else {}
            for candidate in piece.mwes:
                mwe = self.parser.expression(sentence, piece, candidate)
                written, role = variant(sentence, mwe), piece.view.roles[candidate.tokens[0]]
                if mwe.tokens[0] == 0 and role != "name" and not written[1:2].isupper():
                    written = written[0].lower() + written[1:]
                use = _Use(
                    mwe,
                    tuple([lemmas[token] for token in candidate.tokens]),
                    known.get(candidate.tokens, set()),
                    written,
                    _example(sentence.text, mwe),
                    f"{sentence.source}:{sentence.id}",
                )
                uses.append(use)
        return everything, uses

    def look_up(self, lemma: str) -> set[Knower]:
        """Who knows a citation form, whose uses may all have been too loose to match."""
        keys = sentence_keys(self.parser.tokeniser.tokens(lemma))
        view = View.of(self.parser.analyser.vocabulary, keys, [""] * len(keys), [])
        return self._known(view).get(tuple(range(len(keys))), set())

    def _known(self, view: View) -> dict[Tokens, set[Knower]]:
        known: defaultdict[Tokens, set[Knower]] = defaultdict(set)
        if self.trained and (finder := self.parser.model.finder):
            learned = dict(self.trained.matches(view))
            for tokens in learned:
                known[tokens].add("training")
            if finder.evidence.known is not self.trained:
                for tokens, entry in finder.evidence.known.matches(view):
                    if entry != learned.get(tokens):
                        known[tokens].add("list")
        for tokens in listed_in(self.compounds, view) if self.compounds else ():
            known[tokens].add("dictionary")
        return known


def listed_in(compounds: Compounds, view: View) -> list[Tokens]:
    """The dictionary's entries in a sentence."""
    proposed = Candidates()
    compounds.propose(view, proposed)
    # The mere beginning of an entry is proposed too, but with no features.
    return [tokens for tokens, candidate in proposed.items() if candidate.features]


def variant(sentence: Sentence, mwe: Expression) -> str:
    """An expression as it was written, with an ellipsis for each gap."""
    return " ".join(" … ".join([sentence.text[start:end] for start, end in mwe.offsets]).split())


def _example(text: str, mwe: Expression) -> str:
    first, last = mwe.offsets[0][0], mwe.offsets[-1][1]
    start, end = max(first - CONTEXT_CHARACTERS, 0), last + CONTEXT_CHARACTERS
    marked, done = "", start
    for left, right in mwe.offsets:
        marked += f"{text[done:left]}[{text[left:right]}]"
        done = right
    words = (marked + text[done:end]).split()
    # The outermost words may have been cut short.
    if start > 0 and "[" not in words[0]:
        words[0] = "…"
    if end < len(text) and "]" not in words[-1]:
        words[-1] = "…"
    return " ".join(words)


def _entry(tally: _Tally, words: Counter[str], tokens: int, *, can_tell: bool) -> LexiconEntry:
    best, count = tally.best, tally.labels.total()
    # Other uses may have had other lemmas, but no word is rarer than its expression.
    alone = [max(words[lemma], count) for lemma in best.lemmas]
    return LexiconEntry(
        lemma=best.mwe.lemma,
        label=tally.labels.most_common(1)[0][0],
        count=count,
        probability=tally.probability / count,
        known=tuple(sorted(tally.known)) if can_tell else None,
        association=Measures.of(count, alone, tokens) if len(alone) > 1 else None,
        variants=dict(tally.variants.most_common()),
        example=best.example,
        source=best.source,
    )


def write_lexicon(entries: Sequence[LexiconEntry], stream: TextIO) -> None:
    """Tab-separated `COLUMNS`, which a spreadsheet opens and `lexicon=` reads."""
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    for entry in entries:
        found = entry.association
        scores = (
            [f"{found.pmi:.2f}", f"{found.dice:.4f}", f"{found.t_score:.2f}"] if found else [""] * 3
        )
        variants = [f"{text} ({count})" for text, count in entry.variants.items()]
        writer.writerow(
            [
                *map(_cell, (entry.lemma, entry.label)),
                entry.count,
                f"{entry.probability:.2f}",
                "" if entry.known is None else "+".join(entry.known) or "new",
                *scores,
                *map(_cell, (" | ".join(variants[:MAX_VARIANTS]), entry.example, entry.source)),
            ]
        )


def _cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula or a date, and no list for a comment.

    The guard is a no-break space, which the reader of lists drops; an apostrophe would be a word.
    """
    return "\N{NO-BREAK SPACE}" * (not text[:1].isalpha()) + printable(text)
