"""Evidence from the fragment grammar's chart."""

import math
from operator import itemgetter

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Labels, Origin
from tsg.mwe.facts import Says
from tsg.mwe.sources.source import Source
from tsg.trees.tree import is_mwe

_LEAST_POSTERIOR = 0.002


def chart_candidates(analysis: Analysis) -> list[Candidate]:
    """The chart's MWE spans, likeliest first, each with its posterior and its likeliest label."""
    found = Candidates(analysis.core)
    mwes = [(p, start, end, label) for start, end, label, p in analysis.posteriors if is_mwe(label)]
    for probability, start, end, label in sorted(mwes, key=itemgetter(0), reverse=True):
        candidate = found.propose(tuple(range(start, end)), Origin.CHART)
        candidate.labels = candidate.labels or Labels(label, label)
        candidate.probability = min(candidate.probability + probability, 1.0)
    return sorted(found.values(), key=lambda candidate: -candidate.probability)


class ChartSpans(Source, tag="grammar"):
    """The grammar's posterior that a span is an MWE, and that phrases cut across it."""

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for parsed in chart_candidates(analysis):
            posterior = min(parsed.probability, 1 - _LEAST_POSTERIOR)
            if posterior > _LEAST_POSTERIOR and parsed.labels:
                candidate = candidates.propose(parsed.tokens, Origin.CHART)
                # Scaled to run from 0, as for a span that the chart lacks, to about 2.
                odds = posterior / (1 - posterior) / _LEAST_POSTERIOR
                candidate.measures[Says.LOG_ODDS, candidate.kind] = math.log(odds) / 6
                candidate.measures[Says.POSTERIOR,] = posterior
                candidate.facts.append((Says.PARSED_AS, parsed.labels.label))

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
