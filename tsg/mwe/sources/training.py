"""Evidence from the expressions of the training data, matched by their lemmas."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.errors import require
from tsg.lang.tables import VERBS, Tables
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import USER, Candidate, Candidates, Labels, Origin, Tokens
from tsg.mwe.examples import Coverage
from tsg.mwe.facts import Edge, Likeness, Says, roughly
from tsg.mwe.matcher import Matcher, listed_form
from tsg.mwe.sources.source import Lesson, Source
from tsg.trees.sentence import has_gap
from tsg.words.indexes import add_to_index, empty_index, largest_value

_Use = tuple[Analysis, Tokens, Labels | None]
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
                uses[listed_form(lemmas, lesson.tables)].append((analysis, tokens, labels))
        entries = {known.lemmas: known for known in self.entries}
        for key, its_uses in sorted(uses.items()):
            entries[key] = self._merged(entries.get(key), _entry(key, its_uses))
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
            lemmas = listed_form(analysis.plain_lemmas, tables)
            use = analysis, tuple(range(len(lemmas))), labels
            known = entries.get(lemmas) or _entry(lemmas, [use])
            agrees = labels is None or (known.labels and known.labels.label == labels.label)
            labels = known.labels if agrees else labels
            entries[lemmas] = replace(known, labels=labels, is_listed=True)
        return type(self)(tuple(entries.values()), self.neighbours)

    @cached_property
    def _matcher(self) -> Matcher[Known]:
        matcher: Matcher[Known] = Matcher()
        for known in self.entries:
            # A verb and its noun come the other way round in a passive or a relative clause.
            if len(known.lemmas) == 2 and "noun" in known.roles and VERBS[0] in known.roles:
                matcher.add(known.lemmas[::-1], known, gaps=True)
        for known in self.entries:
            matcher.add(known.lemmas, known, gaps=known.allows_gap)
        return matcher

    @cached_property
    def _neighbours(self) -> Index:
        return Index(self.neighbours)

    @cached_property
    def _edge_words(self) -> Counter[tuple[Edge, str]]:
        """How many expressions have each lemma first, or last."""
        places = (Edge.FIRST, 0), (Edge.LAST, -1)
        return Counter([(edge, known.lemmas[i]) for known in self.entries for edge, i in places])

    def matches(self, analysis: Analysis) -> dict[Tokens, Known]:
        """The best attested entry for each set of tokens."""
        best: dict[Tokens, Known] = {}
        for tokens, known in self._matcher.matches(analysis.words):
            if (known.allows_gap or not has_gap(tokens)) and _agrees(analysis, tokens, known):
                rival = best.setdefault(tokens, known)
                if known is not rival and known.times_an_mwe > rival.times_an_mwe:
                    best[tokens] = known
        return best

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for tokens, known in self.matches(analysis).items():
            candidate = candidates.propose(tokens, Origin.KNOWN)
            kind = candidate.kind
            candidate.labels, candidate.entry = known.labels, known.lemmas
            candidate.attested = known.attested[kind.has_gap]
            if known.is_listed:
                candidate.knowers += (USER,)
            if not known.is_listed or any(map(any, known.attested)):
                candidate.knowers += ("training",)
            right, wrong = known.weighed_as[kind.has_gap]
            category = known.labels.category if known.labels else ""
            likeness = _likeness(analysis, tokens, known)
            candidate.measures[Says.SHARE_OF_MWES, kind] = (right + 0.25) / (right + wrong + 0.5)
            candidate.facts += (
                (Says.TIMES_AN_MWE, kind, roughly(right)),
                (Says.TIMES_NOT_AN_MWE, kind, roughly(wrong)),
                (Says.LIKENESS, kind, likeness),
                (Says.LIKENESS_AND_CATEGORY, kind, likeness, category),
                (Says.SAME_ROLES, kind, sorted(_roles(analysis, tokens)) == sorted(known.roles)),
                (Says.CATEGORY, kind, category),
            )

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        """Of a new candidate: words that met in training, and were no MWE, are seldom one now."""
        if candidate.entry is not None:
            return
        for edge, token in candidate.edges():
            count = roughly(self._edge_words.get((edge, analysis.plain_lemmas[token]), 0))
            candidate.facts.append((Says.EDGE_WORD_IN_MWES, edge, analysis.roles[token], count))
        if candidate.fits_a_bracket:
            lemmas = [analysis.plain_lemmas[token] for token in candidate.tokens]
            met = min(map(self._neighbours.get, pairwise(lemmas)))
            candidate.facts.append((Says.WORDS_MET, candidate.kind, len(lemmas) == 2, roughly(met)))


def _agrees(analysis: Analysis, tokens: Tokens, known: Known) -> bool:
    """False if the expression has a reflexive clitic, and these words have a mere object."""
    reflexive = analysis.tables.persons.reflexive
    if reflexive not in known.lemmas:
        return True
    return reflexive in [analysis.plain_lemmas[token] for token in tokens]


def _likeness(analysis: Analysis, tokens: Tokens, known: Known) -> Likeness:
    if _form(analysis, tokens) in known.forms:
        return Likeness.SAME_WORDS
    if sorted([analysis.plain_lemmas[token] for token in tokens]) == sorted(known.lemmas):
        return Likeness.SAME_LEMMAS
    return Likeness.AKIN


def _form(analysis: Analysis, tokens: Tokens) -> str:
    return " ".join([analysis.words[token].plain for token in tokens])


def _roles(analysis: Analysis, tokens: Tokens) -> tuple[str, ...]:
    """The tokens' roles, with all the forms of a verb alike."""
    roles = [analysis.roles[token] for token in tokens]
    return tuple([VERBS[0] if role in VERBS else role for role in roles])


def _entry(lemmas: tuple[str, ...], uses: Sequence[_Use]) -> Known:
    ((labels, _),) = Counter(labels for _, _, labels in uses).most_common(1)
    ((roles, _),) = Counter(_roles(analysis, tokens) for analysis, tokens, _ in uses).most_common(1)
    forms = {_form(analysis, tokens) for analysis, tokens, _ in uses}
    allows_gap = VERBS[0] in roles or any(has_gap(tokens) for _, tokens, _ in uses)
    return Known(lemmas, labels, tuple(sorted(forms)), roles, allows_gap)
