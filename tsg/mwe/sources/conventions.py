"""Evidence from the habits of the corpus that a model was adapted to.

Annotators differ in what they call an MWE, in where it ends, and in the names that they give it.
A few hundred sentences hold few expressions, but they show such habits well.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set
from typing import NamedTuple, Self, TypeVar

from msgspec import field

from tsg.lang.universal import UNLABELLED
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Labels, Tokens
from tsg.mwe.examples import Example
from tsg.mwe.facts import Says
from tsg.mwe.groups import Bag, bag_of
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources.source import Source

Ending = tuple[str, str, bool]
"""An expression's label, the role of its *final*, and whether the model includes that word.

A final is a word like the *of* of *in spite of*, which not everybody counts as a part.
"""

_LEAST_UNMARKED, _MOST_MARKED = 5, 0.1
"""A corpus that holds so many MWEs of a category, and marks at most this share, ignores it."""
_LEAST_VOTES = 2

Case = TypeVar("Case", bound=Hashable)
Verdict = TypeVar("Verdict", bound=Hashable)


class Finding(NamedTuple):
    """An MWE that the model found in an annotated sentence, before it was adapted."""

    example: Example
    tokens: Tokens
    labels: Labels

    @property
    def lemmas(self) -> Bag:
        return self.example.type_of(self.tokens)

    @property
    def as_marked(self) -> Tokens | None:
        """The corpus's tokens for the same expression, if it marks that."""
        core = self.example.analysis.core
        return next((t for t in self.example.mentions if core(t) == core(self.tokens)), None)


class Conventions(Source, tag="conventions"):
    """No setting names this source. Only an adapted model has it."""

    labeller: Labeller
    ignored: tuple[str, ...] = ()
    """The categories that the corpus does not annotate."""
    other_endings: tuple[Ending, ...] = ()
    """Where the corpus includes a final that the model leaves out, or the reverse."""
    names: dict[str, Labels] = field(default_factory=dict)
    """What the corpus calls those of the model's categories that it never names."""

    def __post_init__(self) -> None:
        for labels in self.names.values():
            labels.check()

    def compared(self, findings: Sequence[Finding], categories: Set[str]) -> Self:
        """With the habits in which a corpus differs from a model. `categories` are its own."""
        was_marked: dict[str, dict[Bag, bool]] = defaultdict(lambda: defaultdict(bool))
        endings, names = [], []
        for finding in findings:
            example, tokens, (label, category) = finding
            lemmas, marked = finding.lemmas, finding.as_marked
            was_marked[category][lemmas] |= bool(marked)
            names.append((category, lemmas, example.mentions[marked] if marked else None))
            if marked and (ending := _ending(example.analysis, tokens, label)):
                endings.append((ending, lemmas, marked[-1] != tokens[-1]))
        ignored = {
            category
            for category, seen in was_marked.items()
            if len(seen) >= _LEAST_UNMARKED and len(_true(seen)) <= _MOST_MARKED * len(seen)
        }
        differs = dict.fromkeys(self.other_endings, True) | _majorities(endings)
        renamed = {**self.names, **_majorities(names)}
        return type(self)(
            self.labeller,
            tuple(sorted({*self.ignored, *ignored} - categories)),
            tuple(sorted(_true(differs))),
            {
                category: labels
                for category, labels in sorted(renamed.items())
                if category not in categories and labels and labels.label != UNLABELLED
            },
        )

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        _, category = candidate.labels or self.labeller.label(analysis, candidate.tokens)
        candidate.facts += (
            (Says.YOUR_WORDS, " ".join(bag_of(analysis.plain_lemmas, candidate.tokens))),
            (Says.YOUR_CATEGORY, category),
        )
        if category in self.ignored:
            candidate.facts.append((Says.IGNORED_BY_YOU,))

    def tokens_for(self, analysis: Analysis, tokens: Tokens, label: str) -> Tokens:
        """An expression's tokens, with or without its final as the corpus would have them."""
        if _ending(analysis, tokens, label) not in self.other_endings:
            return tokens
        return tokens[:-1] if analysis.ends_in_final(tokens) else (*tokens, tokens[-1] + 1)


def _ending(analysis: Analysis, tokens: Tokens, label: str) -> Ending | None:
    for with_final in (tokens, (*tokens, tokens[-1] + 1)):
        if analysis.ends_in_final(with_final):
            return label, analysis.roles[with_final[-1]], with_final == tokens
    return None


def _true(truths: dict[Case, bool]) -> set[Case]:
    return {case for case, is_true in truths.items() if is_true}


def _majorities(votes: Iterable[tuple[Case, Bag, Verdict]]) -> dict[Case, Verdict]:
    """The verdict on each case that has a clear one. An expression's uses count as one vote."""
    by_case: defaultdict[Case, Counter[Verdict]] = defaultdict(Counter)
    for case, _, verdict in set(votes):
        by_case[case][verdict] += 1
    return {
        case: verdict
        for case, counts in by_case.items()
        for verdict, count in counts.items()
        if count >= _LEAST_VOTES and 2 * count > counts.total()
    }
