"""Evidence from the fragment grammar's chart, and from the words and the parse around a span."""

import math
from collections.abc import Iterable

from tsg.lang.language import VERBS
from tsg.mwe.candidates import Candidate, Candidates, Labels, roughly
from tsg.mwe.view import View
from tsg.trees.tree import is_mwe

_LEAST_POSTERIOR = 0.002
_OPEN_ROLES = ("noun", "name", "adjective", "finite verb", "other verb")


def chart_candidates(view: View) -> list[Candidate]:
    """The chart's MWE spans, likeliest first, each with its posterior and its likeliest label."""
    found = Candidates()
    brackets = [span for span in view.posteriors if is_mwe(span[2])]
    for start, end, label, posterior in sorted(brackets, key=lambda span: -span[3]):
        candidate = found.propose(tuple(range(start, end)), "parsed")
        candidate.labels = candidate.labels or Labels(label, label)
        candidate.probability = min(candidate.probability + posterior, 1.0)
    return sorted(found.values(), key=lambda candidate: -candidate.probability)


class Brackets:
    """The grammar's posterior that a span is an MWE."""

    def propose(self, view: View, candidates: Candidates) -> None:
        for parsed in chart_candidates(view):
            posterior = min(parsed.probability, 1 - _LEAST_POSTERIOR)
            if posterior > _LEAST_POSTERIOR and parsed.labels:
                candidate = candidates.propose(parsed.tokens, "parsed")
                odds = posterior / (1 - posterior) / _LEAST_POSTERIOR
                candidate.measures[f"grammar: {candidate.kind}, log odds"] = math.log(odds) / 6
                candidate.measures["grammar: posterior"] = posterior
                candidate.features.append(f"grammar: {parsed.labels.label}")

    def describe(self, view: View, candidate: Candidate) -> None:
        if candidate.fits_a_bracket:
            start, end = candidate.tokens[0], candidate.tokens[-1] + 1
            cut = max([p for a, b, _, p in view.posteriors if a < start < b < end], default=0.0)
            candidate.measures["grammar: a phrase ends inside it"] = cut
            candidate.measures[
                f"grammar: a phrase from inside it goes on, {view.roles[end - 1]}"
            ] = max([p for a, b, _, p in view.posteriors if start < a < end < b], default=0.0)


class Context:
    """A candidate's own words and tags, its neighbours, and how it hangs in the parse."""

    def propose(self, view: View, candidates: Candidates) -> None:
        """It proposes nothing."""

    def describe(self, view: View, candidate: Candidate) -> None:
        tokens, kind, tags, heads = candidate.tokens, candidate.kind, view.tags, view.heads
        first, last = tokens[0], tokens[-1]
        pattern = " ".join([tags[token] for token in tokens])
        lemmas = " ".join([view.lemmas[token] for token in tokens])
        before, after = _neighbour(view, first - 1), _neighbour(view, last + 1)
        tops = [token for token in tokens if heads[token] not in tokens]
        modified = sum([head == last for token, head in enumerate(heads) if token not in tokens])
        capitals = "".join(
            ["X" if token and view.keys[token][0].isupper() else "x" for token in tokens[:3]]
        )
        edge = f"{view.roles[first]} to {view.roles[last]}"
        candidate.features += (
            f"context: {pattern}",
            f"context: {kind}, {pattern}",
            f"context: {kind}, {roughly(len(tokens))} words",
            f"context: the words {lemmas}{' apart' * candidate.has_gap}",
            f"context: the words {lemmas}, before {after}",
            f"context: starts with {view.lemmas[first]}, {edge}",
            f"context: ends with {view.lemmas[last]}, {edge}",
            f"context: ends in -{view.lemmas[last][-3:]}, {edge}",
            f"context: {edge}, after {before}",
            f"context: {edge}, before {after}",
            f"context: {kind}, before {after}",
            f"context: {kind}, capitals {capitals}",
            f"context: {kind}, {roughly(len(tops))} subtrees",
            f"context: {edge}, {roughly(len(tops))} subtrees",
            f"context: {edge}, heads {view.relations[tops[0]]}",
            f"context: {edge}, last word has {roughly(modified)} other dependents",
        )
        for token in tokens:
            candidate.features.append(f"context: it has {view.lemmas[token]}")
            if view.roles[token] in VERBS:
                candidate.features += _verb_features(view, candidate, token)
        if candidate.has_gap:
            gap = [token for token in range(first, last) if token not in tokens]
            candidate.features.append(f"context: {kind}, gap of {roughly(len(gap))}")
            candidate.features.append(
                f"context: {edge}, gap {' '.join([tags[t] for t in gap[:4]])}"
            )
            candidate.features += {
                f"context: {edge}, gap holds {_neighbour(view, token)}": 0 for token in gap
            }


def _verb_features(view: View, candidate: Candidate, verb: int) -> Iterable[str]:
    """The shape of a candidate's verb, and its dependents outside the candidate."""
    start, lemma = f"context: {candidate.kind}, its verb", view.lemmas[verb]
    found = [f"{start} ends in -{lemma[-3:]}", f"{start} starts with {lemma[:2]}-"]
    for token, head in enumerate(view.heads):
        if head == verb and token not in candidate.tokens:
            found.append(
                f"{start} has {view.relations[token]} {'after' if token > verb else 'before'} it"
            )
    return dict.fromkeys(found)


def _neighbour(view: View, token: int) -> str:
    if not 0 <= token < len(view.tags):
        return "nothing"
    return (
        view.tags[token]
        if view.roles[token] in _OPEN_ROLES
        else view.words[token].preposition or view.words[token].plain
    )
