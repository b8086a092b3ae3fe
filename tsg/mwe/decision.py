"""From the candidates' probabilities to the MWEs that are reported."""

from collections.abc import Iterable
from itertools import permutations

from tsg._mwe import shared
from tsg.mwe.candidates import Candidate

THRESHOLD = 0.35
"""A candidate raises the expected F1 if its probability is above about half of that F1."""
_SHARING_THRESHOLD = 0.5


def choose(candidates: Iterable[Candidate], threshold: float) -> list[Candidate]:
    """Those above the threshold that fit with the likelier ones. All are likeliest first."""
    chosen: list[Candidate] = []
    for candidate in candidates:
        if candidate.probability <= threshold:
            break
        if not (chosen and any(_excludes(likelier, candidate) for likelier in chosen)):
            chosen.append(candidate)
    absorbed = [inner for inner, outer in permutations(chosen, 2) if _is_absorbed(inner, outer)]
    return [mwe for mwe in chosen if mwe not in absorbed] if absorbed else chosen


def _is_absorbed(inner: Candidate, outer: Candidate) -> bool:
    """Inside a listed expression, only a noun keeps its meaning: not *à dos* in *sac à dos*."""
    if not (outer.citation and shared(inner.core, outer.core) == len(inner.core) < len(outer.core)):
        return False
    return not (inner.listed_as == "noun" or (inner.labels and inner.labels.label == "MWN"))


def _excludes(likelier: Candidate, other: Candidate) -> bool:
    """Expressions may share words, as when one is inside another, but only on good evidence."""
    if not shared(likelier.tokens, other.tokens):
        return False
    a, b = sorted([likelier.tokens, other.tokens])
    crossing = likelier.fits_a_bracket and other.fits_a_bracket and a[0] < b[0] <= a[-1] < b[-1]
    twice = (
        other.core == likelier.core
        or (other.entry is not None and other.entry == likelier.entry)
        or (other.citation != "" and other.citation == likelier.citation)
    )
    return crossing or twice or other.probability < _SHARING_THRESHOLD
