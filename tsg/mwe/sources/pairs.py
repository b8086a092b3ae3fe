"""Evidence from a verb and a word that the parse links to it, however far apart they are."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from msgspec import field

from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Labels, Origin
from tsg.mwe.facts import Counted, Says, roughly
from tsg.mwe.sources.source import Lesson, Source
from tsg.words.indexes import add_to_index, empty_index, largest_value

_ORIGINS = {"noun": Origin.VERB_AND_NOUN, "clitic": Origin.VERB_AND_CLITIC}
_COUNTED = tuple(Counted)

Pair = tuple[str, str, str]
"""The lemma of a verb, that of its *partner*, a noun or a clitic, and the tag of a clitic.

An empty lemma means any.
"""


def _pair_at(analysis: Analysis, verb: int, partner: int) -> Pair:
    tag = "" if analysis.roles[partner] == "noun" else analysis.tags[partner]
    return analysis.plain_lemmas[verb], analysis.plain_lemmas[partner], tag


def _generalised(pair: Pair) -> tuple[Pair, Pair, Pair]:
    """In the order of `Counted`: the pair, its verb with any partner, and the reverse."""
    verb, partner, tag = pair
    return pair, (verb, "", tag), ("", partner, tag)


def linked_pairs(analysis: Analysis) -> Iterator[tuple[int, int]]:
    """(verb, partner) for each noun or clitic that depends on a verb, or that a verb modifies."""
    roles = analysis.roles
    for token, head in enumerate(analysis.heads):
        if head >= 0:
            if roles[head] in VERBS and roles[token] in _ORIGINS:
                yield head, token
            elif roles[token] in VERBS and roles[head] == "noun":
                yield token, head


class Pairs(Source, tag="pairs"):
    """It proposes a linked pair if its verb or its partner made an MWE in training."""

    right: Hashes = field(default_factory=empty_index)
    wrong: Hashes = field(default_factory=empty_index)
    """Indexes from a pair to the number like it that were ever an MWE, and that never were."""
    labels: dict[Pair, Labels] = field(default_factory=dict)
    """For a verb with any partner, and for a partner with any verb."""

    def __post_init__(self) -> None:
        largest_value(self.right)
        largest_value(self.wrong)
        for labels in set(self.labels.values()):
            labels.check()

    def learn(self, lesson: Lesson) -> Self:
        found: dict[Pair, Labels | None] = {}
        for example in lesson.examples:
            for tokens in linked_pairs(example.analysis):
                pair = _pair_at(example.analysis, *tokens)
                found[pair] = found.get(pair) or example.mentions.get(tuple(sorted(tokens)))
        votes: defaultdict[Pair, Counter[Labels | None]] = defaultdict(Counter)
        for pair, labels in found.items():
            for general in _generalised(pair):
                votes[general][labels] += 1
        wrong = {pair: counts.pop(None) for pair, counts in votes.items() if None in counts}
        right = {pair: counts.total() for pair, counts in votes.items() if counts}
        usual = dict(self.labels)
        for pair in sorted(right):
            if "" in pair[:2] and (labels := votes[pair].most_common(1)[0][0]):
                usual.setdefault(pair, labels)
        return type(self)(add_to_index(self.right, right), add_to_index(self.wrong, wrong), usual)

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.right), Index(self.wrong)

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for verb, partner in linked_pairs(analysis):
            pair, of_verb, of_partner = _generalised(_pair_at(analysis, verb, partner))
            if labels := self.labels.get(of_verb) or self.labels.get(of_partner):
                tokens = (verb, partner) if verb < partner else (partner, verb)
                candidate = candidates.propose(tokens, _ORIGINS[analysis.roles[partner]])
                candidate.labels = candidate.labels or labels
                self._state_facts(analysis, candidate, pair, verb, partner)

    def _state_facts(
        self, analysis: Analysis, candidate: Candidate, pair: Pair, verb: int, partner: int
    ) -> None:
        role, is_known = analysis.roles[partner], candidate.kind.origin == Origin.KNOWN
        dependent = partner if analysis.heads[partner] == verb else verb
        link = analysis.relations[dependent], dependent == candidate.tokens[0]
        verb_lemma, partner_lemma, clitic_tag = pair
        candidate.facts += (
            (Says.LINKED, candidate.kind),
            (Says.LINK, is_known, link),
            (Says.VERB_TAG_AND_LINK, analysis.tags[verb], link),
            (Says.VERB, verb_lemma, clitic_tag),
            (Says.VERB_AND_LINK, verb_lemma, clitic_tag, link),
            (Says.PARTNER, partner_lemma, clitic_tag),
            (Says.PARTNER_ENDING, partner_lemma[-3:]),
        )
        if role == "noun":
            candidate.facts.append((Says.NOUN_CLASSES, analysis.words[partner].classes))
        rights, wrongs = self._indexes
        for counted, general in zip(_COUNTED, _generalised(pair), strict=True):
            right, wrong = rights.count(general), wrongs.count(general)
            share = right / (right + wrong + 1)
            candidate.measures[Says.PAIR_SHARE, is_known, role, counted] = share
            candidate.facts += (
                (Says.PAIRS_THAT_WERE_MWES, is_known, role, counted, roughly(right)),
                (Says.PAIRS_THAT_WERE_NOT, is_known, role, counted, roughly(wrong)),
            )
