"""Evidence from a verb and a word that the parse links to it, however far apart they are."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tsg.errors import require
from tsg.lang.language import VERBS
from tsg.mwe.candidates import Candidate, Candidates, Example, Labels, roughly
from tsg.mwe.view import View

_PARTNERS = ("noun", "clitic")


def linked_pairs(view: View) -> Iterator[tuple[int, int]]:
    """(verb, partner) for each noun or clitic that depends on a verb, or that a verb modifies."""
    roles = view.roles
    for token, head in enumerate(view.heads):
        if head >= 0:
            if roles[head] in VERBS and roles[token] in _PARTNERS:
                yield head, token
            elif roles[token] in VERBS and roles[head] == "noun":
                yield token, head


def _keys(view: View, verb: int, partner: int) -> tuple[str, str, str]:
    """The pair, its verb with any such partner, and its partner with any verb."""
    noun = view.roles[partner] == "noun"
    other = view.lemmas[partner] if noun else f"{view.lemmas[partner]}/{view.tags[partner]}"
    lemma = view.lemmas[verb]
    return (
        f"{lemma} {other}",
        f"{lemma} + {'noun' if noun else view.tags[partner]}",
        f"verb + {other}",
    )


@dataclass(frozen=True)
class Pairs:
    seen: dict[str, tuple[int, int]]
    """By key: how many distinct pairs were ever an MWE, and how many never."""
    labels: dict[str, Labels]

    def __post_init__(self) -> None:
        require(min(map(min, self.seen.values()), default=0) >= 0, "a pair's count is negative")

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Pairs:
        found: dict[tuple[str, str, str], Labels | None] = {}
        for view, mentions in examples:
            for pair in linked_pairs(view):
                keys = _keys(view, *pair)
                found[keys] = found.get(keys) or mentions.get(tuple(sorted(pair)))
        votes: defaultdict[str, Counter[Labels | None]] = defaultdict(Counter)
        for keys, labels in found.items():
            for key in keys:
                votes[key][labels] += 1
        seen, best = {}, {}
        for key, counts in sorted(votes.items()):
            wrong = counts.pop(None, 0)
            seen[key] = counts.total(), wrong
            if counts and (labels := counts.most_common(1)[0][0]):
                best[key] = labels
        return cls(seen, best)

    def propose(self, view: View, candidates: Candidates) -> None:
        for verb, partner in linked_pairs(view):
            keys = _keys(view, verb, partner)
            labels = self.labels.get(keys[1]) or self.labels.get(keys[2])
            if labels is None:
                continue
            role = view.roles[partner]
            tokens = (verb, partner) if verb < partner else (partner, verb)
            candidate = candidates.propose(tokens, f"verb and {role}")
            candidate.labels = candidate.labels or labels
            dependent = partner if view.heads[partner] == verb else verb
            link = f"{view.relations[dependent]} {'before' if dependent == tokens[0] else 'after'}"
            known = "known" if candidate.kind.startswith("known") else "new"
            candidate.features += (
                f"pairs: linked, {candidate.kind}",
                f"pairs: {known}, {link}",
                f"pairs: {view.tags[verb]}, {link}",
                f"pairs: {keys[1]}",
                f"pairs: {keys[1]}, {link}",
                f"pairs: {keys[2]}",
                f"pairs: partner ends in -{view.lemmas[partner][-3:]}",
            )
            if role == "noun":
                candidate.features.append(f"pairs: noun is {view.words[partner].classes}")
            for key, name in zip(keys, ("pair", "verb", "partner"), strict=True):
                right, wrong = self.seen.get(key, (0, 0))
                candidate.measures[f"pairs: {known} {role}, share of MWEs for the {name}"] = (
                    right / (right + wrong + 1)
                )
                candidate.features.append(
                    f"pairs: {known} {role}, the {name} is in {roughly(right)} MWEs"
                )
                candidate.features.append(
                    f"pairs: {known} {role}, the {name} is in {roughly(wrong)} others"
                )

    def describe(self, view: View, candidate: Candidate) -> None:
        """Only the pairs themselves are described."""
