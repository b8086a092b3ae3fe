"""Step 3 of parsing: choose the MWEs, and make the tree agree with them."""

from __future__ import annotations

from collections.abc import Sequence

from tsg.lang.language import Language
from tsg.mwe import decision
from tsg.mwe.analysis import Analysis, tree_of
from tsg.mwe.candidates import USER, Candidate, Candidates, Labels
from tsg.mwe.finder import Finder
from tsg.mwe.sources.conventions import Conventions
from tsg.mwe.sources.grammar import chart_candidates
from tsg.pipeline.parse.charts import ChartParser
from tsg.trees.sentence import has_gap
from tsg.trees.tree import MWE_PREFIX

_PREPOSITION, _CONJUNCTION, _ADVERB = (Labels(name, name) for name in ("MWP", "MWC", "MWADV"))
_LINKERS = {
    ("preposition", "preposition"): _PREPOSITION,
    ("conjunction", "subordinator"): _CONJUNCTION,
}
"""By what the lists call an expression, and the role of the word after it."""

_Spans = dict[tuple[int, int], str]
"""The label of each of some spans."""


class ExpressionChooser:
    def __init__(self, parser: ChartParser, language: Language, threshold: float | None) -> None:
        self._reader, self._by_derivation = parser.reader, parser.by_derivation
        self._language = language
        self._threshold = threshold

    def choose(self, analyses: Sequence[Analysis], finder: Finder | None, *, legible: bool) -> None:
        """Fill in the candidates and the MWEs. With no finder, the grammar alone decides."""
        if finder:
            finder.weigh_all(analyses, legible=legible)
        else:
            for analysis in analyses:
                analysis.candidates = chart_candidates(analysis)
        if self._by_derivation:
            for analysis in analyses:
                analysis.mwes = _bracketed_candidates(analysis)
        else:
            self._decide(analyses, finder)
        for analysis in analyses:
            if finder is None and len(analysis.mwes) > 1:
                self._join_halves(analysis)

    def _decide(self, analyses: Sequence[Analysis], finder: Finder | None) -> None:
        conventions = finder.source(Conventions) if finder else None
        thresholds = [self._threshold_for(analysis, finder) for analysis in analyses]
        for analysis, chosen in zip(analyses, decision.choose(analyses, thresholds), strict=True):
            if chosen:
                analysis.mwes = sorted(chosen, key=Candidate.place)
                for mwe in chosen:
                    mwe.labels = labels_of(mwe, analysis, finder)
                if conventions:
                    _follow(conventions, analysis)
        self._reader.bracket_mwes(analyses, brackets_one_word=finder is None)

    def _threshold_for(self, analysis: Analysis, finder: Finder | None) -> float:
        if self._threshold is not None:
            return self._threshold
        return (finder and finder.weights_for(analysis).threshold) or decision.THRESHOLD

    def _join_halves(self, analysis: Analysis) -> None:
        """Make one MWE of two brackets, where that is how the treebank writes one with a gap."""
        mwes = analysis.mwes
        tree = tree_of(analysis.parse, [word.key for word in analysis.words])
        for _, tokens in self._language.mentions(tree):
            if has_gap(tokens):
                halves = [mwe for mwe in mwes if mwe.tokens[0] in tokens]
                weaker = min(halves, key=lambda half: half.probability)
                whole = Candidates(analysis).propose(tokens, weaker.kind.origin)
                whole.labels, whole.probability = weaker.labels, weaker.probability
                mwes = [mwe for mwe in mwes if mwe not in halves] + [whole]
                analysis.candidates = [c for c in analysis.candidates if c not in halves] + [whole]
        analysis.mwes = sorted(mwes, key=Candidate.place)


def labels_of(candidate: Candidate, analysis: Analysis, finder: Finder | None) -> Labels:
    """What a candidate is called, or would be if it were chosen."""
    labels = candidate.labels
    if labels is None:
        assert finder is not None, "the chart labels all of its own candidates"
        labels = finder.labeller.label(analysis, candidate.tokens)
    if labels.label == "MWV" and _is_parsed_as_preposition(candidate, analysis):
        return _PREPOSITION
    if labels not in (_PREPOSITION, _ADVERB) or not candidate.citation:
        return labels
    # The same words are an adverb with no complement, as in "he went ahead", and else a linker.
    last = candidate.tokens[-1]
    if last + 1 == len(analysis.roles) or analysis.roles[last + 1] == "punctuation":
        return _ADVERB
    return _LINKERS.get((candidate.listed_as, analysis.complement_after(last)), labels)


def _is_parsed_as_preposition(candidate: Candidate, analysis: Analysis) -> bool:
    """A verb's phrase can work as one, as *il y a* does where it means *ago*.

    It is taken to do so here if most of the parses, by weight, have it so.
    """
    if not candidate.fits_a_bracket or USER in candidate.knowers:
        return False
    wanted = candidate.tokens[0], candidate.tokens[-1] + 1, _PREPOSITION.label
    return any(each[:3] == wanted and each[3] > 0.5 for each in analysis.posteriors.mwes())


def _follow(conventions: Conventions, analysis: Analysis) -> None:
    """Name and end the MWEs as the corpus that the model was adapted to does."""
    starts = {mwe.tokens[0] for mwe in analysis.mwes}
    for place, mwe in enumerate(analysis.mwes):
        assert mwe.labels is not None
        tokens = conventions.tokens_for(analysis, mwe.tokens, mwe.labels.label)
        mwe.labels = conventions.names.get(mwe.labels.category, mwe.labels)
        if tokens != mwe.tokens and tokens[-1] not in starts:
            analysis.mwes[place] = moved = Candidates(analysis).propose(tokens, mwe.kind.origin)
            moved.take_findings(mwe)
            others = [each for each in analysis.candidates if each.tokens != tokens]
            analysis.candidates = [moved if each is mwe else each for each in others]


def _bracketed_candidates(analysis: Analysis) -> list[Candidate]:
    """The candidates that the tree already holds, with the labels that it gives them."""
    spans, mwes = _mwe_spans(analysis), []
    for candidate in sorted(analysis.candidates, key=Candidate.place):
        if label := spans.get((candidate.tokens[0], candidate.tokens[-1] + 1)):
            candidate.labels = Labels(label, label)
            mwes.append(candidate)
    return mwes


def _mwe_spans(analysis: Analysis) -> _Spans:
    return {
        (start, end): label
        for start, end, symbol in analysis.phrases()
        for label in symbol.labels
        if label.startswith(MWE_PREFIX)
    }
