"""From the candidates' probabilities to the MWEs that are reported.

The likeliest candidate is taken first, and then each that fits with those before it.
cext/mwe_decision.pxi says which fit together.
"""

from collections.abc import Sequence

from tsg._mwe import choose_all
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate

THRESHOLD = 0.35
"""A candidate raises the expected F1 if its probability is above about half of that F1."""


def choose(analyses: Sequence[Analysis], thresholds: Sequence[float]) -> list[list[Candidate]]:
    """The MWEs of each analysis, whose candidates have been weighed, likeliest first."""
    return choose_all([analysis.candidates for analysis in analyses], thresholds)
