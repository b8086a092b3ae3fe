"""Evidence from the expressions of the training data, matched by their lemmas."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tsg._matching import Index
from tsg.arrays import Hashes, Record
from tsg.errors import require
from tsg.grammar.dictionary import build_index, largest_value
from tsg.lang.language import VERBS, Language
from tsg.mwe.candidates import Candidate, Candidates, Example, Labels, roughly
from tsg.mwe.matcher import Matcher, citation
from tsg.mwe.view import Tokens, View
from tsg.trees.sentence import has_gap

_LISTED = (9, 0, 2, 0)


class Known(NamedTuple):
    key: tuple[str, ...]
    labels: Labels | None
    forms: tuple[str, ...]
    """The spellings seen, in plain form."""
    roles: tuple[str, ...]
    gaps: bool
    """Whether it may have a gap."""
    seen: tuple[int, ...] = (0, 0, 0, 0)
    """Its matches that were MWEs and that were not; then the same for matches with a gap."""


@dataclass(frozen=True)
class KnownExpressions(Record):
    entries: tuple[Known, ...]
    neighbours: Hashes
    """An index from two lemmas to the number of sentences that have them side by side."""

    def __post_init__(self) -> None:
        largest_value(self.neighbours)
        require(all(0 < len(known.key) == len(known.roles) for known in self.entries), "entries")
        require(
            all(len(known.seen) == 4 and min(known.seen) >= 0 for known in self.entries), "counts"
        )

    @classmethod
    def learn(cls, examples: Sequence[Example], language: Language) -> KnownExpressions:
        uses: defaultdict[tuple[str, ...], list[tuple[View, Tokens, Labels]]] = defaultdict(list)
        for view, mentions in examples:
            for tokens, labels in mentions.items():
                key = citation([view.lemmas[token] for token in tokens], language)
                uses[key].append((view, tokens, labels))
        neighbours: Counter[tuple[str, ...]] = Counter(
            pair for view, _ in examples for pair in set(pairwise(view.lemmas))
        )
        entries = tuple(_entry(key, found) for key, found in sorted(uses.items()))
        uncounted = cls(entries, build_index(neighbours, neighbours.values()))
        seen = {key: [0, 0, 0, 0] for key in uses}
        for view, mentions in examples:
            for tokens, known in uncounted.matches(view):
                seen[known.key][2 * has_gap(tokens) + (tokens not in mentions)] += 1
        entries = tuple(known._replace(seen=tuple(seen[known.key])) for known in entries)
        return replace(uncounted, entries=entries)

    def with_listed(
        self, listed: Iterable[tuple[View, Labels | None]], language: Language
    ) -> KnownExpressions:
        """These and a user's own, each a whole view. They count as well attested."""
        entries = {known.key: known for known in self.entries}
        for view, labels in listed:
            key = citation(view.lemmas, language)
            known = _entry(key, [(view, tuple(range(len(view.lemmas))), labels)])
            known = entries.get(key, known)
            agrees = labels is None or (known.labels and known.labels.label == labels.label)
            entries[key] = known._replace(labels=known.labels if agrees else labels, seen=_LISTED)
        return replace(self, entries=tuple(entries.values()))

    @cached_property
    def _matcher(self) -> Matcher[Known]:
        matcher: Matcher[Known] = Matcher()
        for known in self.entries:
            if len(known.key) == 2 and "noun" in known.roles and set(known.roles) & set(VERBS):
                matcher.add(known.key[::-1], known, gaps=True)
        for known in self.entries:
            matcher.add(known.key, known, gaps=known.gaps)
        return matcher

    @cached_property
    def _neighbours(self) -> Index:
        return Index(self.neighbours)

    @cached_property
    def _parts(self) -> Counter[tuple[int, str]]:
        """How many expressions have a lemma first (0) or last (-1)."""
        return Counter((end, known.key[end]) for known in self.entries for end in (0, -1))

    def matches(self, view: View) -> Iterator[tuple[Tokens, Known]]:
        """The best attested entry for each set of tokens."""
        best: dict[Tokens, Known] = {}
        for tokens, known in self._matcher.matches(view.words):
            if known.gaps or not has_gap(tokens):
                rival = best.setdefault(tokens, known)
                if known.seen[0] + known.seen[2] > rival.seen[0] + rival.seen[2]:
                    best[tokens] = known
        return iter(best.items())

    def propose(self, view: View, candidates: Candidates) -> None:
        for tokens, known in self.matches(view):
            candidate = candidates.propose(tokens, "known")
            candidate.labels, candidate.entry = known.labels, known.key
            gap, kind = candidate.has_gap, candidate.kind
            right, wrong = known.seen[2 * gap : 2 * gap + 2]
            form = " ".join([view.words[token].plain for token in tokens])
            lemmas = sorted([view.lemmas[token] for token in tokens]) == sorted(known.key)
            classes = "same" if sorted(_roles(view, tokens)) == sorted(known.roles) else "other"
            category = known.labels.category if known.labels else "no label"
            likeness = "same words" if form in known.forms else "same lemmas" if lemmas else "akin"
            candidate.measures[f"training: {kind}, share of MWEs"] = (right + 0.25) / (
                right + wrong + 0.5
            )
            candidate.features += (
                f"training: {kind}, an MWE {roughly(right)} times",
                f"training: {kind}, not an MWE {roughly(wrong)} times",
                f"training: {kind}, {likeness}",
                f"training: {kind}, {likeness}, {category}",
                f"training: {kind}, {classes} word classes",
                f"training: {kind}, {category}",
            )

    def describe(self, view: View, candidate: Candidate) -> None:
        """Of a new candidate: words that met in training, and were no MWE, are seldom one now."""
        if candidate.entry is not None:
            return
        lemmas = [view.lemmas[token] for token in candidate.tokens]
        for end, name in ((0, "first"), (-1, "last")):
            role, count = view.roles[candidate.tokens[end]], roughly(self._parts[end, lemmas[end]])
            candidate.features.append(f"training: its {name} {role} is so in {count} MWEs")
        if candidate.fits_a_bracket:
            met = roughly(max(min(map(self._neighbours.get, pairwise(lemmas))), 0))
            words = "two words" if len(lemmas) == 2 else "words"
            candidate.features.append(f"training: {candidate.kind}, its {words} met {met} times")


def _roles(view: View, tokens: Tokens) -> tuple[str, ...]:
    return tuple(
        [VERBS[0] if view.roles[token] in VERBS else view.roles[token] for token in tokens]
    )


def _entry(key: tuple[str, ...], uses: Sequence[tuple[View, Tokens, Labels | None]]) -> Known:
    ((labels, _),) = Counter(labels for _, _, labels in uses).most_common(1)
    ((roles, _),) = Counter(_roles(view, tokens) for view, tokens, _ in uses).most_common(1)
    forms = {" ".join(view.words[token].plain for token in tokens) for view, tokens, _ in uses}
    gaps = VERBS[0] in roles or any(has_gap(tokens) for _, tokens, _ in uses)
    return Known(key, labels, tuple(sorted(forms)), roles, gaps)
