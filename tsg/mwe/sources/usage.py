"""Evidence from how some words are used here, as against how the expression is usually used.

*Au cours de* is a preposition before *la nuit*, but no training sentence has it before a bare noun,
as in *au cours de dessin*. And after *s'inscrire*, its *à* is likely to belong to the verb.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from msgspec import field

from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Tokens
from tsg.mwe.facts import Aspect, Says, roughly
from tsg.mwe.sources.source import Lesson, Source
from tsg.words.indexes import add_to_index, empty_index, largest_value

_GOVERNORS = (*VERBS, "noun", "adjective")
_LINKS = ("preposition", "subordinator")
_SHARES = (0.02, 0.06, 0.15, 0.35)
_ASPECT_NAMES = tuple([str(aspect.value) for aspect in Aspect])


class Usage(Source, tag="usage"):
    uses: Hashes = field(default_factory=empty_index)
    """An index to numbers of MWEs: from their core's lemmas, alone or with an aspect's value."""
    links: Hashes = field(default_factory=empty_index)
    """An index to numbers of words: from a lemma, alone or with the link that follows it."""

    def __post_init__(self) -> None:
        largest_value(self.uses)
        largest_value(self.links)

    def learn(self, lesson: Lesson) -> Self:
        uses: Counter[tuple[str, ...]] = Counter()
        links: Counter[tuple[str, ...]] = Counter()
        for example in lesson.examples:
            analysis = example.analysis
            for tokens in example.mentions:
                name, core = " ".join(example.type_of(tokens)), analysis.core(tokens)
                uses[name,] += 1
                uses.update([(name, _ASPECT_NAMES[a], v) for a, v in _aspects(analysis, core)])
            in_mwes = {token for tokens in example.mentions for token in tokens}
            for token, role in enumerate(analysis.roles):
                if role in _GOVERNORS:
                    links[analysis.plain_lemmas[token],] += 1
                is_free_link = role in _LINKS and token not in in_mwes
                if is_free_link and (governor := _governor(analysis, token)) is not None:
                    links[analysis.plain_lemmas[governor], _link(analysis, token)] += 1
        return type(self)(add_to_index(self.uses, uses), add_to_index(self.links, links))

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.uses), Index(self.links)

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        if not candidate.knowers:
            return
        uses, core = self._indexes[0], candidate.core
        name = " ".join([analysis.plain_lemmas[token] for token in core])
        total = uses.count((name,))
        sort = candidate.labels.category if candidate.labels else candidate.listed_as
        for aspect, value in _aspects(analysis, core):
            candidate.facts.append((Says.SORT_AND_ASPECT, sort, aspect, value))
            if total:
                alike = uses.count((name, _ASPECT_NAMES[aspect], value))
                candidate.facts.append((Says.USES_ALIKE, aspect, roughly(alike), roughly(total)))
                candidate.measures[Says.SURPRISE, aspect] = (
                    math.log((total + 1) / (alike + 0.5)) / 3
                )
                candidate.facts.append((Says.LEMMAS_AND_ASPECT, name, aspect, value))
        self._describe_governor(analysis, candidate)

    def _describe_governor(self, analysis: Analysis, candidate: Candidate) -> None:
        """How often the word before the candidate takes the candidate's link for its own."""
        first, last, roles = candidate.tokens[0], candidate.tokens[-1], analysis.roles
        link = last if roles[last] == "subordinator" else first
        if roles[link] in _LINKS and (governor := _governor(analysis, first)) is not None:
            links, lemma = self._indexes[1], analysis.plain_lemmas[governor]
            share = links.get((lemma, _link(analysis, link))) / (links.get((lemma,)) + 3)
            level = bisect_left(_SHARES, share)
            candidate.facts.append((Says.GOVERNOR, roles[governor] in VERBS, roles[link], level))


def _governor(analysis: Analysis, token: int) -> int | None:
    """The word that a link at this token would most naturally complete."""
    token -= 1
    while token >= 0 and analysis.roles[token] in ("adverb", "clitic"):
        token -= 1
    return token if token >= 0 and analysis.roles[token] in _GOVERNORS else None


def _link(analysis: Analysis, token: int) -> str:
    return analysis.words[token].preposition or analysis.words[token].plain


def _class(analysis: Analysis, token: int) -> str:
    """A word's role, or a link itself, or the empty string at a pause."""
    if not 0 <= token < len(analysis.roles) or analysis.roles[token] == "punctuation":
        return ""
    return _link(analysis, token) if analysis.roles[token] in _LINKS else analysis.roles[token]


def _aspects(analysis: Analysis, core: Tokens) -> Iterator[tuple[Aspect, str]]:
    roles, after = analysis.roles, core[-1] + 1
    yield Aspect.FOLLOWER, _class(analysis, after)
    if analysis.complement_after(core[-1]):
        start = "determiner" if analysis.words[after].preposition else _class(analysis, after + 1)
        yield Aspect.COMPLEMENT, f"{_link(analysis, after)} {start}"
    verbs = [token for token in core if roles[token] in VERBS]
    if not verbs:
        yield Aspect.PREDECESSOR, _class(analysis, core[0] - 1)
        return
    verb = verbs[0]
    own = [t for t, head in enumerate(analysis.heads) if head == verb and t not in core]
    following = [analysis.relations[t] for t in own if t > verb and roles[t] != "punctuation"]
    yield Aspect.VERB_COMPLEMENTS, " ".join(sorted(set(following[:3])))
    clitics = [analysis.plain_lemmas[token] for token in own if roles[token] == "clitic"]
    yield Aspect.SUBJECT, clitics[0] if clitics else ""
