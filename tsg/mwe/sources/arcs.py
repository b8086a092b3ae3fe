"""Evidence from words that hang together in the dependencies, in any order and of any class.

A group of words can be seen in several *views*: by its lemmas, by its shape, or by one of its words
in that shape. For each view, the source counts the groups like it that were MWEs in training, and
those that were not. So *take* with an object is likely to be an MWE even if the noun is new.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from typing import NamedTuple, Self

from msgspec import field

from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.errors import require
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Labels, Origin, Tokens
from tsg.mwe.facts import Fact, Rivalry, Says, View, roughly
from tsg.mwe.groups import Bag, BagIndex, Shape, bag_of, skipped, small_groups
from tsg.mwe.sources.source import Lesson, Source
from tsg.trees.sentence import has_gap
from tsg.words.indexes import add_to_index, empty_index, largest_value

_Outlook = tuple[str, ...]
"""What a group looks like in one view. Groups with the same outlook are counted together."""

_LEAST_SHARE = 0.04
"""A new group is proposed if, in some view of its shape, this share of those like it were MWEs."""
_MOST_SKIPPED = 8
"""The most words between those of a known expression, unless arcs join them."""
_FUNCTION_ROLES = ("preposition", "determiner")


class _Group(NamedTuple):
    tokens: Tokens
    bag: Bag
    shape: Shape
    is_known: bool

    def views(self, analysis: Analysis) -> Iterator[tuple[View, str, _Outlook]]:
        """Each view, the role of the word that it singles out if any, and what it is counted as."""
        tokens, bag, (links, relations, subtrees), is_known = self
        gap = "gap" if has_gap(tokens) else ""
        if is_known:
            yield View.LEMMAS, "", ("lemmas", *bag, "joined" if subtrees == 1 else "apart")
        if is_known and relations:
            yield View.LEMMAS_AND_RELATIONS, "", ("lemmas", *bag, relations)
        yield View.SHAPE, "", ("shape", links, gap, *[analysis.tags[token] for token in tokens])
        if relations:
            yield View.RELATIONS, "", ("relations", relations, gap)
        for token in tokens:
            lemma, role = analysis.plain_lemmas[token], analysis.roles[token]
            yield View.WORD, role, ("word", lemma, role)
            yield View.WORD_AND_SHAPE, role, ("word", lemma, role, links)
            if relations:
                yield View.WORD_AND_RELATIONS, role, ("word", lemma, role, "as", relations)

    def rivalry(self, other: _Group) -> Rivalry:
        own, others = set(self.tokens), set(other.tokens)
        if own < others or others < own:
            return Rivalry.LONGER if own < others else Rivalry.SHORTER
        if self.bag != other.bag:
            return Rivalry.OVERLAPPING
        is_better = other.looseness() < self.looseness()
        return Rivalry.BETTER_MATCH if is_better else Rivalry.WORSE_MATCH

    def looseness(self) -> tuple[int, int]:
        return self.shape.subtrees, skipped(self.tokens)


class Arcs(Source, tag="arcs"):
    """It proposes the lemmas of known expressions, and new groups that are like known ones."""

    bags: dict[Bag, Labels] = field(default_factory=dict)
    """The lemmas of each known expression."""
    role_bags: tuple[Bag, ...] = ()
    """The roles that several short expressions have. Only such groups may be new ones."""
    right: Hashes = field(default_factory=empty_index)
    wrong: Hashes = field(default_factory=empty_index)
    """Indexes from a view of a group to the number like it that were MWEs, and that were not."""

    def __post_init__(self) -> None:
        largest_value(self.right)
        largest_value(self.wrong)
        require(all(self.bags), "an expression has no words")
        require(all(len(roles) <= 3 for roles in self.role_bags), "a group is too long")
        for labels in set(self.bags.values()):
            labels.check()

    def learn(self, lesson: Lesson) -> Self:
        uncounted = self._with_expressions(lesson)
        counts: dict[bool, Counter[_Outlook]] = {True: Counter(), False: Counter()}
        # In the views that leave a word open, each bag counts once, lest a common one decide.
        was_an_mwe: defaultdict[tuple[_Outlook, Bag], bool] = defaultdict(bool)
        for example in lesson.examples:
            for group in uncounted._groups(example.analysis):
                if (is_mwe := example.is_mwe(group.tokens)) is None:
                    continue
                for view, _, outlook in group.views(example.analysis):
                    if view <= View.LEMMAS_AND_RELATIONS:
                        counts[is_mwe][outlook] += 1
                    else:
                        was_an_mwe[outlook, group.bag] |= is_mwe
        for (outlook, _), is_mwe in was_an_mwe.items():
            counts[is_mwe][outlook] += 1
        right, wrong = (
            add_to_index(self.right, counts[True]),
            add_to_index(self.wrong, counts[False]),
        )
        return type(self)(uncounted.bags, uncounted.role_bags, right, wrong)

    def _with_expressions(self, lesson: Lesson) -> Self:
        votes: defaultdict[Bag, Counter[Labels]] = defaultdict(Counter)
        by_roles: defaultdict[Bag, set[Bag]] = defaultdict(set)
        for example in lesson.examples:
            analysis = example.analysis
            for tokens, labels in example.mentions.items():
                bag = bag_of(analysis.plain_lemmas, tokens)
                votes[bag][labels] += 1
                if len(tokens) in (2, 3):
                    by_roles[bag_of(analysis.roles, tokens)].add(bag)
        bags = {bag: counts.most_common(1)[0][0] for bag, counts in sorted(votes.items())}
        bags |= self.bags
        least = max(2, len(bags) // 100)
        common = {roles for roles, seen in by_roles.items() if len(seen) >= least}
        return type(self)(bags, tuple(sorted({*common, *self.role_bags})))

    @cached_property
    def _index(self) -> BagIndex:
        return BagIndex(self.bags)

    @cached_property
    def _role_orders(self) -> set[tuple[str, ...]]:
        return {order for roles in self.role_bags for order in permutations(roles)}

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.right), Index(self.wrong)

    def _groups(self, analysis: Analysis) -> list[_Group]:
        small = small_groups(analysis, self._role_orders)
        bags = {tokens: bag_of(analysis.plain_lemmas, tokens) for tokens in small}
        bags.update(self._index.matches(analysis, _MOST_SKIPPED))
        return [
            _Group(tokens, bag, Shape.of(analysis, tokens), bag in self.bags)
            for tokens, bag in bags.items()
        ]

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        groups, (rights, wrongs) = self._groups(analysis), self._indexes
        known = [group for group in groups if group.is_known]
        for group in groups:
            counts = [
                (view, role, max(rights.get(outlook), 0), max(wrongs.get(outlook), 0))
                for view, role, outlook in group.views(analysis)
            ]
            share = max(
                _share(right, wrong) for view, _, right, wrong in counts if view != View.WORD
            )
            if group.is_known or candidates.get(group.tokens) or share >= _LEAST_SHARE:
                candidate = self._candidate(group, candidates)
                for view, role, right, wrong in counts:
                    about = group.is_known, view, role
                    candidate.measures[Says.GROUP_SHARE, *about] = _share(right, wrong)
                    candidate.facts += (
                        (Says.GROUPS_THAT_WERE_MWES, *about, roughly(right)),
                        (Says.GROUPS_THAT_WERE_NOT, *about, roughly(wrong)),
                    )
                candidate.facts += dict.fromkeys(
                    (Says.RIVAL, group.is_known, group.rivalry(other), other.shape.subtrees == 1)
                    for other in known
                    if other is not group and not set(other.tokens).isdisjoint(group.tokens)
                )

    def _candidate(self, group: _Group, candidates: Candidates) -> Candidate:
        if not group.is_known:
            return candidates.propose(group.tokens, Origin.GROUP)
        candidate = candidates.propose(group.tokens, Origin.KNOWN_IN_ANY_ORDER)
        candidate.labels = candidate.labels or self.bags[group.bag]
        candidate.entry = candidate.entry or group.bag
        return candidate

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        tokens, facts = candidate.tokens, candidate.facts
        shape, is_known = Shape.of(analysis, tokens), candidate.entry is not None
        facts.append((Says.SHAPE, is_known, shape.links))
        facts.append(
            (Says.GROUP_SUBTREES, is_known, roughly(shape.subtrees), candidate.kind.has_gap)
        )
        if shape.relations:
            facts.append((Says.SHAPE, is_known, shape.relations))
        for token in tokens:
            facts.append((Says.WORD_IN_SHAPE, analysis.plain_lemmas[token], shape.links))
            facts += _word_facts(analysis, token, tokens)


def _share(right: int, wrong: int) -> float:
    return right / (right + wrong + 1)


def _word_facts(analysis: Analysis, token: int, tokens: Tokens) -> list[Fact]:
    """The form of a candidate's word, and its dependents outside the candidate."""
    word, role, lemma = analysis.words[token], analysis.roles[token], analysis.plain_lemmas[token]
    facts: list[Fact] = [
        (Says.WORD_ENDING, role, lemma[-3:]),
        (Says.UNINFLECTED, role, word.plain == lemma),
    ]
    if word.given and word.given.features:
        facts += [(Says.WORD_FEATURE, role, each) for each in word.given.features.split("|")]
    for other, head in enumerate(analysis.heads):
        if head == token and other not in tokens:
            its_role = analysis.roles[other]
            facts.append((Says.OTHER_DEPENDENT, role, analysis.relations[other], its_role))
            if its_role in _FUNCTION_ROLES:
                facts.append((Says.FUNCTION_WORD, role, analysis.plain_lemmas[other]))
    return list(dict.fromkeys(facts))
