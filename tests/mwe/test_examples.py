"""A corpus teaches only what it annotates."""

import pytest

from tsg.mwe.candidates import Labels
from tsg.mwe.examples import Coverage, Example, with_annotated_types

SENTENCE = "il/CLS prend/V une/DET douche/NC au/P+D lieu/NC de/P se/CLR raser/VINF"
LIGHT_VERB, WITH_ARTICLE, PREPOSITION, REFLEXIVE = (1, 3), (1, 2, 3), (4, 5), (7, 8)


@pytest.mark.parametrize(
    ("coverage", "verdicts"),
    [
        (Coverage.TREEBANK, [True, False, False, False]),
        (Coverage.ALL, [True, True, False, False]),
        (Coverage.VERBAL, [True, True, None, False]),
        (Coverage.SOME, [True, True, None, None]),
    ],
)
def test_what_a_sentence_tells(analyse, coverage, verdicts):
    example = Example(analyse(SENTENCE), {LIGHT_VERB: Labels("MWV", "LVC.full")}, coverage)
    assert list(map(example.is_mwe, (LIGHT_VERB, WITH_ARTICLE, PREPOSITION, REFLEXIVE))) == verdicts


def test_an_expression_that_is_marked_somewhere_is_judged_everywhere(analyse):
    marked = Example(analyse(SENTENCE), {(4, 5, 6): Labels("MWP", "MWP")}, Coverage.SOME)
    unmarked = Example(analyse("au/P+D lieu/NC dit/VPP"), {}, Coverage.SOME)
    marked, unmarked = with_annotated_types([marked, unmarked])
    assert marked.is_mwe(PREPOSITION) is True
    assert unmarked.is_mwe((0, 1)) is False
    assert unmarked.is_mwe((1, 2)) is None
