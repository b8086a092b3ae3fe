"""Evidence from the expressions of the training data, matched by their lemmas."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tsg import _mwe
from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.errors import require
from tsg.lang.tables import VERBS, Tables
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates, Labels, Tokens
from tsg.mwe.examples import Coverage
from tsg.mwe.sources.source import Lesson, Source
from tsg.trees.sentence import has_gap
from tsg.words.indexes import add_to_index, empty_index, largest_value
from tsg.words.vocabulary import unaccented

_Use = tuple[_mwe.Parse, Tokens, Labels | None]
_Count = Annotated[int, Meta(ge=0)]
_Attested = tuple[_Count, _Count]
"""How many matches were MWEs, and how many were not."""

_AS_IF_LISTED = ((9, 0), (2, 0))
"""An expression that the user listed is weighed as one with these counts would be."""


class Known(Struct, frozen=True, array_like=True, gc=False):
    lemmas: tuple[str, ...]
    labels: Labels | None
    forms: tuple[str, ...]
    """The spellings seen, in plain form."""
    roles: tuple[str, ...]
    allows_gap: bool
    attested: tuple[_Attested, _Attested] = ((0, 0), (0, 0))
    """Of its unbroken matches in training, and then of those with a gap."""
    is_listed: bool = False
    """Whether the user listed it."""

    @property
    def weighed_as(self) -> tuple[_Attested, _Attested]:
        return _AS_IF_LISTED if self.is_listed else self.attested

    @property
    def times_an_mwe(self) -> int:
        (unbroken, _), (with_gap, _) = self.weighed_as
        return unbroken + with_gap


class KnownExpressions(Source, tag="training"):
    entries: tuple[Known, ...] = ()
    neighbours: Hashes = field(default_factory=empty_index)
    """An index from two lemmas to the number of sentences that have them side by side."""

    def __post_init__(self) -> None:
        largest_value(self.neighbours)
        have_words = [0 < len(known.lemmas) == len(known.roles) for known in self.entries]
        require(all(have_words), "an expression has no words")
        for labels in filter(None, {known.labels for known in self.entries}):
            labels.check()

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
                uses[_listed_form(lemmas, lesson.tables)].append(
                    (_mwe.Parse(analysis), tokens, labels)
                )
        entries = {known.lemmas: known for known in self.entries}
        for listed, its_uses in sorted(uses.items()):
            entries[listed] = self._merged(entries.get(listed), _entry(listed, its_uses))
        uncounted = type(self)(tuple(entries.values()))

        # Now look for each expression everywhere, to see how often its words are no MWE.
        matches = Counter(
            (known.lemmas, has_gap(tokens), example.is_mwe(tokens))
            for example in lesson.examples
            for tokens, known in uncounted.matches(example.analysis).items()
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
        return type(self)(tuple(map(counted, uncounted.entries)), met)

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
            use = _mwe.Parse(analysis), tuple(range(len(lemmas))), labels
            known = entries.get(lemmas) or _entry(lemmas, [use])
            agrees = labels is None or (known.labels and known.labels.label == labels.label)
            labels = known.labels if agrees else labels
            entries[lemmas] = replace(known, labels=labels, is_listed=True)
        return type(self)(tuple(entries.values()), self.neighbours)

    @cached_property
    def _trie(self) -> _mwe.Trie[Known]:
        # A verb and its noun come the other way round in a passive or a relative clause.
        turned = [
            (known.lemmas[::-1], known, True)
            for known in self.entries
            if len(known.lemmas) == 2 and "noun" in known.roles and VERBS[0] in known.roles
        ]
        return _mwe.Trie(turned + [(each.lemmas, each, each.allows_gap) for each in self.entries])

    @cached_property
    def _neighbours(self) -> Index:
        return Index(self.neighbours)

    @cached_property
    def _edge_words(self) -> _mwe.EdgeWords:
        return _mwe.EdgeWords(self.entries)

    def matches(self, analysis: Analysis) -> dict[Tokens, Known]:
        """The best attested entry for each set of tokens."""
        return _mwe.known_matches(self._trie, _mwe.Parse(analysis))

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.propose_known(candidates, self._trie)

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_unknown(candidates, self._edge_words, self._neighbours)


def _listed_form(lemmas: Sequence[str], tables: Tables) -> tuple[str, ...]:
    """An expression's lemmas, with a final preposition taken out of its contraction."""
    return (*lemmas[:-1], unaccented(tables.contractions.get(lemmas[-1], lemmas[-1])))


def _entry(lemmas: tuple[str, ...], uses: Sequence[_Use]) -> Known:
    ((labels, _),) = Counter(labels for _, _, labels in uses).most_common(1)
    ((roles, _),) = Counter(_mwe.roles_of(parse, tokens) for parse, tokens, _ in uses).most_common(
        1
    )
    forms = {_mwe.spelling_of(parse, tokens) for parse, tokens, _ in uses}
    allows_gap = VERBS[0] in roles or any(has_gap(tokens) for _, tokens, _ in uses)
    return Known(lemmas, labels, tuple(sorted(forms)), roles, allows_gap)
