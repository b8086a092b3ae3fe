from tsg._mwe import linked_pairs
from tsg.lang.french.profile import FRENCH
from tsg.mwe.finder import gather_evidence
from tsg.mwe.sources.pairs import Pairs
from tsg.mwe.sources.source import Lesson

CLAUSE = "(SENT (NP (NC juge)) (VN (V a) (VPP {})) (ADV hier) (NP (DET une) (NC {})))"


def test_content_words_are_the_heads(analyse):
    assert analyse(CLAUSE.format("pris", "décision")).heads == [2, 2, -1, 2, 5, 2]


def test_a_participle_is_linked_to_its_noun(analyse):
    analysis = analyse("(NP (NC enquête) (VPpart (ADV bien) (VPP menée)))")
    assert list(linked_pairs(analysis.parse)) == [(2, 0)]


def test_a_light_verb_proposes_its_other_nouns(example, analyse):
    pairs = Pairs().learn(
        Lesson([example(CLAUSE.format("pris", "décision"), (2, 5))], FRENCH.tables)
    )
    found = {}
    for verb in ("pris", "mangé"):
        analysis = analyse(CLAUSE.format(verb, "pause"))
        found[verb] = {each.tokens for each in gather_evidence([pairs], analysis)}
    assert found["pris"] == {(0, 2), (2, 5)}
    assert not found["mangé"]
