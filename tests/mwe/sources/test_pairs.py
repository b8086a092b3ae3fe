from tsg._mwe import Parse, linked_pairs
from tsg.lang.french.profile import FRENCH
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.pairs import Pairs
from tsg.mwe.sources.source import Lesson

CLAUSE = "(SENT (NP (NC juge)) (VN (V a) (VPP {})) (ADV hier) (NP (DET une) (NC {})))"


def test_content_words_are_the_heads(analyse):
    assert analyse(CLAUSE.format("pris", "décision")).heads == [2, 2, -1, 2, 5, 2]


def test_a_participle_is_linked_to_its_noun(analyse):
    analysis = analyse("(NP (NC enquête) (VPpart (ADV bien) (VPP menée)))")
    assert linked_pairs(Parse(analysis)) == [(2, 0)]


def test_a_light_verb_proposes_its_other_nouns(example, analyse):
    pairs = Pairs().learn(
        Lesson([example(CLAUSE.format("pris", "décision"), (2, 5))], FRENCH.tables)
    )
    found = {}
    for verb in ("pris", "mangé"):
        analysis = analyse(CLAUSE.format(verb, "pause"))
        found[verb] = Candidates(analysis)
        pairs.propose(analysis, found[verb])
    assert set(found["pris"]) == {(0, 2), (2, 5)}
    assert not found["mangé"]
