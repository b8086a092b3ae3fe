import math

import pytest

from tsg.mwe.candidates import Candidates, Origin
from tsg.mwe.counts import LemmaCounts, Measures
from tsg.mwe.facts import Says
from tsg.mwe.sources.association import Dependencies, Ngrams


def test_measures():
    # Chance would put the words together 20 * 10 / 100 = 2 times.
    assert Measures.of(8, [20, 10], 100) == pytest.approx((0.08, 16 / 30, 2, 6 / math.sqrt(8)))
    assert Measures.of(4, [10, 10, 10], 100).pmi == pytest.approx(math.log2(4 / 0.1))


def test_lemma_ngrams_seen_once_are_dropped(analyse):
    texts = ["chat/NC noir/ADJ dort/V", "chats/NC noirs/ADJ", "chat/NC gris/ADJ"]
    frequencies = LemmaCounts.total(LemmaCounts.of([analyse(text)]) for text in texts).frequencies()
    assert frequencies.tokens == 7
    assert frequencies.count(["chat"]) == pytest.approx(3, rel=1e-3)
    analysis = analyse(texts[0])
    found = Candidates(analysis)
    Ngrams(frequencies).propose(analysis, found)
    assert [each.tokens for each in found] == [(0, 1)]


def test_dependencies_are_counted_across_gaps(analyse):
    tight = analyse("(VPinf (VN (VINF jouer)) (NP (NC rôle)))")
    loose = analyse("(SENT (VN (V joue)) (ADV là) (NP (DET un) (NC rôle)))")
    candidate = Candidates(loose).propose((0, 3), Origin.VERB_AND_NOUN)
    Dependencies(LemmaCounts.of([tight, loose]).frequencies()).describe(loose, candidate)
    dice = Says.DEPENDENCY_MEASURE, Measures._fields.index("dice")
    assert candidate.measures[dice] == pytest.approx(1)
