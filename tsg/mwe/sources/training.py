"""Evidence from the expressions of the training data, matched by their lemmas."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from tsg import _mwe
from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.lang.tables import VERBS, Tables
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels, Tokens
from tsg.mwe.examples import Coverage
from tsg.mwe.sources.known import Known, KnownTable
from tsg.mwe.sources.source import CompiledSource, Lesson
from tsg.trees.sentence import has_gap
from tsg.words.indexes import add_to_index, empty_index, largest_value
from tsg.words.vocabulary import unaccented


class _Use(NamedTuple):
    """One occurrence of an expression."""

    labels: Labels | None
    form: str
    roles: tuple[str, ...]
    has_gap: bool

    @classmethod
    def of(cls, analysis: Analysis, tokens: Tokens, labels: Labels | None) -> _Use:
        parse = analysis.parse
        form, roles = _mwe.spelling_of(parse, tokens), _mwe.roles_of(parse, tokens)
        return cls(labels, form, roles, has_gap(tokens))


class KnownExpressions(CompiledSource, tag="training"):
    entries: KnownTable = field(default_factory=lambda: KnownTable.of(()))
    neighbours: Hashes = field(default_factory=empty_index)
    """An index from two lemmas to the number of sentences that have them side by side."""

    def __post_init__(self) -> None:
        largest_value(self.neighbours)

    def learn(self, lesson: Lesson) -> Self:
        uses: defaultdict[tuple[str, ...], list[_Use]] = defaultdict(list)
        neighbours: Counter[tuple[str, str]] = Counter()
        of_treebank = set()
        for example in lesson.examples:
            analysis = example.analysis
            if example.coverage is not Coverage.VERBAL:
                neighbours.update(set(pairwise(analysis.plain_lemmas)))
            for tokens, labels in example.mentions.items():
                # The treebank comes first, and decides which words belong to its own expressions.
                if example.is_from_treebank:
                    of_treebank.add(example.type_of(tokens))
                elif example.type_of(tokens) in of_treebank:
                    continue
                lemmas = [analysis.plain_lemmas[token] for token in tokens]
                uses[_listed_form(lemmas, lesson.tables)].append(_Use.of(analysis, tokens, labels))
        entries = {known.lemmas: known for known in self.entries}
        for listed, its_uses in sorted(uses.items()):
            entries[listed] = self._merged(entries.get(listed), _entry(listed, its_uses))

        # Now look for each expression everywhere, to see how often its words are no MWE.
        kernel = type(self)(KnownTable.of(entries.values())).compile()
        matches = Counter(
            (known.lemmas, has_gap(tokens), example.is_mwe(tokens))
            for example in lesson.examples
            for tokens, known in kernel.matches(example.analysis.parse).items()
        )

        def counted(known: Known) -> Known:
            unbroken, with_gap = (
                (
                    right + matches[known.lemmas, gap, True],
                    wrong + matches[known.lemmas, gap, False],
                )
                for gap, (right, wrong) in zip((False, True), known.attested, strict=True)
            )
            return replace(known, attested=(unbroken, with_gap))

        met = add_to_index(self.neighbours, neighbours)
        return type(self)(KnownTable.of(map(counted, entries.values())), met)

    def _merged(self, old: Known | None, new: Known) -> Known:
        """An entry, given what earlier lessons taught. Where they had a new one, it was no MWE."""
        if old is None:
            met = min(map(self._neighbours.get, pairwise(new.lemmas)), default=0)
            return replace(new, attested=((0, max(met, 0)), (0, 0)))
        forms = tuple(sorted({*old.forms, *new.forms}))
        return replace(old, forms=forms, allows_gap=old.allows_gap or new.allows_gap)

    def with_listed(self, listed: Iterable[tuple[Analysis, Labels | None]], tables: Tables) -> Self:
        """These expressions and a user's own, each of which is a whole analysis."""
        entries = {known.lemmas: known for known in self.entries}
        for analysis, labels in listed:
            lemmas = _listed_form(analysis.plain_lemmas, tables)
            use = _Use.of(analysis, tuple(range(len(lemmas))), labels)
            known = entries.get(lemmas) or _entry(lemmas, [use])
            agrees = labels is None or (known.labels and known.labels.label == labels.label)
            labels = known.labels if agrees else labels
            entries[lemmas] = replace(known, labels=labels, is_listed=True)
        return type(self)(KnownTable.of(entries.values()), self.neighbours)

    def compile(self) -> _mwe.TrainingEvidence:
        return _mwe.TrainingEvidence(self.entries, self.neighbours)

    @cached_property
    def _neighbours(self) -> Index:
        return Index(self.neighbours)


def _listed_form(lemmas: Sequence[str], tables: Tables) -> tuple[str, ...]:
    """An expression's lemmas, with a final preposition taken out of its contraction."""
    return (*lemmas[:-1], unaccented(tables.contractions.get(lemmas[-1], lemmas[-1])))


def _entry(lemmas: tuple[str, ...], uses: Sequence[_Use]) -> Known:
    ((labels, _),) = Counter(use.labels for use in uses).most_common(1)
    ((roles, _),) = Counter(use.roles for use in uses).most_common(1)
    allows_gap = VERBS[0] in roles or any(use.has_gap for use in uses)
    return Known(lemmas, labels, tuple(sorted({use.form for use in uses})), roles, allows_gap)
