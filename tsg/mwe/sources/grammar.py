"""Evidence from the fragment grammar's chart."""

import math
from operator import itemgetter

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Labels, Origin, Tokens
from tsg.mwe.facts import Says
from tsg.mwe.sources.source import Source
from tsg.trees.tree import is_mwe

_LEAST_POSTERIOR = 0.002


def _mwe_spans(analysis: Analysis) -> list[tuple[float, Tokens, str]]:
    """The chart's MWE spans, likeliest first, each with its posterior and its likeliest label."""
    mwes = [each for each in analysis.posteriors if is_mwe(each[2])]
    found: dict[tuple[int, int], tuple[float, str]] = {}
    for start, end, label, probability in sorted(mwes, key=itemgetter(3), reverse=True):
        so_far, likeliest = found.get((start, end), (0.0, label))
        found[start, end] = min(so_far + probability, 1.0), likeliest
    spans = [(total, tuple(range(*span)), label) for span, (total, label) in found.items()]
    return sorted(spans, key=itemgetter(0), reverse=True)


def chart_candidates(analysis: Analysis) -> list[Candidate]:
    """What the grammar proposes if it is alone, likeliest first."""
    found = Candidates(analysis.core)
    for posterior, tokens, label in _mwe_spans(analysis):
        candidate = found.propose(tokens, Origin.CHART)
        candidate.labels, candidate.probability = Labels(label, label), posterior
    return list(found.values())


class ChartSpans(Source, tag="grammar"):
    """The grammar's posterior that a span is an MWE, and that phrases cut across it."""

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for total, tokens, label in _mwe_spans(analysis):
            posterior = min(total, 1 - _LEAST_POSTERIOR)
            if posterior > _LEAST_POSTERIOR:
                candidate = candidates.propose(tokens, Origin.CHART)
                # Scaled to run from 0, as for a span that the chart lacks, to about 2.
                odds = posterior / (1 - posterior) / _LEAST_POSTERIOR
                candidate.measures[Says.LOG_ODDS, candidate.kind] = math.log(odds) / 6
                candidate.measures[Says.POSTERIOR,] = posterior
                candidate.facts.append((Says.PARSED_AS, label))

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        if not candidate.fits_a_bracket:
            return
        start, end = candidate.tokens[0], candidate.tokens[-1] + 1
        ends_inside = goes_on = 0.0
        for left, right, _, probability in analysis.posteriors:
            if left < start < right < end:
                ends_inside = max(ends_inside, probability)
            elif start < left < end < right:
                goes_on = max(goes_on, probability)
        candidate.measures[Says.PHRASE_ENDS_INSIDE,] = ends_inside
        candidate.measures[Says.PHRASE_GOES_ON, analysis.roles[end - 1]] = goes_on
