"""From all the evidence about a sentence's candidates to one decision."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Literal

from tsg.arrays import Record
from tsg.errors import require
from tsg.lang.language import Language
from tsg.lang.universal import UNLABELLED
from tsg.mwe.association import Association, Counts, Dependencies, Frequencies, Ngrams
from tsg.mwe.candidates import Candidate, Candidates, Example, Labels, Source
from tsg.mwe.compounds import Compounds
from tsg.mwe.known import KnownExpressions
from tsg.mwe.pairs import Pairs
from tsg.mwe.syntax import Brackets, Context
from tsg.mwe.view import GOVERNED, Tokens, View
from tsg.trees.tree import is_label

SourceName = Literal[
    "grammar", "training", "dictionary", "pairs", "context", "ngrams", "association", "dependencies"
]
COUNTED: tuple[SourceName, ...] = ("ngrams", "association", "dependencies")
"""The sources that read counts, to which raw text can add."""
_SHARING_THRESHOLD = 0.5


@dataclass(frozen=True)
class Evidence(Record):
    """What the sources have learned."""

    names: tuple[SourceName, ...]
    known: KnownExpressions
    pairs: Pairs | None
    compounds: Compounds | None
    frequencies: Frequencies | None
    labels: dict[str, Labels]
    """For a new expression, by the keys of `_label_keys`."""

    def __post_init__(self) -> None:
        found = {*self.labels.values(), *[known.labels for known in self.known.entries]}
        for label, category in filter(
            None, found.union(self.pairs.labels.values() if self.pairs else ())
        ):
            require(is_label(label) and category.isprintable(), "an MWE's label can't be written")

    @classmethod
    def learn(
        cls,
        names: tuple[SourceName, ...],
        examples: Sequence[Example],
        language: Language,
        compounds: Compounds | None,
        text_counts: Sequence[Counts],
    ) -> Evidence:
        votes: defaultdict[str, Counter[Labels]] = defaultdict(Counter)
        for view, mentions in examples:
            for tokens, labels in mentions.items():
                for key in _label_keys(view, tokens):
                    votes[key][labels] += 1
        frequencies = None
        if set(names) & set(COUNTED):
            own = Counts.of(view for view, _ in examples)
            frequencies = Counts.merge([own, *text_counts]).frequencies()
        return cls(
            names,
            KnownExpressions.learn(examples if "training" in names else [], language),
            Pairs.learn(examples) if "pairs" in names else None,
            compounds,
            frequencies,
            {key: counts.most_common(1)[0][0] for key, counts in sorted(votes.items())},
        )

    @cached_property
    def _sources(self) -> list[Source]:
        """In the order in which they may give a candidate its kind."""
        sources: dict[SourceName, Source | None] = {
            "training": self.known,
            "pairs": self.pairs,
            "dictionary": self.compounds,
            "grammar": Brackets(),
            "ngrams": Ngrams(self.frequencies) if self.frequencies else None,
            "association": Association(self.frequencies) if self.frequencies else None,
            "dependencies": Dependencies(self.frequencies) if self.frequencies else None,
            "context": Context(),
        }
        return [source for name, source in sources.items() if source and name in self.names]

    def candidates(self, view: View) -> list[Candidate]:
        candidates = Candidates()
        for source in self._sources:
            source.propose(view, candidates)
        for candidate in candidates.values():
            candidate.features.append(f"prior: {candidate.kind}")
            for source in self._sources:
                source.describe(view, candidate)
        return list(candidates.values())

    def label(self, view: View, tokens: Tokens) -> Labels:
        """What training most often called expressions like this one."""
        usual = filter(None, map(self.labels.get, _label_keys(view, tokens)))
        return next(usual, Labels(UNLABELLED, UNLABELLED))


@dataclass(frozen=True)
class Finder:
    """A logistic model of whether a candidate is an MWE, with a weight for each named fact."""

    evidence: Evidence
    weights: dict[str, float]

    def __post_init__(self) -> None:
        require(sum(map(abs, self.weights.values())) < 1e12, "a weight is not a number")

    def candidates(self, view: View) -> list[Candidate]:
        """The candidates with their probabilities, likeliest first."""
        weight = self.weights.get
        candidates = self.evidence.candidates(view)
        for candidate in candidates:
            score = sum(map(weight, candidate.features, repeat(0.0)))
            for name, value in candidate.measures.items():
                score += weight(name, 0.0) * value
            candidate.probability = (1 + math.tanh(score / 2)) / 2
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def contributions(self, candidate: Candidate) -> dict[str, float]:
        """What each fact adds to a candidate's log odds."""
        values = {**Counter(candidate.features), **candidate.measures}
        return {name: self.weights[name] * values[name] for name in values if name in self.weights}


def choose(candidates: Sequence[Candidate], threshold: float) -> list[Candidate]:
    """Those above the threshold that fit with the likelier ones. All are likeliest first."""
    chosen: list[Candidate] = []
    for candidate in candidates:
        if candidate.probability <= threshold:
            break
        if not any(_excludes(likelier, candidate) for likelier in chosen):
            chosen.append(candidate)
    return chosen


def _excludes(likelier: Candidate, other: Candidate) -> bool:
    """Expressions may share words, as when one is inside another, but only on good evidence."""
    if set(likelier.tokens).isdisjoint(other.tokens):
        return False
    a, b = sorted([likelier.tokens, other.tokens])
    crossing = likelier.fits_a_bracket and other.fits_a_bracket and a[0] < b[0] <= a[-1] < b[-1]
    twice = other.entry is not None and other.entry == likelier.entry
    return crossing or twice or other.probability < _SHARING_THRESHOLD


def _label_keys(view: View, tokens: Tokens) -> tuple[str, ...]:
    """From the most specific to the least. The next word tells a preposition from an adverb."""
    roles = [view.roles[token] for token in tokens]
    tags = " ".join([view.tags[token] for token in tokens])
    following = view.roles[tokens[-1] + 1 : tokens[-1] + 2]
    governs = following if following in GOVERNED else ""
    return f"{tags}; {governs}", f"{roles[0]}, {roles[-1]}; {governs}", roles[0], ""
